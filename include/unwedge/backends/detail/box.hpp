// A capsule's axis, or a ray, against a box.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unwedge/backends/detail/separation.hpp>

namespace unwedge::detail::adapter {

template <class T>
struct Box {
  BasicVec3<T> center{T(0)};
  std::array<BasicVec3<T>, 3> axes{};
  BasicVec3<T> half{T(0)};

  BasicVec3<T> to_local(BasicVec3<T> v) const {
    return {glm::dot(v, axes[0]), glm::dot(v, axes[1]), glm::dot(v, axes[2])};
  }
  BasicVec3<T> to_world(BasicVec3<T> v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
};

/// The part of a line that lies in a box about the origin; empty if `enter > leave`.
template <class T>
struct Span {
  T enter = -largest<T>;
  T leave = largest<T>;
  glm::length_t entry_axis = 0;
};

template <class T>
Span<T> clip_line(BasicVec3<T> start, BasicVec3<T> step, BasicVec3<T> half) {
  Span<T> span;
  for (glm::length_t i = 0; i < 3; ++i) {
    if (step[i] == T(0)) {
      if (std::abs(start[i]) > half[i]) return {largest<T>, -largest<T>, i};
      continue;
    }
    const T face = step[i] > T(0) ? half[i] : -half[i];
    const T enter = (-face - start[i]) / step[i];
    if (enter > span.enter) {
      span.enter = enter;
      span.entry_axis = i;
    }
    span.leave = (std::min)(span.leave, (face - start[i]) / step[i]);
  }
  return span;
}

template <class T>
BasicVec3<T> clamp_to_box(BasicVec3<T> point, BasicVec3<T> half) {
  for (glm::length_t i = 0; i < 3; ++i) point[i] = (std::min)((std::max)(point[i], -half[i]), half[i]);
  return point;
}

/// The point of a segment nearest to a box about the origin. The slope of the squared distance rises along the
/// segment and is linear between the planes of the faces, so its root is bracketed there and then interpolated.
template <class T>
BasicVec3<T> nearest_to_box(BasicVec3<T> start, BasicVec3<T> step, BasicVec3<T> half) {
  const auto slope_at = [&](T t) {
    const BasicVec3<T> point = start + step * t;
    return glm::dot(point - clamp_to_box(point, half), step);
  };
  T low = T(0);
  T high = T(1);
  T low_slope = slope_at(low);
  if (low_slope >= T(0)) return start;
  T high_slope = slope_at(high);
  if (high_slope <= T(0)) return start + step;
  for (glm::length_t i = 0; i < 3; ++i) {
    if (step[i] == T(0)) continue;
    for (const T face : {-half[i], half[i]}) {
      const T t = (face - start[i]) / step[i];
      if (t <= low || t >= high) continue;
      const T slope = slope_at(t);
      (slope < T(0) ? low : high) = t;
      (slope < T(0) ? low_slope : high_slope) = slope;
    }
  }
  return start + step * (low + (high - low) * low_slope / (low_slope - high_slope));
}

/// The shortest way out for a segment that has the point `inside` in a box about the origin.
template <class T>
Separation<T> way_out_of_box(BasicVec3<T> start, BasicVec3<T> step, BasicVec3<T> half, BasicVec3<T> inside) {
  const BasicVec3<T> middle = start + step * T(0.5);
  Separation<T> best{inside, BasicVec3<T>(1, 0, 0), -largest<T>};
  const auto consider = [&](BasicVec3<T> normal) {
    const T offset = glm::dot(middle, normal);
    const T distance = std::abs(offset) - std::abs(glm::dot(step, normal)) * T(0.5) - glm::dot(half, glm::abs(normal));
    if (distance <= best.distance) return;
    best.normal = offset < T(0) ? -normal : normal;
    best.distance = distance;
  };
  for (glm::length_t i = 0; i < 3; ++i) {
    BasicVec3<T> face(T(0));
    face[i] = T(1);
    consider(face);
    const BasicVec3<T> past_edge = glm::cross(face, step);
    if (glm::dot(past_edge, past_edge) > noise<T> * glm::dot(step, step)) consider(glm::normalize(past_edge));
  }
  inside = clamp_to_box(inside, half);
  best.point = inside + best.normal * clip_line(inside, best.normal, half).leave;
  return best;
}

template <class T>
Separation<T> separation(const Segment<T>& axis, const Box<T>& box) {
  const BasicVec3<T> start = box.to_local(axis.a - box.center);
  const BasicVec3<T> step = box.to_local(axis.b - axis.a);
  const BasicVec3<T> nearest = nearest_to_box(start, step, box.half);
  Separation<T> local{clamp_to_box(nearest, box.half), BasicVec3<T>(T(0)), T(0)};
  const BasicVec3<T> gap = nearest - local.point;
  // Only the coordinates that make the gap bring rounding into it, so a huge floor is as exact as a small one.
  const T squared = glm::dot(gap, gap);
  if (squared > noise<T> * glm::dot(glm::abs(gap), glm::abs(start) + glm::abs(step))) {
    local.distance = std::sqrt(squared);
    local.normal = gap / local.distance;
  } else {
    local = way_out_of_box(start, step, box.half, nearest);
  }
  return {box.center + box.to_world(local.point), box.to_world(local.normal), local.distance};
}

/// Where a ray from the origin enters the box; nothing from inside.
template <class T>
std::optional<Separation<T>> ray_entry(BasicVec3<T> direction, const Box<T>& box) {
  const BasicVec3<T> step = box.to_local(direction);
  const Span<T> span = clip_line(box.to_local(-box.center), step, box.half);
  if (span.enter > span.leave || span.enter < T(0)) return std::nullopt;
  const BasicVec3<T> normal = box.axes[static_cast<std::size_t>(span.entry_axis)];
  return Separation<T>{direction * span.enter, step[span.entry_axis] > T(0) ? -normal : normal, span.enter};
}

}  // namespace unwedge::detail::adapter
