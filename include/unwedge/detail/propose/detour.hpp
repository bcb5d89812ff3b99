// An agent's detours: starting, following and giving up on them. It is local steering, not path finding.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/search/way_round.hpp>

namespace unwedge::detail {

struct Leg {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::leg;
  Bearing direction;
  Fraction weight;
  Evidence evidence;       ///< That started the detour.
  bool exploring = false;  ///< It only leads to another search.
};

/// Moves the dead ends with the ground, and starts afresh if the goal is a new one.
inline void follow_goal(const Facts& facts, DetourState& state, Manoeuvre& manoeuvre) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  for (Vec2& dead_end : state.dead_ends) dead_end = dead_end - flat(motion.moved);
  state.cooldown.count_down(motion.elapsed);
  constexpr float furthest_goal = 1000.0F;  // Radii.
  const Fraction goal_share(motion.goal_distance / (furthest_goal * config.radius));
  const float change = magnitude(goal_share.get() - state.goal_share.get()) * furthest_goal * config.radius;
  const bool new_goal =
      motion.turned_beyond(sharp_turn) || change > 2.0F * (config.radius + motion.speed * motion.horizon);
  if (new_goal) {
    state = {};
    if (manoeuvre.as<Leg>() != nullptr || manoeuvre.as<WayRoundProgress>() != nullptr) manoeuvre.end();
  }
  state.goal_share = goal_share;
}

inline bool is_past_dead_ends(const Facts& facts, const DetourState& state) {
  const Vec2 goal = goal_of(facts);
  for (unsigned i = 0; i < lesser_count(state.dead_end_count, dead_end_slots); ++i) {
    if (length(goal) + 2.0F * facts.config.radius >= length(goal - state.dead_ends[i])) return false;
  }
  return true;
}

/// Getting blocked well past every earlier block is progress, and earns new tries.
inline void note_dead_end(const Facts& facts, DetourState& state) {
  constexpr float same_place = 0.75F;  // Nearness.
  if (is_past_dead_ends(facts, state) && state.dead_end_count <= dead_end_slots) state.tries = 0;
  if (nearness_to_dead_ends(facts.config, state, {}) > same_place) return;
  state.dead_ends[state.dead_end_count % dead_end_slots] = {};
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
  const float lead = greater(config.radius, 2.0F * motion.speed * motion.horizon);
  Vec2 way = unit(to_line + direction * greater(lead - length(to_line), lead * least_lead));
  // The way to the line may lead into a wall that the line itself clears.
  const Vec2 along_walls = free_play(config, facts.contacts, way);
  if (length(along_walls) > least_lead) way = unit(along_walls);
  leg.weight = Fraction(leg.weight.get() + motion.horizon / greater(config.smoothing_time, tiny));
  Proposal proposal = blend_towards(reason, motion, way, leg.weight.get(), length(end));
  // With momentum, it would overshoot the turn.
  const float speed = motion.speed / 2.0F + root(2.0F * config.braking * left);
  if (speed < motion.speed) proposal.slowdown = Slowdown{leg.evidence, proposal.direction * speed};
  return proposal;
}

inline std::optional<Proposal> go_on_searching(const Facts& facts, Queries& queries, DetourState& state,
                                               Manoeuvre& manoeuvre) {
  constexpr float spare_time = 1.0F;  // Seconds.
  const Config& config = facts.config;
  WayRoundProgress& progress = *manoeuvre.as<WayRoundProgress>();
  manoeuvre.keep_for_a_turn(facts.motion.horizon);
  WayRoundSearch search(facts, queries, state, progress, manoeuvre.target);
  if (!search.run()) {
    Proposal proposal{Reason::seek_way_round};
    if (progress.in_pocket) proposal.slowdown = Slowdown{progress.evidence, {}};
    return proposal;
  }
  const WayRoundProgress result = progress;
  const Vec2 end = manoeuvre.target;
  manoeuvre.end();
  const bool short_way = result.best_cost <= length(goal_of(facts)) + config.detour_range / 2.0F;
  if (!short_way && yielding_ahead(facts.contacts.list, facts.motion.direction) != nullptr) {
    state.cooldown = Timer(config.cooldown);
    state.stage = DetourState::Stage::behind_someone;
    return Proposal{Reason::seek_way_round};
  }
  if (result.best_cost >= endless) {
    if (facts.trouble.stuck) ++state.tries;  // From the same spot the answer will hardly change, so it counts double.
    state.cooldown =
        Timer(2.0F * config.cooldown);  // The engine's slide may lead to a better view, or the way may open.
    return std::nullopt;
  }
  const Leg leg{Bearing(unit(end - search.origin())), {}, result.evidence, result.best_cost >= exploring_cost(config)};
  Leg& started = manoeuvre.start(leg, end, 2.0F * length(end) / facts.motion.speed + spare_time);
  return follow_leg(facts, Reason::start_leg, started, end);
}

inline std::optional<Proposal> start_search(const Facts& facts, Queries& queries, WayRoundProgress progress,
                                            DetourState& state, Manoeuvre& manoeuvre) {
  note_dead_end(facts, state);
  if (state.tries >= facts.config.detour_tries) {
    manoeuvre.end();
    state.stage = DetourState::Stage::given_up;
    return verdict(Reason::give_up, Outcome::gave_up);
  }
  ++state.tries;
  manoeuvre.start(progress, {}, 0.0F);
  return go_on_searching(facts, queries, state, manoeuvre);
}

/// Whoever has the right of way waits a while for the other to clear it.
inline bool is_time_to_search(const Facts& facts, const DetourState& state) {
  const Trouble& trouble = facts.trouble;
  if (trouble.blocker == nullptr || state.cooldown.running()) return false;
  const bool waits = trouble.blocker->yields && has_right_of_way(*trouble.blocker);
  return waits ? has_lasted(facts.config, facts.motion, trouble.blocked_time)
               : is_long_enough(facts.config, facts.motion, trouble.blocked_time);
}

inline std::optional<Proposal> propose_detour(const Facts& facts, Queries& queries, DetourState& state,
                                              Manoeuvre& manoeuvre) {
  const Motion& motion = facts.motion;
  // Coming back to the last dead end is no way on.
  const bool getting_on =
      dot(flat(motion.velocity), motion.direction) > motion.speed * sharp_turn && is_past_dead_ends(facts, state);
  if (state.stage == DetourState::Stage::given_up && !getting_on)
    return verdict(Reason::has_given_up, Outcome::gave_up);
  state.stage = DetourState::Stage::trying;
  if (manoeuvre.as<WayRoundProgress>() != nullptr) return go_on_searching(facts, queries, state, manoeuvre);

  Leg* leg = manoeuvre.as<Leg>();
  if (is_time_to_search(facts, state)) {
    UNWEDGE_ASSERT(facts.trouble.evidence);
    WayRoundProgress progress{*facts.trouble.evidence};
    if (leg != nullptr) progress.failed_direction = leg->direction;
    return start_search(facts, queries, progress, state, manoeuvre);
  }
  if (leg == nullptr) return std::nullopt;
  if (dot(manoeuvre.target, leg->direction.get()) > 0.0F)
    return follow_leg(facts, Reason::follow_leg, *leg, manoeuvre.target);
  if (leg->exploring) return start_search(facts, queries, {leg->evidence, true}, state, manoeuvre);
  manoeuvre.end();
  return std::nullopt;
}

}  // namespace unwedge::detail
