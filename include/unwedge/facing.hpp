// Smooth turning, with a slerp that is defined for every input and gives the same bits on every platform.
#pragma once

#include <unwedge/control.hpp>
#include <unwedge/detail/math/angles.hpp>
#include <unwedge/detail/world/validate.hpp>

namespace unwedge {

/// The unit direction that is `weight` (0 to 1) of the way from one to the other. The inputs may have any length.
/// Opposites turn anticlockwise about the world's up. If one is zero or not finite, the result is the other.
template <class T>
BasicVec3<T> slerp_direction(const BasicVec3<T>& from, const BasicVec3<T>& to,
                             typename detail::NotDeduced<T>::Type weight, const BasicWorld<T>& world = {}) {
  const detail::Frame<T> frame(detail::world_fault(world) == nullptr ? world : BasicWorld<T>{}, BasicVec3<T>(T(0)));
  const auto read = [&](const BasicVec3<T>& v) {
    return detail::bounded(v, T(1e15)) ? unit(frame.local_direction(v)) : detail::Vec3{};
  };
  return frame.world_direction(detail::slerp(read(from), read(to), detail::duration_of(weight)));
}

/// Turns `facing` towards `target`, such as `Output::corrected_direction`, closing about two thirds of the angle in
/// `turn_time` seconds at any step rate. A zero target leaves the facing as it is.
template <class T>
BasicVec3<T> turn_facing(const BasicVec3<T>& facing, const BasicVec3<T>& target,
                         typename detail::NotDeduced<T>::Type turn_time, typename detail::NotDeduced<T>::Type dt,
                         const BasicWorld<T>& world = {}) {
  // The series of exp, which libm would not give with the same bits everywhere.
  constexpr float all_the_way = 100.0F;
  const float x = detail::min_of(detail::duration_of(dt) / detail::max_of(detail::duration_of(turn_time), detail::tiny),
                                 all_the_way);
  const float left = 1.0F / (1.0F + x * (1.0F + x * (0.5F + x / 6.0F)));
  return slerp_direction(facing, target, static_cast<T>(1.0F - left), world);
}

}  // namespace unwedge
