#include "traffic/shared_world.hpp"

#include <unwedge/backends/jolt.hpp>

#include "hosts/jolt_world.hpp"

namespace lab {
namespace {

bool is_character(const JPH::Body& body) { return body.GetObjectLayer() == JoltWorld::character_layer; }

std::uint32_t layer_of(const JPH::Body& body) { return is_character(body) ? characters_layer : 0U; }

JPH::Ref<JPH::CharacterVirtual> make_character(JoltWorld& world, CharacterSize size, glm::vec3 feet) {
  JPH::CharacterVirtualSettings settings;
  settings.mShape = character_shape(size);
  settings.mShapeOffset = {0, size.height / 2, 0};
  settings.mMass = character_mass;
  settings.mMaxSlopeAngle = glm::radians(slope_limit_degrees);
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -size.radius);
  settings.mInnerBodyShape = settings.mShape;
  settings.mInnerBodyLayer = JoltWorld::character_layer;
  return new JPH::CharacterVirtual(&settings, to_jolt(feet), JPH::Quat::sIdentity(), &world.system());
}

/// Moves as the host `jolt-virtual` does, on ground that stands still.
class Walker final : public Host {
 public:
  Walker(JoltWorld& world, CharacterSize size, glm::vec3 feet, bool loose)
      : world_(world),
        character_(make_character(world, size, feet)),
        physics_(unwedge::JoltBackend(world.system(), character_->GetInnerBodyID())) {
    physics_.backend.layer_of = &layer_of;
    if (loose) physics_.backend.is_loose = &is_character;
    update_.mWalkStairsStepUp = {0, step_height, 0};
    respawn(feet);
  }

  bool is_dynamic() const override { return false; }
  std::optional<unwedge::Drive> drive() const override { return unwedge::Drive::velocity; }
  std::optional<unwedge::Ground> engine_ground() const override { return unwedge::ground_of(*character_); }
  float padding() const override { return character_->GetCharacterPadding(); }
  const Physics& physics() const override { return physics_; }
  glm::vec3 center() const override { return from_jolt(character_->GetCenterOfMassPosition()); }
  bool grounded() const override { return character_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround; }
  glm::vec3 ground_velocity() const override { return glm::vec3(0.0F); }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    return physics_.backend.character_contacts(*character_, out, capacity);
  }

  void respawn(glm::vec3 feet) override {
    character_->SetLinearVelocity(JPH::Vec3::sZero());
    place(to_jolt(feet));
  }

  void advance(const Command& command, float dt) override {
    constexpr float leaving_speed = 0.1F;  // Rising faster than this, the character has left the ground.
    if (command.displacement != glm::vec3(0.0F)) place(character_->GetPosition() + to_jolt(command.displacement));
    const bool standing = grounded() || command.supported;
    float vertical = character_->GetLinearVelocity().GetY();
    if (standing && vertical < leaving_speed) vertical = 0.0F;
    character_->SetLinearVelocity(
        to_jolt(command.velocity.value_or(command.walk + command.impulse + glm::vec3(0, vertical - gravity * dt, 0))));
    character_->ExtendedUpdate(dt, world_.system().GetGravity(), update_, {}, {}, {}, {}, world_.allocator());
  }

 private:
  void place(JPH::Vec3Arg feet) {
    character_->SetPosition(feet);
    character_->RefreshContacts({}, {}, {}, {}, world_.allocator());
  }

  JoltWorld& world_;
  JPH::Ref<JPH::CharacterVirtual> character_;
  PhysicsOf<unwedge::JoltBackend> physics_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
};

/// Moves as the host `jolt-rigid` does, on a level floor, once the world is stepped.
class RigidWalker final : public Host {
 public:
  RigidWalker(JoltWorld& world, CharacterSize size, glm::vec3 feet)
      : world_(world),
        size_(size),
        body_(world.add_rigid_character(size)),
        physics_(unwedge::JoltBackend(world.system(), body_)) {
    physics_.backend.layer_of = &layer_of;
    respawn(feet);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override {
    return from_jolt(world_.bodies().GetLinearVelocity(body_));
  }
  const Physics& physics() const override { return physics_; }
  glm::vec3 center() const override { return from_jolt(world_.bodies().GetPosition(body_)); }
  bool grounded() const override { return find_ground(physics_, center(), size_, abilities()).found; }
  glm::vec3 ground_velocity() const override { return glm::vec3(0.0F); }
  std::optional<std::size_t> engine_contacts(unwedge::Contact* /*out*/, std::size_t /*capacity*/) const override {
    return std::nullopt;
  }
  void respawn(glm::vec3 feet) override { place(center_above(feet, size_)); }

  void advance(const Command& command, float /*dt*/) override {
    if (command.displacement != glm::vec3(0.0F)) place(center() + command.displacement);
    const float vertical = world_.bodies().GetLinearVelocity(body_).GetY();
    world_.bodies().SetLinearVelocity(body_, to_jolt(rigid_velocity(command, {}, vertical, abilities())));
  }

 private:
  void place(glm::vec3 at) { world_.bodies().SetPosition(body_, to_jolt(at), JPH::EActivation::Activate); }

  JoltWorld& world_;
  CharacterSize size_;
  JPH::BodyID body_;
  PhysicsOf<unwedge::JoltBackend> physics_;
};

class JoltSharedWorld final : public SharedWorld {
 public:
  JoltSharedWorld(const std::vector<Shape>& shapes, std::size_t characters, bool loose)
      : world_(shapes, static_cast<JPH::uint>(characters)), loose_(loose) {}

  std::unique_ptr<Host> add_character(CharacterSize size, glm::vec3 feet, bool rigid) override {
    if (rigid) return std::make_unique<RigidWalker>(world_, size, feet);
    return std::make_unique<Walker>(world_, size, feet, loose_);
  }
  void finish_step(float dt) override { world_.step(dt); }

 private:
  JoltWorld world_;
  bool loose_;
};

}  // namespace

std::unique_ptr<SharedWorld> make_jolt_shared_world(const std::vector<Shape>& shapes, std::size_t characters,
                                                    bool loose) {
  return std::make_unique<JoltSharedWorld>(shapes, characters, loose);
}

}  // namespace lab
