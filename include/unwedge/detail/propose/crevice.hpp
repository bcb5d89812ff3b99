// A character that is stuck between steep faces hops out, if there is a place to land.
#pragma once

#include <initializer_list>
#include <unwedge/detail/propose/search/free_place.hpp>
#include <unwedge/detail/propose/search/landing.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct LandingSearch {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::landing_search;
  std::uint32_t direction = 0;
};

/// Whether faces stop every level direction, and one at least is a slope. Upright ones alone may be a crowd.
inline bool is_enclosed(const Config& config, const ContactList& contacts) {
  Planes planes;
  planes.lock(config.locked);
  bool sloped = false;
  for (const LocalContact& contact : contacts) {
    if (contact.gap > config.touching || !is_obstacle(contact)) continue;
    planes.add(raised(level_normal(contact)), 0.0F);
    sloped = sloped || is_slope(contact);
  }
  // If any direction is open, one along a face is.
  for (std::size_t i = 0; i < planes.count; ++i) {
    const Vec3 along = raised(left_of(flat(planes.items[i].normal)));
    for (const Vec3 direction : {along, -along}) {
      if (length(solve(direction, planes).vector) > 0.5F) return false;
    }
  }
  return sloped && planes.count > 2;
}

/// Along the wanted direction. From an enclosure it also finds whether any other would do: an agent takes that, and
/// a player can turn that way.
inline std::optional<Proposal> hop_out_of_crevice(const Facts& facts, Queries& queries, bool enclosed,
                                                  AnswerState& state) {
  Manoeuvre& manoeuvre = state.manoeuvre;
  constexpr unsigned directions = 8;
  constexpr float eighths[directions] = {0, 1, -1, 2, -2, 3, -3, 4};
  constexpr float leap_time = 1.0F;  // Seconds.
  const Config& config = facts.config;
  std::optional<Vec2> found;
  unsigned index = manoeuvre.as<LandingSearch>() != nullptr ? manoeuvre.as<LandingSearch>()->direction : 0;
  for (; !found && may_hop(facts) && index < (enclosed ? directions : 1U); ++index) {
    if (!queries.afford(landing_queries)) {
      manoeuvre.resume<LandingSearch>(facts.motion.horizon).direction = index;
      return verdict(Reason::seek_landing, state.walled_in != 0 ? Outcome::trapped : Outcome::ok);
    }
    const Vec2 direction = turned(facts.motion.direction, eighths[index] * full_turn / directions);
    if (config.is_in_plane(direction) && has_landing(facts, queries, direction)) found = direction;
  }
  if (manoeuvre.as<LandingSearch>() != nullptr) manoeuvre.end();
  state.pauses.escape = Timer(config.cooldown);
  state.walled_in = enclosed && !found ? 1 : 0;
  const bool aside = index > 1;
  if (!found || (aside && !config.is_agent())) return std::nullopt;

  Proposal proposal{aside ? Reason::start_leap : Reason::hop_out_of_crevice, aside ? *found : Vec2{}};
  proposal.hop_height = config.max_hop_height;
  proposal.escape_direction = *found;
  // An engine's solver can grip so hard that a hop does nothing.
  if (last_hop_failed(facts.last)) proposal.shift = FreePlaceSearch(facts, queries, config.slack).loosen();
  manoeuvre.end();
  if (aside) start_dash(facts, Reason::leap, *found * hop_length(config, config.max_hop_height), leap_time, manoeuvre);
  return proposal;
}

inline std::optional<Proposal> propose_crevice(const Facts& facts, Queries& queries, AnswerState& state) {
  const Config& config = facts.config;
  const Trouble& trouble = facts.trouble;
  if (!trouble.stuck) state.walled_in = 0;
  if (std::optional<Proposal> under_way = follow_dash(facts, Reason::leap, state.manoeuvre)) return under_way;
  // A player may jump.
  const bool due = trouble.stuck && !state.pauses.escape.running() && trouble.blocker != nullptr &&
                   !trouble.blocker->yields &&
                   (config.is_agent() || has_lasted(config, facts.motion, trouble.blocked_time / 1.5F));
  const bool enclosed = due && is_enclosed(config, facts.contacts.list);
  if (enclosed || (due && facts.contacts.held_by_slopes)) {
    if (std::optional<Proposal> hop = hop_out_of_crevice(facts, queries, enclosed, state)) return hop;
  }
  return state.walled_in != 0 ? std::optional(verdict(Reason::walled_in, Outcome::trapped)) : std::nullopt;
}

}  // namespace unwedge::detail
