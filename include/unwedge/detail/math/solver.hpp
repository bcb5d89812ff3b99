// The plane solver: the vector nearest to a target that keeps to the open side of every plane.
// It clips velocities, finds whether gravity is held, and pushes a capsule out of overlaps.
#pragma once

#include <cstddef>
#include <unwedge/detail/math/vec.hpp>

namespace unwedge::detail {

/// Asks for dot(normal, vector) >= least.
struct Plane {
  Vec3 normal;
  float least = 0.0F;
};

struct Planes {
  static constexpr std::size_t capacity = 14;  // A list of contacts, and the two sides of a locked plane.
  Plane items[capacity];
  std::size_t count = 0;

  void add(Vec3 normal, float least) {
    if (count < capacity) items[count++] = {normal, least};
  }

  /// Asks that the vector has no part along a unit axis. A zero axis asks nothing.
  void lock(Vec2 axis) {
    if (is_zero(axis)) return;
    add(with_height(axis), 0.0F);
    add(with_height(-axis), 0.0F);
  }

  [[nodiscard]] bool allow(Vec3 vector) const {
    constexpr float relative_error = 1e-5F;
    const float rounding = relative_error * (1.0F + abs_of(vector.x) + abs_of(vector.y) + abs_of(vector.z));
    for (std::size_t i = 0; i < count; ++i) {
      if (dot(items[i].normal, vector) < items[i].least - rounding) return false;
    }
    return true;
  }
};

struct Solution {
  Vec3 vector;  ///< Zero when the planes leave no room.
  bool found = false;
  std::size_t binding_count = 0;
  std::size_t binding[3] = {};  ///< The planes that it lies on.
};

/// The answer lies on at most three planes, and there are few, so trying every set is exact and has no iteration
/// count to tune.
inline Solution solve(Vec3 target, const Planes& planes) {
  if (planes.allow(target)) return {target, true, 0, {}};
  const Plane* const p = planes.items;
  const auto lack = [&](std::size_t i) { return p[i].least - dot(p[i].normal, target); };
  for (std::size_t i = 0; i < planes.count; ++i) {
    const Vec3 on_plane = target + p[i].normal * lack(i);
    if (lack(i) > 0.0F && planes.allow(on_plane)) return {on_plane, true, 1, {i, 0, 0}};
  }

  Solution best;
  float least_change = unbounded * unbounded;
  const auto consider = [&](const Solution& candidate) {
    const Vec3 change = candidate.vector - target;
    constexpr float clearly_less = 0.9999F;  // Ties go to the set with fewer planes.
    if (dot(change, change) >= least_change * clearly_less || !planes.allow(candidate.vector)) return;
    least_change = dot(change, change);
    best = candidate;
  };
  constexpr float degenerate = 1e-3F;  // Sine of the angle between planes, or the volume that three normals span.
  for (std::size_t i = 0; i < planes.count; ++i) {
    for (std::size_t j = i + 1; j < planes.count; ++j) {
      const Vec3 crease = cross(p[i].normal, p[j].normal);
      const float spread = dot(crease, crease);
      if (spread < square(degenerate)) continue;
      const Vec3 base = cross(p[j].normal, crease) * p[i].least + cross(crease, p[i].normal) * p[j].least;
      consider({(base + crease * dot(target, crease)) * (1.0F / spread), true, 2, {i, j, 0}});
      for (std::size_t k = j + 1; k < planes.count; ++k) {
        const float volume = dot(crease, p[k].normal);
        if (abs_of(volume) < degenerate) continue;
        const Vec3 sum = cross(p[j].normal, p[k].normal) * p[i].least + cross(p[k].normal, p[i].normal) * p[j].least +
                         crease * p[k].least;
        consider({sum * (1.0F / volume), true, 3, {i, j, k}});
      }
    }
  }
  return best;
}

}  // namespace unwedge::detail
