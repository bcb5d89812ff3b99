// Evenly spaced rays in the tangent plane of a hit.
#pragma once

#include <cstdint>
#include <unwedge/detail/math/assert.hpp>
#include <unwedge/detail/world/config.hpp>

namespace unwedge::detail {

struct RayRing {
  Vec3 from;
  Vec3 directions[most_rays];
  LocalHit hits[most_rays];
  std::uint32_t count = 0;
};

/// The first ray goes along `first`, a unit tangent.
inline RayRing cast_ring(const Config& config, Queries& queries, Vec3 from, Vec3 normal, Vec3 first) {
  UNWEDGE_ASSERT(config.ray_count <= most_rays);
  const Vec3 second = cross(normal, first);
  RayRing ring;
  ring.from = from;
  ring.count = config.ray_count;
  for (std::uint32_t i = 0; i < ring.count; ++i) {
    const float angle = full_turn * static_cast<float>(i) / static_cast<float>(ring.count);
    ring.directions[i] = first * cosine(angle) + second * sine(angle);
  }
  queries.rays(from, ring.directions, ring.count, config.ray_reach * config.radius, ring.hits);
  return ring;
}

}  // namespace unwedge::detail
