// The backend for Jolt Physics 5.
#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/jolt_shapes.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Cheap to make and to copy; the system and the filters must outlive it. Queries allocate nothing and may run on
/// any number of threads, though not during `PhysicsSystem::Update`.
template <class T>
class BasicJoltBackend {
 public:
  /// `self` is the character's body, or the inner body of a `CharacterVirtual` that has one. It is left out, and so
  /// are sensors.
  explicit BasicJoltBackend(const JPH::PhysicsSystem& system, JPH::BodyID self = {}) : system_(&system), self_(self) {}

  /// The body's object layer; those above 31 share layer 31.
  static std::uint32_t object_layer(const JPH::Body& body) {
    const std::uint32_t layer = body.GetObjectLayer();
    return layer < layer_count ? layer : layer_count - 1;
  }

  /// Gives a body's layer. One above 31 is left out of every query.
  std::uint32_t (*layer_of)(const JPH::Body&) = &object_layer;

  static bool is_dynamic(const JPH::Body& body) { return body.IsDynamic(); }

  /// Says whether a body gives way when pushed. Jolt does not mark the inner bodies of virtual characters, so a game
  /// that knows them by their layer can add them here.
  bool (*is_loose)(const JPH::Body&) = &is_dynamic;

  /// The filters that the character moves with, so that what it passes through is no obstacle. Null lets all in.
  const JPH::BroadPhaseLayerFilter* broad_phase_filter = nullptr;
  const JPH::ObjectLayerFilter* object_layer_filter = nullptr;
  const JPH::BodyFilter* body_filter = nullptr;

  /// Whether the backs of triangles block, as they do for `CharacterVirtual`. Turn it off for one-way walls.
  bool back_faces = true;
  /// Turn it off when no other thread changes bodies during the queries: a crowd then shares no body's lock.
  bool lock_bodies = true;

  /// What hits and contacts report as `body`.
  static std::uint64_t body_id(JPH::BodyID id) { return std::uint64_t{id.GetIndexAndSequenceNumber()} + 1; }

  std::optional<BasicHit<T>> cast_ray(BasicVec3<T> origin, BasicVec3<T> direction, T distance, LayerMask mask) const {
    namespace jolt = detail::adapter::jolt;
    const JPH::RVec3 start = jolt::to_position(origin);
    const JPH::Vec3 way = jolt::to(direction * distance);
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = jolt::back_face_mode(back_faces);
    settings.mTreatConvexAsSolid = false;  // A hit from inside would have no true normal.
    std::optional<BasicHit<T>> hit;
    const auto on_body = [&](const JPH::BroadPhaseCastResult& candidate, JPH::RayCastBodyCollector& bodies) {
      with_obstacle(candidate.mBodyID, start, mask, [&](const JPH::Body& body, const Obstacle& obstacle) {
        const JPH::Mat44 turn = JPH::Mat44::sRotation(body.GetRotation());
        const JPH::RayCast local(turn.Multiply3x3Transposed(JPH::Vec3(start - body.GetCenterOfMassPosition())),
                                 turn.Multiply3x3Transposed(way));
        std::optional<JPH::RayCastResult> nearest;
        const auto on_hit = [&](const JPH::RayCastResult& result, JPH::CastRayCollector& hits) {
          if (result.mFraction >= hits.GetEarlyOutFraction()) return;
          nearest = result;
          hits.UpdateEarlyOutFraction(result.mFraction);
        };
        auto hits = jolt::forward_to<JPH::CastRayCollector>(on_hit);
        hits.ResetEarlyOutFraction(bodies.GetEarlyOutFraction());
        body.GetShape()->CastRay(local, settings, {}, hits);
        if (!nearest) return;
        bodies.UpdateEarlyOutFraction(nearest->mFraction);
        const JPH::Vec3 normal = turn.Multiply3x3(
            body.GetShape()->GetSurfaceNormal(nearest->mSubShapeID2, local.GetPointOnRay(nearest->mFraction)));
        const T travelled = distance * static_cast<T>(nearest->mFraction);
        hit = obstacle.template describe<BasicHit<T>>(
            origin, {direction * travelled, jolt::from<T>(normal.Dot(way) > 0.0F ? -normal : normal), travelled});
        hit->distance = travelled;
      });
    };
    auto bodies = jolt::forward_to<JPH::RayCastBodyCollector>(on_body);
    with_filters([&](const JPH::BroadPhaseLayerFilter& broad, const JPH::ObjectLayerFilter& layers) {
      system_->GetBroadPhaseQuery().CastRay(JPH::RayCast(JPH::Vec3(start), way), bodies, broad, layers);
    });
    return hit;
  }

  std::optional<BasicHit<T>> cast_capsule(const BasicCapsule<T>& capsule, BasicVec3<T> direction, T distance,
                                          LayerMask mask) const {
    detail::adapter::SweepProbe<T> sweep(capsule, direction, distance);
    show_world(sweep, mask);
    return sweep.hit;
  }

  std::size_t overlap_capsule(const BasicCapsule<T>& capsule, LayerMask mask, BasicContact<T>* out,
                              std::size_t capacity) const {
    detail::adapter::OverlapProbe<T> overlap(capsule, out, capacity);
    show_world(overlap, mask);
    return overlap.contacts.size();
  }

  /// The contacts that a `CharacterVirtual` kept from its last update, for `Input::contacts`. Those with other
  /// virtual characters have layer 0.
  std::size_t character_contacts(const JPH::CharacterVirtual& character, BasicContact<T>* out,
                                 std::size_t capacity) const {
    namespace jolt = detail::adapter::jolt;
    detail::adapter::ContactSet<T> contacts(out, capacity, static_cast<T>(character.GetShape()->GetInnerRadius()));
    for (const JPH::CharacterVirtual::Contact& active : character.GetActiveContacts()) {
      if (active.mIsSensorB || active.mWasDiscarded) continue;
      BasicContact<T> contact;
      contact.point = jolt::from<T>(active.mPosition);
      contact.normal = jolt::from<T>(active.mContactNormal);
      contact.velocity = jolt::from<T>(active.mLinearVelocity);
      // Jolt measures from the padding round the shape.
      contact.depth = static_cast<T>(-active.mDistance - character.GetCharacterPadding());
      if (active.mBodyB.IsInvalid()) {
        contact.body = (std::uint64_t{active.mCharacterIDB.GetValue()} + 1) << 32U;
        contact.loose = true;
        contacts.add(contact);
        continue;
      }
      with_obstacle(active.mBodyB, active.mPosition, all_layers, [&](const JPH::Body& /*body*/, const Obstacle& found) {
        contact.layer = found.layer;
        contact.body = found.body;
        contact.loose = found.loose;
        contacts.add(contact);
      });
    }
    return contacts.size();
  }

  /// The character's contact in a manifold, for a `ContactBuffer`; nothing if the pair is another, or the other body
  /// is no obstacle. Call it from `ContactListener::OnContactAdded` and `OnContactPersisted`: it takes no lock.
  std::optional<BasicContact<T>> manifold_contact(const JPH::Body& first, const JPH::Body& second,
                                                  const JPH::ContactManifold& manifold) const {
    namespace jolt = detail::adapter::jolt;
    const bool self_first = first.GetID() == self_;
    if (!self_first && second.GetID() != self_) return std::nullopt;
    const auto obstacle = obstacle_from(self_first ? second : first, manifold.mBaseOffset, all_layers);
    const JPH::ContactPoints& points =
        self_first ? manifold.mRelativeContactPointsOn2 : manifold.mRelativeContactPointsOn1;
    if (!obstacle || points.empty()) return std::nullopt;
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3& point : points) sum += point;
    auto contact = obstacle->template describe<BasicContact<T>>(
        jolt::from<T>(manifold.mBaseOffset),
        {jolt::from<T>(sum / static_cast<float>(points.size())),
         jolt::from<T>(self_first ? -manifold.mWorldSpaceNormal : manifold.mWorldSpaceNormal), T(0)});
    contact.depth = static_cast<T>(manifold.mPenetrationDepth);
    return contact;
  }

 private:
  using Obstacle = detail::adapter::Obstacle<T>;

  std::optional<Obstacle> obstacle_from(const JPH::Body& body, JPH::RVec3Arg origin, LayerMask mask) const {
    namespace jolt = detail::adapter::jolt;
    if (body.IsSensor() || (body_filter != nullptr && !body_filter->ShouldCollideLocked(body))) return std::nullopt;
    Obstacle obstacle;
    obstacle.layer = layer_of(body);
    if ((layer_bit(obstacle.layer) & mask) == 0) return std::nullopt;
    obstacle.body = body_id(body.GetID());
    obstacle.loose = is_loose(body);
    if (!body.IsStatic()) {
      obstacle.center_of_mass = jolt::from<T>(body.GetCenterOfMassPosition() - origin);
      obstacle.velocity = jolt::from<T>(body.GetLinearVelocity());
      obstacle.spin = jolt::from<T>(body.GetAngularVelocity());
    }
    return obstacle;
  }

  /// Calls `use(body, obstacle)` under the body's lock, unless the body is left out.
  template <class Use>
  void with_obstacle(JPH::BodyID id, JPH::RVec3Arg origin, LayerMask mask, const Use& use) const {
    if (id == self_ || (body_filter != nullptr && !body_filter->ShouldCollide(id))) return;
    const JPH::BodyLockInterface& locking = system_->GetBodyLockInterface();
    const JPH::BodyLockInterface& not_locking = system_->GetBodyLockInterfaceNoLock();
    const JPH::BodyLockRead lock(lock_bodies ? locking : not_locking, id);
    if (!lock.SucceededAndIsInBroadPhase()) return;
    if (const auto obstacle = obstacle_from(lock.GetBody(), origin, mask)) use(lock.GetBody(), *obstacle);
  }

  template <class Use>
  void with_filters(const Use& use) const {
    const JPH::BroadPhaseLayerFilter any_broad_phase_layer;
    const JPH::ObjectLayerFilter any_object_layer;
    use(broad_phase_filter != nullptr ? *broad_phase_filter : any_broad_phase_layer,
        object_layer_filter != nullptr ? *object_layer_filter : any_object_layer);
  }

  template <class Probe>
  void show_world(Probe& probe, LayerMask mask) const {
    namespace jolt = detail::adapter::jolt;
    probe.back_faces = back_faces;
    const JPH::RVec3 origin = jolt::to_position(probe.origin);
    const auto on_body = [&](const JPH::BodyID& id, JPH::CollideShapeBodyCollector& /*collector*/) {
      with_obstacle(id, origin, mask, [&](const JPH::Body& body, const Obstacle& obstacle) {
        probe.obstacle = obstacle;
        jolt::show_body<T>(probe, body);
      });
    };
    auto bodies = jolt::forward_to<JPH::CollideShapeBodyCollector>(on_body);
    JPH::AABox bounds(jolt::to(probe.lower), jolt::to(probe.upper));
    bounds.Translate(origin);
    with_filters([&](const JPH::BroadPhaseLayerFilter& broad, const JPH::ObjectLayerFilter& layers) {
      system_->GetBroadPhaseQuery().CollideAABox(bounds, bodies, broad, layers);
    });
  }

  const JPH::PhysicsSystem* system_;
  JPH::BodyID self_;
};

using JoltBackend = BasicJoltBackend<float>;

}  // namespace unwedge
