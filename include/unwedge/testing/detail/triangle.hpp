// A triangle without thickness. Its front is the side from which its corners run anticlockwise.
#pragma once

#include <array>
#include <optional>
#include <unwedge/testing/detail/geometry.hpp>

namespace unwedge::testing::detail {

class Triangle {
 public:
  Triangle(const Vec& a, const Vec& b, const Vec& c, bool one_sided)
      : a_(a),
        b_(b),
        c_(c),
        normal_(unit(glm::cross(b - a, c - a))),
        tolerance_(negligible * (norm(b - a) + norm(c - a))),
        one_sided_(one_sided) {}

  bool has_area() const { return squared(normal_) > 0; }
  Bounds bounds() const { return Bounds::of({a_, b_}).with({c_, c_}).grown(tolerance_); }
  Vec centroid() const { return (a_ + b_ + c_) / 3.0; }

  /// Nothing for a segment behind a one-sided triangle.
  std::optional<Separation> separation(const Segment& segment) const {
    const Segment link = nearest_link(segment);
    const double distance = norm(link.b - link.a);
    if (distance <= tolerance_) {
      if (one_sided_ && height(segment.at(0.5)) < 0) return std::nullopt;
      return way_out(segment);
    }
    if (one_sided_ && height(link.b) < -tolerance_) return std::nullopt;
    return Separation{link.a, (link.b - link.a) / distance, distance};
  }

  std::optional<Impact> cast_ray(const Vec& origin, const Vec& direction) const {
    const double rate = glm::dot(direction, normal_);
    if (rate == 0 || (one_sided_ && rate > 0)) return std::nullopt;
    const double distance = -height(origin) / rate;
    const Vec point = origin + direction * distance;
    if (distance < 0 || !covers(point)) return std::nullopt;
    return Impact{point, rate < 0 ? normal_ : -normal_, distance};
  }

 private:
  std::array<Segment, 3> edges() const { return {Segment{a_, b_}, Segment{b_, c_}, Segment{c_, a_}}; }
  double height(const Vec& point) const { return glm::dot(point - a_, normal_); }

  /// Whether a point lies over the face. The tolerance keeps rays from slipping between neighbours.
  bool covers(const Vec& point) const {
    const auto within = [&](const Vec& from, const Vec& to) {
      const double inwards = glm::dot(glm::cross(to - from, point - from), normal_);
      return inwards >= 0 || inwards * inwards <= tolerance_ * tolerance_ * squared(to - from);
    };
    return within(a_, b_) && within(b_, c_) && within(c_, a_);
  }

  /// From the triangle to the segment.
  Segment nearest_link(const Segment& segment) const {
    const double from = height(segment.a);
    const double to = height(segment.b);
    Vec lowest = from * from <= to * to ? segment.a : segment.b;
    if (from * to < 0) lowest = segment.at(from / (from - to));
    if (covers(lowest)) return {lowest - normal_ * height(lowest), lowest};
    Segment best{a_, segment.a};
    for (const Segment& edge : edges()) {
      const Segment link = shortest_link(edge, segment);
      if (squared(link.b - link.a) < squared(best.b - best.a)) best = link;
    }
    return best;
  }

  /// A segment that pierces the face leaves on the side where its middle is. The shorter way past an edge would
  /// mostly lead into the next triangle of a mesh.
  Separation way_out(const Segment& segment) const {
    const double side = height(segment.at(0.5)) < 0 ? -1 : 1;
    const double distance = min_of(side * height(segment.a), side * height(segment.b));
    return {nearest_link(segment).a, normal_ * side, min_of(distance, 0)};
  }

  Vec a_;
  Vec b_;
  Vec c_;
  Vec normal_;
  double tolerance_;
  bool one_sided_;
};

}  // namespace unwedge::testing::detail
