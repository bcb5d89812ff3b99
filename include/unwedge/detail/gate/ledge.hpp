// Whether a velocity keeps a character on the ground.
#pragma once

#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

inline bool has_ground_at(const Facts& facts, Queries& queries, Vec2 direction, float distance) {
  const Config& config = facts.config;
  const float descent = lesser(distance, config.radius) + config.step_height - facts.contacts.ground_height;
  // Starting above the centre lets the ray find rising ground too.
  const float lift = lesser(distance, config.spine);
  if (!queries.afford(2)) return false;
  if (ground_under(config, queries, raised(direction * distance, lift), descent + lift).hit) return true;
  // Where a wall stands in the way, the ray began inside it.
  return queries.ray(upward * lift, raised(direction), distance).hit;
}

/// Whether there is ground ahead, as far as the character needs to stop or means to go. The margin is for a capsule's
/// round foot, which rolls off an edge that its centre is near.
inline bool has_ground_ahead(const Facts& facts, Queries& queries, Vec2 velocity, float reach) {
  constexpr float margin_in_radii = 0.75F;
  const float speed = length(velocity);
  const float next = lesser(speed * facts.motion.horizon, reach) + margin_in_radii * facts.config.radius;
  const float stop = lesser(facts.config.braking_distance(speed), reach);
  return has_ground_at(facts, queries, unit(velocity), next) &&
         (stop <= next || has_ground_at(facts, queries, unit(velocity), stop));
}

}  // namespace unwedge::detail
