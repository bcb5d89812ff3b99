// A solid, rotated box about the origin.
#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <optional>
#include <unwedge/testing/detail/geometry.hpp>

namespace unwedge::testing::detail {

class Box {
 public:
  /// `imaginary` and `real` are the parts of a quaternion of any length but zero.
  Box(const Vec& half, const Vec& imaginary, double real) : half_(half) {
    const double scale = 2 / (squared(imaginary) + real * real);
    for (Vec& axis : axes_) {
      const Vec turn = glm::cross(imaginary, axis);
      axis += (turn * real + glm::cross(imaginary, turn)) * scale;
    }
  }

  Bounds bounds() const {
    const Vec reach = glm::abs(axes_[0]) * half_.x + glm::abs(axes_[1]) * half_.y + glm::abs(axes_[2]) * half_.z;
    return {-reach, reach};
  }

  std::optional<Separation> separation(const Segment& segment) const {
    const Segment local{to_local(segment.a), to_local(segment.b)};
    const Vec nearest = local.at(nearest_fraction(local));
    const Vec gap = outside_by(nearest);
    const double distance = norm(gap);
    const Separation found =
        distance > negligible * norm(half_) ? Separation{nearest - gap, gap / distance, distance} : way_out(local);
    return Separation{to_world(found.point), to_world(found.normal), found.distance};
  }

  std::optional<Impact> cast_ray(const Vec& origin, const Vec& direction) const {
    const Vec from = to_local(origin);
    const Vec along = to_local(direction);
    double enter = -1;
    double leave = (std::numeric_limits<double>::max)();
    Vec normal(0);
    for (glm::length_t i = 0; i < 3; ++i) {
      if (along[i] == 0) {
        if (std::abs(from[i]) > half_[i]) return std::nullopt;
        continue;
      }
      const double side = along[i] < 0 ? 1 : -1;
      const double to_face = (side * half_[i] - from[i]) / along[i];
      leave = min_of(leave, (-side * half_[i] - from[i]) / along[i]);
      if (to_face > enter) {
        enter = to_face;
        normal = Vec(0);
        normal[i] = side;
      }
    }
    if (enter < 0 || enter > leave) return std::nullopt;
    return Impact{origin + direction * enter, to_world(normal), enter};
  }

 private:
  Vec to_local(const Vec& v) const { return {glm::dot(v, axes_[0]), glm::dot(v, axes_[1]), glm::dot(v, axes_[2])}; }
  Vec to_world(const Vec& v) const { return axes_[0] * v.x + axes_[1] * v.y + axes_[2] * v.z; }
  Vec outside_by(const Vec& point) const { return point - min_of(max_of(point, -half_), half_); }

  /// The slope of the squared distance along the segment only rises, and is linear between the planes of the faces.
  double nearest_fraction(const Segment& segment) const {
    const Vec along = segment.b - segment.a;
    const auto slope = [&](double fraction) { return glm::dot(outside_by(segment.at(fraction)), along); };
    double low = 0;
    double high = 1;
    if (slope(low) >= 0) return low;
    if (slope(high) < 0) return high;
    for (glm::length_t i = 0; i < 3; ++i) {
      if (along[i] == 0) continue;
      for (const double face : {-half_[i], half_[i]}) {
        const double fraction = (face - segment.a[i]) / along[i];
        if (fraction > low && fraction < high) (slope(fraction) < 0 ? low : high) = fraction;
      }
    }
    return low + (high - low) * slope(low) / (slope(low) - slope(high));
  }

  /// The shortest push that takes a segment out: through a face, or sideways past an edge.
  Separation way_out(const Segment& segment) const {
    Separation best{Vec(0), Vec(0), std::numeric_limits<double>::lowest()};
    const auto consider = [&](const Vec& axis) {
      if (squared(axis) == 0) return;
      for (const Vec& normal : {axis, -axis}) {
        const Vec& deepest = glm::dot(segment.b, normal) < glm::dot(segment.a, normal) ? segment.b : segment.a;
        const double distance = glm::dot(deepest, normal) - glm::dot(half_, glm::abs(normal));
        if (distance > best.distance) best = {Vec(0), normal, distance};
      }
    };
    for (const Vec& axis : {Vec(0, 1, 0), Vec(1, 0, 0), Vec(0, 0, 1)}) {
      consider(axis);
      consider(unit(glm::cross(axis, segment.b - segment.a)));
    }
    const Segment freed = segment.moved(best.normal * -best.distance);
    const Vec touching = freed.at(nearest_fraction(freed));
    best.point = touching - outside_by(touching);
    return best;
  }

  Vec half_;
  std::array<Vec, 3> axes_{Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)};
};

}  // namespace unwedge::testing::detail
