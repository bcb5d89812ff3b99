#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include <unwedge/backends/bullet.hpp>

#include "bullet_world.hpp"

namespace lab {
namespace {

class Controller final : public btKinematicCharacterController {
 public:
  Controller(btPairCachingGhostObject* ghost, btConvexShape* shape)
      : btKinematicCharacterController(ghost, shape, step_height, {0, 1, 0}) {
    setGravity({0, -gravity, 0});
    setMaxSlope(glm::radians(slope_limit_degrees));
    setJumpSpeed(jump_speed);
    stop();
  }

  /// `reset` would also empty the ghost's pair cache, and pairs that still overlap would never come back.
  void stop() {
    m_verticalVelocity = 0;
    m_verticalOffset = 0;
    m_wasOnGround = false;
    m_wasJumping = false;
    m_currentStepOffset = m_stepHeight;  // From zero, the first step climbs through a low ceiling.
  }
};

/// What both of Bullet's hosts do with their character's collision object.
template <class Object>
class BulletHost : public Host {
 public:
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  glm::vec3 center() const override { return from_bullet(character_.getWorldTransform().getOrigin()); }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    if (!stepped_) return std::nullopt;
    return physics_.backend.manifold_contacts(out, capacity);
  }

 protected:
  template <class... Arguments>
  BulletHost(const std::vector<Shape>& shapes, CharacterSize size, Arguments... for_character)
      : size_(size), capsule_(size.radius, axis_length(size)), character_(for_character...), scene_(shapes) {
    character_.setCollisionShape(&capsule_);
  }

  void place(glm::vec3 at) {
    const btTransform upright(btQuaternion::getIdentity(), to_bullet(at));
    character_.setWorldTransform(upright);
    character_.setInterpolationWorldTransform(upright);
    scene_.world().updateSingleAabb(&character_);
    stepped_ = false;
  }

  void step(float dt) {
    scene_.step(dt);
    stepped_ = true;
  }

  CharacterSize size_;
  btCapsuleShape capsule_;
  Object character_;
  BulletWorld scene_;
  PhysicsOf<unwedge::BulletBackend> physics_{unwedge::BulletBackend(scene_.world(), &character_)};
  Ground ground_;
  bool stepped_ = false;
};

class BulletKinematic final : public BulletHost<btPairCachingGhostObject> {
 public:
  BulletKinematic(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : BulletHost(shapes, size), controller_(&character_, &capsule_) {
    // The controller's constructor has turned the ghost.
    character_.setWorldTransform(btTransform(btQuaternion::getIdentity(), to_bullet(center_above(feet, size))));
    character_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    scene_.world().addCollisionObject(&character_, BulletWorld::character_group, BulletWorld::scenery_group);
    scene_.world().addAction(&controller_);
    respawn(feet);
  }

  bool is_dynamic() const override { return false; }
  bool grounded() const override { return controller_.onGround(); }
  void stop_stepping() override { set_step_height(0.0F); }

  void set_abilities(const Abilities& abilities) override {
    Host::set_abilities(abilities);
    controller_.setMaxSlope(glm::radians(abilities.slope_limit_degrees));
    controller_.setJumpSpeed(abilities.jump_speed);
    set_step_height(abilities.step_height);
  }

  void respawn(glm::vec3 feet) override {
    place(center_above(feet, size_));
    controller_.stop();
    find_platform();
  }

  void advance(const Command& command, float dt) override {
    constexpr float terminal_speed = 55.0F;  // The controller's default.
    if (command.displacement != glm::vec3(0.0F)) place(center() + command.displacement);
    const glm::vec3 walk = command.walk + command.impulse + ground_.velocity;
    controller_.setWalkDirection(btVector3(walk.x, 0, walk.z) * dt);
    controller_.setFallSpeed(command.supported ? 0.0F : terminal_speed);
    if (command.jump && (grounded() || command.supported)) {
      controller_.jump({0, abilities().jump_speed, 0});
    } else if (command.impulse.y > 0.0F) {
      controller_.jump({0, command.impulse.y, 0});
    }
    if (scene_.has_loose_shapes()) {
      push_loose_bodies(*this, size_, walk, dt,
                        [&](const unwedge::Contact& contact, glm::vec3 force) { scene_.push(contact, force); });
    }
    step(dt);
    find_platform();
  }

 private:
  void set_step_height(float height) {
    controller_.setStepHeight(std::max(height, 0.05F));  // With less, it catches on a flat floor.
    controller_.stop();
  }

  /// The controller does not ride platforms, so the game adds their velocity to the walk.
  void find_platform() {
    if (scene_.has_movers() || scene_.has_loose_shapes()) ground_ = find_ground(physics_, center(), size_, abilities());
  }

  Controller controller_;
};

class BulletRigid final : public BulletHost<btRigidBody> {
 public:
  BulletRigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : BulletHost(shapes, size, character_mass, nullptr, nullptr) {
    character_.setAngularFactor(0);
    character_.setFriction(contact_friction);
    character_.setActivationState(DISABLE_DEACTIVATION);
    scene_.world().addRigidBody(&character_, BulletWorld::character_group, BulletWorld::scenery_group);
    respawn(feet);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override { return from_bullet(character_.getLinearVelocity()); }
  bool grounded() const override { return ground_.found; }
  void set_friction(float coefficient) override { character_.setFriction(coefficient); }

  void respawn(glm::vec3 feet) override {
    place(center_above(feet, size_));
    character_.setLinearVelocity({0, 0, 0});
    ground_ = find_ground(physics_, center(), size_, abilities());
  }

  void advance(const Command& command, float dt) override {
    if (command.displacement != glm::vec3(0.0F)) place(center() + command.displacement);
    character_.setLinearVelocity(
        to_bullet(rigid_velocity(command, ground_, character_.getLinearVelocity().y(), abilities())));
    step(dt);
    ground_ = find_ground(physics_, center(), size_, abilities());
  }
};

}  // namespace

std::unique_ptr<Host> make_bullet_kinematic(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<BulletKinematic>(shapes, size, feet);
}

std::unique_ptr<Host> make_bullet_rigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<BulletRigid>(shapes, size, feet);
}

}  // namespace lab
