// A capsule's axis against a PhysX convex mesh. PhysX's own push-out is centimetres too deep at the edges.
#pragma once

#include <PxPhysicsAPI.h>

#include <algorithm>
#include <unwedge/backends/detail/physx_vectors.hpp>
#include <unwedge/backends/detail/triangle.hpp>

namespace unwedge::detail::adapter::px {

class Hull {
 public:
  Hull(const physx::PxConvexMeshGeometry& geometry, const physx::PxTransform& pose)
      : mesh_(*geometry.convexMesh),
        turn_(physx::PxMat33(pose.q) * geometry.scale.toMat33()),
        turn_normal_(turn_.getInverse().getTranspose()),
        position_(pose.p) {}

  /// Calls `visit(polygon, plane)` for each face.
  template <class T, class Visit>
  void for_each_face(const Visit& visit) const {
    for (physx::PxU32 i = 0; i < mesh_.getNbPolygons(); ++i) {
      physx::PxHullPolygon polygon;
      mesh_.getPolygonData(i, polygon);
      const physx::PxVec3 normal =
          turn_normal_ * physx::PxVec3(polygon.mPlane[0], polygon.mPlane[1], polygon.mPlane[2]);
      visit(polygon, HalfSpace<T>{corner<T>(polygon, 0), from<T>(normal.getNormalized())});
    }
  }

  template <class T>
  BasicVec3<T> corner(const physx::PxHullPolygon& polygon, int index) const {
    return from<T>(position_ + turn_ * mesh_.getVertices()[mesh_.getIndexBuffer()[polygon.mIndexBase + index]]);
  }

 private:
  const physx::PxConvexMesh& mesh_;
  physx::PxMat33 turn_;  ///< With the scale.
  physx::PxMat33 turn_normal_;
  physx::PxVec3 position_;
};

/// An axis that reaches into the hull leaves by the face that needs the least push.
template <class T>
Separation<T> separation(const Segment<T>& axis, const Hull& hull) {
  T enter = T(0);  // The part of the axis that is behind every face.
  T leave = T(1);
  HalfSpace<T> exit;
  T exit_distance = -largest<T>;
  Separation<T> nearest{BasicVec3<T>(T(0)), BasicVec3<T>(T(0)), largest<T>};
  hull.for_each_face<T>([&](const physx::PxHullPolygon& polygon, const HalfSpace<T>& plane) {
    const T at_a = glm::dot(axis.a - plane.point, plane.normal);
    const T at_b = glm::dot(axis.b - plane.point, plane.normal);
    const T lowest = (std::min)(at_a, at_b);
    if (lowest > exit_distance) {
      exit = plane;
      exit_distance = lowest;
    }
    if (at_a <= T(0) && at_b <= T(0)) return;
    if (at_a <= T(0)) leave = (std::min)(leave, at_a / (at_a - at_b));
    if (at_b <= T(0)) enter = (std::max)(enter, at_a / (at_a - at_b));
    for (int i = 2; i < polygon.mNbVerts && lowest < nearest.distance; ++i) {
      const auto face =
          triangle_of<T>({hull.corner<T>(polygon, 0), hull.corner<T>(polygon, i - 1), hull.corner<T>(polygon, i)});
      if (!face) continue;
      const Separation<T> found = adapter::separation(axis, *face);
      if (found.distance < nearest.distance) nearest = found;
    }
  });
  if (exit_distance > T(0) || enter > leave) return nearest;
  const BasicVec3<T> inside = axis.a + (axis.b - axis.a) * ((enter + leave) / T(2));
  return {inside - exit.normal * glm::dot(inside - exit.point, exit.normal), exit.normal, exit_distance};
}

}  // namespace unwedge::detail::adapter::px
