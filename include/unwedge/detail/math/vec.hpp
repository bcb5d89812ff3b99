// Vector maths for the local frame. Our own, so that no GLM_FORCE_* setting can change a size or a bit.
#pragma once

#include <cmath>

namespace unwedge::detail {

inline constexpr float tiny = 1e-6F;
/// Stands in for infinity, which -ffast-math does not keep. Metres or seconds.
inline constexpr float unbounded = 1e6F;

// Not `min` and `max`, which windows.h makes macros.
constexpr float min_of(float a, float b) { return b < a ? b : a; }
constexpr float max_of(float a, float b) { return a < b ? b : a; }
constexpr float clamp(float value, float low, float high) { return min_of(max_of(value, low), high); }
constexpr unsigned min_count(unsigned a, unsigned b) { return b < a ? b : a; }
constexpr float saturate(float value) { return clamp(value, 0.0F, 1.0F); }
constexpr float abs_of(float value) { return value < 0.0F ? -value : value; }
constexpr float square(float value) { return value * value; }
/// Zero for a value that rounding has made negative.
inline float safe_sqrt(float value) { return std::sqrt(max_of(value, 0.0F)); }

/// A horizontal vector.
struct Vec2 {
  float x = 0.0F;
  float z = 0.0F;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.z * scale}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
constexpr bool is_zero(Vec2 a) { return a.x == 0.0F && a.z == 0.0F; }
/// A quarter turn anticlockwise about up.
constexpr Vec2 left_of(Vec2 a) { return {a.z, -a.x}; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// Zero for a vector too short to have a direction.
inline Vec2 unit(Vec2 a) {
  const float size = length(a);
  return size > tiny ? Vec2{a.x / size, a.z / size} : Vec2{};
}

/// Y is up.
struct Vec3 {
  float x = 0.0F;
  float y = 0.0F;
  float z = 0.0F;
};

inline constexpr Vec3 upward{0.0F, 1.0F, 0.0F};
inline constexpr Vec3 downward{0.0F, -1.0F, 0.0F};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr bool is_zero(Vec3 a) { return a.x == 0.0F && a.y == 0.0F && a.z == 0.0F; }
constexpr Vec2 flat(Vec3 a) { return {a.x, a.z}; }
constexpr Vec3 with_height(Vec2 a, float y = 0.0F) { return {a.x, y, a.z}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

inline Vec3 unit(Vec3 a) {
  const float size = length(a);
  return size > tiny ? Vec3{a.x / size, a.y / size, a.z / size} : Vec3{};
}

}  // namespace unwedge::detail
