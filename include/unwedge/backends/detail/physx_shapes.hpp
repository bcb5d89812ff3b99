// Shows PhysX's geometries to a probe.
#pragma once

#include <PxPhysicsAPI.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <unwedge/backends/detail/physx_hull.hpp>
#include <unwedge/backends/detail/physx_vectors.hpp>
#include <unwedge/backends/detail/probes.hpp>
#include <vector>

namespace unwedge::detail::adapter::px {

/// A geometry whose pose is measured from the probe's origin.
struct Part {
  const physx::PxGeometry& geometry;
  physx::PxTransform pose;
};

/// The probe's bounds, grown by what PhysX loses in rounding when it works in the world's frame or in a mesh's.
template <class T>
physx::PxBounds3 bounds_of(const CapsuleProbe<T>& probe) {
  constexpr float rounding = 4 * std::numeric_limits<float>::epsilon();
  physx::PxBounds3 bounds(to(probe.lower), to(probe.upper));
  bounds.fattenFast(rounding * (to(probe.origin).magnitude() + bounds.getDimensions().magnitude()));
  return bounds;
}

/// The probe's capsule as PhysX wants it: along X, and a sphere when it has no length.
struct QueryShape {
  template <class T>
  explicit QueryShape(const CapsuleProbe<T>& probe) {
    const physx::PxVec3 half = to(probe.axis.b);
    const auto radius = static_cast<float>(probe.radius);
    if (half.magnitude() <= radius * noise<float>) {
      geometry = physx::PxSphereGeometry(radius);
    } else {
      geometry = physx::PxCapsuleGeometry(radius, half.magnitude());
      rotation = physx::PxShortestRotation({1, 0, 0}, half.getNormalized());
    }
  }

  std::optional<physx::PxGeomSweepHit> sweep(const physx::PxVec3& start, const physx::PxVec3& direction, float distance,
                                             const Part& part) const {
    physx::PxGeomSweepHit hit;
    if (!physx::PxGeometryQuery::sweep(direction, distance, geometry.any(), {start, rotation}, part.geometry, part.pose,
                                       hit)) {
      return std::nullopt;
    }
    return hit;
  }

  physx::PxGeometryHolder geometry;
  physx::PxQuat rotation{physx::PxIdentity};
};

/// PhysX gives a push-out but no point, so the capsule is pushed out and swept back to find one.
template <class T>
std::optional<Separation<T>> penetration(const CapsuleProbe<T>& probe, const QueryShape& capsule, const Part& part) {
  constexpr float clearance = 0.05F;  // In radii.
  physx::PxVec3 out;
  float depth = 0;
  if (!physx::PxGeometryQuery::computePenetration(out, depth, capsule.geometry.any(),
                                                  {physx::PxVec3(0.0F), capsule.rotation}, part.geometry, part.pose)) {
    return std::nullopt;
  }
  const BasicVec3<T> normal = from<T>(out);
  const T distance = probe.radius - static_cast<T>(depth);
  const float gap = clearance * static_cast<float>(probe.radius);
  const auto back = capsule.sweep(out * (depth + gap), -out, 2 * gap, part);
  if (back && !back->hadInitialOverlap()) return Separation<T>{from<T>(back->position), normal, distance};
  const BasicVec3<T> end = glm::dot(probe.axis.b, normal) < T(0) ? probe.axis.b : probe.axis.a;
  return Separation<T>{end - normal * distance, normal, distance};
}

template <class T>
void ask_physx(OverlapProbe<T>& probe, const Part& part) {
  const auto found = penetration(probe, QueryShape(probe), part);
  if (found && found->distance < probe.radius) probe.record(*found);
}

template <class T>
void ask_physx(SweepProbe<T>& probe, const Part& part) {
  const QueryShape capsule(probe);
  const auto hit = capsule.sweep(physx::PxVec3(0.0F), to(probe.direction), static_cast<float>(probe.reach), part);
  if (!hit) return;
  if (!hit->hadInitialOverlap()) {
    return probe.record({from<T>(hit->position), from<T>(hit->normal), static_cast<T>(hit->distance)});
  }
  // Such a hit has minus the direction as its normal. The capsule is grown a little, as it may only just touch.
  CapsuleProbe<T> grown_probe = probe;
  grown_probe.radius *= T(1.01);
  const auto found = penetration(grown_probe, QueryShape(grown_probe), part);
  if (found && glm::dot(found->normal, probe.direction) < -static_cast<T>(noise<float>)) {
    probe.record({found->point, found->normal, T(0)});
  }
}

/// `find` is PhysX's search for the kind of surface. Its own push-out would merge the walls of a corner.
template <class T, class Probe, class Surface, class Find>
void show_triangles(Probe& probe, const Surface& surface, const physx::PxTransform& pose, const Find& find) {
  constexpr std::size_t on_stack = 2048;
  constexpr std::size_t most_triangles = std::size_t{1} << 26U;
  const physx::PxBounds3 bounds = bounds_of(probe);
  std::array<physx::PxU32, on_stack> few;
  std::vector<physx::PxU32> many;
  physx::PxU32* indices = few.data();
  physx::PxU32 count = 0;
  // PhysX ignores the start index for most meshes, so a search that overflows is made again with more room.
  for (std::size_t room = on_stack; room <= most_triangles; room *= 8) {
    if (room > on_stack) {
      many.resize(room);
      indices = many.data();
    }
    bool overflow = false;
    count = find(physx::PxBoxGeometry(bounds.getExtents()), physx::PxTransform(bounds.getCenter()), surface, pose,
                 indices, static_cast<physx::PxU32>(room), 0U, overflow, physx::PxGeometryQueryFlag::eDEFAULT);
    if (count < room) break;
  }
  for (physx::PxU32 i = 0; i < count; ++i) {
    physx::PxTriangle face;
    physx::PxMeshQuery::getTriangle(surface, pose, indices[i], face);
    probe.triangle({from<T>(face.verts[0]), from<T>(face.verts[1]), from<T>(face.verts[2])}, T(0));
  }
}

template <class T, class Probe>
void show_mesh(Probe& probe, const physx::PxTriangleMeshGeometry& mesh, const physx::PxTransform& pose) {
  const bool back_faces = probe.back_faces;
  probe.back_faces = back_faces || mesh.meshFlags.isSet(physx::PxMeshGeometryFlag::eDOUBLE_SIDED);
  show_triangles<T>(probe, mesh, pose,
                    [](auto&&... all) { return physx::PxMeshQuery::findOverlapTriangleMesh(all...); });
  probe.back_faces = back_faces;
}

/// Shows a part to an overlap or a sweep.
template <class T, class Probe>
void show_part(Probe& probe, const Part& part) {
  const BasicVec3<T> center = from<T>(part.pose.p);
  const physx::PxMat33 turn(part.pose.q);
  switch (part.geometry.getType()) {
    case physx::PxGeometryType::eBOX:
      return probe.convex(Box<T>{center,
                                 {from<T>(turn.column0), from<T>(turn.column1), from<T>(turn.column2)},
                                 from<T>(static_cast<const physx::PxBoxGeometry&>(part.geometry).halfExtents)},
                          T(0));
    case physx::PxGeometryType::eSPHERE:
      return probe.convex(Segment<T>{center, center},
                          static_cast<T>(static_cast<const physx::PxSphereGeometry&>(part.geometry).radius));
    case physx::PxGeometryType::eCAPSULE: {
      const auto& capsule = static_cast<const physx::PxCapsuleGeometry&>(part.geometry);
      const BasicVec3<T> half = from<T>(turn.column0 * capsule.halfHeight);
      return probe.convex(Segment<T>{center - half, center + half}, static_cast<T>(capsule.radius));
    }
    case physx::PxGeometryType::ePLANE: return probe.convex(HalfSpace<T>{center, from<T>(turn.column0)}, T(0));
    case physx::PxGeometryType::eCONVEXMESH:
      return probe.convex(Hull(static_cast<const physx::PxConvexMeshGeometry&>(part.geometry), part.pose), T(0));
    case physx::PxGeometryType::eTRIANGLEMESH:
      return show_mesh<T>(probe, static_cast<const physx::PxTriangleMeshGeometry&>(part.geometry), part.pose);
    case physx::PxGeometryType::eHEIGHTFIELD:
      return show_triangles<T>(probe, static_cast<const physx::PxHeightFieldGeometry&>(part.geometry), part.pose,
                               &physx::PxMeshQuery::findOverlapHeightField);
    default: return ask_physx(probe, part);
  }
}

/// A ray that starts inside a solid misses it: PhysX would make up a normal.
template <class T>
void cast_ray_at_part(SweepProbe<T>& ray, const Part& part) {
  physx::PxHitFlags flags = physx::PxHitFlag::ePOSITION | physx::PxHitFlag::eNORMAL;
  if (ray.back_faces) flags |= physx::PxHitFlag::eMESH_BOTH_SIDES;
  physx::PxGeomRaycastHit hit;
  if (!(ray.reach > T(0)) ||
      physx::PxGeometryQuery::raycast(physx::PxVec3(0.0F), to(ray.direction), part.geometry, part.pose,
                                      static_cast<float>(ray.reach), flags, 1, &hit) == 0 ||
      hit.hadInitialOverlap()) {
    return;
  }
  const BasicVec3<T> normal = from<T>(hit.normal);
  const auto distance = static_cast<T>(hit.distance);
  ray.record({ray.direction * distance, glm::dot(normal, ray.direction) > T(0) ? -normal : normal, distance});
}

/// The geometry as controllers and the simulation take it: only scene queries heed `eDOUBLE_SIDED`.
inline physx::PxGeometryHolder one_sided(physx::PxGeometryHolder held) {
  if (held.getType() == physx::PxGeometryType::eTRIANGLEMESH) {
    held.triangleMesh().meshFlags.clear(physx::PxMeshGeometryFlag::eDOUBLE_SIDED);
  } else if (held.getType() == physx::PxGeometryType::eHEIGHTFIELD) {
    held.heightField().heightFieldFlags.clear(physx::PxMeshGeometryFlag::eDOUBLE_SIDED);
  }
  return held;
}

/// Controllers know no other kinds, and walk through convex cores.
inline bool stops_controllers(const physx::PxGeometry& geometry) {
  using Kind = physx::PxGeometryType;
  constexpr std::array known{Kind::eSPHERE,     Kind::ePLANE,        Kind::eCAPSULE,     Kind::eBOX,
                             Kind::eCONVEXMESH, Kind::eTRIANGLEMESH, Kind::eHEIGHTFIELD, Kind::eCUSTOM};
  return std::find(known.begin(), known.end(), geometry.getType()) != known.end();
}

/// Whether the simulation would stop a dynamic body at a shape. What the scene's filter shader leaves to a callback
/// is taken to block.
inline bool stops_body(const physx::PxScene& scene, const physx::PxRigidActor& body, const physx::PxShape& shape,
                       const physx::PxRigidActor& actor) {
  using Flag = physx::PxFilterFlag;
  const auto is_simulated = [](const physx::PxShape& each) {
    return each.getFlags().isSet(physx::PxShapeFlag::eSIMULATION_SHAPE);
  };
  const auto kind_of = [](const physx::PxRigidActor& each) -> physx::PxFilterObjectAttributes {
    const auto* moving = each.is<physx::PxRigidBody>();
    if (moving == nullptr) return physx::PxFilterObjectType::eRIGID_STATIC;
    if (each.is<physx::PxRigidDynamic>() == nullptr) return physx::PxFilterObjectType::eARTICULATION;
    const physx::PxFilterObjectAttributes dynamic = physx::PxFilterObjectType::eRIGID_DYNAMIC;
    const bool kinematic = moving->getRigidBodyFlags().isSet(physx::PxRigidBodyFlag::eKINEMATIC);
    return kinematic ? dynamic | physx::PxFilterObjectFlag::eKINEMATIC : dynamic;
  };
  if (!is_simulated(shape) || actor.getActorFlags().isSet(physx::PxActorFlag::eDISABLE_SIMULATION)) return false;
  for (physx::PxU32 i = 0; i < body.getNbShapes(); ++i) {
    physx::PxShape* own = nullptr;
    if (body.getShapes(&own, 1, i) == 0 || !is_simulated(*own)) continue;
    physx::PxPairFlags pair;
    const physx::PxFilterFlags verdict = scene.getFilterShader()(
        kind_of(body), own->getSimulationFilterData(), kind_of(actor), shape.getSimulationFilterData(), pair,
        scene.getFilterShaderData(), scene.getFilterShaderDataSize());
    if (verdict.isSet(Flag::eCALLBACK)) return true;
    if (!(verdict & (Flag::eKILL | Flag::eSUPPRESS)) && pair.isSet(physx::PxPairFlag::eSOLVE_CONTACT)) return true;
  }
  return false;
}

/// A controller's true shape. Its actor in the scene is smaller, and lags until the next simulation step.
inline physx::PxGeometryHolder geometry_of(const physx::PxController& controller) {
  if (controller.getType() == physx::PxControllerShapeType::eBOX) {
    const auto& box = static_cast<const physx::PxBoxController&>(controller);
    return physx::PxBoxGeometry(box.getHalfHeight(), box.getHalfSideExtent(), box.getHalfForwardExtent());
  }
  const auto& capsule = static_cast<const physx::PxCapsuleController&>(controller);
  return physx::PxCapsuleGeometry(capsule.getRadius(), capsule.getHeight() / 2);
}

/// Hands each shape whose bounds a scene query meets to a function, and leaves PhysX nothing to test. So no buffer of
/// touches can overflow.
template <class Function>
class ShapeVisitor final : public physx::PxQueryFilterCallback {
 public:
  explicit ShapeVisitor(const Function& function) : function_(function) {}

  physx::PxQueryHitType::Enum preFilter(const physx::PxFilterData& /*data*/, const physx::PxShape* shape,
                                        const physx::PxRigidActor* actor, physx::PxHitFlags& /*flags*/) override {
    function_(*shape, *actor);
    return physx::PxQueryHitType::eNONE;
  }
  physx::PxQueryHitType::Enum postFilter(const physx::PxFilterData& /*data*/, const physx::PxQueryHit& /*hit*/,
                                         const physx::PxShape* /*shape*/,
                                         const physx::PxRigidActor* /*actor*/) override {
    return physx::PxQueryHitType::eNONE;
  }

 private:
  const Function& function_;
};

}  // namespace unwedge::detail::adapter::px
