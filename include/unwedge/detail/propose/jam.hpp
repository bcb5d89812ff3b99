// A character that something touches, and that has not moved although it should have. The cause need not be known: it
// is shifted, or else it is trapped.
#pragma once

#include <unwedge/detail/propose/search/free_place.hpp>

namespace unwedge::detail {

/// Seconds. Between opposed faces or inside something, the cause is plain and the wait is short. An agent that has
/// ground to walk on tries to go round first.
inline float jam_patience(const Facts& facts) {
  constexpr float without_a_cause = 2.0F;
  const Config& config = facts.config;
  const bool gripped =
      is_squeezed(config, facts.contacts.list) || facts.contacts.list.depth() > config.overlap_tolerance;
  const bool goes_round =
      config.is_agent() && config.allow_steering && facts.contacts.on_ground && !facts.motion.was_led;
  return gripped && !goes_round ? patience / 2.0F * config.stuck_time
                                : greater(without_a_cause, patience * config.stuck_time);
}

/// Contacts can miss a face, as with one for each mesh. So a sweep has to find the way open too: along the
/// known faces, or straight on, since a slide along one bank of a groove leads into the other.
inline bool is_way_open(const Facts& facts, Queries& queries) {
  const Config& config = facts.config;
  const Contacts& contacts = facts.contacts;
  if (facts.motion.falls && !contacts.on_ground && !contacts.held_by_slopes) return true;
  const Vec2 open = facts.trouble.stuck ? open_way(config, facts.motion, contacts) : Vec2{};
  const float radius = slit_share * greater(config.radius - greater(contacts.list.depth(), 0.0F), config.radius / 4.0F);
  const auto is_open = [&](Vec3 way) { return !queries.sweep({{}, config.spine, radius}, way, config.radius).hit; };
  const bool walks = !is_zero(open) && (is_open(raised(open)) || is_open(raised(facts.motion.heading)));
  return walks || (starts_a_jump(facts.motion, contacts) && is_open(upward));
}

inline std::optional<Proposal> propose_jam(const Facts& facts, Queries& queries, AnswerState& state) {
  constexpr std::uint8_t most_shifts = 2;
  JamState& jam = state.jam;
  if (facts.trouble.jam_time == 0.0F) {
    jam = {};
    return std::nullopt;
  }
  const bool due = facts.contacts.looked && !state.pauses.escape.running() &&
                   facts.trouble.jam_time >= lesser(jam_patience(facts), Timer::longest) && !jam.trapped;
  const bool under_way = state.manoeuvre.as<FreePlaceMarch>() != nullptr;
  if (under_way || (due && is_way_open(facts, queries))) {
    // A place that is further back would only bring the character here again.
    const Vec2 onward = jam.shifts == 0 ? facts.motion.direction : Vec2{};
    Proposal proposal = jam.shifts < most_shifts
                            ? go_to_free_place(facts, queries, facts.config.slack, state.manoeuvre, onward)
                            : Proposal{Reason::no_way_out};
    if (proposal.reason == Reason::seek_free_place) return proposal;
    state.pauses.escape = Timer(facts.config.cooldown);
    jam.trapped = ++jam.shifts > 1 && proposal.reason == Reason::no_way_out;
    if (!jam.trapped) return proposal;
  }
  return jam.trapped ? std::optional(verdict(Reason::no_way_out, Outcome::trapped)) : std::nullopt;
}

}  // namespace unwedge::detail
