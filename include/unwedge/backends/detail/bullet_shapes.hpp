// Shows Bullet's collision shapes to a probe.
#pragma once

#include <BulletCollision/CollisionShapes/btTriangleCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include <unwedge/backends/detail/probes.hpp>

namespace unwedge::detail::adapter::bullet {

template <class T>
BasicVec3<T> from(const btVector3& v) {
  return {static_cast<T>(v.x()), static_cast<T>(v.y()), static_cast<T>(v.z())};
}

template <class T>
btVector3 to(BasicVec3<T> v) {
  return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

template <class T>
Box<T> box_at(const btTransform& place, const btVector3& half) {
  const btMatrix3x3& basis = place.getBasis();
  return {from<T>(place.getOrigin()),
          {from<T>(basis.getColumn(0)), from<T>(basis.getColumn(1)), from<T>(basis.getColumn(2))},
          from<T>(half)};
}

/// Any convex shape, measured by Bullet's own routine.
struct AnyConvex {
  const btConvexShape* shape;
  btTransform place;
  btScalar probe_radius;
};

template <class T>
Separation<T> separation(const Segment<T>& axis, const AnyConvex& other) {
  const btVector3 along = to(axis.b - axis.a);
  const btScalar length = along.length();
  const btCapsuleShape capsule(other.probe_radius, length);
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA =
      btTransform(length > 0 ? shortestArcQuat({0, 1, 0}, along / length) : btQuaternion::getIdentity(),
                  to((axis.a + axis.b) * T(0.5)));
  input.m_transformB = other.place;
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btPointCollector found;
  btGjkPairDetector(&capsule, other.shape, &simplex, &depth).getClosestPoints(input, found, nullptr);
  if (!found.m_hasResult) return {BasicVec3<T>(T(0)), BasicVec3<T>(T(0)), largest<T>};
  return {from<T>(found.m_pointInWorld), from<T>(found.m_normalOnBInWorld.normalized()),
          static_cast<T>(found.m_distance + other.probe_radius)};
}

struct Bounds {
  btVector3 lower;
  btVector3 upper;
};

/// The probe's bounds in the frame of a shape.
template <class Probe>
Bounds local_bounds(const Probe& probe, const btTransform& place, btScalar margin) {
  Bounds bounds{};
  btTransformAabb(to(probe.lower), to(probe.upper), margin, place.inverse(), bounds.lower, bounds.upper);
  return bounds;
}

template <class T, class Probe>
void show_triangles(Probe& probe, const btConcaveShape& mesh, const btTransform& place) {
  struct Visitor final : btTriangleCallback {
    Visitor(Probe& to_show, const btTransform& mesh_place, T mesh_margin)
        : target(to_show), frame(mesh_place), margin(mesh_margin) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
      target.triangle({from<T>(frame(corners[0])), from<T>(frame(corners[1])), from<T>(frame(corners[2]))}, margin);
    }
    Probe& target;
    const btTransform& frame;
    T margin;
  } visitor(probe, place, static_cast<T>(mesh.getMargin()));
  const Bounds bounds = local_bounds(probe, place, mesh.getMargin());
  mesh.processAllTriangles(&visitor, bounds.lower, bounds.upper);
}

/// Bullet's own walk takes a visitor whose calls are virtual or not, depending on the compiler.
template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion): a tree.
void for_each_leaf(const btDbvtNode* node, const btDbvtVolume& region, const Visit& visit) {
  if (node == nullptr || !Intersect(node->volume, region)) return;
  if (node->isleaf()) return visit(node->dataAsInt);
  for_each_leaf(node->childs[1], region, visit);
  for_each_leaf(node->childs[0], region, visit);
}

/// Calls `visit(shape, place)` for each part of a shape that may be in the probe's bounds.
template <class Probe, class Visit>
// NOLINTNEXTLINE(misc-no-recursion): compounds nest.
void for_each_part(const Probe& probe, const btCollisionShape& shape, const btTransform& place, const Visit& visit) {
  if (!shape.isCompound()) return visit(shape, place);
  const auto& compound = static_cast<const btCompoundShape&>(shape);
  const auto visit_child = [&](int i) {  // NOLINT(misc-no-recursion)
    for_each_part(probe, *compound.getChildShape(i), place * compound.getChildTransform(i), visit);
  };
  const btDbvt* tree = compound.getDynamicAabbTree();
  if (tree == nullptr) {
    for (int i = 0; i < compound.getNumChildShapes(); ++i) visit_child(i);
    return;
  }
  const Bounds bounds = local_bounds(probe, place, 0);
  for_each_leaf(tree->m_root, btDbvtVolume::FromMM(bounds.lower, bounds.upper), visit_child);
}

/// Shows a part to an overlap or a sweep. `place` is measured from the probe's origin.
template <class T, class Probe>
void show_part(Probe& probe, const btCollisionShape& shape, const btTransform& place) {
  const BasicVec3<T> center = from<T>(place.getOrigin());
  switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE: {
      const auto& box = static_cast<const btBoxShape&>(shape);
      // Scaling leaves the margin as it was, so a thin box can have a core of negative size.
      const btVector3& core = box.getHalfExtentsWithoutMargin();
      const btScalar excess = btMax(-core[core.minAxis()], btScalar(0));
      return probe.convex(box_at<T>(place, core + btVector3(excess, excess, excess)),
                          static_cast<T>(box.getMargin() - excess));
    }
    case SPHERE_SHAPE_PROXYTYPE:
      return probe.convex(Segment<T>{center, center},
                          static_cast<T>(static_cast<const btSphereShape&>(shape).getRadius()));
    case CAPSULE_SHAPE_PROXYTYPE: {
      const auto& capsule = static_cast<const btCapsuleShape&>(shape);
      const BasicVec3<T> half = from<T>(place.getBasis().getColumn(capsule.getUpAxis()) * capsule.getHalfHeight());
      return probe.convex(Segment<T>{center - half, center + half}, static_cast<T>(capsule.getRadius()));
    }
    case STATIC_PLANE_PROXYTYPE: {
      const auto& plane = static_cast<const btStaticPlaneShape&>(shape);
      const BasicVec3<T> normal = from<T>(place.getBasis() * plane.getPlaneNormal());
      return probe.convex(HalfSpace<T>{center + normal * static_cast<T>(plane.getPlaneConstant()), normal}, T(0));
    }
    default: break;
  }
  if (shape.isConvex()) {
    probe.convex(AnyConvex{static_cast<const btConvexShape*>(&shape), place, static_cast<btScalar>(probe.radius)},
                 T(0));
  } else if (shape.isConcave()) {
    show_triangles<T>(probe, static_cast<const btConcaveShape&>(shape), place);
  }
}

/// Bullet's ray test for a part; boxes and spheres are solved exactly, as its normals for them are rough.
template <class T>
void cast_ray_at_part(SweepProbe<T>& ray, const btCollisionObject& object, const btCollisionShape& shape,
                      const btTransform& place) {
  if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
    const auto& box = static_cast<const btBoxShape&>(shape);
    const auto entry = ray_entry(ray.direction, box_at<T>(place, box.getHalfExtentsWithMargin()));
    if (entry && entry->distance <= ray.reach) ray.record(*entry);
    return;
  }
  if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    const BasicVec3<T> center = from<T>(place.getOrigin());
    const auto radius = static_cast<T>(static_cast<const btSphereShape&>(shape).getRadius());
    const T ahead = glm::dot(center, ray.direction);
    const BasicVec3<T> aside = center - ray.direction * ahead;
    const T half_chord_squared = radius * radius - glm::dot(aside, aside);
    if (half_chord_squared <= T(0)) return;
    const T distance = ahead - std::sqrt(half_chord_squared);
    const BasicVec3<T> point = ray.direction * distance;
    if (distance >= T(0) && distance <= ray.reach) ray.record({point, glm::normalize(point - center), distance});
    return;
  }
  const btVector3 start(0, 0, 0);
  const btVector3 end = to(ray.direction * ray.reach);
  btCollisionWorld::ClosestRayResultCallback closest(start, end);
  closest.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;  // The default stops up to 1 cm short.
  // Bullet only reads the object, though its signature says otherwise.
  auto* readable = const_cast<btCollisionObject*>(&object);
  btCollisionWorld::rayTestSingle(btTransform::getIdentity(), btTransform(btMatrix3x3::getIdentity(), end), readable,
                                  &shape, place, closest);
  if (!closest.hasHit() || closest.m_hitNormalWorld.fuzzyZero()) return;
  const T distance = ray.reach * static_cast<T>(closest.m_closestHitFraction);
  const BasicVec3<T> normal = from<T>(closest.m_hitNormalWorld.normalized());
  ray.record({ray.direction * distance, glm::dot(normal, ray.direction) > T(0) ? -normal : normal, distance});
}

}  // namespace unwedge::detail::adapter::bullet
