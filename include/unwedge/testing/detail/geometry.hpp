// The vocabulary of the mock world's geometry. It works in double whatever the game's scalar, and with + - * / and
// sqrt alone, which give the same bits everywhere. Tolerances are ratios, so no unit of length is built in.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace unwedge::testing::detail {

/// Packed, so that no GLM_FORCE_* setting swaps in SIMD code that sums in another order.
using Vec = glm::vec<3, double, glm::packed_highp>;

/// A length this small beside another one is rounding error.
inline constexpr double negligible = 1e-10;

inline double min_of(double a, double b) { return b < a ? b : a; }
inline double max_of(double a, double b) { return a < b ? b : a; }
inline double clamped(double value, double low, double high) { return min_of(max_of(value, low), high); }
inline Vec min_of(const Vec& a, const Vec& b) { return {min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z)}; }
inline Vec max_of(const Vec& a, const Vec& b) { return {max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z)}; }
inline double squared(const Vec& v) { return glm::dot(v, v); }
inline double norm(const Vec& v) { return std::sqrt(squared(v)); }
inline bool is_finite(const Vec& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// Zero for zero.
inline Vec unit(const Vec& v) {
  const double size = norm(v);
  return size > 0 ? v / size : Vec(0);
}

/// The part of `v` at right angles to the unit vector `axis`.
inline Vec across(const Vec& v, const Vec& axis) { return v - axis * glm::dot(v, axis); }

struct Segment {
  Vec a{0};
  Vec b{0};

  Vec at(double fraction) const { return a + (b - a) * fraction; }
  Segment moved(const Vec& offset) const { return {a + offset, b + offset}; }

  Vec nearest_to(const Vec& point) const {
    const double length_squared = squared(b - a);
    return length_squared > 0 ? at(clamped(glm::dot(point - a, b - a) / length_squared, 0, 1)) : a;
  }
};

/// How a segment stands to a shape.
struct Separation {
  Vec point{0};         ///< On the shape.
  Vec normal{0};        ///< Out of the shape.
  double distance = 0;  ///< Negative when the segment is inside: it must move this far along `normal` to leave.
};

struct Impact {
  Vec point{0};
  Vec normal{0};
  double distance = 0;  ///< Travelled.
};

/// The shortest link between two segments: its `a` lies on the first and its `b` on the second.
inline Segment shortest_link(const Segment& first, const Segment& second) {
  const Vec other = second.b - second.a;
  const Vec common = glm::cross(first.b - first.a, other);
  const double skew = squared(common);
  const double start = skew > 0 ? clamped(glm::dot(glm::cross(second.a - first.a, other), common) / skew, 0, 1) : 0;
  const Vec on_second = second.nearest_to(first.at(start));
  return {first.nearest_to(on_second), on_second};
}

struct Bounds {
  Vec low{0};
  Vec high{0};

  static Bounds of(const Segment& segment) { return {min_of(segment.a, segment.b), max_of(segment.a, segment.b)}; }
  Bounds with(const Bounds& other) const { return {min_of(low, other.low), max_of(high, other.high)}; }
  Bounds grown(double margin) const { return {low - margin, high + margin}; }
  Bounds moved(const Vec& offset) const { return {low + offset, high + offset}; }

  bool meets(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
  }
};

}  // namespace unwedge::testing::detail
