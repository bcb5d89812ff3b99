// The backend for Bullet 3.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <btBulletCollisionCommon.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/bullet_shapes.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Cheap to make and to copy; the world and the character must outlive it. Queries may run on several threads while
/// nothing changes the world, unless it has GImpact shapes, which lock their meshes.
template <class T>
class BasicBulletBackend {
 public:
  /// `self` is the character's rigid body or ghost object. It is left out, and so is whatever its collision filter
  /// or the world's `btOverlapFilterCallback` lets it pass through. Objects without contact response (triggers) and
  /// soft bodies are always left out.
  explicit BasicBulletBackend(const btCollisionWorld& world, const btCollisionObject* self = nullptr)
      : world_(&world), self_(self) {}

  /// The lowest bit of the object's collision filter group.
  static std::uint32_t lowest_group_bit(const btCollisionObject& object) {
    return detail::adapter::lowest_layer(static_cast<LayerMask>(object.getBroadphaseHandle()->m_collisionFilterGroup));
  }

  /// Gives an object's layer. One above 31 is left out of every query.
  std::uint32_t (*layer_of)(const btCollisionObject&) = &lowest_group_bit;

  /// What hits and contacts report as `body` for an object in the world.
  static std::uint64_t body_id(const btCollisionObject& object) {
    return static_cast<std::uint32_t>(object.getBroadphaseHandle()->getUid());
  }

  std::optional<BasicHit<T>> cast_ray(BasicVec3<T> origin, BasicVec3<T> direction, T distance, LayerMask mask) const {
    detail::adapter::SweepProbe<T> ray({origin, origin, T(0)}, direction, distance);
    walk(ray, mask, [&](const btCollisionObject& object, const btCollisionShape& shape, const btTransform& place) {
      detail::adapter::bullet::cast_ray_at_part(ray, object, shape, place);
    });
    return ray.hit;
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

  /// The character's contacts from the manifolds of the last simulation step, for `Input::contacts`. Bullet finds
  /// them before it moves the bodies; their depths are brought up to date, but what was first met in that step is
  /// missing. Reads every manifold in the world.
  std::size_t manifold_contacts(BasicContact<T>* out, std::size_t capacity) const {
    namespace bullet = detail::adapter::bullet;
    if (self_ == nullptr) return 0;
    btVector3 center;
    btScalar size = 0;
    self_->getCollisionShape()->getBoundingSphere(center, size);
    detail::adapter::ContactSet<T> contacts(out, capacity, static_cast<T>(size) * T(0.5));
    btDispatcher& dispatcher = *mutable_world().getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
      const bool self_first = manifold.getBody0() == self_;
      if (!self_first && manifold.getBody1() != self_) continue;
      const btCollisionObject& other = self_first ? *manifold.getBody1() : *manifold.getBody0();
      const auto obstacle = obstacle_from(other, btVector3(0, 0, 0), all_layers);
      for (int j = 0; obstacle && j < manifold.getNumContacts(); ++j) {
        const btManifoldPoint& point = manifold.getContactPoint(j);
        const btVector3 on_first = manifold.getBody0()->getWorldTransform()(point.m_localPointA);
        const btVector3 on_second = manifold.getBody1()->getWorldTransform()(point.m_localPointB);
        auto contact = obstacle->template describe<BasicContact<T>>(
            BasicVec3<T>(T(0)), {bullet::from<T>(self_first ? on_second : on_first),
                                 bullet::from<T>(self_first ? point.m_normalWorldOnB : -point.m_normalWorldOnB), T(0)});
        contact.depth = static_cast<T>((on_second - on_first).dot(point.m_normalWorldOnB));
        contacts.add(contact);
      }
    }
    return contacts.size();
  }

 private:
  /// Bullet's broad phase and dispatcher have no const calls for reading.
  btCollisionWorld& mutable_world() const { return const_cast<btCollisionWorld&>(*world_); }

  static bool is_loose(const btCollisionObject& object) {
    if ((object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT) != 0) return true;
    if (object.isStaticOrKinematicObject()) return false;
    // Games often overwrite the flags, which leaves a static body or a ghost without its static flag.
    const btRigidBody* body = btRigidBody::upcast(&object);
    return body != nullptr ? body->getInvMass() > 0
                           : object.getInternalType() == btCollisionObject::CO_FEATHERSTONE_LINK;
  }

  bool blocks_self(const btCollisionObject& object) const {
    if (&object == self_ || !object.hasContactResponse()) return false;
    if (object.getInternalType() == btCollisionObject::CO_SOFT_BODY) return false;
    if (self_ == nullptr || self_->getBroadphaseHandle() == nullptr) return true;
    // A controller moves its ghost by sweeps, which heed no ignore list, and always heed groups and masks.
    const bool sweeps = btGhostObject::upcast(self_) != nullptr;
    if (!sweeps && !(self_->checkCollideWith(&object) && object.checkCollideWith(self_))) return false;
    // Bullet only reads the proxies, though the callback's signature says otherwise.
    auto* mine = const_cast<btBroadphaseProxy*>(self_->getBroadphaseHandle());
    auto* theirs = const_cast<btBroadphaseProxy*>(object.getBroadphaseHandle());
    // For a rigid body, a game's callback takes the place of groups and masks.
    if (const btOverlapFilterCallback* filter = mutable_world().getPairCache()->getOverlapFilterCallback()) {
      const bool paired = filter->needBroadphaseCollision(mine, theirs);
      if (!paired || !sweeps) return paired;
    }
    return (mine->m_collisionFilterGroup & theirs->m_collisionFilterMask) != 0 &&
           (theirs->m_collisionFilterGroup & mine->m_collisionFilterMask) != 0;
  }

  std::optional<detail::adapter::Obstacle<T>> obstacle_from(const btCollisionObject& object, const btVector3& origin,
                                                            LayerMask mask) const {
    namespace bullet = detail::adapter::bullet;
    if (!blocks_self(object)) return std::nullopt;
    detail::adapter::Obstacle<T> obstacle;
    obstacle.layer = layer_of(object);
    if ((layer_bit(obstacle.layer) & mask) == 0) return std::nullopt;
    obstacle.body = body_id(object);
    obstacle.loose = is_loose(object);
    if (const btRigidBody* body = btRigidBody::upcast(&object)) {
      obstacle.center_of_mass = bullet::from<T>(body->getCenterOfMassPosition() - origin);
      obstacle.velocity = bullet::from<T>(body->getLinearVelocity());
      obstacle.spin = bullet::from<T>(body->getAngularVelocity());
    }
    return obstacle;
  }

  /// Uses the broad phase's box test even for rays: its ray test shares one stack between all callers.
  template <class Probe, class Visit>
  void walk(Probe& probe, LayerMask mask, const Visit& visit) const {
    namespace bullet = detail::adapter::bullet;
    const btVector3 origin = bullet::to(probe.origin);
    const auto visit_object = [&](const btCollisionObject& object) {
      const auto obstacle = obstacle_from(object, origin, mask);
      if (!obstacle) return;
      probe.obstacle = *obstacle;
      btTransform place = object.getWorldTransform();
      place.getOrigin() -= origin;
      bullet::for_each_part(probe, *object.getCollisionShape(), place,
                            [&](const btCollisionShape& part, const btTransform& at) { visit(object, part, at); });
    };
    struct Visitor final : btBroadphaseAabbCallback {
      explicit Visitor(decltype(visit_object)& on_object) : object(on_object) {}
      bool process(const btBroadphaseProxy* proxy) override {
        object(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
        return true;
      }
      decltype(visit_object)& object;
    } visitor(visit_object);
    mutable_world().getBroadphase()->aabbTest(origin + bullet::to(probe.lower), origin + bullet::to(probe.upper),
                                              visitor);
  }

  template <class Probe>
  void show_world(Probe& probe, LayerMask mask) const {
    walk(probe, mask,
         [&](const btCollisionObject& /*object*/, const btCollisionShape& shape, const btTransform& place) {
           detail::adapter::bullet::show_part<T>(probe, shape, place);
         });
  }

  const btCollisionWorld* world_;
  const btCollisionObject* self_;
};

using BulletBackend = BasicBulletBackend<float>;

}  // namespace unwedge
