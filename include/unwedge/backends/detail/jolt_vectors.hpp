// Vectors between Jolt and GLM.
#pragma once

#include <Jolt/Jolt.h>

#include <unwedge/types.hpp>

#if JPH_VERSION_MAJOR < 5 || (JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR < 3)
#error "unwedge: the Jolt backend needs Jolt 5.3 or newer"
#endif

namespace unwedge::detail::adapter::jolt {

/// From `Vec3` or `RVec3`.
template <class T, class Vector>
BasicVec3<T> from(const Vector& v) {
  return {static_cast<T>(v.GetX()), static_cast<T>(v.GetY()), static_cast<T>(v.GetZ())};
}

template <class T>
JPH::Vec3 to(BasicVec3<T> v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

template <class T>
JPH::RVec3 to_position(BasicVec3<T> v) {
  return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}

}  // namespace unwedge::detail::adapter::jolt
