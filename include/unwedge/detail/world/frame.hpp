// The local frame in which all reasoning happens: metres, Y up, the origin at the capsule's centre, in float.
// The game's scalar, axes, unit and distance from the origin end here.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <unwedge/detail/math/vec.hpp>
#include <unwedge/settings.hpp>

namespace unwedge::detail {

template <class T>
auto bits_of(const T& value) {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "unwedge: the scalar is float or double");
  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

/// Whether |value| <= limit, and false for NaN. It compares bits, which -ffast-math cannot assume away.
template <class T>
bool bounded(const T& value, T limit) {
  return (bits_of(value) << 1U) <= (bits_of(limit) << 1U);
}

template <class T>
bool bounded(const BasicVec3<T>& value, T limit) {
  return bounded(value.x, limit) && bounded(value.y, limit) && bounded(value.z, limit);
}

/// How far from the origin positions may lie, in metres: beyond it the scalar cannot resolve a skin.
template <class T>
inline constexpr T farthest = sizeof(T) == 4 ? T(1e6) : T(1e13);
/// Metres a second.
template <class T>
inline constexpr T fastest = T(1e4);

template <class T>
Vec3 in_float(const BasicVec3<T>& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

template <class T>
class Frame {
 public:
  using Vec = BasicVec3<T>;

  Frame() = default;
  /// The horizontal x axis is taken from `lead`, a direction in the world that is not near up. See `lead_for`.
  Frame(const BasicWorld<T>& world, const Vec& origin, Vec3 lead)
      : origin_(origin), y_(normalized(world.up)), metre_(world.units_per_metre), per_unit_(T(1) / metre_) {
    const Vec led(static_cast<T>(lead.x), static_cast<T>(lead.y), static_cast<T>(lead.z));
    const T along = led.x * y_.x + led.y * y_.y + led.z * y_.z;
    x_ = normalized(Vec(led.x - y_.x * along, led.y - y_.y * along, led.z - y_.z * along));
    z_ = Vec(x_.y * y_.z - x_.z * y_.y, x_.z * y_.x - x_.x * y_.z, x_.x * y_.y - x_.y * y_.x);
  }
  Frame(const BasicWorld<T>& world, const Vec& origin) : Frame(world, origin, lead_for(world.up, {})) {}

  /// A lead for this up. Given the last one, the horizontal axes stay where they were while up turns, so that what a
  /// character remembers keeps its meaning. No rule that looks at up alone can do that everywhere.
  static Vec3 lead_for(const Vec& world_up, Vec3 last) {
    constexpr float level = 0.01F;  // Cosines.
    constexpr float nearly_up = 0.9F;
    const Vec3 up = in_float(normalized(world_up));
    const float along = dot(last, up);
    if (is_zero(last) || abs_of(along) > nearly_up) {
      return abs_of(up.x) > nearly_up ? Vec3{0.0F, 0.0F, 1.0F} : Vec3{1.0F, 0.0F, 0.0F};
    }
    return abs_of(along) < level ? last : unit(last - up * along);
  }

  /// In metres, to within a factor of two.
  [[nodiscard]] float resolution() const {
    const Vec3 place = in_float(origin_);
    const float farthest_out = max_of(max_of(abs_of(place.x), abs_of(place.y)), abs_of(place.z));
    return local_length(static_cast<T>(farthest_out) * std::numeric_limits<T>::epsilon());
  }

  [[nodiscard]] T metre() const { return metre_; }

  [[nodiscard]] float local_length(T size) const { return static_cast<float>(size * per_unit_); }
  [[nodiscard]] Vec3 local_direction(const Vec& v) const { return project(v.x, v.y, v.z, T(1)); }
  [[nodiscard]] Vec3 local_vector(const Vec& v) const { return project(v.x, v.y, v.z, per_unit_); }
  [[nodiscard]] Vec3 local_point(const Vec& p) const {
    return project(p.x - origin_.x, p.y - origin_.y, p.z - origin_.z, per_unit_);
  }

  [[nodiscard]] T world_length(float size) const { return static_cast<T>(size) * metre_; }
  [[nodiscard]] Vec world_direction(Vec3 v) const { return compose(v, T(1)); }
  [[nodiscard]] Vec world_vector(Vec3 v) const { return compose(v, metre_); }
  [[nodiscard]] Vec world_point(Vec3 p) const {
    const Vec offset = world_vector(p);
    return Vec(origin_.x + offset.x, origin_.y + offset.y, origin_.z + offset.z);
  }

 private:
  static Vec normalized(const Vec& v) {
    const T squared = v.x * v.x + v.y * v.y + v.z * v.z;
    if (squared == T(1)) return v;
    const T size = std::sqrt(squared);
    return Vec(v.x / size, v.y / size, v.z / size);
  }

  [[nodiscard]] Vec3 project(T x, T y, T z, T scale) const {
    return {static_cast<float>((x * x_.x + y * x_.y + z * x_.z) * scale),
            static_cast<float>((x * y_.x + y * y_.y + z * y_.z) * scale),
            static_cast<float>((x * z_.x + y * z_.y + z * z_.z) * scale)};
  }

  [[nodiscard]] Vec compose(Vec3 v, T scale) const {
    const T x = static_cast<T>(v.x) * scale;
    const T y = static_cast<T>(v.y) * scale;
    const T z = static_cast<T>(v.z) * scale;
    return Vec(x * x_.x + y * y_.x + z * z_.x, x * x_.y + y * y_.y + z * z_.y, x * x_.z + y * y_.z + z * z_.z);
  }

  Vec origin_{T(0)};
  Vec x_{T(0)};
  Vec y_{T(0)};
  Vec z_{T(0)};
  T metre_ = T(1);
  T per_unit_ = T(1);
};

}  // namespace unwedge::detail
