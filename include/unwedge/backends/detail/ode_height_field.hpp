// A capsule against an ODE height field. ODE's own test misses ridges and peaks, and its interface gives no access to
// the triangles. Its rays are exact, so this feels for the ground with them.
#pragma once

#include <ode/ode.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <unwedge/backends/detail/ode_geoms.hpp>
#include <unwedge/backends/detail/probes.hpp>

namespace unwedge::detail::adapter::ode {

template <class T>
class HeightFieldSearch {
 public:
  HeightFieldSearch(OverlapProbe<T>& probe, dGeomID field)
      : probe_(probe),
        field_(field),
        axes_{column<T>(field, 0), column<T>(field, 1), column<T>(field, 2)},
        reach_(reach_of(probe, field)),
        ray_(dCreateRay(nullptr, static_cast<dReal>(2 * reach_))) {}

  /// Measures a grid of places under the capsule, and closes in on the nearest point from each that is nearer than
  /// its neighbours.
  void run() {
    if (record_burial()) return;
    const Place half(std::abs(glm::dot(probe_.axis.b, axes_[0])) + probe_.radius,
                     std::abs(glm::dot(probe_.axis.b, axes_[2])) + probe_.radius);
    const Place spacing = half / T(rings);
    std::array<std::array<Sample, side>, side> grid;
    for (std::size_t i = 0; i < side; ++i) {
      for (std::size_t j = 0; j < side; ++j) grid[i][j] = sample(spacing * Place(T(i), T(j)) - half);
    }
    for (std::size_t i = 0; i < side; ++i) {
      for (std::size_t j = 0; j < side; ++j) {
        // Only on a cliff can the ground between two places be a whole radius nearer than at both.
        bool nearest = grid[i][j].apart.distance < 2 * probe_.radius;
        for (const std::size_t u : {i - 1, i, i + 1}) {
          for (const std::size_t v : {j - 1, j, j + 1}) {
            nearest = nearest && (u >= side || v >= side || grid[i][j].apart.distance <= grid[u][v].apart.distance);
          }
        }
        if (!nearest) continue;
        const Separation<T> found = close_in(grid[i][j], (std::max)(spacing.x, spacing.y)).apart;
        if (found.distance < probe_.radius) probe_.record(found);
      }
    }
  }

 private:
  using Place = glm::vec<2, T, glm::defaultp>;  // Along the field's X and Z, from the probe's origin.
  static constexpr std::size_t rings = 4;
  static constexpr std::size_t side = 2 * rings + 1;

  struct Sample {
    Place place{T(0)};
    Separation<T> apart{BasicVec3<T>(T(0)), BasicVec3<T>(T(0)), largest<T>};
  };

  /// How far above and below the probe the ground may be.
  static T reach_of(const OverlapProbe<T>& probe, dGeomID field) {
    constexpr T most_sizes = T(1000);  // A field may be endless.
    std::array<dReal, 6> bounds{};
    dGeomGetAABB(field, bounds.data());
    const T size = glm::length(probe.upper);
    const auto span =
        static_cast<T>(glm::length(Point(bounds[1] - bounds[0], bounds[3] - bounds[2], bounds[5] - bounds[4])));
    return span < most_sizes * size ? span + size : most_sizes * size;
  }

  Place place_of(BasicVec3<T> v) const { return {glm::dot(v, axes_[0]), glm::dot(v, axes_[2])}; }

  /// The plane of the triangle at a place; nothing beyond the field's border.
  std::optional<HalfSpace<T>> ground_at(Place place) const {
    const BasicVec3<T> level = axes_[0] * place.x + axes_[2] * place.y;
    const Point up(axes_[1]);
    const Point start = Point(probe_.origin) + Point(level) + up * static_cast<dReal>(reach_);
    dGeomRaySet(ray_.get(), start.x, start.y, start.z, -up.x, -up.y, -up.z);
    dContactGeom found{};
    if (dCollide(ray_.get(), field_, 1, &found, sizeof(found)) == 0) return std::nullopt;
    const BasicVec3<T> normal(point(found.normal));
    return HalfSpace<T>{BasicVec3<T>(point(found.pos) - Point(probe_.origin)),
                        glm::dot(normal, axes_[1]) < T(0) ? -normal : normal};
  }

  /// An axis with an end or its middle under the ground leaves by the face above that point.
  bool record_burial() {
    bool buried = false;
    for (const BasicVec3<T>& on_axis : {probe_.axis.a, BasicVec3<T>(T(0)), probe_.axis.b}) {
      const auto ground = ground_at(place_of(on_axis));
      if (!ground || glm::dot(on_axis - ground->point, ground->normal) > T(0)) continue;
      probe_.record(separation(Segment<T>{on_axis, on_axis}, *ground));
      buried = true;
    }
    return buried;
  }

  Sample sample(Place place) const {
    const auto ground = ground_at(place);
    if (!ground) return {place};
    return {place, separation(probe_.axis, Segment<T>{ground->point, ground->point})};
  }

  /// The eight directions include those of the ridges between square cells, so the search can follow them.
  Sample close_in(Sample best, T step) const {
    constexpr int most_rounds = 32;
    const T finest = probe_.radius * T(0.001);
    step /= 2;
    for (int round = 0; round < most_rounds && step > finest; ++round) {
      const Place center = best.place;
      for (const T x : {-step, T(0), step}) {
        for (const T z : {-step, T(0), step}) {
          if (x == T(0) && z == T(0)) continue;
          const Sample next = sample(center + Place(x, z));
          if (next.apart.distance < best.apart.distance) best = next;
        }
      }
      if (best.place == center) step /= 2;
    }
    return best;
  }

  OverlapProbe<T>& probe_;
  dGeomID field_;
  std::array<BasicVec3<T>, 3> axes_;
  T reach_;
  OwnedGeom ray_;
};

}  // namespace unwedge::detail::adapter::ode
