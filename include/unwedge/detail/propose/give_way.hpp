// Two agents that meet where there is room for one: one steps back and aside, waits, and returns to its line.
#pragma once

#include <initializer_list>
#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct GivingWay {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::giving_way;
  Vec2 way_back;  ///< From the place of waiting to the line that was left.
  Bearing direction;
  std::uint16_t returning = 0;
  Timer wait;
};

inline Proposal start_giving_way(const Facts& facts, Queries& queries, Manoeuvre& manoeuvre) {
  constexpr float aside = 0.7F;           // Radians from straight back.
  constexpr float furthest = 4.0F;        // Radii.
  constexpr float passing_radii = 10.0F;  // Out of the way, and the other one by.
  const Config& config = facts.config;
  const Vec2 back = -facts.motion.direction;
  Vec2 spot;
  for (const float angle : {aside, -aside, aside / 2.0F, -aside / 2.0F, 0.0F}) {
    const Vec2 direction = turned(back, angle);
    if (!config.is_in_plane(direction)) continue;
    const float room = queries.sweep(config.probe_above_steps(), raised(direction), furthest * config.radius).distance;
    if (room > length(spot) + config.radius) spot = direction * room;
  }
  const float wait = passing_radii * config.radius / facts.motion.speed + config.cooldown;
  const GivingWay giving{back * (length(spot) / 2.0F) - spot, Bearing(unit(spot)), 0, Timer(wait)};
  manoeuvre.start(giving, spot, 2.0F * wait);
  return {Reason::start_giving_way, unit(spot), length(spot)};
}

inline std::optional<Proposal> follow_giving_way(const Facts& facts, GivingWay& giving, Manoeuvre& manoeuvre) {
  giving.wait.count_down(facts.motion.elapsed);
  Reason reason = Reason::give_way;
  if (!giving.wait.running() && giving.returning == 0) {
    giving.returning = 1;
    manoeuvre.target = manoeuvre.target + giving.way_back;
    giving.direction = Bearing(unit(manoeuvre.target));
    reason = Reason::start_giving_way;
  }
  const Vec2 direction = unit(giving.direction.get());
  const float left = dot(manoeuvre.target, direction);
  if (!facts.motion.wants_to_move() ||
      (giving.returning != 0 && (left <= 0.0F || (facts.trouble.stuck && reason == Reason::give_way)))) {
    manoeuvre.end();
    return std::nullopt;
  }
  Proposal proposal{reason, direction, greater(left, 0.0F)};
  if (left <= 0.0F) proposal.top_speed = 0.0F;
  return proposal;
}

/// `no_short_way` says that a search has just found no short way round whoever is ahead.
inline std::optional<Proposal> propose_give_way(const Facts& facts, Queries& queries, bool no_short_way,
                                                Manoeuvre& manoeuvre) {
  if (auto* giving = manoeuvre.as<GivingWay>()) return follow_giving_way(facts, *giving, manoeuvre);
  const LocalContact* other = yielding_ahead(facts.contacts.list, facts.motion.direction);
  if (!no_short_way || other == nullptr || has_right_of_way(facts.config, *other) || !facts.trouble.evidence)
    return std::nullopt;
  return start_giving_way(facts, queries, manoeuvre);
}

}  // namespace unwedge::detail
