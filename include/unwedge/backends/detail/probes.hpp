// One query in progress. An adapter walks its engine's bodies and shows the probe each shape in reach, measured from
// the probe's origin, so that nothing is lost far from the world's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/box.hpp>
#include <unwedge/backends/detail/contact_set.hpp>
#include <unwedge/backends/detail/separation.hpp>
#include <unwedge/backends/detail/triangle.hpp>

namespace unwedge::detail::adapter {

/// The index of the lowest set bit; 0 if there is none.
inline std::uint32_t lowest_layer(LayerMask bits) {
  for (std::uint32_t layer = 0; layer < layer_count; ++layer) {
    if ((bits & layer_bit(layer)) != 0) return layer;
  }
  return 0;
}

/// The body whose shapes are being shown.
template <class T>
struct Obstacle {
  BasicVec3<T> center_of_mass{T(0)};  ///< From the probe's origin.
  BasicVec3<T> velocity{T(0)};
  BasicVec3<T> spin{T(0)};
  std::uint32_t layer = 0;
  std::uint64_t body = 0;
  bool loose = false;

  /// Fills what a hit and a contact have in common.
  template <class Result>
  Result describe(BasicVec3<T> origin, const Separation<T>& found) const {
    Result result;
    result.point = origin + found.point;
    result.normal = found.normal;
    result.velocity = velocity + glm::cross(spin, found.point - center_of_mass);
    result.layer = layer;
    result.body = body;
    result.loose = loose;
    return result;
  }
};

/// A game's own word on single touches, such as those of a one-way platform.
template <class T>
class TouchFilter {
 public:
  /// `point` is measured from the probe's origin.
  virtual bool admits(BasicVec3<T> point, BasicVec3<T> normal, T depth) const = 0;

 protected:
  ~TouchFilter() = default;
};

template <class T>
struct CapsuleProbe {
  explicit CapsuleProbe(const BasicCapsule<T>& capsule)
      : origin((capsule.a + capsule.b) * T(0.5)),
        axis{capsule.a - origin, capsule.b - origin},
        radius(capsule.radius),
        lower((glm::min)(axis.a, axis.b) - radius),
        upper((glm::max)(axis.a, axis.b) + radius) {}

  /// Most triangles that an engine offers fail this, in no pattern, so it has a single branch.
  bool in_bounds(const Corners<T>& corners, T margin) const {
    const auto gap_along = [&](glm::length_t i) {
      const Extent<T> extent = extent_of(corners[0][i], corners[1][i], corners[2][i]);
      return (std::max)(extent.low - upper[i], lower[i] - extent.high);
    };
    return (std::max)((std::max)(gap_along(0), gap_along(1)), gap_along(2)) <= margin;
  }

  BasicVec3<T> origin;
  Segment<T> axis;
  T radius;
  BasicVec3<T> lower;  ///< The bounds of the whole query, from `origin`.
  BasicVec3<T> upper;
  Obstacle<T> obstacle;
  bool back_faces = true;
  const TouchFilter<T>* filter = nullptr;
};

template <class T>
struct OverlapProbe : CapsuleProbe<T> {
  OverlapProbe(const BasicCapsule<T>& capsule, BasicContact<T>* out, std::size_t capacity)
      : CapsuleProbe<T>(capsule), contacts(out, capacity, capsule.radius) {}

  void record(const Separation<T>& found) {
    if (this->filter && !this->filter->admits(found.point, found.normal, this->radius - found.distance)) return;
    auto contact = this->obstacle.template describe<BasicContact<T>>(this->origin, found);
    contact.depth = this->radius - found.distance;
    contacts.add(contact);
  }

  template <class Shape>
  void convex(const Shape& shape, T margin) {
    const Separation<T> found = grown(separation(this->axis, shape), margin);
    if (found.distance < this->radius) record(found);
  }

  void triangle(const Corners<T>& corners, T margin) {
    if (!this->in_bounds(corners, margin) || is_surely_apart(this->axis.b, corners, this->radius + margin)) return;
    const std::optional<Triangle<T>> face = triangle_of(corners);
    if (face && (this->back_faces || glm::dot(corners[0], face->normal) <= T(0))) convex(*face, margin);
  }

  ContactSet<T> contacts;
};

template <class T>
struct SweepProbe : CapsuleProbe<T> {
  SweepProbe(const BasicCapsule<T>& capsule, BasicVec3<T> unit_direction, T distance)
      : CapsuleProbe<T>(capsule), direction(unit_direction), side_(across(this->axis.b, unit_direction)) {
    shorten(distance);
  }

  /// Takes a hit whose `distance` is the way travelled.
  void record(const Separation<T>& found) {
    if (hit && found.distance >= reach) return;
    if (this->filter && !this->filter->admits(found.point, found.normal, T(0))) return;
    hit = this->obstacle.template describe<BasicHit<T>>(this->origin, found);
    hit->distance = found.distance;
    shorten(found.distance);
  }

  /// Newton's method on the gap, which is convex along the way, so no step goes past the first touch. A shape that
  /// the capsule starts in is hit only when moving further in.
  template <class Shape>
  void convex(const Shape& shape, T margin, T travelled = T(0)) {
    constexpr int most_steps = 24;
    const T touching = this->radius * T(1e-4);
    for (int step = 1; travelled <= reach; ++step) {
      const BasicVec3<T> moved = direction * travelled;
      const Separation<T> found =
          grown(separation(Segment<T>{this->axis.a + moved, this->axis.b + moved}, shape), margin);
      const T closing = -glm::dot(found.normal, direction);
      if (!(closing > noise<T>)) return;
      const T gap = found.distance - this->radius;
      if (gap <= touching || step == most_steps) return record({found.point, found.normal, travelled});
      travelled += gap / closing;
    }
  }

  void triangle(const Corners<T>& corners, T margin) {
    if (this->in_bounds(corners, margin)) near_triangle(corners, margin);
  }

  void near_triangle(const Corners<T>& corners, T margin) {
    // The bounds of a diagonal sweep are mostly empty: rule out what lies beside, behind and beyond the way.
    const T width = this->radius + margin;
    const Extent<T> aside = extent_along(corners, side_);
    const Extent<T> ahead = extent_along(corners, direction);
    const T length = std::abs(glm::dot(this->axis.b, direction));
    const T earliest = ahead.low - length - width;
    const T beside = (std::max)(aside.low, -aside.high) - std::abs(glm::dot(this->axis.b, side_)) - width;
    if ((std::max)((std::max)(beside, earliest - reach), -length - ahead.high) > T(0)) return;

    const std::optional<Triangle<T>> face = triangle_of(corners);
    if (!face) return;
    const T height = -glm::dot(corners[0], face->normal);
    const T rise = glm::dot(direction, face->normal);
    if (rise >= T(0) && !this->back_faces) return;
    const T gap = std::abs(height) - std::abs(glm::dot(this->axis.b, face->normal)) - width;
    const T closing = height < T(0) ? rise : -rise;
    if (gap > T(0) && gap > closing * reach) return;
    convex(*face, margin, (std::max)(earliest, gap > T(0) ? gap / closing : T(0)));
  }

  BasicVec3<T> direction;
  T reach = T(0);
  std::optional<BasicHit<T>> hit;

 private:
  void shorten(T distance) {
    reach = distance;
    const BasicVec3<T> way = direction * distance;
    this->lower = (glm::min)(this->axis.a, this->axis.b) - this->radius + (glm::min)(way, BasicVec3<T>(T(0)));
    this->upper = (glm::max)(this->axis.a, this->axis.b) + this->radius + (glm::max)(way, BasicVec3<T>(T(0)));
  }

  BasicVec3<T> side_;
};

}  // namespace unwedge::detail::adapter
