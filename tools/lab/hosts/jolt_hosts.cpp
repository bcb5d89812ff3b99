#include <unwedge/backends/jolt.hpp>

#include "jolt_world.hpp"
#include "shared_world.hpp"

namespace lab {
namespace {

/// A character that is alone in its world also steps that world. In a shared one, `SharedWorld::finish_step` does.
class JoltHost : public Host {
 public:
  void advance(const Command& command, float dt) final {
    if (command.displacement != glm::vec3(0.0F)) displace(command.displacement);
    if (!shared_) scene_->aim_movers(dt);
    move(command, dt);
    if (shared_) return;
    scene_->step(dt);
    read_result(dt);
  }
  std::vector<Pose> loose_poses() const final { return scene_->loose_poses(); }

  virtual void displace(glm::vec3 by) = 0;
  virtual void move(const Command& command, float dt) = 0;
  /// After the world has been stepped.
  virtual void read_result(float /*dt*/) {}

 protected:
  JoltHost(std::shared_ptr<JoltWorld> scene, bool shared) : scene_(std::move(scene)), shared_(shared) {}
  JoltWorld& scene() const { return *scene_; }

 private:
  std::shared_ptr<JoltWorld> scene_;
  bool shared_;
};

/// Its centre is that of the shape, which Jolt holds 2 cm (the padding) above the feet.
class JoltVirtual final : public JoltHost {
 public:
  JoltVirtual(std::shared_ptr<JoltWorld> world, bool shared, CharacterSize size, glm::vec3 feet)
      : JoltHost(std::move(world), shared) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = character_shape(size);
    settings.mShapeOffset = {0, size.height / 2, 0};
    settings.mMass = character_mass;
    settings.mMaxSlopeAngle = glm::radians(slope_limit_degrees);
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -size.radius);
    settings.mInnerBodyShape = shared ? settings.mShape : nullptr;  // The others find it by this body.
    settings.mInnerBodyLayer = JoltWorld::character_layer;
    character_ =
        std::make_unique<JPH::CharacterVirtual>(&settings, to_jolt(feet), JPH::Quat::sIdentity(), &scene().system());
    if (shared) physics_.backend = unwedge::JoltBackend(scene().system(), character_->GetInnerBodyID());
    update_.mWalkStairsStepUp = {0, step_height, 0};
    respawn(feet);
  }

  void mark_characters_as_loose() {
    physics_.backend.is_loose = [](const JPH::Body& body) {
      return body.GetObjectLayer() == JoltWorld::character_layer;
    };
  }

  bool is_dynamic() const override { return false; }
  std::optional<unwedge::Drive> drive() const override { return unwedge::Drive::velocity; }
  std::optional<unwedge::Ground> engine_ground() const override { return unwedge::ground_of(*character_); }
  float padding() const override { return character_->GetCharacterPadding(); }
  const Physics& physics() const override { return physics_; }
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

  void move(const Command& command, float dt) override {
    constexpr float leaving_speed = 0.1F;  // Rising faster than this, the character has left the ground.
    character_->UpdateGroundVelocity();

    const glm::vec3 ground = ground_velocity();
    const bool standing = grounded() || command.supported;
    float vertical = character_->GetLinearVelocity().GetY();
    if (standing && vertical - ground.y < leaving_speed) vertical = ground.y;
    glm::vec3 velocity = glm::vec3(command.walk.x + ground.x, vertical, command.walk.z + ground.z) + command.impulse;
    if (standing && command.jump) velocity.y = ground.y + abilities().jump_speed;
    velocity.y -= gravity * dt;

    character_->SetLinearVelocity(to_jolt(command.velocity.value_or(velocity)));
    character_->ExtendedUpdate(dt, scene().system().GetGravity(), update_, {}, {}, {}, {}, scene().allocator());
  }

  void displace(glm::vec3 by) override { place(character_->GetPosition() + to_jolt(by)); }

 private:
  void place(JPH::Vec3Arg feet) {
    character_->SetPosition(feet);
    character_->RefreshContacts({}, {}, {}, {}, scene().allocator());
  }

  std::unique_ptr<JPH::CharacterVirtual> character_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  PhysicsOf<unwedge::JoltBackend> physics_{unwedge::JoltBackend(scene().system())};
};

class JoltRigid final : public JoltHost, private JPH::ContactListener {
 public:
  JoltRigid(std::shared_ptr<JoltWorld> world, bool shared, CharacterSize size, glm::vec3 feet)
      : JoltHost(std::move(world), shared),
        size_(size),
        body_(scene().add_rigid_character(size)),
        physics_(unwedge::JoltBackend(scene().system(), body_)) {
    if (!shared) scene().system().SetContactListener(this);  // A world has only one.
    respawn(feet);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override {
    return from_jolt(scene().system().GetBodyInterface().GetLinearVelocity(body_));
  }
  const Physics& physics() const override { return physics_; }
  glm::vec3 center() const override { return center_; }
  bool grounded() const override { return ground_.found; }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }
  void set_friction(float coefficient) override { scene().bodies().SetFriction(body_, coefficient); }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    if (!stepped_ || scene().system().GetContactListener() != this) return std::nullopt;
    return copy_contacts(contacts_, out, capacity);
  }

  void respawn(glm::vec3 feet) override {
    place(center_above(feet, size_));
    scene().bodies().SetLinearVelocity(body_, JPH::Vec3::sZero());
    ground_ = find_ground(physics_, center_, size_, abilities());
    stepped_ = false;
  }

  void move(const Command& command, float /*dt*/) override {
    const float vertical = scene().bodies().GetLinearVelocity(body_).GetY();
    scene().bodies().SetLinearVelocity(body_, to_jolt(rigid_velocity(command, ground_, vertical, abilities())));
    contacts_.clear();
  }

  void read_result(float dt) override {
    const glm::vec3 moved = from_jolt(scene().bodies().GetPosition(body_)) - center_;
    center_ = from_jolt(scene().bodies().GetPosition(body_));
    contacts_.catch_up(moved, dt);
    ground_ = find_ground(physics_, center_, size_, abilities());
    stepped_ = true;
  }

  void displace(glm::vec3 by) override { place(center_ + by); }

 private:
  void place(glm::vec3 at) {
    center_ = at;
    scene().bodies().SetPosition(body_, to_jolt(at), JPH::EActivation::Activate);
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
  JPH::BodyID body_;
  PhysicsOf<unwedge::JoltBackend> physics_;
  glm::vec3 center_{0.0F};
  Ground ground_;
  unwedge::ContactBuffer contacts_{size_.radius};
  bool stepped_ = false;
};

class JoltSharedWorld final : public SharedWorld {
 public:
  JoltSharedWorld(const std::vector<Shape>& shapes, std::size_t characters, bool loose)
      : world_(std::make_shared<JoltWorld>(shapes, static_cast<JPH::uint>(characters))), loose_(loose) {}

  std::unique_ptr<Host> add_character(CharacterSize size, glm::vec3 feet, bool rigid) override {
    if (rigid) return keep_track_of(std::make_unique<JoltRigid>(world_, true, size, feet));
    auto controller = std::make_unique<JoltVirtual>(world_, true, size, feet);
    if (loose_) controller->mark_characters_as_loose();
    return keep_track_of(std::move(controller));
  }

  void finish_step(float dt) override {
    world_->step(dt);
    for (JoltHost* host : hosts_) host->read_result(dt);
  }

 private:
  std::unique_ptr<Host> keep_track_of(std::unique_ptr<JoltHost> host) {
    hosts_.push_back(host.get());
    return host;
  }

  std::shared_ptr<JoltWorld> world_;
  std::vector<JoltHost*> hosts_;
  bool loose_;
};

}  // namespace

std::unique_ptr<SharedWorld> make_jolt_shared_world(const std::vector<Shape>& shapes, std::size_t characters,
                                                    bool loose) {
  return std::make_unique<JoltSharedWorld>(shapes, characters, loose);
}

std::unique_ptr<Host> make_jolt_virtual(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<JoltVirtual>(std::make_shared<JoltWorld>(shapes), false, size, feet);
}

std::unique_ptr<Host> make_jolt_rigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  return std::make_unique<JoltRigid>(std::make_shared<JoltWorld>(shapes), false, size, feet);
}

}  // namespace lab
