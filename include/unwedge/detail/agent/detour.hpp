// An agent's detours: starting, following and giving up on them. It is local steering, not path finding.
#pragma once

#include <unwedge/detail/agent/other_characters.hpp>
#include <unwedge/detail/agent/search/way_round.hpp>
#include <unwedge/detail/gate/ledge.hpp>
#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/world/answer.hpp>

namespace unwedge::detail {

struct Leg {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::leg;
  PackedHeading direction;
  Fraction weight;
  bool exploring = false;  ///< It only leads to another search.
  bool early = false;      ///< It turns before a dead end, so nobody is slowed for it.
};

inline bool goes_round_obstacles(const Facts& facts) {
  const Config& config = facts.config;
  return facts.motion.parts.monitor && config.allow_steering && (config.is_agent() || config.turns_early());
}

/// Moves the remembered goal with the ground, and starts afresh if the game's goal is another one.
inline void follow_goal(const Facts& facts, AnswerState& answers) {
  DetourState& state = answers.detour;
  Manoeuvre& manoeuvre = answers.manoeuvre;
  const bool under_way = manoeuvre.as<Leg>() != nullptr || manoeuvre.as<WayRoundProgress>() != nullptr ||
                         manoeuvre.is(ManoeuvreKind::giving_way);
  state.goal = state.goal - flat(facts.motion.moved);
  const Vec2 goal = goal_of(facts);
  const float leeway = 2.0F * (facts.config.radius + facts.motion.speed * facts.motion.horizon) + length(goal) / 2.0F;
  const bool new_goal = length(goal - state.goal) > leeway || is_idle(facts.config, facts.motion);
  if (new_goal && under_way) manoeuvre.end();
  if (new_goal) answers.pauses.detour = {};
  if (new_goal) state = {};
  if (facts.config.is_agent() && facts.last.has(flag::input_locked | flag::shifted)) state.strayed = true;
  if (state.dead_end_count == 0 && state.waits == 0 && !under_way) state.goal = goal;
  state.ground_checked.count_down(facts.motion.tick);
}

inline bool is_past_dead_ends(const Facts& facts, const DetourState& state) {
  const Vec2 goal = goal_of(facts);
  for (unsigned i = 0; i < min_count(state.dead_end_count, dead_end_slots); ++i) {
    if (length(goal) + 2.0F * facts.config.radius >= length(goal - dead_end(facts.config, state, i))) return false;
  }
  return true;
}

/// Getting blocked well past every earlier block is progress, and earns new tries.
inline void note_dead_end(const Facts& facts, DetourState& state) {
  constexpr float same_place = 0.75F;  // Nearness.
  if (is_past_dead_ends(facts, state) && state.dead_end_count <= dead_end_slots) state.tries = 0;
  if (nearness_to_dead_ends(facts.config, state, {}) > same_place) return;
  state.dead_ends[state.dead_end_count % dead_end_slots] =
      PackedHeading(state.goal * (-1.0F / furthest_dead_end(facts.config)));
  // The count stays above the number of slots once one has been overwritten.
  const bool wraps = state.dead_end_count == 2 * dead_end_slots;
  state.dead_end_count = static_cast<std::uint8_t>(wraps ? dead_end_slots + 1 : state.dead_end_count + 1);
}

/// Onto the line of the leg, which is what was swept, and then along it.
inline Proposal follow_leg(const Facts& facts, Reason reason, Leg& leg, Vec2 end) {
  constexpr float least_lead = 0.125F;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const Vec2 direction = unit(leg.direction.get());
  const float left = dot(end, direction);
  const Vec2 to_line = end - direction * left;
  const float lead = max_of(config.radius, 2.0F * motion.speed * motion.horizon);
  Vec2 way = unit(to_line + direction * max_of(lead - length(to_line), lead * least_lead));
  // The way to the line may lead into a wall that the line itself clears.
  const Vec2 along_walls = unblocked_velocity(config, facts.contacts, way);
  if (length(along_walls) > least_lead) way = unit(along_walls);
  leg.weight = Fraction(leg.weight.get() + motion.horizon / max_of(config.smoothing_time, tiny));
  Proposal proposal = blend_towards(reason, motion, way, leg.weight.get(), length(end));
  // With momentum, it would overshoot the turn.
  const float speed = safe_sqrt(square(motion.speed / 2.0F) + 2.0F * config.braking * left);
  if (speed < motion.speed && !leg.early) proposal.top_speed = speed;
  proposal.stops_if_refused = true;
  return proposal;
}

inline std::optional<Proposal> go_on_searching(const Facts& facts, Queries& queries, AnswerState& answers) {
  DetourState& state = answers.detour;
  Manoeuvre& manoeuvre = answers.manoeuvre;
  constexpr float spare_time = 1.0F;  // Seconds.
  const Config& config = facts.config;
  WayRoundProgress& progress = *manoeuvre.as<WayRoundProgress>();
  manoeuvre.keep_until_next_update(facts.motion.horizon);
  WayRoundSearch search(facts, queries, state, progress, manoeuvre.target);
  if (!search.run()) {
    Proposal proposal{progress.early ? Reason::seek_turn : Reason::seek_way_round};
    if (progress.in_pocket && !progress.early) proposal.top_speed = 0.0F;
    return proposal;
  }
  const WayRoundProgress result = progress;
  const Vec2 end = manoeuvre.target;
  manoeuvre.end();
  if (result.early && result.best_cost >= unbounded) return std::nullopt;
  if (result.best_cost >= unbounded) {
    if (facts.trouble.stuck || state.at_a_drop)
      ++state.tries;  // From the same spot the answer will hardly change, so it counts double.
    answers.pauses.detour =
        Timer(2.0F * config.cooldown);  // The engine's slide may lead to a better view, or the way may open.
    return std::nullopt;
  }
  const Leg leg{PackedHeading(unit(end - search.origin())), Fraction(result.early ? facts.corner.weight : 0.0F),
                result.best_cost >= exploring_cost(config), result.early};
  state.strayed = true;
  state.at_a_drop = false;
  Leg& started = manoeuvre.start(leg, end, 2.0F * length(end) / facts.motion.speed + spare_time);
  return follow_leg(facts, result.early ? Reason::turn_early : Reason::start_leg, started, end);
}

inline std::optional<Proposal> start_search(const Facts& facts, Queries& queries, WayRoundProgress progress,
                                            AnswerState& answers) {
  DetourState& state = answers.detour;
  Manoeuvre& manoeuvre = answers.manoeuvre;
  note_dead_end(facts, state);
  if (state.tries >= facts.config.detour_tries) {
    manoeuvre.end();
    state.given_up = true;
    return verdict(Reason::give_up, Outcome::gave_up);
  }
  ++state.tries;
  state.strayed = true;  // Even with no detour, the engine slides a blocked agent off its straight way.
  manoeuvre.start(progress, {}, 0.0F);
  return go_on_searching(facts, queries, answers);
}

/// An agent first pushes at a prop or a heavy door for a while, and waits as long for a character that should give way
/// to it, or for a slow slide along a wall to lead somewhere. A step-up has its try first too.
inline bool is_time_to_search(const Facts& facts, Queries& queries, Timer pause) {
  const MonitorFacts& trouble = facts.trouble;
  if (trouble.blocker == nullptr || pause.running() || !facts.config.is_agent()) return false;
  // A gate that is opening, or a door that gives way, soon clears the way by itself.
  constexpr float longest_wait = 3.0F;  // Seconds.
  const LocalContact& blocker = *trouble.blocker;
  const bool moves = length(blocker.velocity) > least_obstacle_speed &&
                     length(blocker.velocity + facts.motion.ground_velocity) > least_obstacle_speed;
  const bool opens = blocker.pushable ? dot(blocker.velocity, blocker.normal) < -least_obstacle_speed
                                      : moves && !is_approaching(blocker);
  if (opens && trouble.blocked_time < longest_wait) return false;
  const Config& config = facts.config;
  const bool may_yield =
      blocker.pushable && (has_right_of_way(config, blocker) ||
                           (config.pushes(blocker) && !is_another_character(config, queries, blocker)));
  const bool slides_on = !blocker.pushable && !trouble.stuck;
  if (may_yield || slides_on) return has_lasted(facts.config, facts.motion, trouble.blocked_time);
  const float tries = trouble.blocker->surface == Surface::step ? 2.0F : 1.0F;
  return is_long_enough(facts.config, facts.motion, trouble.blocked_time / tries);
}

/// Whether the ring has just found that the slide along the obstacle ahead ends in a pinch, short of the goal.
inline bool is_dead_end_ahead(const Facts& facts) {
  const CornerFacts& corner = facts.corner;
  if (!corner.ahead || !corner.reading || is_zero(corner.reading->other_normal) || is_zero(corner.way_out))
    return false;
  const Vec2 pinch = corner.reading->pinch;
  const Vec2 goal = goal_of(facts);
  // The engine slides no further than brings it nearer to the goal.
  return dot(goal - pinch, corner.way_out) < 0.0F && length(goal - pinch) > facts.config.radius;
}

inline std::optional<Proposal> go_round(const Facts& facts, Queries& queries, AnswerState& answers) {
  DetourState& state = answers.detour;
  Manoeuvre& manoeuvre = answers.manoeuvre;
  const Motion& motion = facts.motion;
  // Coming back to the last dead end is no way on.
  const bool getting_on =
      dot(flat(motion.velocity), motion.direction) > motion.speed * sharp_turn && is_past_dead_ends(facts, state);
  if (state.given_up && (!getting_on || state.at_a_drop)) return verdict(Reason::has_given_up, Outcome::gave_up);
  state.given_up = false;
  if (manoeuvre.as<WayRoundProgress>() != nullptr) return go_on_searching(facts, queries, answers);

  Leg* leg = manoeuvre.as<Leg>();
  const bool stopped_at_a_drop =
      state.at_a_drop && leg == nullptr && !answers.pauses.detour.running() && !is_under_way(facts.config, motion);
  if (stopped_at_a_drop || is_time_to_search(facts, queries, answers.pauses.detour)) {
    WayRoundProgress progress;
    progress.through_props = facts.trouble.blocker != nullptr && !facts.trouble.blocker->pushable;
    if (leg != nullptr) progress.failed_direction = leg->direction;
    return start_search(facts, queries, progress, answers);
  }
  if (leg == nullptr && is_dead_end_ahead(facts)) {
    manoeuvre.start(WayRoundProgress{true, false, dot(facts.corner.way_out, left_of(motion.direction)) < 0.0F}, {},
                    0.0F);
    return go_on_searching(facts, queries, answers);
  }
  if (leg == nullptr) return std::nullopt;
  if (dot(manoeuvre.target, leg->direction.get()) > 0.0F)
    return follow_leg(facts, leg->early ? Reason::turn_early : Reason::follow_leg, *leg, manoeuvre.target);
  if (leg->exploring) return start_search(facts, queries, {false, true}, answers);
  manoeuvre.end();
  return std::nullopt;
}

/// Whether an agent that walks on from here could no longer stop before a drop. It is asked again after half a radius.
inline void watch_for_drop(const Facts& facts, Queries& queries, DetourState& state) {
  constexpr std::uint32_t drop_queries = 3;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  if (state.at_a_drop || state.ground_checked.running() || !facts.contacts.on_ground || !queries.afford(drop_queries))
    return;
  const Vec2 momentum = flat(motion.velocity);
  const Vec2 way = unit(unblocked_velocity(config, facts.contacts, motion.direction));
  const float unchecked = max_of(config.radius / 2.0F, motion.speed * motion.horizon);
  const float to_stop = config.braking_distance(length(momentum));
  const Vec2 ahead = unit(momentum) * to_stop + way * (unchecked + config.radius);
  const float distance = min_of(length(ahead), motion.goal_distance);
  state.at_a_drop = !has_ground_at(facts, queries, unit(ahead), distance, config.max_hop_height);
  state.ground_checked = Timer(config.radius / 2.0F / motion.speed - motion.horizon / 2.0F);
}

/// The way back onto the ledge for a character whose middle is over the drop, where it would creep off; else zero.
/// On a mere rib the gate finds no ground that way, and leaves the character the push that holds it up.
inline Vec2 way_back_from_brink(const Facts& facts, Queries& queries) {
  for (const LocalContact& contact : facts.contacts.list) {
    if (!is_slope(contact) || contact.pushable || contact.gap > facts.config.touching) continue;
    const bool hangs =
        contact.normal.y < flat_ground_y && !ground_under(facts.config, queries, {}, facts.config.step_height).hit;
    return hangs ? -horizontal_normal(contact) : Vec2{};
  }
  return {};
}

/// The game chose a straight way that has ground. Once the agent has been led off that, it is not let over a drop.
inline std::optional<Proposal> propose_detour(const Facts& facts, Queries& queries, AnswerState& answers) {
  DetourState& state = answers.detour;
  const bool on_a_leg = answers.manoeuvre.as<Leg>() != nullptr &&
                        dot(answers.manoeuvre.target, answers.manoeuvre.as<Leg>()->direction.get()) > 0.0F;
  if (state.strayed && !on_a_leg) watch_for_drop(facts, queries, state);
  std::optional<Proposal> proposal = go_round(facts, queries, answers);
  if (!state.at_a_drop) return proposal;
  Proposal stop{Reason::stop_at_drop, way_back_from_brink(facts, queries), facts.config.radius};
  stop.top_speed = is_zero(stop.direction) ? 0.0F : facts.motion.speed / 2.0F;
  stop.outcome = proposal ? proposal->outcome : Outcome::ok;
  if (proposal && proposal->reason == Reason::give_up) stop.reason = Reason::give_up;
  return stop;
}

}  // namespace unwedge::detail
