#include <unwedge/backends/jolt.hpp>

#include "jolt_world.hpp"

namespace lab {
namespace {

/// Its centre is that of the shape, which Jolt holds 2 cm (the padding) above the feet.
class JoltVirtual final : public Host {
 public:
  JoltVirtual(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) : scene_(shapes) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = character_shape(size);
    settings.mShapeOffset = {0, size.height / 2, 0};
    settings.mMass = character_mass;
    settings.mMaxSlopeAngle = glm::radians(slope_limit_degrees);
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -size.radius);
    character_ =
        std::make_unique<JPH::CharacterVirtual>(&settings, to_jolt(feet), JPH::Quat::sIdentity(), &scene_.system());
    update_.mWalkStairsStepUp = {0, step_height, 0};
    respawn(feet);
  }

  bool is_dynamic() const override { return false; }
  std::optional<unwedge::Drive> drive() const override { return unwedge::Drive::velocity; }
  std::optional<unwedge::Ground> engine_ground() const override { return unwedge::ground_of(*character_); }
  float padding() const override { return character_->GetCharacterPadding(); }
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  glm::vec3 center() const override { return from_jolt(character_->GetCenterOfMassPosition()); }
  bool grounded() const override { return character_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround; }
  glm::vec3 ground_velocity() const override {
    return grounded() ? from_jolt(character_->GetGroundVelocity()) : glm::vec3(0.0F);
  }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    return physics_.backend.character_contacts(*character_, out, capacity);
  }

  void set_abilities(const Abilities& abilities) override {
    Host::set_abilities(abilities);
    character_->SetMaxSlopeAngle(glm::radians(abilities.slope_limit_degrees));
    update_.mWalkStairsStepUp = {0, abilities.step_height, 0};
  }

  void stop_stepping() override { update_.mWalkStairsStepUp = JPH::Vec3::sZero(); }

  void respawn(glm::vec3 feet) override {
    character_->SetLinearVelocity(JPH::Vec3::sZero());
    place(to_jolt(feet));
  }

  void advance(const Command& command, float dt) override {
    constexpr float leaving_speed = 0.1F;  // Rising faster than this, the character has left the ground.
    if (command.displacement != glm::vec3(0.0F)) place(character_->GetPosition() + to_jolt(command.displacement));
    scene_.aim_movers(dt);
    character_->UpdateGroundVelocity();

    const glm::vec3 ground = ground_velocity();
    const bool standing = grounded() || command.supported;
    float vertical = character_->GetLinearVelocity().GetY();
    if (standing && vertical - ground.y < leaving_speed) vertical = ground.y;
    glm::vec3 velocity = glm::vec3(command.walk.x + ground.x, vertical, command.walk.z + ground.z) + command.impulse;
    if (standing && command.jump) velocity.y = ground.y + abilities().jump_speed;
    velocity.y -= gravity * dt;

    character_->SetLinearVelocity(to_jolt(command.velocity.value_or(velocity)));
    character_->ExtendedUpdate(dt, scene_.system().GetGravity(), update_, {}, {}, {}, {}, scene_.allocator());
    scene_.step(dt);
  }

 private:
  void place(JPH::Vec3Arg feet) {
    character_->SetPosition(feet);
    character_->RefreshContacts({}, {}, {}, {}, scene_.allocator());
  }

  JoltWorld scene_;
  std::unique_ptr<JPH::CharacterVirtual> character_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  PhysicsOf<unwedge::JoltBackend> physics_{unwedge::JoltBackend(scene_.system())};
};

class JoltRigid final : public Host, private JPH::ContactListener {
 public:
  JoltRigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : size_(size),
        scene_(shapes),
        body_(scene_.add_rigid_character(size)),
        physics_(unwedge::JoltBackend(scene_.system(), body_)) {
    scene_.system().SetContactListener(this);
    respawn(feet);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override {
    return from_jolt(scene_.system().GetBodyInterface().GetLinearVelocity(body_));
  }
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  glm::vec3 center() const override { return center_; }
  bool grounded() const override { return ground_.found; }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }
  void set_friction(float coefficient) override { scene_.bodies().SetFriction(body_, coefficient); }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    if (!stepped_) return std::nullopt;
    return copy_contacts(contacts_, out, capacity);
  }

  void respawn(glm::vec3 feet) override {
    place(center_above(feet, size_));
    scene_.bodies().SetLinearVelocity(body_, JPH::Vec3::sZero());
    ground_ = find_ground(physics_, center_, size_, abilities());
    stepped_ = false;
  }

  void advance(const Command& command, float dt) override {
    if (command.displacement != glm::vec3(0.0F)) place(center_ + command.displacement);
    const float vertical = scene_.bodies().GetLinearVelocity(body_).GetY();
    scene_.bodies().SetLinearVelocity(body_, to_jolt(rigid_velocity(command, ground_, vertical, abilities())));
    contacts_.clear();
    scene_.aim_movers(dt);
    scene_.step(dt);
    const glm::vec3 moved = from_jolt(scene_.bodies().GetPosition(body_)) - center_;
    center_ = from_jolt(scene_.bodies().GetPosition(body_));
    contacts_.catch_up(moved, dt);
    ground_ = find_ground(physics_, center_, size_, abilities());
    stepped_ = true;
  }

 private:
  void place(glm::vec3 at) {
    center_ = at;
    scene_.bodies().SetPosition(body_, to_jolt(at), JPH::EActivation::Activate);
  }

  void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& /*settings*/) override {
    contacts_.add(physics_.backend.manifold_contact(first, second, manifold));
  }

  void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(first, second, manifold, settings);
  }

  CharacterSize size_;
  JoltWorld scene_;
  JPH::BodyID body_;
  PhysicsOf<unwedge::JoltBackend> physics_;
  glm::vec3 center_{0.0F};
  Ground ground_;
  unwedge::ContactBuffer contacts_{size_.radius};
  bool stepped_ = false;
};

}  // namespace

std::unique_ptr<Host> make_jolt_virtual(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<JoltVirtual>(shapes, size, feet);
}

std::unique_ptr<Host> make_jolt_rigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<JoltRigid>(shapes, size, feet);
}

}  // namespace lab
