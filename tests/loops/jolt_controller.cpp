#include <unwedge/backends/jolt.hpp>

#include "controller.hpp"
#include "hosts/jolt_world.hpp"

namespace loops {
namespace {

using lab::to_jolt;

class JoltController final : public Controller {
 public:
  JoltController(const std::vector<lab::Shape>& shapes, lab::CharacterSize size, glm::vec3 feet, Habits habits)
      : habits_(habits), world_(shapes) {
    JPH::CharacterVirtualSettings settings;
    settings.mMaxSlopeAngle = glm::radians(lab::slope_limit_degrees);
    settings.mMass = lab::character_mass;
    settings.mShape = JPH::CapsuleShapeSettings(lab::axis_length(size) / 2, size.radius).Create().Get();
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), lab::axis_length(size) / 2);
    character_ = std::make_unique<JPH::CharacterVirtual>(&settings, to_jolt(lab::center_above(feet, size)),
                                                         JPH::Quat::sIdentity(), &world_.system());
    place(center());
  }

  const lab::Physics& physics() const override { return physics_; }
  std::vector<lab::Pose> loose_poses() const override { return world_.loose_poses(); }
  float contact_offset() const override { return character_->GetCharacterPadding(); }
  glm::vec3 center() const override { return lab::from_jolt(character_->GetCenterOfMassPosition()); }

  void set_center(glm::vec3 to) override {
    if (to != center()) place(to);
  }

  void move(glm::vec3 by) override {
    const float fall = habits_.slides ? 0.0F : std::min(by.y, 0.0F);
    JPH::CharacterVirtual::ExtendedUpdateSettings update;
    update.mWalkStairsStepUp = {0, lab::step_height, 0};
    update.mStickToFloorStepDown = JPH::Vec3::sZero();
    world_.aim_movers(habits_.dt);
    character_->SetLinearVelocity(to_jolt((by - glm::vec3(0, fall, 0)) / habits_.dt));
    character_->ExtendedUpdate(habits_.dt, world_.system().GetGravity(), update, {}, {}, {}, {}, world_.allocator());
    if (fall < 0.0F && !character_->StickToFloor({0, fall, 0}, {}, {}, {}, {}, world_.allocator())) {
      place(center() + glm::vec3(0, fall, 0));
    }
    world_.step(habits_.dt);
  }

 private:
  void place(glm::vec3 center) {
    character_->SetPosition(to_jolt(center - glm::vec3(0, contact_offset(), 0)));
    character_->RefreshContacts({}, {}, {}, {}, world_.allocator());
  }

  Habits habits_;
  lab::JoltWorld world_;
  std::unique_ptr<JPH::CharacterVirtual> character_;
  lab::PhysicsOf<unwedge::JoltBackend> physics_{unwedge::JoltBackend(world_.system())};
};

}  // namespace

std::unique_ptr<Controller> make_jolt_controller(const std::vector<lab::Shape>& shapes, lab::CharacterSize size,
                                                 glm::vec3 feet, Habits habits) {
  return std::make_unique<JoltController>(shapes, size, feet, habits);
}

}  // namespace loops
