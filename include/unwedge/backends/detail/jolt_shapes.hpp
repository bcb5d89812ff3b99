// Shows Jolt's shapes to a probe.
#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaleHelpers.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/jolt_filters.hpp>
#include <unwedge/backends/detail/probes.hpp>

namespace unwedge::detail::adapter::jolt {

/// A Jolt collector that hands each result to a function, which may lower the collector's early-out fraction.
template <class Collector, class Function>
class Forwarder final : public Collector {
 public:
  explicit Forwarder(const Function& function) : function_(function) {}
  void AddHit(const typename Collector::ResultType& result) override { function_(result, *this); }

 private:
  const Function& function_;
};

template <class Collector, class Function>
Forwarder<Collector, Function> forward_to(const Function& function) {
  return Forwarder<Collector, Function>(function);
}

/// As `TransformedShape`, but measured from the probe's origin, and without the shared reference count that
/// threads would fight over.
struct Part {
  const JPH::Shape* shape;
  JPH::Vec3 center_of_mass;
  JPH::Quat rotation;
  JPH::Vec3 scale = JPH::Vec3::sReplicate(1.0F);
  JPH::SubShapeIDCreator id{};

  JPH::Mat44 place() const { return JPH::Mat44::sRotationTranslation(rotation, center_of_mass); }
};

/// The whole shape of a body or of a virtual character.
template <class Owner>
Part whole_of(const Owner& owner, JPH::RVec3Arg origin) {
  return {owner.GetShape(), JPH::Vec3(owner.GetCenterOfMassPosition() - origin), owner.GetRotation()};
}

/// Calls `use(shape, place)` with the probe's capsule as a Jolt shape on the stack.
template <class T, class Use>
void with_jolt_capsule(const CapsuleProbe<T>& probe, const Use& use) {
  const JPH::Vec3 half = to(probe.axis.b - probe.axis.a) * 0.5F;
  const auto radius = static_cast<float>(probe.radius);
  if (!(radius > 0.0F)) return;
  if (half.Length() <= radius * noise<float>) {
    const JPH::SphereShape sphere(radius);
    sphere.SetEmbedded();
    return use(sphere, JPH::Mat44::sIdentity());
  }
  const JPH::CapsuleShape capsule(half.Length(), radius);
  capsule.SetEmbedded();
  use(capsule, JPH::Mat44::sRotation(JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), half)));
}

inline JPH::EBackFaceMode back_face_mode(bool collide) {
  return collide ? JPH::EBackFaceMode::CollideWithBackFaces : JPH::EBackFaceMode::IgnoreBackFaces;
}

/// Jolt's penetration axis points into the obstacle and has any length.
template <class T>
BasicVec3<T> normal_of(const JPH::CollideShapeResult& result) {
  return from<T>(-result.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisX()));
}

/// Jolt only finds and names the triangles of these. The probe measures them, as it does without a listener.
inline JPH::ECollectFacesMode faces_of(const Part& part) {
  const JPH::EShapeType type = part.shape->GetType();
  const bool triangles = type == JPH::EShapeType::Mesh || type == JPH::EShapeType::HeightField;
  return triangles ? JPH::ECollectFacesMode::CollectFaces : JPH::ECollectFacesMode::NoFaces;
}

template <class T>
Corners<T> corners_of(const JPH::CollideShapeResult::Face& face) {
  return {from<T>(face[0]), from<T>(face[1]), from<T>(face[2])};
}

template <class T>
void ask_jolt(OverlapProbe<T>& probe, const Part& part, GameFilters<T>& filters) {
  JPH::CollideShapeSettings settings;
  settings.mBackFaceMode = back_face_mode(probe.back_faces);
  settings.mCollectFacesMode = faces_of(part);
  const auto on_hit = [&](const JPH::CollideShapeResult& result, JPH::CollideShapeCollector& /*collector*/) {
    const auto depth = static_cast<T>(result.mPenetrationDepth);
    filters.meet(result.mSubShapeID2);
    if (!result.mShape2Face.empty()) return probe.triangle(corners_of<T>(result.mShape2Face), T(0));
    if (depth > T(0)) probe.record({from<T>(result.mContactPointOn2), normal_of<T>(result), probe.radius - depth});
  };
  auto collector = forward_to<JPH::CollideShapeCollector>(on_hit);
  with_jolt_capsule(probe, [&](const JPH::Shape& capsule, const JPH::Mat44& place) {
    JPH::CollisionDispatch::sCollideShapeVsShape(&capsule, part.shape, JPH::Vec3::sReplicate(1.0F), part.scale, place,
                                                 part.place(), {}, part.id, settings, collector);
  });
}

template <class T>
void ask_jolt(SweepProbe<T>& probe, const Part& part, GameFilters<T>& filters) {
  JPH::ShapeCastSettings settings;
  settings.mBackFaceModeTriangles = back_face_mode(probe.back_faces);
  settings.mCollectFacesMode = faces_of(part);
  // Without these two, a start that overlaps gets minus the direction as its normal.
  settings.mUseShrunkenShapeAndConvexRadius = true;
  settings.mReturnDeepestPoint = true;
  const T reach = probe.reach;
  const auto on_hit = [&](const JPH::ShapeCastResult& result, JPH::CastShapeCollector& /*collector*/) {
    filters.meet(result.mSubShapeID2);
    if (!result.mShape2Face.empty()) return probe.triangle(corners_of<T>(result.mShape2Face), T(0));
    probe.record({from<T>(result.mContactPointOn2), normal_of<T>(result), reach * static_cast<T>(result.mFraction)});
  };
  auto collector = forward_to<JPH::CastShapeCollector>(on_hit);
  with_jolt_capsule(probe, [&](const JPH::Shape& capsule, const JPH::Mat44& place) {
    const JPH::ShapeCast cast(&capsule, JPH::Vec3::sReplicate(1.0F), place, to(probe.direction * reach));
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(cast, settings, part.shape, part.scale, {}, part.place(), {},
                                                        part.id, collector);
  });
}

template <class T, class Probe>
void show_triangles(Probe& probe, const Part& part) {
  // A height field gives whole blocks, of up to 8 by 8 cells, and starts one that does not fit over and over.
  constexpr int batch = 2 * 8 * 8;
  static_assert(batch >= JPH::Shape::cGetTrianglesMinTrianglesRequested);
  JPH::Shape::GetTrianglesContext context;
  part.shape->GetTrianglesStart(context, JPH::AABox(to(probe.lower), to(probe.upper)), part.center_of_mass,
                                part.rotation, part.scale);
  std::array<JPH::Float3, std::size_t{3} * batch> vertices;
  const auto corner = [&](std::size_t i) { return BasicVec3<T>(vertices[i].x, vertices[i].y, vertices[i].z); };
  // A shape has no more triangles than its ids can name.
  for (std::int64_t left = std::int64_t{1} << part.shape->GetSubShapeIDBitsRecursive(); left > 0;) {
    const int count = part.shape->GetTrianglesNext(context, batch, vertices.data());
    if (count <= 0) return;
    left -= count;
    for (std::size_t i = 0; i < 3 * static_cast<std::size_t>(count); i += 3) {
      probe.triangle({corner(i), corner(i + 1), corner(i + 2)}, T(0));
    }
  }
}

template <class T, class Probe>
void show_part(Probe& probe, const Part& part, GameFilters<T>& filters) {
  filters.meet(part.id.GetID());
  const BasicVec3<T> center = from<T>(part.center_of_mass);
  const JPH::Vec3 scale = part.scale.Abs();
  switch (part.shape->GetSubType()) {
    case JPH::EShapeSubType::Mesh:
    case JPH::EShapeSubType::HeightField:
      // A listener is told which triangle was touched, and only Jolt's own routines name them.
      return filters.judges_touches() ? ask_jolt(probe, part, filters) : show_triangles<T>(probe, part);
    case JPH::EShapeSubType::Box: {
      const auto& box = static_cast<const JPH::BoxShape&>(*part.shape);
      const float rounding = JPH::ScaleHelpers::ScaleConvexRadius(box.GetConvexRadius(), scale);
      const JPH::Mat44 place = part.place();
      return probe.convex(Box<T>{center,
                                 {from<T>(place.GetAxisX()), from<T>(place.GetAxisY()), from<T>(place.GetAxisZ())},
                                 from<T>(box.GetHalfExtent() * scale - JPH::Vec3::sReplicate(rounding))},
                          static_cast<T>(rounding));
    }
    case JPH::EShapeSubType::Sphere:
      return probe.convex(Segment<T>{center, center},
                          static_cast<T>(static_cast<const JPH::SphereShape&>(*part.shape).GetRadius() * scale.GetX()));
    case JPH::EShapeSubType::Capsule: {
      const auto& capsule = static_cast<const JPH::CapsuleShape&>(*part.shape);
      const BasicVec3<T> half =
          from<T>(part.rotation * JPH::Vec3(0, capsule.GetHalfHeightOfCylinder(), 0) * scale.GetX());
      return probe.convex(Segment<T>{center - half, center + half}, static_cast<T>(capsule.GetRadius() * scale.GetX()));
    }
    case JPH::EShapeSubType::Plane: {  // Jolt's own sweep reports a point that is not on the plane.
      const JPH::Plane plane = static_cast<const JPH::PlaneShape&>(*part.shape).GetPlane().Scaled(part.scale);
      const BasicVec3<T> normal = from<T>(part.rotation * plane.GetNormal());
      return probe.convex(HalfSpace<T>{center - normal * static_cast<T>(plane.GetConstant()), normal}, T(0));
    }
    default: return ask_jolt(probe, part, filters);
  }
}

template <class T, class Probe>
void show_whole(Probe& probe, const Part& whole, GameFilters<T>& filters) {
  const JPH::EShapeType type = whole.shape->GetType();
  if (type != JPH::EShapeType::Compound && type != JPH::EShapeType::Decorated) {
    if (filters.ShouldCollide(whole.shape, {})) show_part<T>(probe, whole, filters);
    return;
  }
  const auto on_leaf = [&](const JPH::TransformedShape& leaf, JPH::TransformedShapeCollector& /*collector*/) {
    show_part<T>(probe,
                 {leaf.mShape, JPH::Vec3(leaf.mShapePositionCOM), leaf.mShapeRotation, leaf.GetShapeScale(),
                  leaf.mSubShapeIDCreator},
                 filters);
  };
  auto collector = forward_to<JPH::TransformedShapeCollector>(on_leaf);
  whole.shape->CollectTransformedShapes(JPH::AABox(to(probe.lower), to(probe.upper)), whole.center_of_mass,
                                        whole.rotation, whole.scale, {}, collector, filters);
}

/// A ray from the probe's origin, and the nearest hit so far.
template <class T>
struct RayProbe {
  BasicRay<T> ray;
  bool back_faces = true;
  float fraction = JPH::CollisionCollectorTraitsCastRay::InitialEarlyOutFraction;
  std::optional<BasicHit<T>> hit{};

  void cast_at(const Part& whole, const Obstacle<T>& obstacle, GameFilters<T>& filters) {
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = back_face_mode(back_faces);
    settings.mTreatConvexAsSolid = false;  // A hit from inside would have no true normal.
    const JPH::Vec3 way = to(ray.direction * ray.distance);
    const JPH::Mat44 turn = JPH::Mat44::sRotation(whole.rotation);
    const JPH::RayCast local(turn.Multiply3x3Transposed(JPH::Vec3::sZero() - whole.center_of_mass),
                             turn.Multiply3x3Transposed(way));
    const auto on_hit = [&](const JPH::RayCastResult& result, JPH::CastRayCollector& hits) {
      if (result.mFraction >= fraction) return;
      const JPH::Vec3 normal =
          turn.Multiply3x3(whole.shape->GetSurfaceNormal(result.mSubShapeID2, local.GetPointOnRay(result.mFraction)));
      const T travelled = ray.distance * static_cast<T>(result.mFraction);
      const Separation<T> found{ray.direction * travelled, from<T>(normal.Dot(way) > 0.0F ? -normal : normal),
                                travelled};
      filters.meet(result.mSubShapeID2);
      if (!filters.admits(found.point, found.normal, T(0))) return;
      fraction = result.mFraction;
      hits.UpdateEarlyOutFraction(fraction);
      hit = obstacle.template describe<BasicHit<T>>(ray.origin, found);
      hit->distance = travelled;
    };
    auto hits = forward_to<JPH::CastRayCollector>(on_hit);
    hits.ResetEarlyOutFraction(fraction);
    whole.shape->CastRay(local, settings, {}, hits, filters);
  }
};

}  // namespace unwedge::detail::adapter::jolt
