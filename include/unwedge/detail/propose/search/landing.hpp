// Whether a hop has room, and a place to land.
#pragma once

#include <initializer_list>
#include <unwedge/detail/gate/hop.hpp>

namespace unwedge::detail {

inline constexpr std::uint32_t landing_queries = 4;

/// How far the capsule can rise, up to `height`, and then go along `direction`, up to `distance`.
inline Vec3 up_and_across(const Config& config, Queries& queries, Vec2 direction, float height, float distance) {
  const float margin = edge_inset(config);
  Probe probe{{}, config.half_axis, config.radius - margin};
  probe.center.y = queries.sweep(probe, upward, height + margin).distance - margin;
  if (probe.center.y <= 0.0F) return {};
  const LocalHit across = queries.sweep(probe, with_height(direction), distance);
  return probe.center + with_height(direction * (config.is_walkable(across) ? distance : across.distance));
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
        ground_under(config, queries, with_height(flat(reached) * share, reached.y), height + config.half_height);
    if (config.is_walkable(ground)) return queries.can_stand(ground.point + upward * config.half_height);
  }
  return false;
}

/// Whether a jump of this height along `direction` might get the character out. It errs towards yes: the probe is slim,
/// a way that stays open needs no landing, and a surface that only turns the jump aside proves nothing.
inline bool may_jump_out(const Config& config, Queries& queries, Vec2 direction, float height) {
  Probe slim{{}, config.half_axis, 0.6F * config.radius};
  const LocalHit above = queries.sweep(slim, upward, height);
  if (above.hit && -above.normal.y < config.walkable_y) return true;
  slim.center.y = above.distance - (config.radius - slim.radius);
  const LocalHit across = queries.sweep(slim, with_height(direction), hop_length(config, height));
  if (!across.hit || config.is_walkable(across)) return true;
  return config.is_walkable(ground_under(config, queries, slim.center + with_height(direction * across.distance),
                                         height + config.half_height));
}

}  // namespace unwedge::detail
