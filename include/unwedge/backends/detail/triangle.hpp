// A capsule's axis against one triangle.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unwedge/backends/detail/separation.hpp>

namespace unwedge::detail::adapter {

template <class T>
using Corners = std::array<BasicVec3<T>, 3>;

template <class T>
struct Triangle {
  Corners<T> corners{};       ///< Anticlockwise about `normal`.
  BasicVec3<T> normal{T(0)};  ///< Unit length.
};

/// Nothing for corners that span no area.
template <class T>
inline std::optional<Triangle<T>> triangle_of(const Corners<T>& corners) {
  const BasicVec3<T> normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const T area = glm::length(normal);
  if (!(area > T(0))) return std::nullopt;
  return Triangle<T>{corners, normal / area};
}

template <class T>
struct Extent {
  T low = T(0);
  T high = T(0);
};

template <class T>
inline Extent<T> extent_of(T a, T b, T c) {
  return {(std::min)((std::min)(a, b), c), (std::max)((std::max)(a, b), c)};
}

template <class T>
inline Extent<T> extent_along(const Corners<T>& corners, BasicVec3<T> direction) {
  return extent_of(glm::dot(corners[0], direction), glm::dot(corners[1], direction), glm::dot(corners[2], direction));
}

/// A cautious test without roots or branches: is the axis from `-half` to `half` further than `reach` off the
/// triangle's plane, or off the plane and past an edge together? All lengths are scaled by that of `normal`.
template <class T>
inline bool is_surely_apart(BasicVec3<T> half, const Corners<T>& corners, T reach) {
  const BasicVec3<T> normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const T off_plane = (std::max)(std::abs(glm::dot(corners[0], normal)) - std::abs(glm::dot(half, normal)), T(0));
  const T room_squared = reach * reach * glm::dot(normal, normal) - off_plane * off_plane;
  const auto excess = [&](BasicVec3<T> from, BasicVec3<T> to) {
    const BasicVec3<T> outward = glm::cross(to - from, normal);
    const T past = -glm::dot(from, outward) - std::abs(glm::dot(half, outward));
    return past * std::abs(past) - room_squared * glm::dot(to - from, to - from);
  };
  const T worst =
      extent_of(excess(corners[0], corners[1]), excess(corners[1], corners[2]), excess(corners[2], corners[0])).high;
  return (std::max)(worst, -room_squared) > T(0);
}

/// An axis that pierces the triangle is pushed out of the face, on the side that has its middle: the shorter way
/// past an edge mostly leads into the next triangle.
template <class T>
Separation<T> separation(const Segment<T>& axis, const Triangle<T>& triangle) {
  const Corners<T>& corners = triangle.corners;
  T height_a = glm::dot(axis.a - corners[0], triangle.normal);
  T height_b = glm::dot(axis.b - corners[0], triangle.normal);
  const T side = height_a + height_b < T(0) ? T(-1) : T(1);
  height_a *= side;
  height_b *= side;
  const T lowest = (std::min)(height_a, height_b);
  const BasicVec3<T> face_normal = triangle.normal * side;

  BasicVec3<T> foot = (height_b < height_a ? axis.b : axis.a) - face_normal * lowest;
  if (lowest < T(0)) foot = axis.a + (axis.b - axis.a) * (height_a / (height_a - height_b));

  std::array<bool, 3> beyond{};
  bool over_face = true;
  for (std::size_t i = 0; i < 3; ++i) {
    const BasicVec3<T> outward = glm::cross(corners[(i + 1) % 3] - corners[i], triangle.normal);
    const bool foot_beyond = glm::dot(foot - corners[i], outward) > T(0);
    over_face = over_face && !foot_beyond;
    beyond[i] =
        foot_beyond || glm::dot(axis.a - corners[i], outward) > T(0) || glm::dot(axis.b - corners[i], outward) > T(0);
  }
  if (over_face) return {foot, face_normal, lowest};

  Segment<T> best;
  T best_squared = largest<T>;
  for (std::size_t i = 0; i < 3; ++i) {
    if (!beyond[i]) continue;
    const Segment<T> link = shortest_link(axis, Segment<T>{corners[i], corners[(i + 1) % 3]});
    const T squared = glm::dot(link.a - link.b, link.a - link.b);
    if (squared < best_squared) {
      best = link;
      best_squared = squared;
    }
  }
  const T size_squared = glm::dot(corners[0], corners[0]) + glm::dot(corners[1], corners[1]);
  if (best_squared <= noise<T> * noise<T> * size_squared) return {best.b, face_normal, (std::min)(lowest, T(0))};
  const T distance = std::sqrt(best_squared);
  return {best.b, (best.a - best.b) / distance, distance};
}

}  // namespace unwedge::detail::adapter
