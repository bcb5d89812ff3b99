// Vectors between PhysX and GLM.
#pragma once

#include <foundation/PxVec3.h>

#include <unwedge/types.hpp>

namespace unwedge::detail::adapter::px {

/// From `PxVec3` or `PxExtendedVec3`.
template <class T, class Vector>
BasicVec3<T> from(const Vector& v) {
  return {static_cast<T>(v.x), static_cast<T>(v.y), static_cast<T>(v.z)};
}

template <class T>
physx::PxVec3 to(BasicVec3<T> v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace unwedge::detail::adapter::px
