// PhysX held to what Unity lets a script ask: one hit or push-out for each collider, no backs of triangles, and
// nothing of use from a collider that a cast starts in.
#pragma once

#include <array>

#include "hosts/physx_world.hpp"

namespace colliders {

class PhysXQueries {
 public:
  explicit PhysXQueries(const physx::PxScene& scene) : scene_(&scene) {}

  std::size_t cast_ray(glm::vec3 origin, glm::vec3 direction, float distance, unwedge::LayerMask mask) {
    std::array<physx::PxRaycastHit, room> hits;
    physx::PxRaycastBuffer buffer(hits.data(), room);
    scene_->raycast(lab::to_physx(origin), lab::to_physx(direction), distance, buffer);
    return list(buffer, mask);
  }

  std::size_t cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                           unwedge::LayerMask mask) {
    std::array<physx::PxSweepHit, room> hits;
    physx::PxSweepBuffer buffer(hits.data(), room);
    scene_->sweep(geometry_of(capsule), pose_of(capsule), lab::to_physx(direction), distance, buffer);
    return list(buffer, mask);
  }

  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask) {
    std::array<physx::PxOverlapHit, room> hits;
    physx::PxOverlapBuffer buffer(hits.data(), room);
    scene_->overlap(geometry_of(capsule), pose_of(capsule), buffer);
    asked_ = capsule;
    return list(buffer, mask);
  }

  /// A scene's shapes are boxes, spheres and meshes, so the one capsule is the character.
  bool blocks(std::size_t entry) const {
    return entries_[entry].shape->getGeometry().getType() != physx::PxGeometryType::eCAPSULE;
  }

  bool is_mesh(std::size_t entry) const {
    return entries_[entry].shape->getGeometry().getType() == physx::PxGeometryType::eTRIANGLEMESH;
  }

  unwedge::Hit hit_of(std::size_t entry) const { return entries_[entry].hit; }

  bool push_out(std::size_t entry, glm::vec3& direction, float& depth) const {
    const Entry& found = entries_[entry];
    physx::PxVec3 way(0.0F);
    const bool overlaps = physx::PxGeometryQuery::computePenetration(
        way, depth, geometry_of(asked_), pose_of(asked_), found.shape->getGeometry(),
        physx::PxShapeExt::getGlobalPose(*found.shape, *found.actor));
    direction = lab::from_physx(way);
    return overlaps;
  }

  template <class HitOrContact>
  void describe(std::size_t entry, HitOrContact& found) const {
    const physx::PxRigidActor& actor = *entries_[entry].actor;
    found.body = unwedge::PhysXBackend::body_id(actor);
    found.loose = unwedge::PhysXBackend::is_dynamic(actor);
    if (const auto* body = actor.is<physx::PxRigidBody>()) {
      found.velocity = lab::from_physx(physx::PxRigidBodyExt::getVelocityAtPos(*body, lab::to_physx(found.point)));
    }
  }

 private:
  static constexpr physx::PxU32 room = 256;

  struct Entry {
    const physx::PxRigidActor* actor = nullptr;
    const physx::PxShape* shape = nullptr;
    unwedge::Hit hit;
  };

  static physx::PxCapsuleGeometry geometry_of(const unwedge::Capsule& capsule) {
    return {capsule.radius, glm::distance(capsule.a, capsule.b) / 2};
  }
  static physx::PxTransform pose_of(const unwedge::Capsule& capsule) {
    return {lab::to_physx((capsule.a + capsule.b) * 0.5F), lab::x_to_up()};
  }

  /// Every shape of a scene is on layer 0.
  template <class Found>
  std::size_t list(const physx::PxHitBuffer<Found>& buffer, unwedge::LayerMask mask) {
    entries_.clear();
    for (physx::PxU32 i = 0; (mask & 1U) != 0 && i < buffer.getNbTouches(); ++i) {
      const Found& found = buffer.getTouch(i);
      Entry& entry = entries_.emplace_back(Entry{found.actor, found.shape, {}});
      if constexpr (!std::is_same_v<Found, physx::PxOverlapHit>) {
        if (found.hadInitialOverlap()) continue;
        entry.hit.point = lab::from_physx(found.position);
        entry.hit.normal = lab::from_physx(found.normal);
        entry.hit.distance = found.distance;
      }
    }
    return entries_.size();
  }

  const physx::PxScene* scene_;
  std::vector<Entry> entries_;
  unwedge::Capsule asked_;
};

}  // namespace colliders
