// Ledge checks: whether a velocity keeps the character on the ground.
#pragma once

#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

/// The one test of whether the character has ground at a place that it may be led to. The ground may lie a step lower,
/// a little more for a slope, and `extra_drop` lower still.
inline bool has_ground_at(const Facts& facts, Queries& queries, Vec2 direction, float distance,
                          float extra_drop = 0.0F) {
  const Config& config = facts.config;
  const float descent =
      min_of(distance, config.radius) + config.step_height + extra_drop - facts.contacts.ground_height;
  // Starting above the centre lets the ray find rising ground too.
  const float lift = min_of(distance, config.half_axis);
  if (!queries.afford(3)) return false;
  const float drop = descent + lift;
  const LocalHit ground =
      ground_under(config, queries, with_height(direction * distance, lift), drop + config.half_height);
  const float too_far = ground.distance + config.feet - drop;
  // Except along a crease, a steep bank below the feet is the side of a drop.
  const bool is_bank = ground.trusted && !config.is_walkable(ground) && !facts.contacts.in_crease;
  if (is_bank && ground.distance + config.feet - lift > config.touching) return false;
  if (ground.hit && too_far <= 0.0F) return true;
  // A capsule that floats on a spring has its own ground well below its feet too.
  const LocalHit own = ground.hit ? ground_under(config, queries, {}, config.half_height) : LocalHit{};
  if (own.trusted && own.distance + config.feet >= too_far + config.radius / 2.0F) return true;
  // Where a wall stands in the way, the ray began inside it.
  return queries.ray(upward * lift, with_height(direction), distance).hit;
}

/// Whether there is ground ahead, as far as the character needs to stop or means to go, and by a `margin` further than
/// its next step. The bottom of a capsule rolls off an edge that its centre is near.
inline bool has_ground_ahead(const Facts& facts, Queries& queries, Vec2 velocity, float reach, float margin) {
  const float speed = length(velocity);
  const float next = min_of(speed * facts.motion.horizon, reach) + margin;
  const float stop = min_of(facts.config.braking_distance(speed), reach);
  return has_ground_at(facts, queries, unit(velocity), next) &&
         (stop <= next || has_ground_at(facts, queries, unit(velocity), stop));
}

/// Whether only its push keeps a jittering character up on a ledge's edge.
inline bool is_hanging_on_ledge_edge(const Facts& facts, Queries& queries) {
  if (facts.trouble.failure != Failure::jittering || facts.contacts.in_crease) return false;
  const LocalContact* floor = floor_of(facts.config, facts.contacts.list);
  const bool on_flat_floor = floor != nullptr && floor->normal.y >= flat_ground_y;
  return !on_flat_floor && !ground_under(facts.config, queries, {}, facts.config.radius / 2.0F).hit;
}

/// Whether the wanted velocity may lose its push. Off a wall that it only glances, the engine slides there anyway. The
/// ground along a remembered wall is checked once for each contact query.
inline bool may_slide(const Facts& facts, Queries& queries, Vec2 velocity) {
  constexpr float glances = 0.9F;  // Cosine.
  const Vec2 along_walls = unit(unblocked_velocity(facts.config, facts.contacts, facts.motion.wanted));
  if (dot(along_walls, facts.motion.direction) > glances && !facts.trouble.has_failed()) return true;
  if (!facts.contacts.queried && facts.last.has(flag::clipped)) return true;
  const float unchecked = facts.contacts.wall_is_remembered ? length(velocity) * wall_query_interval : 0.0F;
  return has_ground_ahead(facts, queries, velocity, unbounded,
                          max_of(unchecked, facts.config.radius) + facts.config.radius);
}

}  // namespace unwedge::detail
