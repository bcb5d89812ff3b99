// The backend for Jolt Physics 5.3 and newer.
#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterMask.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/jolt_shapes.hpp>
#include <unwedge/move.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Cheap to make and to copy; the system and the filters must outlive it. Queries allocate nothing and may run on
/// any number of threads, though not during `PhysicsSystem::Update`.
template <class T>
class BasicJoltBackend {
 public:
  using Characters = JPH::Array<JPH::CharacterVirtual*>;

  /// `self` is the character's body, or the inner body of a `CharacterVirtual` that has one. It is left out, and so
  /// are sensors. If it is dynamic, so is what its collision group or the system's `SimShapeFilter` lets it through.
  explicit BasicJoltBackend(const JPH::PhysicsSystem& system, JPH::BodyID self = {}) : system_(&system), self_(self) {
    const JPH::Body* body = own_body();
    back_faces = body == nullptr || !body->IsDynamic();
  }

  /// For a `CharacterVirtual`, which must outlive the backend. Its listener's `OnContactValidate` is obeyed. `others`
  /// are the virtual characters that it collides with, such as `CharacterVsCharacterCollisionSimple::mCharacters`; the
  /// list may hold `self`, and every query goes through all of it.
  BasicJoltBackend(const JPH::PhysicsSystem& system, const JPH::CharacterVirtual& self,
                   const Characters* others = nullptr)
      : system_(&system), self_(self.GetInnerBodyID()), character_(&self), others_(others) {}

  /// The body's object layer; those above 31 share layer 31.
  static std::uint32_t object_layer(const JPH::Body& body) {
    const std::uint32_t layer = body.GetObjectLayer();
    return layer < layer_count ? layer : layer_count - 1;
  }

  /// For `layer_of` in a game that uses `ObjectLayerPairFilterMask`: the lowest bit of the body's group.
  static std::uint32_t lowest_group_bit(const JPH::Body& body) {
    return detail::adapter::lowest_layer(JPH::ObjectLayerPairFilterMask::sGetGroup(body.GetObjectLayer()));
  }

  /// Gives a body's layer. One above 31 is left out of every query.
  std::uint32_t (*layer_of)(const JPH::Body&) = &object_layer;
  /// The layer of other virtual characters, which have none in Jolt.
  std::uint32_t character_layer = 0;

  static bool is_dynamic(const JPH::Body& body) { return body.IsDynamic(); }

  /// Says whether a body gives way when pushed. The inner bodies of the characters in `others` always do. Jolt does
  /// not mark inner bodies, so a game without that list can name them here, by their layer.
  bool (*is_loose)(const JPH::Body&) = &is_dynamic;

  /// The filters that the character moves with, so that what it passes through is no obstacle. Null lets all in,
  /// except that a dynamic body then goes by the system's table of object layers.
  const JPH::BroadPhaseLayerFilter* broad_phase_filter = nullptr;
  const JPH::ObjectLayerFilter* object_layer_filter = nullptr;
  const JPH::BodyFilter* body_filter = nullptr;
  /// Jolt's rule holds here too: a query writes to the filter's `mBodyID2`, so each thread needs its own.
  const JPH::ShapeFilter* shape_filter = nullptr;
  /// For a rigid character: the listener whose `OnContactValidate` is to be obeyed.
  JPH::ContactListener* contact_listener = nullptr;

  /// Whether the backs of triangles block, as they do for a `CharacterVirtual` unless its `mBackFaceMode` says
  /// otherwise. A dynamic body passes through them, so it starts off for one.
  bool back_faces = true;
  /// Turn it off when no other thread changes bodies during the queries: a crowd then shares no body's lock.
  bool lock_bodies = true;

  /// What hits and contacts report as `body`.
  static std::uint64_t body_id(JPH::BodyID id) { return std::uint64_t{id.GetIndexAndSequenceNumber()} + 1; }

  std::optional<BasicHit<T>> cast_ray(BasicVec3<T> origin, BasicVec3<T> direction, T distance, LayerMask mask) const {
    namespace jolt = detail::adapter::jolt;
    const JPH::RVec3 start = jolt::to_position(origin);
    const JPH::Vec3 way = jolt::to(direction * distance);
    jolt::RayProbe<T> probe{{origin, direction, distance}, back_faces};
    Filters filters;
    set_up(filters, start);
    const auto cast = [&](const jolt::Part& whole, const Obstacle& obstacle) {
      probe.cast_at(whole, obstacle, filters);
    };
    const auto on_body = [&](const JPH::BroadPhaseCastResult& candidate, JPH::RayCastBodyCollector& bodies) {
      with_obstacle(candidate.mBodyID, filters, mask, cast);
      bodies.UpdateEarlyOutFraction(probe.fraction);
    };
    auto bodies = jolt::forward_to<JPH::RayCastBodyCollector>(on_body);
    with_filters([&](const JPH::BroadPhaseLayerFilter& broad, const JPH::ObjectLayerFilter& layers) {
      system_->GetBroadPhaseQuery().CastRay(JPH::RayCast(JPH::Vec3(start), way), bodies, broad, layers);
    });
    for_each_character(filters, mask, cast);
    return probe.hit;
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

  /// The contacts that a `CharacterVirtual` kept from its last update, for `Input::contacts`. A virtual character that
  /// is not in `others` is taken to have the same padding.
  std::size_t character_contacts(const JPH::CharacterVirtual& character, BasicContact<T>* out,
                                 std::size_t capacity) const {
    namespace jolt = detail::adapter::jolt;
    detail::adapter::ContactSet<T> contacts(out, capacity, static_cast<T>(character.GetShape()->GetInnerRadius()));
    Filters filters;
    set_up(filters, character.GetPosition());
    for (const jolt::CharacterContact& active : character.GetActiveContacts()) {
      if (active.mIsSensorB || active.mWasDiscarded) continue;
      BasicContact<T> contact;
      contact.point = jolt::from<T>(active.mPosition);
      contact.normal = jolt::from<T>(active.mContactNormal);
      contact.velocity = jolt::from<T>(active.mLinearVelocity);
      // Jolt measures from the padding round the shape, and to that round another character.
      contact.depth = static_cast<T>(-active.mDistance - character.GetCharacterPadding());
      // Jolt has asked the listener only about the contacts that the character ran into.
      const auto is_valid = [&] {
        filters.meet(active.mSubShapeIDB);
        return filters.admits(jolt::from<T>(active.mPosition - filters.origin), contact.normal, contact.depth);
      };
      const auto add = [&](const Obstacle& found) {
        contact.layer = found.layer;
        contact.body = found.body;
        contact.loose = found.loose;
        contacts.add(contact);
      };
      if (!active.mBodyB.IsInvalid()) {
        with_obstacle(active.mBodyB, filters, all_layers, [&](const jolt::Part& /*whole*/, const Obstacle& found) {
          if (is_valid()) add(found);
        });
      } else if (character_layer < layer_count) {
        // The contact's own pointer may be to a character that is gone.
        const JPH::CharacterVirtual* other =
            find_character([&](const JPH::CharacterVirtual& each) { return each.GetID() == active.mCharacterIDB; });
        contact.depth -= static_cast<T>((other != nullptr ? *other : character).GetCharacterPadding());
        if (other != nullptr) filters.meet(*other);
        if (other == nullptr || is_valid()) add(character_obstacle(active.mCharacterIDB));
      }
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
  using Filters = detail::adapter::jolt::GameFilters<T>;

  const JPH::Body* own_body() const {
    if (character_ != nullptr || self_.IsInvalid()) return nullptr;
    return system_->GetBodyLockInterfaceNoLock().TryGetBody(self_);
  }

  /// Whether the simulation would pair the character's body with this one; true if it does not move the character.
  bool is_paired(const JPH::Body* own, const JPH::Body& other) const {
    if (own == nullptr || !own->IsDynamic()) return true;
    return own->GetCollisionGroup().CanCollide(other.GetCollisionGroup()) &&
           (object_layer_filter != nullptr ||
            system_->GetDefaultLayerFilter(own->GetObjectLayer()).ShouldCollide(other.GetObjectLayer()));
  }

  void set_up(Filters& filters, JPH::RVec3Arg origin) const {
    filters.origin = origin;
    filters.shape_filter = shape_filter;
    filters.character = character_;
    filters.own_body = own_body();
    if (filters.own_body == nullptr) return;
    filters.listener = contact_listener;
    if (filters.own_body->IsDynamic()) filters.simulation_filter = system_->GetSimShapeFilter();
  }

  Obstacle character_obstacle(JPH::CharacterID id) const {
    Obstacle obstacle;
    obstacle.layer = character_layer;
    obstacle.body = (std::uint64_t{id.GetValue()} + 1) << 32U;  // Above the ids of all bodies.
    obstacle.loose = true;
    return obstacle;
  }

  template <class Test>
  const JPH::CharacterVirtual* find_character(const Test& test) const {
    if (others_ == nullptr) return nullptr;
    for (const JPH::CharacterVirtual* other : *others_) {
      if (test(*other)) return other;
    }
    return nullptr;
  }

  /// Calls `use(whole, obstacle)` for the other virtual characters, which the broad phase does not know.
  template <class Use>
  void for_each_character(Filters& filters, LayerMask mask, const Use& use) const {
    namespace jolt = detail::adapter::jolt;
    if (others_ == nullptr || (layer_bit(character_layer) & mask) == 0) return;
    for (const JPH::CharacterVirtual* other : *others_) {
      if (other == character_) continue;
      Obstacle obstacle = character_obstacle(other->GetID());
      obstacle.velocity = jolt::from<T>(other->GetLinearVelocity());
      filters.meet(*other);
      use(jolt::whole_of(*other, filters.origin), obstacle);
    }
  }

  std::optional<Obstacle> obstacle_from(const JPH::Body& body, JPH::RVec3Arg origin, LayerMask mask) const {
    namespace jolt = detail::adapter::jolt;
    if (body.IsSensor() || (body_filter != nullptr && !body_filter->ShouldCollideLocked(body))) return std::nullopt;
    Obstacle obstacle;
    obstacle.layer = layer_of(body);
    if ((layer_bit(obstacle.layer) & mask) == 0) return std::nullopt;
    obstacle.body = body_id(body.GetID());
    const auto owns_body = [&](const JPH::CharacterVirtual& other) { return other.GetInnerBodyID() == body.GetID(); };
    obstacle.loose = is_loose(body) || (body.IsKinematic() && find_character(owns_body) != nullptr);
    if (!body.IsStatic()) {
      obstacle.center_of_mass = jolt::from<T>(body.GetCenterOfMassPosition() - origin);
      obstacle.velocity = jolt::from<T>(body.GetLinearVelocity());
      obstacle.spin = jolt::from<T>(body.GetAngularVelocity());
    }
    return obstacle;
  }

  /// Calls `use(whole, obstacle)`, unless the body is left out.
  template <class Use>
  void with_obstacle(JPH::BodyID id, Filters& filters, LayerMask mask, const Use& use) const {
    if (id == self_ || (body_filter != nullptr && !body_filter->ShouldCollide(id))) return;
    const JPH::BodyLockInterface& locking = system_->GetBodyLockInterface();
    const JPH::BodyLockInterface& not_locking = system_->GetBodyLockInterfaceNoLock();
    JPH::BodyLockRead lock(lock_bodies ? locking : not_locking, id);
    if (!lock.SucceededAndIsInBroadPhase() || !is_paired(filters.own_body, lock.GetBody())) return;
    const auto obstacle = obstacle_from(lock.GetBody(), filters.origin, mask);
    if (!obstacle) return;
    const auto whole = detail::adapter::jolt::whole_of(lock.GetBody(), filters.origin);
    filters.meet(lock.GetBody());
    JPH::RefConst<JPH::Shape> kept;
    if (filters.asks_character_listener()) {  // Jolt lets that listener lock bodies.
      kept = whole.shape;
      lock.ReleaseLock();
    }
    use(whole, *obstacle);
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
    Filters filters;
    set_up(filters, origin);
    if (filters.judges_touches()) probe.filter = &filters;
    const auto show = [&](const jolt::Part& whole, const Obstacle& obstacle) {
      probe.obstacle = obstacle;
      jolt::show_whole<T>(probe, whole, filters);
    };
    const auto on_body = [&](const JPH::BodyID& id, JPH::CollideShapeBodyCollector& /*collector*/) {
      with_obstacle(id, filters, mask, show);
    };
    auto bodies = jolt::forward_to<JPH::CollideShapeBodyCollector>(on_body);
    JPH::AABox bounds(jolt::to(probe.lower), jolt::to(probe.upper));
    bounds.Translate(origin);
    with_filters([&](const JPH::BroadPhaseLayerFilter& broad, const JPH::ObjectLayerFilter& layers) {
      system_->GetBroadPhaseQuery().CollideAABox(bounds, bodies, broad, layers);
    });
    for_each_character(filters, mask, show);
    probe.filter = nullptr;
  }

  const JPH::PhysicsSystem* system_;
  JPH::BodyID self_;
  const JPH::CharacterVirtual* character_ = nullptr;
  const Characters* others_ = nullptr;
};

using JoltBackend = BasicJoltBackend<float>;

/// What Jolt's character stands on, for `MoveInput::ground`.
template <class T = float>
BasicGround<T> ground_of(const JPH::CharacterBase& character) {
  namespace jolt = detail::adapter::jolt;
  return {character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround,
          jolt::from<T>(character.GetGroundNormal()), jolt::from<T>(character.GetGroundVelocity())};
}

}  // namespace unwedge
