// A straight walk, tried out with sweeps.
#pragma once

#include <initializer_list>
#include <unwedge/detail/sense/lookahead.hpp>

namespace unwedge::detail {

struct TriedLeg {
  Vec3 end;
  float length = 0.0F;
  bool blocked = false;
  Vec2 face;               ///< Of what blocked it.
  bool gives_way = false;  ///< That is a door or a prop which the character can push.
};

inline constexpr std::uint32_t leg_queries = 5;
inline constexpr std::uint32_t ground_queries = 6;

/// Follows rising ground: where the probe meets something low, it is set down again and goes on if it has climbed.
inline TriedLeg try_leg(const Config& config, Queries& queries, Vec3 from, Vec2 direction, float distance,
                        float radius) {
  constexpr int most_sweeps = 3;
  TriedLeg leg{from, 0.0F, false, {}};
  float slope = 0.0F;
  for (int sweep = 1;; ++sweep) {
    const float stretch = safe_sqrt(1.0F + square(slope));
    const Vec3 along = with_height(direction, slope) * (1.0F / stretch);
    const LocalHit hit =
        queries.sweep(config.probe_above_steps(leg.end, radius), along, (distance - leg.length) * stretch);
    const float made = hit.hit ? max_of(hit.distance - 2.0F * config.touching, 0.0F) : hit.distance;
    leg.end = leg.end + along * made;
    leg.length += made / stretch;
    leg.blocked = hit.hit;
    leg.face = unit(flat(hit.normal));
    leg.gives_way = config.pushes(hit);
    if (!hit.hit || hit.normal.y < rising_ground_y || sweep == most_sweeps) return leg;
    const LocalHit ground = ground_under(config, queries, leg.end, config.step_height);
    const float climb = -config.feet - ground.distance;
    if (!config.is_walkable(ground) || climb < config.skin) return leg;
    leg.end.y += climb;
    slope = clamp(climb / max_of(made, config.radius), -dot(flat(ground.normal), direction) / ground.normal.y, 1.0F);
  }
}

/// Follows the ground along a leg. Where it drops away, this ends the leg at the last ground and returns true.
inline bool stop_before_drop(const Config& config, Queries& queries, Vec3 from, TriedLeg& leg) {
  constexpr float gentle_slope = 0.3F;  // Rise for each metre.
  const auto wanted = static_cast<unsigned>(min_of(leg.length / (2.0F * config.radius), ground_queries)) + 1U;
  // With a low cap on queries the samples are further apart. The agent checks again as it walks.
  const unsigned samples = min_count(min_count(wanted, ground_queries), queries.left() / 2U + 1U);
  const Vec3 stride = (leg.end - from) * (1.0F / static_cast<float>(samples));
  const float drop = config.step_height + min_of(gentle_slope * leg.length, config.max_hop_height);
  float descent = 0.0F;
  for (unsigned i = 0; i < samples; ++i) {
    const Vec3 last = from + stride * static_cast<float>(i);
    const LocalHit ground = ground_under(config, queries, last + stride, descent + drop);
    // A steep bank further down is the side of a drop.
    const bool is_bank = ground.trusted && !config.is_walkable(ground);
    if (!ground.hit || (is_bank && ground.distance + config.feet > descent + config.step_height)) {
      leg = {last, length(flat(last - from)), true, -unit(flat(stride))};
      return true;
    }
    descent = max_of(ground.distance + config.feet, 0.0F);
  }
  return false;
}

}  // namespace unwedge::detail
