#include <unwedge/backends/physx.hpp>

#include "physx_world.hpp"

namespace lab {
namespace {

constexpr float contact_offset = 0.08F;  // Metres: Unity's default skin width.
constexpr float shortest_axis = 0.001F;  // Metres. PhysX has no capsule without a length.

/// Its centre is that of the capsule, which PhysX holds the contact offset above the feet.
class PhysXController final : public Host {
 public:
  PhysXController(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : size_(size),
        scene_(shapes),
        controller_(add_controller(scene_, size, feet)),
        physics_(unwedge::PhysXBackend(scene_.scene(), controller_)) {
    respawn(feet);
  }

  bool is_dynamic() const override { return false; }
  std::optional<unwedge::Drive> drive() const override { return unwedge::Drive::displacement; }
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  float padding() const override { return contact_offset; }
  void stop_stepping() override { controller_.setStepOffset(0); }
  void set_abilities(const Abilities& abilities) override {
    Host::set_abilities(abilities);
    controller_.setStepOffset(std::min(abilities.step_height, size_.height));
    controller_.setSlopeLimit(std::cos(glm::radians(abilities.slope_limit_degrees)));
  }
  glm::vec3 center() const override { return from_physx(physx::toVec3(controller_.getPosition())); }
  bool grounded() const override { return ground_.found; }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }

  /// The controller reports only what it ran into during a move.
  std::optional<std::size_t> engine_contacts(unwedge::Contact* /*out*/, std::size_t /*capacity*/) const override {
    return std::nullopt;
  }

  void respawn(glm::vec3 feet) override {
    controller_.setPosition(position_above(feet, size_));
    controller_.getActor()->setGlobalPose({to_physx(center()), x_to_up()});
    controller_.invalidateCache();
    vertical_ = 0.0F;
    ground_ = find_ground(physics_, center(), size_, abilities(), contact_offset);
  }

  void advance(const Command& command, float dt) override {
    constexpr float pressing_speed = 2.0F;  // Without it, a controller that stands or walks downhill finds no ground.
    constexpr float terminal_speed = 55.0F;
    if (command.displacement != glm::vec3(0.0F)) controller_.setPosition(extended(center() + command.displacement));
    const glm::vec3 walk = (command.walk + command.impulse + ground_.velocity) * glm::vec3(1, 0, 1);
    if (scene_.has_loose_shapes()) {
      push_loose_bodies(*this, size_, walk, dt,
                        [&](const unwedge::Contact& contact, glm::vec3 force) { scene_.push(contact, force); });
    }
    scene_.step(dt);

    // PhysX carries a controller up and down with its ground, but not along.
    const bool standing = grounded() || command.supported;
    if (standing) vertical_ = std::max(vertical_, 0.0F);
    vertical_ += command.impulse.y;
    if (standing && command.jump) vertical_ = std::max(ground_.velocity.y, 0.0F) + abilities().jump_speed;
    vertical_ = std::max(vertical_ - gravity * dt, -terminal_speed);
    const float rise = grounded() && vertical_ <= 0.0F ? -pressing_speed : vertical_;
    const physx::PxControllerCollisionFlags touched = controller_.move(
        to_physx(command.velocity.value_or(glm::vec3(walk.x, rise, walk.z)) * dt), 0.0F, dt, physics_.backend.filters);

    using Flag = physx::PxControllerCollisionFlag;
    if (touched.isSet(Flag::eCOLLISION_UP)) vertical_ = std::min(vertical_, 0.0F);
    // That flag is set on any slope, however steep.
    ground_ = touched.isSet(Flag::eCOLLISION_DOWN) ? find_ground(physics_, center(), size_, abilities(), contact_offset)
                                                   : Ground{};
  }

 private:
  static physx::PxExtendedVec3 extended(glm::vec3 v) { return {v.x, v.y, v.z}; }

  static physx::PxExtendedVec3 position_above(glm::vec3 feet, CharacterSize size) {
    return extended(center_above(feet, size) + glm::vec3(0, contact_offset, 0));
  }

  static physx::PxController& add_controller(PhysXWorld& world, CharacterSize size, glm::vec3 feet) {
    physx::PxCapsuleControllerDesc capsule;
    capsule.position = position_above(feet, size);
    capsule.radius = size.radius;
    capsule.height = std::max(axis_length(size), shortest_axis);
    capsule.contactOffset = contact_offset;
    capsule.stepOffset = std::min(step_height, size.height);
    capsule.slopeLimit = std::cos(glm::radians(slope_limit_degrees));
    capsule.nonWalkableMode = physx::PxControllerNonWalkableMode::ePREVENT_CLIMBING_AND_FORCE_SLIDING;
    capsule.material = &world.material();
    capsule.scaleCoeff = 1.0F;
    capsule.registerDeletionListener = false;  // It would hear from the scenes of other threads.
    physx::PxController& controller =
        world.own(world.own(PxCreateControllerManager(world.scene())).createController(capsule));
    // Loose shapes meet only the controller's actor. One that gets into the capsule lifts it, and rolls underneath.
    physx::PxShape* shape = nullptr;
    controller.getActor()->getShapes(&shape, 1);
    shape->setContactOffset(2 * contact_offset);
    shape->setRestOffset(contact_offset / 2);
    return controller;
  }

  CharacterSize size_;
  PhysXWorld scene_;
  physx::PxController& controller_;
  PhysicsOf<unwedge::PhysXBackend> physics_;
  Ground ground_;
  float vertical_ = 0.0F;
};

class PhysXRigid final : public Host, private physx::PxSimulationEventCallback {
 public:
  PhysXRigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : size_(size),
        scene_(shapes),
        body_(add_body(scene_, size)),
        physics_(unwedge::PhysXBackend(scene_.scene(), &body_)) {
    scene_.scene().setSimulationEventCallback(this);
    respawn(feet);
  }

  void set_friction(float coefficient) override {
    physx::PxMaterial* material = &scene_.own(physx_sdk().createMaterial(coefficient, coefficient, 0));
    material->setFrictionCombineMode(physx::PxCombineMode::eMIN);
    physx::PxShape* shape = nullptr;
    body_.getShapes(&shape, 1);
    shape->setMaterials(&material, 1);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override { return from_physx(body_.getLinearVelocity()); }
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  glm::vec3 center() const override { return from_physx(body_.getGlobalPose().p); }
  bool grounded() const override { return ground_.found; }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    if (!stepped_) return std::nullopt;
    return copy_contacts(contacts_, out, capacity);
  }

  void respawn(glm::vec3 feet) override {
    place(center_above(feet, size_));
    body_.setLinearVelocity({0, 0, 0});
    ground_ = find_ground(physics_, center(), size_, abilities());
    stepped_ = false;
  }

  void advance(const Command& command, float dt) override {
    if (command.displacement != glm::vec3(0.0F)) place(center() + command.displacement);
    const glm::vec3 start = center();
    body_.setLinearVelocity(to_physx(rigid_velocity(command, ground_, body_.getLinearVelocity().y, abilities())));
    contacts_.clear();
    scene_.step(dt);
    contacts_.catch_up(center() - start, dt);
    ground_ = find_ground(physics_, center(), size_, abilities());
    stepped_ = true;
  }

 private:
  static physx::PxRigidDynamic& add_body(PhysXWorld& world, CharacterSize size) {
    using Lock = physx::PxRigidDynamicLockFlag;
    const physx::PxCapsuleGeometry capsule(size.radius, std::max(axis_length(size), shortest_axis) / 2);
    physx::PxRigidDynamic& body =
        world.add_body(capsule, physx::PxTransform(x_to_up()), character_mass, world.material());
    body.setRigidDynamicLockFlags(Lock::eLOCK_ANGULAR_X | Lock::eLOCK_ANGULAR_Y | Lock::eLOCK_ANGULAR_Z);
    // To PhysX, zero means an inertia without limit, so no contact's impulse goes into a turn.
    body.setMassSpaceInertiaTensor({0, 0, 0});
    physx::PxShape* shape = nullptr;
    body.getShapes(&shape, 1);
    shape->setSimulationFilterData({PhysXWorld::reports_contacts, 0, 0, 0});
    return body;
  }

  void place(glm::vec3 at) { body_.setGlobalPose({to_physx(at), x_to_up()}); }

  void onContact(const physx::PxContactPairHeader& header, const physx::PxContactPair* pairs,
                 physx::PxU32 count) override {
    for (physx::PxU32 i = 0; i < count; ++i) physics_.backend.pair_contacts(header, pairs[i], contacts_);
  }
  void onConstraintBreak(physx::PxConstraintInfo*, physx::PxU32) override {}
  void onWake(physx::PxActor**, physx::PxU32) override {}
  void onSleep(physx::PxActor**, physx::PxU32) override {}
  void onTrigger(physx::PxTriggerPair*, physx::PxU32) override {}
  void onAdvance(const physx::PxRigidBody* const*, const physx::PxTransform*, physx::PxU32) override {}

  CharacterSize size_;
  PhysXWorld scene_;
  physx::PxRigidDynamic& body_;
  PhysicsOf<unwedge::PhysXBackend> physics_;
  Ground ground_;
  unwedge::ContactBuffer contacts_{size_.radius};
  bool stepped_ = false;
};

}  // namespace

std::unique_ptr<Host> make_physx_controller(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  const auto lock = lock_physx();
  return std::make_unique<PhysXController>(shapes, size, feet);
}

std::unique_ptr<Host> make_physx_rigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  const auto lock = lock_physx();
  return std::make_unique<PhysXRigid>(shapes, size, feet);
}

}  // namespace lab
