// The motor's ground test. An engine's own flag is often set on any slope, however steep, and only after a push down.
#pragma once

#include <unwedge/detail/sense/step_test.hpp>
#include <unwedge/detail/sense/surfaces.hpp>

namespace unwedge::detail {

struct LocalGround {
  bool walkable = false;
  Vec3 normal;  ///< Zero in the air.
  Vec3 point;
  Vec3 velocity;
  float gap = 0.0F;  ///< Down to it, beyond the padding.
  bool loose = false;
  bool is_edge = false;  ///< It is steep only because the capsule rests on the edge of a ledge.
};

/// Ground within this gap touches. It is more than `Config::touching`, since controllers come to rest a little high.
inline float ground_reach(const Config& config) { return config.skin + config.overlap_tolerance / 2.0F; }

/// A slim sweep down. It finds ground that touches, or is at most `drop` lower.
inline LocalGround sweep_for_ground(const Config& config, Queries& queries, float drop, LocalHit& hit) {
  constexpr float slim_radii = 0.95F;
  const Probe slim{{}, config.half_axis, slim_radii * config.radius};
  const float inset = config.radius + config.padding - slim.radius;
  hit = queries.sweep(slim, downward, 4.0F * (inset + ground_reach(config)) + drop);
  if (!hit.trusted || hit.normal.y <= tiny) return {};
  const float gap = hit.distance - inset / hit.normal.y;
  if (gap > max_of(ground_reach(config) / hit.normal.y, drop)) return {};
  return {hit.normal.y >= config.walkable_y,     hit.normal, hit.point, hit.velocity,
          gap < config.slop / 4.0F ? 0.0F : gap, hit.loose};
}

/// One push-out for a whole mesh blends its surfaces, and makes a floor of a steep V. So the sweep goes first. It
/// misses ground that the character has sunk into, and an edge that it rests on with its side, which an overlap then
/// finds.
inline LocalGround find_ground(const Config& config, Queries& queries, float drop) {
  LocalHit hit;
  LocalGround ground = sweep_for_ground(config, queries, drop, hit);
  if (ground.walkable && ground.gap == 0.0F) return ground;

  ContactList contacts;
  queries.overlap(config.collider(), config.padding + ground_reach(config), contacts);
  for (const LocalContact& contact : contacts) {
    if (contact.normal.y >= config.walkable_y) {
      const bool blended =
          hit.trusted && hit.normal.y < config.walkable_y && folded(hit.body) == contact.body && contacts.count == 1;
      if (!ground.walkable && !blended)
        return {true, contact.normal, contact.point, contact.velocity, 0.0F, contact.loose};
    } else if (is_slope(contact)) {
      if (ground.walkable) ground.gap = 0.0F;  // It cannot get down past this.
      if (is_zero(ground.normal)) ground = {false, contact.normal, contact.point, {}, 0.0F, contact.loose};
    }
  }
  if (ground.walkable || is_zero(ground.normal)) return ground;

  // A character that rests on the steep edge of a step, with a floor close under it, is on a stair.
  const bool is_edge = is_step(config, queries, ground.point, ground.normal, config.step_height + config.touching);
  const LocalHit floor = is_edge ? ground_under(config, queries, {}, config.step_height) : LocalHit{};
  if (config.is_walkable(floor)) return {true, floor.normal, floor.point, floor.velocity, ground.gap, floor.loose};
  return {false, ground.normal, ground.point, {}, ground.gap, ground.loose, is_edge};
}

/// Whether the character only rests on a rib of a steep surface: there is no ground under its middle, and no room for a
/// foot behind the edge. Jumps from ribs would climb any wall.
inline bool is_narrow_ledge(const Config& config, Queries& queries, const LocalGround& ground) {
  if (ground.normal.y >= flat_ground_y || config.is_walkable(ground_under(config, queries, {}, config.radius / 2.0F)))
    return false;
  const Vec3 inward = -with_height(unit(flat(ground.normal)));
  const LocalHit behind = queries.ray(ground.point + upward * (config.radius / 4.0F), inward, config.radius / 2.0F);
  return behind.trusted && behind.normal.y < config.walkable_y;
}

/// Whether the ground is flat beside the point of contact too, as a raft is and a ball is not.
inline bool is_flat_platform(const Config& config, Queries& queries, const LocalGround& ground) {
  const Vec3 beside = ground.point + tangent_of(ground.normal) * (config.radius / 2.0F) + ground.normal * config.radius;
  const LocalHit hit = queries.ray(beside, -ground.normal, config.radius + config.skin);
  return hit.trusted && is_same_surface(hit.normal, ground.normal);
}

/// What is left of the platform's velocity beside the walls that it carries the character into.
inline Vec2 clip_to_walls(const Config& config, Queries& queries, Vec2 carried) {
  ContactList contacts;
  queries.overlap(config.collider(), config.touching, contacts);
  Planes planes;
  for (const LocalContact& contact : contacts) {
    if (contact.pushable || abs_of(contact.normal.y) >= config.walkable_y) continue;
    const Vec3 outward = with_height(horizontal_normal(contact));
    planes.add(outward, min_of(dot(contact.velocity, outward), 0.0F));
  }
  return flat(solve(with_height(carried), planes).vector);
}

}  // namespace unwedge::detail
