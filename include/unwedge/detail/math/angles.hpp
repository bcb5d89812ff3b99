// Trigonometry from + - * / alone, because libm's last bits differ between platforms. Errors are below 1e-6.
#pragma once

#include <unwedge/detail/math/vec.hpp>

namespace unwedge::detail {

inline constexpr float half_turn = 3.14159265358979F;
inline constexpr float quarter_turn = half_turn / 2.0F;
inline constexpr float full_turn = half_turn * 2.0F;

// Cosines.
inline constexpr float slight_turn = 0.985F;  // 10 degrees.
inline constexpr float sharp_turn = 0.7F;     // 45 degrees.
/// Below this, two normals, or a normal and a heading, work against each other.
inline constexpr float opposing = -0.3F;

/// For angles within one and a half turns of zero.
constexpr float sine(float angle) {
  if (angle > half_turn) angle -= full_turn;
  if (angle < -half_turn) angle += full_turn;
  if (angle > quarter_turn) angle = half_turn - angle;
  if (angle < -quarter_turn) angle = -half_turn - angle;
  const float x = angle * angle;
  const float tail = 1.0F / 5040.0F - x * (1.0F / 362880.0F - x * (1.0F / 39916800.0F));
  return angle * (1.0F - x * (1.0F / 6.0F - x * (1.0F / 120.0F - x * tail)));
}

constexpr float cosine(float angle) { return sine(quarter_turn - abs_of(angle)); }

/// Like atan2, and zero for (0, 0).
constexpr float angle_of(float y, float x) {
  const float high = max_of(abs_of(x), abs_of(y));
  if (high == 0.0F) return 0.0F;
  float ratio = min_of(abs_of(x), abs_of(y)) / high;
  float angle = 0.0F;
  constexpr float tan_of_a_sixteenth_turn = 0.41421356F;
  if (ratio > tan_of_a_sixteenth_turn) {  // The series converges too slowly beyond it.
    ratio = (ratio - 1.0F) / (ratio + 1.0F);
    angle = quarter_turn / 2.0F;
  }
  const float s = ratio * ratio;
  const float tail = 1.0F / 7.0F - s * (1.0F / 9.0F - s * (1.0F / 11.0F - s * (1.0F / 13.0F)));
  angle += ratio * (1.0F - s * (1.0F / 3.0F - s * (1.0F / 5.0F - s * tail)));
  if (abs_of(y) > abs_of(x)) angle = quarter_turn - angle;
  if (x < 0.0F) angle = half_turn - angle;
  return y < 0.0F ? -angle : angle;
}

/// Anticlockwise about up.
constexpr Vec2 turned(Vec2 direction, float angle) {
  return direction * cosine(angle) + left_of(direction) * sine(angle);
}
constexpr float angle_between(Vec2 from, Vec2 to) { return angle_of(dot(left_of(from), to), dot(from, to)); }

/// A unit vector at right angles to a unit vector: horizontal if there is one such.
inline Vec3 tangent_of(Vec3 normal) {
  const Vec3 level = cross(normal, upward);
  return unit(dot(level, level) > tiny ? level : cross(normal, Vec3{0.0F, 0.0F, 1.0F}));
}

/// For unit or zero vectors, and defined for all of them: opposites turn about up, and a zero gives the other.
inline Vec3 slerp(Vec3 from, Vec3 to, float weight) {
  if (is_zero(from) || is_zero(to)) return is_zero(from) ? to : from;
  if (weight <= 0.0F || weight >= 1.0F) return weight <= 0.0F ? from : to;
  const float along = dot(from, to);
  const Vec3 across = to - from * along;
  const float spread = length(across);
  constexpr float rounding_noise = 1e-4F;
  if (spread < rounding_noise && along > 0.0F) return from;
  const Vec3 side = spread < rounding_noise ? -tangent_of(from) : across * (1.0F / spread);
  const float angle = angle_of(spread, along) * weight;
  return unit(from * cosine(angle) + side * sine(angle));
}

inline Vec2 slerp(Vec2 from, Vec2 to, float weight) { return flat(slerp(with_height(from), with_height(to), weight)); }

}  // namespace unwedge::detail
