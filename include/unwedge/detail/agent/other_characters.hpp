// Recognising another character from a contact with it, and who of the two goes first.
#pragma once

#include <initializer_list>
#include <unwedge/detail/sense/surfaces.hpp>

namespace unwedge::detail {

/// Whether a loose body curves away to both sides, as a capsule of about our own size does. A crate or a car does not.
inline bool is_another_character(const Config& config, Queries& queries, const LocalContact& other) {
  constexpr float aside = 0.25F;       // Radii.
  constexpr float least_bend = 0.08F;  // Sines.
  constexpr float most_bend = 0.65F;
  const Vec2 inward = -horizontal_normal(other);
  for (const Vec2 side : {left_of(inward), -left_of(inward)}) {
    const LocalHit hit = queries.ray(with_height(side * (aside * config.radius), other.point.y), with_height(inward),
                                     2.0F * config.radius + other.gap);
    const float bend = dot(flat(hit.normal), side);
    if (!hit.pushable || bend < least_bend || bend > most_bend) return false;
  }
  return true;
}

/// Two characters that touch see opposite normals, so exactly one of them has it, with no need to know of each other.
inline bool has_right_of_way(const Config& config, const LocalContact& other) {
  return dot(other.normal, config.tie_breaker) < 0.0F;
}

}  // namespace unwedge::detail
