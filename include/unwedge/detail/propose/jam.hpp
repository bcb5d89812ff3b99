// A character that is stuck between faces although the way along them is open: friction or the engine's padding holds
// on. It gets one ladder of escapes: a slide, a hop, and then shifts.
#pragma once

#include <unwedge/detail/propose/search/free_place.hpp>
#include <unwedge/detail/propose/search/landing.hpp>

namespace unwedge::detail {

/// The open way along the faces that grip the character; zero if it is not jammed. Waiting behind someone is no jam.
inline Vec2 way_out_of_jam(const Facts& facts) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const ContactList& contacts = facts.contacts.list;
  if (!facts.trouble.stuck || !is_long_enough(config, motion, facts.trouble.blocked_time)) return {};
  if (count_touching_obstacles(config, contacts) < 2 && !is_squeezed(config, contacts)) return {};
  const Vec2 open = free_play(config, facts.contacts, motion.heading() * motion.speed);
  const bool tried = length(motion.last.velocity) > config.stuck_wanted_speed;
  const bool is_open = length(open) > greater(config.stuck_wanted_speed, motion.speed / 4.0F);
  return tried && is_open && yielding_ahead(contacts, unit(open)) == nullptr ? unit(open) : Vec2{};
}

/// Along the way that the rays saw, leaning off the faces that are nearest.
inline Vec2 slide_direction(const Facts& facts, Vec2 open) {
  constexpr float lean_off_walls = 0.1F;
  const Vec2 way_out = facts.corner.way_out;
  if (!facts.config.allow_steering || dot(way_out, open) < sharp_turn) return {};
  Vec2 least_crowded;
  for (const LocalContact& contact : facts.contacts.list) {
    if (contact.surface == Surface::floor) continue;
    least_crowded = least_crowded + flat(contact.normal) * saturate(1.0F - contact.gap / facts.config.touching);
  }
  return unit(way_out + least_crowded * lean_off_walls);
}

enum Rung : std::uint8_t { first_slide, first_hop, first_shift, second_shift, no_rung_left };

/// Takes the lowest rung that is left and can be taken.
inline Proposal climb_ladder(const Facts& facts, Queries& queries, Vec2 open, EscapeState& state,
                             Manoeuvre& manoeuvre) {
  const Config& config = facts.config;
  if (state.attempts == first_slide) {
    state.attempts = first_hop;
    state.cooldown = Timer(greater(config.input_lock_time, config.cooldown));
    const Vec2 direction = slide_direction(facts, open);
    if (!is_zero(direction)) return start_slide(facts, direction, manoeuvre);
  }
  if (state.attempts == first_hop) {
    state.attempts = first_shift;
    state.cooldown = Timer(2.0F * config.cooldown);
    Proposal proposal{Reason::hop_out_of_jam};
    proposal.hop_height = config.step_height / 2.0F;
    if (may_hop(facts) && queries.afford(landing_queries) && has_landing(facts, queries, open)) return proposal;
  }
  Proposal proposal = state.attempts < no_rung_left ? go_to_free_place(facts, queries, config.slack, manoeuvre)
                                                    : Proposal{Reason::no_way_out};
  const bool searching = proposal.reason == Reason::seek_free_place;
  state.cooldown = Timer(searching ? 0.0F : config.cooldown);
  if (!searching) state.trapped = proposal.reason == Reason::no_way_out;
  if (!searching && !state.trapped) ++state.attempts;
  proposal.outcome = state.trapped ? Outcome::trapped : Outcome::ok;
  return proposal;
}

inline std::optional<Proposal> propose_jam(const Facts& facts, Queries& queries, EscapeState& state,
                                           Manoeuvre& manoeuvre) {
  state.cooldown.count_down(facts.motion.elapsed);
  if (facts.trouble.progressed) state.attempts = 0;
  state.trapped = state.trapped && (facts.trouble.stuck || is_still_in_the_air(facts.motion));
  if (facts.trouble.wedged_in_the_air && !state.cooldown.running()) {
    // No slide or hop leads down.
    state.attempts = first_shift;
    return climb_ladder(facts, queries, {}, state, manoeuvre);
  }
  const Vec2 open = state.cooldown.running() ? Vec2{} : way_out_of_jam(facts);
  // A groove that is too steep to get up is no trap: the way back down is open.
  const bool uphill = facts.contacts.held_by_slopes && dot(facts.contacts.gradient, open) > upright_y;
  if (uphill && state.attempts == no_rung_left) return std::nullopt;
  // An agent that has ground to walk on gets a slide at most, and then does better to go round.
  const bool goes_round = facts.config.is_agent() && facts.config.allow_steering && !facts.contacts.held_by_slopes;
  const bool may_slide = !is_zero(open) && state.attempts == first_slide && !is_zero(slide_direction(facts, open));
  if (goes_round ? may_slide : !is_zero(open)) return climb_ladder(facts, queries, open, state, manoeuvre);
  return state.trapped ? std::optional(verdict(Reason::no_way_out, Outcome::trapped)) : std::nullopt;
}

}  // namespace unwedge::detail
