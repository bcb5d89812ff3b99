// The rescue ladder, for a character that is buried, crushed or wedged: hop out if there is a place to land, else move
// it clear, else report it. One timer says when, and the outcome is worked out afresh on each contact query.
#pragma once

#include <unwedge/detail/propose/search/depenetration.hpp>
#include <unwedge/detail/propose/search/landing_search.hpp>
#include <unwedge/detail/world/answer.hpp>

namespace unwedge::detail {

inline bool is_crushing(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (contact.gap <= 0.0F && is_approaching(contact) && !contact.pushable &&
        is_opposed(contacts, contact, max_of(config.touching, -contact.gap))) {
      return true;
    }
  }
  return false;
}

inline bool has_waited(const Facts& facts, float wait) {
  return is_long_enough(facts.config, facts.motion, facts.trouble.held_time - wait) ||
         facts.trouble.held_time >= Timer::longest;
}

/// Engines end most overlaps by themselves, and some let a character sink a little into whatever it walks along.
inline bool is_due_when_buried(const Facts& facts) {
  const Config& config = facts.config;
  const bool deep = is_deep(config, facts.contacts.list);
  const bool squeezed = is_squeezed(config, facts.contacts.list);
  // Left for even a step, such an overlap can shoot the character through a thin wall or into the air.
  if ((squeezed && deep) || (facts.contacts.first_query && (squeezed || (deep && config.is_dynamic())))) return true;
  if (deep || is_idle(config, facts.motion)) return has_waited(facts, squeezed ? 0.0F : wait::buried);
  const bool leaning = !facts.motion.was_led && !facts.motion.was_slowed && !squeezed;
  return !leaning && has_waited(facts, wait::buried_and_walking);
}

inline bool is_due(const Facts& facts) {
  const Config& config = facts.config;
  const MonitorFacts& trouble = facts.trouble;
  if (trouble.hold == Hold::buried) return is_due_when_buried(facts);
  if (trouble.hold == Hold::cradled && trouble.stuck && has_waited(facts, config.is_agent() ? 0.0F : wait::to_jump)) {
    return true;
  }
  const bool goes_round =
      config.is_agent() && config.allow_steering && facts.contacts.on_ground && !facts.motion.was_led;
  return trouble.frozen && has_waited(facts, goes_round ? wait::to_go_round : wait::frozen);
}

/// Contacts can miss a surface, as with one for each mesh. So a sweep has to find the way open too: along the known
/// surfaces, or straight on, since a slide along one bank of a crease leads into the other.
inline bool is_way_open(const Facts& facts, Queries& queries) {
  const Config& config = facts.config;
  const Contacts& contacts = facts.contacts;
  if (is_unsupported(facts.motion, contacts)) return true;
  const Vec2 open = facts.trouble.stuck ? open_way(config, facts.motion, contacts) : Vec2{};
  const float radius = slim_share * max_of(config.radius - max_of(contacts.list.depth(), 0.0F), config.radius / 4.0F);
  const auto is_open = [&](Vec3 way) { return !queries.sweep({{}, config.half_axis, radius}, way, config.radius).hit; };
  const auto over_ground = [&](Vec2 way) { return unit(with_height(way, max_of(dot(contacts.gradient, way), 0.0F))); };
  const bool walks = !is_zero(open) && (is_open(over_ground(open)) || is_open(over_ground(facts.motion.heading)));
  return walks || (starts_a_jump(facts.motion, contacts) && is_open(jump_direction(config, contacts.list)));
}

/// A controller that rises by its step height before each move can get its head into a roof, which then holds it up or
/// drags it along. So it is put that far below, or on the floor.
inline std::optional<SafeShift> drop_out_of_roof(const Facts& facts, Queries& queries) {
  if (solid_depth(facts.contacts.list) <= penetration_limit(facts.config)) return std::nullopt;
  const LocalContact& roof = facts.contacts.list.items[0];
  const bool hangs = roof.normal.y < opposing && !roof.pushable && !is_approaching(roof) && !facts.contacts.on_ground;
  if (!hangs || facts.config.is_dynamic() || !facts.motion.falls || are_shifts_ignored(facts.last)) return std::nullopt;
  const float drop = roof.gap / roof.normal.y + facts.config.step_height;
  const LocalHit floor = ground_under(facts.config, queries, {}, drop);
  return check_shift_by(facts, queries, floor.hit ? facts.config.slop - floor.distance - facts.config.feet : -drop);
}

/// The first rung. Along the wanted direction; out of a pit an agent takes any that will do, and a player can turn that
/// way. Nothing if no hop is made.
inline std::optional<Proposal> hop_out(const Facts& facts, Queries& queries, Manoeuvre& manoeuvre) {
  constexpr float leap_time = 1.0F;  // Seconds.
  const Config& config = facts.config;
  const bool enclosed = is_enclosed(config, facts.contacts);
  const Landing landing = search_landing(facts, queries, enclosed, manoeuvre);
  if (!landing.finished) return Proposal{Reason::seek_landing};
  if (is_zero(landing.by_hop) && enclosed && !landing.by_jump) return Proposal{Reason::walled_in};
  if (is_zero(landing.by_hop) || (landing.is_aside && !config.is_agent())) return std::nullopt;
  Proposal proposal{landing.is_aside ? Reason::start_leap : Reason::hop_out_of_crevice};
  proposal.hop_height = config.max_hop_height;
  proposal.escape_direction = landing.by_hop;
  manoeuvre.end();
  if (landing.is_aside) {
    proposal.direction = landing.by_hop;
    start_forced_walk(facts, Reason::leap, landing.by_hop * hop_length(config, config.max_hop_height), leap_time,
                      manoeuvre);
  }
  return proposal;
}

/// The second rung, which is tried only so often while the character stays held.
inline Proposal move_clear(const Facts& facts, Queries& queries, const RescueState& state, Manoeuvre& manoeuvre) {
  constexpr std::uint8_t most_moves_when_buried = 4;
  constexpr std::uint8_t most_moves_when_frozen = 2;
  const bool buried = facts.trouble.hold == Hold::buried;
  if (state.moves >= (buried ? most_moves_when_buried : most_moves_when_frozen)) return {Reason::no_way_out};
  if (buried) return propose_depenetration(facts, queries, 0.0F, manoeuvre);
  // The first try is onward, since a place further back would only bring the character here again.
  const bool first = state.moves == 0 && state.rung != Rung::report;
  return propose_depenetration(facts, queries, facts.config.slop, manoeuvre, first ? facts.motion.direction : Vec2{},
                               static_cast<float>(state.moves) * facts.config.radius);
}

inline Proposal climb_ladder(const Facts& facts, Queries& queries, const RescueState& state, Manoeuvre& manoeuvre) {
  const MonitorFacts& trouble = facts.trouble;
  if (trouble.hold == Hold::buried || manoeuvre.as<DepenetrationProgress>() != nullptr) {
    return move_clear(facts, queries, state, manoeuvre);
  }
  // An engine's solver can grip so hard that a hop does nothing.
  const bool hop_did_nothing = state.rung == Rung::move_clear;
  const bool blocked = trouble.stuck && trouble.blocker != nullptr && !trouble.blocker->pushable;
  if (trouble.hold == Hold::cradled && blocked && !hop_did_nothing) {
    if (std::optional<Proposal> hop = hop_out(facts, queries, manoeuvre)) return *hop;
  }
  const bool frozen = hop_did_nothing || (trouble.frozen && is_way_open(facts, queries));
  return frozen ? move_clear(facts, queries, state, manoeuvre) : Proposal{Reason::no_rescue};
}

/// Whether surfaces stop every direction, and none is a slope that an engine may yet let the character scramble up.
inline bool is_walled_in(const Config& config, const Contacts& contacts) {
  constexpr float scramble = 0.8F;  // Of the least walkable normal: 55 degrees for a limit of 45.
  for (const LocalContact& contact : contacts.list) {
    if (is_slope(contact) && contact.gap <= config.touching && contact.normal.y > scramble * config.walkable_y)
      return false;
  }
  return is_enclosed(config, contacts);
}

/// The last rung. Games teleport or kill on `trapped`, so it is kept for a character that no input would free. That is
/// plain only if it is buried. Any other must have been held for long, and be shut in or have tried more than one
/// direction. Even then, one on walkable ground may only be rooted, and what moves may let go.
inline Outcome outcome_without_rescue(const Facts& facts, bool crushing) {
  if (crushing) return Outcome::crushed;
  if (facts.trouble.hold == Hold::buried) return has_waited(facts, wait::to_report) ? Outcome::trapped : Outcome::ok;
  const Contacts& contacts = facts.contacts;
  const bool shut_in = is_walled_in(facts.config, contacts);
  const bool has_turned = facts.motion.held_time + wait::frozen < facts.trouble.held_time;
  bool may_get_out = !shut_in && (!has_turned || (contacts.on_ground && !contacts.held_by_slopes));
  for (const LocalContact& contact : contacts.list) {
    may_get_out = may_get_out || length(contact.velocity) > least_obstacle_speed;
  }
  return !may_get_out && has_waited(facts, wait::to_try_all_round) ? Outcome::trapped : Outcome::ok;
}

inline bool is_a_failed_rescue(Reason reason) { return reason == Reason::no_way_out || reason == Reason::walled_in; }

/// Whether the last try failed, and the character has been held ever since.
inline bool is_on_last_rung(const Facts& facts, const RescueState& state) {
  return state.rung == Rung::report && facts.trouble.held_time > 0.0F;
}

inline std::optional<Proposal> propose_rescue(const Facts& facts, Queries& queries, const RescueState& state,
                                              Manoeuvre& manoeuvre) {
  const Config& config = facts.config;
  const bool buried = facts.trouble.hold == Hold::buried;
  if (!facts.motion.parts.monitor) return std::nullopt;
  if (auto proposal = follow_forced_walk(facts, Reason::slide_free, manoeuvre)) return proposal;
  if (const std::optional<SafeShift> drop = drop_out_of_roof(facts, queries)) return shift_by(*drop);
  if (auto proposal = buried ? std::nullopt : follow_forced_walk(facts, Reason::leap, manoeuvre)) return proposal;
  if (facts.trouble.hold == Hold::none || !facts.contacts.queried) return std::nullopt;

  const bool crushing = buried && is_crushing(config, facts.contacts.list);
  if (config.on_crush == OnCrush::report && buried && (crushing || facts.last.outcome == Outcome::crushed)) {
    return verdict(Reason::crushed, Outcome::crushed);
  }
  const bool searching = manoeuvre.as<DepenetrationProgress>() != nullptr || manoeuvre.as<LandingSearch>() != nullptr;
  const bool has_failed = is_on_last_rung(facts, state);
  Proposal proposal{has_failed ? Reason::still_held : Reason::overlap};
  if (crushing || searching || (!state.pause.running() && is_due(facts))) {
    proposal = climb_ladder(facts, queries, state, manoeuvre);
  } else if (!has_failed && !is_deep(config, facts.contacts.list)) {
    return std::nullopt;
  }
  const bool undecided = proposal.reason == Reason::still_held || proposal.reason == Reason::seek_free_place ||
                         proposal.reason == Reason::seek_landing;
  if (is_a_failed_rescue(proposal.reason) || (has_failed && undecided)) {
    proposal.outcome = outcome_without_rescue(facts, crushing);
  }
  return proposal;
}

/// A rescue that has nothing to do and nothing to report leaves the step to the other answers.
inline bool takes_over(const Proposal& rescue) {
  const bool idle = rescue.reason == Reason::none || rescue.reason == Reason::no_rescue ||
                    rescue.reason == Reason::still_held || is_a_failed_rescue(rescue.reason);
  return !idle || rescue.outcome != Outcome::ok;
}

/// Call it after the gate: only what was really answered moves the ladder on.
inline void remember_rescue(const Facts& facts, const Proposal& proposal, const Answer& answer, RescueState& state) {
  state.pause.count_down(facts.motion.tick);
  if (facts.trouble.held_time == 0.0F || facts.trouble.got_away) state = {state.pause};
  switch (proposal.reason) {
    case Reason::hop_out_of_crevice:
    case Reason::start_leap: state.rung = (answer.flags & flag::hopped) != 0 ? Rung::move_clear : state.rung; break;
    case Reason::shift:
    case Reason::start_sliding_free: {
      // A teleport ends an overlap for certain. Any other move has yet to show that it helps.
      const bool freed = proposal.shift && facts.trouble.hold == Hold::buried;
      state = {{}, static_cast<std::uint8_t>(freed ? 0 : state.moves + 1)};
      break;
    }
    case Reason::no_way_out:
    case Reason::walled_in: state.rung = Rung::report; break;
    case Reason::no_rescue: state.rung = Rung::hop; break;
    default: return;
  }
  state.pause = Timer(facts.config.cooldown);
}

}  // namespace unwedge::detail
