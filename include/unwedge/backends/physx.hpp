// The backend for PhysX 5.
#pragma once

#include <PxPhysicsAPI.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/contact_buffer.hpp>
#include <unwedge/backends/detail/physx_shapes.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Cheap to make and to copy; the scene, the character and what `filters` points to must outlive it. Queries may run
/// on several threads while nothing changes the scene. They take no lock: hold the read lock if the scene needs one.
template <class T>
class BasicPhysXBackend {
 public:
  /// `self` is the character's rigid body. It is left out, and so are triggers. If it is dynamic, so is whatever
  /// takes no part in the simulation, or is let through by the scene's filter shader.
  explicit BasicPhysXBackend(const physx::PxScene& scene, const physx::PxRigidActor* self = nullptr)
      : back_faces(self == nullptr || !is_dynamic(*self)), scene_(&scene), self_(self) {}

  /// For a character controller. With its manager, the other controllers are found at their true size and are loose;
  /// every query then goes through all of them.
  BasicPhysXBackend(const physx::PxScene& scene, const physx::PxController& self,
                    physx::PxControllerManager* others = nullptr)
      : back_faces(false), scene_(&scene), self_(self.getActor()), controller_(&self), others_(others) {}

  /// The lowest bit of the first word of the shape's query filter data.
  static std::uint32_t lowest_filter_bit(const physx::PxShape& shape, const physx::PxRigidActor& /*actor*/) {
    return detail::adapter::lowest_layer(shape.getQueryFilterData().word0);
  }

  static bool is_dynamic(const physx::PxRigidActor& actor) {
    const auto* body = actor.is<physx::PxRigidBody>();
    return body != nullptr && !body->getRigidBodyFlags().isSet(physx::PxRigidBodyFlag::eKINEMATIC);
  }

  /// Gives a shape's layer. One above 31 is left out of every query.
  std::uint32_t (*layer_of)(const physx::PxShape&, const physx::PxRigidActor&) = &lowest_filter_bit;
  /// Says whether an actor gives way when pushed. The controllers of `others` always do.
  bool (*is_loose)(const physx::PxRigidActor&) = &is_dynamic;
  /// The filters that a controller moves with, so that what it passes through is no obstacle.
  physx::PxControllerFilters filters;
  /// Whether the backs of triangles block. PhysX's controllers and dynamic bodies pass through them, even on a
  /// double-sided mesh, so it starts off for those. For other characters, double-sided meshes always block.
  bool back_faces = true;

  /// What hits and contacts report as `body` for an actor in the scene.
  static std::uint64_t body_id(const physx::PxRigidActor& actor) {
    return std::uint64_t{actor.getInternalActorIndex()} + 1;
  }

  std::optional<BasicHit<T>> cast_ray(BasicVec3<T> origin, BasicVec3<T> direction, T distance, LayerMask mask) const {
    namespace px = detail::adapter::px;
    if (!(distance > T(0) && px::to(direction).isNormalized())) return std::nullopt;
    detail::adapter::SweepProbe<T> ray({origin, origin, T(0)}, direction, distance);
    const auto search = [&](const physx::PxQueryFilterData& data, physx::PxQueryFilterCallback& visitor) {
      physx::PxRaycastBuffer unused;
      scene_->raycast(px::to(origin), px::to(direction), static_cast<float>(distance), unused, {}, data, &visitor);
    };
    walk(ray, mask, search, [&](const px::Part& part) { px::cast_ray_at_part(ray, part); });
    return ray.hit;
  }

  std::optional<BasicHit<T>> cast_capsule(const BasicCapsule<T>& capsule, BasicVec3<T> direction, T distance,
                                          LayerMask mask) const {
    if (!(distance >= T(0) && detail::adapter::px::to(direction).isNormalized())) return std::nullopt;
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

  /// Adds a rigid character's contacts in a pair; none if the pair is another, or the other shape is no obstacle. Call
  /// it from `PxSimulationEventCallback::onContact`.
  void pair_contacts(const physx::PxContactPairHeader& header, const physx::PxContactPair& pair,
                     BasicContactBuffer<T>& contacts) const {
    namespace px = detail::adapter::px;
    if (pair.flags & (physx::PxContactPairFlag::eREMOVED_SHAPE_0 | physx::PxContactPairFlag::eREMOVED_SHAPE_1)) return;
    const bool self_first = header.actors[0] == self_;
    if (!self_first && header.actors[1] != self_) return;
    const int other = self_first ? 1 : 0;
    const auto* actor = header.actors[other]->is<physx::PxRigidActor>();
    if (actor == nullptr || !blocks_self(*pair.shapes[other], *actor)) return;
    const auto obstacle = obstacle_from(*pair.shapes[other], *actor, BasicVec3<T>(T(0)), all_layers);
    if (!obstacle) return;
    constexpr physx::PxU32 most_points = 255;  // A pair counts them in a byte.
    std::array<physx::PxContactPairPoint, most_points> points;
    const physx::PxU32 count = pair.extractContacts(points.data(), most_points);
    for (physx::PxU32 i = 0; i < count; ++i) {
      const BasicVec3<T> to_first = px::from<T>(points[i].normal);
      auto contact = obstacle->template describe<BasicContact<T>>(
          BasicVec3<T>(T(0)), {px::from<T>(points[i].position), self_first ? to_first : -to_first, T(0)});
      contact.depth = static_cast<T>(-points[i].separation);
      contacts.add(contact);
    }
  }

 private:
  using Obstacle = detail::adapter::Obstacle<T>;

  physx::PxFilterData filter_data() const {
    return filters.mFilterData != nullptr ? *filters.mFilterData : physx::PxFilterData();
  }

  bool is_simulated() const { return self_ != nullptr && is_dynamic(*self_); }

  bool blocks_self(const physx::PxShape& shape, const physx::PxRigidActor& actor) const {
    if (&actor == self_ || shape.getFlags().isSet(physx::PxShapeFlag::eTRIGGER_SHAPE)) return false;
    if (controller_ != nullptr && !detail::adapter::px::stops_controllers(shape.getGeometry())) return false;
    if (is_simulated() && !detail::adapter::px::stops_body(*scene_, *self_, shape, actor)) return false;
    physx::PxQueryFilterCallback* game = filters.mFilterCallback;
    if (game == nullptr) return true;
    physx::PxHitFlags flags;
    if (filters.mFilterFlags.isSet(physx::PxQueryFlag::ePREFILTER) &&
        game->preFilter(filter_data(), &shape, &actor, flags) == physx::PxQueryHitType::eNONE) {
      return false;
    }
    return !filters.mFilterFlags.isSet(physx::PxQueryFlag::ePOSTFILTER) ||
           game->postFilter(filter_data(), physx::PxOverlapHit(), &shape, &actor) != physx::PxQueryHitType::eNONE;
  }

  std::optional<Obstacle> obstacle_from(const physx::PxShape& shape, const physx::PxRigidActor& actor,
                                        BasicVec3<T> origin, LayerMask mask) const {
    namespace px = detail::adapter::px;
    Obstacle obstacle;
    obstacle.layer = layer_of(shape, actor);
    if ((layer_bit(obstacle.layer) & mask) == 0) return std::nullopt;
    obstacle.body = body_id(actor);
    obstacle.loose = is_loose(actor) || is_controller(actor);
    if (const auto* body = actor.is<physx::PxRigidBody>()) {
      obstacle.center_of_mass = px::from<T>(body->getGlobalPose().transform(body->getCMassLocalPose().p)) - origin;
      obstacle.velocity = px::from<T>(body->getLinearVelocity());
      obstacle.spin = px::from<T>(body->getAngularVelocity());
    }
    return obstacle;
  }

  bool is_controller(const physx::PxRigidActor& actor) const {
    if (others_ == nullptr || actor.is<physx::PxRigidDynamic>() == nullptr) return false;
    for (physx::PxU32 i = 0; i < others_->getNbControllers(); ++i) {
      if (others_->getController(i)->getActor() == &actor) return true;
    }
    return false;
  }

  /// Calls `visit(part)` for each shape that `search(data, visitor)` meets, and for each other controller.
  template <class Search, class Visit>
  void walk(detail::adapter::CapsuleProbe<T>& probe, LayerMask mask, const Search& search, const Visit& visit) const {
    namespace px = detail::adapter::px;
    using Flag = physx::PxQueryFlag;
    probe.back_faces = back_faces;
    const auto admit = [&](const physx::PxShape& shape, const physx::PxRigidActor& actor) {
      const auto obstacle = obstacle_from(shape, actor, probe.origin, mask);
      if (obstacle) probe.obstacle = *obstacle;
      return obstacle.has_value();
    };
    const auto on_shape = [&](const physx::PxShape& shape, const physx::PxRigidActor& actor) {
      if (is_controller(actor) || !blocks_self(shape, actor) || !admit(shape, actor)) return;
      physx::PxTransform pose = actor.getGlobalPose();
      pose.p = px::to(px::from<T>(pose.p) - probe.origin);
      const physx::PxGeometryHolder geometry(shape.getGeometry());
      const bool moves_by_queries = controller_ == nullptr && !is_simulated();
      visit(px::Part{(moves_by_queries ? geometry : px::one_sided(geometry)).any(), pose * shape.getLocalPose()});
    };
    px::ShapeVisitor visitor(on_shape);
    const physx::PxQueryFlags kinds = filters.mFilterFlags & (Flag::eSTATIC | Flag::eDYNAMIC);
    search(physx::PxQueryFilterData(filter_data(), kinds | Flag::ePREFILTER | Flag::eANY_HIT), visitor);

    for (physx::PxU32 i = 0; others_ != nullptr && i < others_->getNbControllers(); ++i) {
      const physx::PxController& other = *others_->getController(i);
      physx::PxControllerFilterCallback* game = filters.mCCTFilterCallback;
      if (&other == controller_ || (game != nullptr && !game->filter(*controller_, other))) continue;
      physx::PxShape* shape = nullptr;
      if (other.getActor()->getShapes(&shape, 1) == 0 || !admit(*shape, *other.getActor())) continue;
      const physx::PxTransform pose(px::to(px::from<T>(other.getPosition()) - probe.origin),
                                    other.getActor()->getGlobalPose().q);
      visit(px::Part{px::geometry_of(other).any(), pose});
    }
  }

  template <class Probe>
  void show_world(Probe& probe, LayerMask mask) const {
    namespace px = detail::adapter::px;
    const physx::PxBounds3 bounds = px::bounds_of(probe);
    if (!(probe.radius > T(0) && bounds.isFinite())) return;  // PhysX refuses such shapes.
    const auto search = [&](const physx::PxQueryFilterData& data, physx::PxQueryFilterCallback& visitor) {
      physx::PxOverlapBuffer unused;
      scene_->overlap(physx::PxBoxGeometry(bounds.getExtents()),
                      physx::PxTransform(px::to(probe.origin) + bounds.getCenter()), unused, data, &visitor);
    };
    walk(probe, mask, search, [&](const px::Part& part) { px::show_part<T>(probe, part); });
  }

  const physx::PxScene* scene_;
  const physx::PxRigidActor* self_;
  const physx::PxController* controller_ = nullptr;
  physx::PxControllerManager* others_ = nullptr;
};

using PhysXBackend = BasicPhysXBackend<float>;

}  // namespace unwedge
