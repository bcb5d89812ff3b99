// Tells the edge of a step from a ramp, a rib or a wall. Contacts, sweeps and the motor all ask here.
#pragma once

#include <unwedge/detail/sense/surfaces.hpp>

namespace unwedge::detail {

/// How far from an edge its top and its foot are looked for.
inline float edge_inset(const Config& config) { return config.skin + config.slop; }

/// The ground just behind a low point of contact. One ray.
inline LocalHit ground_behind_contact(const Config& config, Queries& queries, Vec3 point, Vec3 normal) {
  const float reach = config.step_height / 2.0F + config.touching;
  return queries.ray(point + with_height(unit(flat(normal)) * -edge_inset(config), reach), downward, 2.0F * reach);
}

/// A contact with a floor or a ramp has the normal of the ground behind it. A contact with an edge has not.
inline bool is_same_surface(Vec3 normal, Vec3 other) { return dot(normal, other) > slight_turn; }

/// Whether there is room to step on behind an edge. Stairs go on no steeper than can be walked, whereas above a rib or
/// the foot of a wall the steep surface goes on. One ray.
inline bool has_tread(const Config& config, Queries& queries, Vec3 edge, Vec2 outward) {
  const Vec3 above = edge + with_height(outward * config.slop, config.walkable_rise(config.step_height) + config.slop);
  return !queries.ray(above, with_height(-outward), config.step_height + config.slop).hit;
}

/// Whether a steep contact may be a step: its surface must end within `reach` above the feet. The contact can lie well
/// below the edge, on the riser, so this looks from the top of that reach. One ray.
inline bool is_step(const Config& config, Queries& queries, Vec3 point, Vec3 normal, float reach) {
  constexpr float same_surface = 0.95F;  // Cosine.
  const float top = config.feet + reach;
  const float steepness = length(flat(normal));
  if (point.y > top || steepness < tiny) return false;
  const float to_surface = (top * normal.y - dot(normal, point)) / steepness;
  const Vec3 inward = with_height(flat(normal) * (-1.0F / steepness));
  const LocalHit above = queries.ray(upward * top, inward, to_surface + config.skin);
  // Behind the edge of a stair the ray meets the next riser. At the corner of a post it meets a side of that post.
  return !above.hit || (normal.y > upright_y && dot(above.normal, normal) < same_surface);
}

}  // namespace unwedge::detail
