// Whether a hop has room, and a place to land.
#pragma once

#include <initializer_list>
#include <unwedge/detail/gate/lift.hpp>

namespace unwedge::detail {

inline constexpr std::uint32_t landing_queries = 4;

/// How far the capsule can rise, up to `height`, and then go along `direction`, up to `distance`.
inline Vec3 up_and_across(const Config& config, Queries& queries, Vec2 direction, float height, float distance) {
  const float margin = config.skin + config.slack;
  Probe probe{{}, config.spine, config.radius - margin};
  probe.center.y = queries.sweep(probe, upward, height + margin).distance - margin;
  if (probe.center.y <= 0.0F) return {};
  const LocalHit across = queries.sweep(probe, raised(direction), distance);
  return probe.center + raised(direction * (config.is_walkable(across) ? distance : across.distance));
}

/// How far a hop is taken to carry.
inline float hop_length(const Config& config, float height) { return 3.0F * config.radius + height; }

/// Whether a hop of this height along `direction` ends on walkable ground.
inline bool has_landing(const Config& config, Queries& queries, Vec2 direction, float height) {
  constexpr float short_of_it = 0.6F;
  const Vec3 reached = up_and_across(config, queries, direction, height, hop_length(config, height));
  if (length(flat(reached)) < config.radius) return false;
  for (const float share : {1.0F, short_of_it}) {
    const LocalHit ground =
        ground_under(config, queries, raised(flat(reached) * share, reached.y), height + config.half_height);
    if (config.is_walkable(ground)) return queries.can_stand(ground.point + upward * config.half_height);
  }
  return false;
}

}  // namespace unwedge::detail
