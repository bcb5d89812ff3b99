// The bodies of a mock world and the three queries on them.
#pragma once

#include <cstdint>
#include <optional>
#include <unwedge/testing/detail/box.hpp>
#include <unwedge/testing/detail/geometry.hpp>
#include <unwedge/testing/detail/mesh.hpp>
#include <unwedge/testing/detail/plane.hpp>
#include <unwedge/testing/detail/rounded.hpp>
#include <unwedge/testing/detail/sweep.hpp>
#include <unwedge/types.hpp>
#include <variant>
#include <vector>

namespace unwedge::testing::detail {

using Shape = std::variant<Plane, Box, Rounded, Mesh>;

/// Shapes are described about `position`, so precision does not depend on the distance from the world's origin.
struct SceneBody {
  Shape shape;
  std::optional<Bounds> bounds;  ///< None for a plane.
  Vec position{0};
  Vec velocity{0};
  std::uint32_t layer = 0;
  std::uint64_t id = 0;
  bool loose = false;
};

struct Filter {
  LayerMask mask = all_layers;
  std::uint64_t ignored = 0;
};

/// A hit, with the distance travelled, or a contact, with its depth.
struct Touch {
  Vec point{0};
  Vec normal{0};
  double amount = 0;
  const SceneBody* body = nullptr;
};

class Scene {
 public:
  std::vector<SceneBody> bodies;

  std::optional<Touch> cast_ray(const Vec& origin, const Vec& direction, double distance, Filter filter) const {
    const Sweep sweep{{origin, origin}, 0, unit(direction), distance};
    return nearest(sweep, filter,
                   [](const auto& shape, const Sweep& local) { return shape.cast_ray(local.axis.a, local.direction); });
  }

  std::optional<Touch> cast_capsule(const Rounded& capsule, const Vec& direction, double distance,
                                    Filter filter) const {
    const Sweep sweep{capsule.axis, capsule.radius, unit(direction), distance};
    return nearest(sweep, filter, [](const auto& shape, const Sweep& local) { return first_touch(shape, local); });
  }

  /// Calls `report` with a `Touch` for each shape or triangle that the capsule overlaps.
  template <class Report>
  void overlap(const Rounded& capsule, Filter filter, const Report& report) const {
    for_each_shape(capsule.bounds(), filter, [&](const SceneBody& body, const auto& shape) {
      const std::optional<Separation> apart = shape.separation(capsule.axis.moved(-body.position));
      if (apart && apart->distance < capsule.radius) {
        report(Touch{apart->point + body.position, apart->normal, capsule.radius - apart->distance, &body});
      }
    });
  }

  std::optional<Touch> deepest_overlap(const Rounded& capsule, Filter filter) const {
    std::optional<Touch> deepest;
    overlap(capsule, filter, [&](const Touch& touch) {
      if (!deepest || touch.amount > deepest->amount) deepest = touch;
    });
    return deepest;
  }

 private:
  template <class Visit>
  void for_each_shape(const Bounds& region, Filter filter, const Visit& visit) const {
    for (const SceneBody& body : bodies) {
      if ((filter.mask & layer_bit(body.layer)) == 0 || body.id == filter.ignored) continue;
      const Bounds local = region.moved(-body.position);
      if (body.bounds && !body.bounds->meets(local)) continue;
      const auto visit_shape = [&](const auto& shape) { visit(body, shape); };
      if (const auto* plane = std::get_if<Plane>(&body.shape)) visit_shape(*plane);
      if (const auto* box = std::get_if<Box>(&body.shape)) visit_shape(*box);
      if (const auto* rounded = std::get_if<Rounded>(&body.shape)) visit_shape(*rounded);
      if (const auto* mesh = std::get_if<Mesh>(&body.shape)) mesh->for_each_in(local, visit_shape);
    }
  }

  template <class Cast>
  std::optional<Touch> nearest(Sweep sweep, Filter filter, const Cast& cast) const {
    if (squared(sweep.direction) == 0 || !(sweep.distance >= 0)) return std::nullopt;
    constexpr double farthest = 1e100;  // Keeps zero times an infinite distance out of the bounds.
    const Bounds start = Bounds::of(sweep.axis).grown(sweep.radius);
    const Bounds region = start.with(start.moved(sweep.direction * min_of(sweep.distance, farthest)));
    std::optional<Touch> best;
    for_each_shape(region, filter, [&](const SceneBody& body, const auto& shape) {
      Sweep local = sweep;
      local.axis = sweep.axis.moved(-body.position);
      const std::optional<Impact> impact = cast(shape, local);
      if (!impact || !(impact->distance <= sweep.distance) || (best && impact->distance >= best->amount)) return;
      best = Touch{impact->point + body.position, impact->normal, impact->distance, &body};
      sweep.distance = impact->distance;
    });
    return best;
  }
};

}  // namespace unwedge::testing::detail
