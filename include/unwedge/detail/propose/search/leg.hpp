// A straight walk, tried out with sweeps.
#pragma once

#include <initializer_list>
#include <unwedge/detail/sense/lookahead.hpp>

namespace unwedge::detail {

struct TriedLeg {
  Vec3 end;
  float length = 0.0F;
  bool blocked = false;
  Vec2 face;  ///< Of what blocked it.
};

inline constexpr std::uint32_t leg_queries = 5;
inline constexpr std::uint32_t ground_queries = 2;

/// Follows rising ground: where the probe meets something low, it is set down again and goes on if it has climbed.
inline TriedLeg try_leg(const Config& config, Queries& queries, Vec3 from, Vec2 direction, float distance,
                        float radius) {
  constexpr int most_sweeps = 3;
  TriedLeg leg{from, 0.0F, false, {}};
  float slope = 0.0F;
  for (int sweep = 1;; ++sweep) {
    const float stretch = root(1.0F + square(slope));
    const Vec3 along = raised(direction, slope) * (1.0F / stretch);
    const LocalHit hit =
        queries.sweep(config.probe_above_steps(leg.end, radius), along, (distance - leg.length) * stretch);
    const float made = hit.hit ? greater(hit.distance - 2.0F * config.touching, 0.0F) : hit.distance;
    leg.end = leg.end + along * made;
    leg.length += made / stretch;
    leg.blocked = hit.hit;
    leg.face = unit(flat(hit.normal));
    if (!hit.hit || hit.normal.y < rising_ground_y || sweep == most_sweeps) return leg;
    const LocalHit ground = ground_under(config, queries, leg.end, config.step_height);
    const float climb = -config.feet - ground.distance;
    if (!config.is_walkable(ground) || climb < config.skin) return leg;
    leg.end.y += climb;
    slope = clamp(climb / greater(made, config.radius), -dot(flat(ground.normal), direction) / ground.normal.y, 1.0F);
  }
}

inline bool has_ground_along(const Config& config, Queries& queries, Vec3 from, Vec3 to) {
  constexpr float gentle_slope = 0.3F;  // Rise for each metre.
  for (const float share : {1.0F, 0.5F}) {
    const Vec3 way = (to - from) * share;
    const float drop = config.step_height + lesser(gentle_slope * length(way), config.max_hop_height);
    if (!ground_under(config, queries, from + way, drop).hit) return false;
  }
  return true;
}

}  // namespace unwedge::detail
