// One call that moves Jolt's CharacterVirtual, in place of its ExtendedUpdate.
#pragma once

#include <unwedge/backends/jolt.hpp>
#include <unwedge/motor.hpp>

// After Jolt.h.
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

namespace unwedge {

/// A motor that reads the capsule, the padding, the slope limit, up and the ground from the character on every update,
/// and then moves it. The system and the character must outlive it.
template <class T>
class BasicJoltMotor : public BasicMotor<T> {
 public:
  /// Set its filters to the character's. They serve the guard's queries and Jolt's own move alike.
  BasicJoltBackend<T> physics;
  /// Passed on to Jolt. `mWalkStairsStepUp` is the guard's step height too, unless it is zero.
  JPH::CharacterVirtual::ExtendedUpdateSettings update_settings;

  /// It starts as `Settings::player`, with the system's gravity. `others` is what was given to the character's
  /// `SetCharacterVsCharacterCollision`, which Jolt offers no way to read back.
  BasicJoltMotor(const JPH::PhysicsSystem& system, JPH::CharacterVirtual& character,
                 const JPH::CharacterVsCharacterCollisionSimple* others = nullptr)
      : physics(system, character, others != nullptr ? &others->mCharacters : nullptr), character_(&character) {
    const Size size = capsule_size();
    this->drive = Drive::velocity;
    this->guard.settings = BasicSettings<T>::player(size.radius, size.height);
    this->guard.settings.world.gravity = static_cast<T>(system.GetGravity().Length());
    update_settings.mWalkStairsStepUp = character.GetUp() * update_settings.mWalkStairsStepUp.Length();
    update_settings.mStickToFloorStepDown = -character.GetUp() * update_settings.mStickToFloorStepDown.Length();
    read_settings();
  }

  /// `wanted` is the walk in metres a second. With a `jump_speed` above zero, the character jumps if it stands.
  BasicMove<T> update(const BasicVec3<T>& wanted, T dt, T jump_speed, JPH::TempAllocator& allocator) {
    return update({BasicVec3<T>(T(0)), wanted, dt, jump_speed}, allocator);
  }

  /// The same with the rest of the input. Its `center` and `ground` are replaced. A shape that is not an upright
  /// capsule gives the outcome `invalid_input`.
  BasicMove<T> update(BasicMoveInput<T> input, JPH::TempAllocator& allocator, BasicTrace<T>* trace = nullptr) {
    namespace jolt = detail::adapter::jolt;
    read_settings();
    character_->UpdateGroundVelocity();
    input.center = jolt::from<T>(character_->GetCenterOfMassPosition());
    input.ground = ground_of<T>(*character_);
    BasicMove<T> move = this->step(physics, input, trace);
    if (this->guard.settings.radius == T(0))
      move.output.cause = "the character's shape, which must be an upright capsule";
    if (detail::between(input.dt, T(1e-6), T(1))) make(move, static_cast<float>(input.dt), allocator);
    return move;
  }

 private:
  struct Size {
    T radius = T(0);
    T height = T(0);
  };

  /// Zero for any other shape. The capsule may be scaled, turned and offset.
  Size capsule_size() const {
    constexpr float rounding = 1e-3F;  // Metres.
    const JPH::Shape* inner = character_->GetShape();
    while (inner->GetType() == JPH::EShapeType::Decorated) {
      inner = static_cast<const JPH::DecoratedShape*>(inner)->GetInnerShape();
    }
    const bool round =
        inner->GetSubType() == JPH::EShapeSubType::Capsule || inner->GetSubType() == JPH::EShapeSubType::Sphere;
    const JPH::AABox bounds = character_->GetShape()->GetLocalBounds();
    const JPH::Vec3 half = bounds.GetExtent();
    const JPH::Vec3 up = character_->GetRotation().Conjugated() * character_->GetUp();
    const float radius = character_->GetShape()->GetInnerRadius();
    const float half_height = half.ReduceMax();
    const JPH::Vec3 upright_half = JPH::Vec3::sReplicate(radius) + up.Abs() * (half_height - radius);
    const bool upright = (half - upright_half).Length() < radius / 10 && bounds.GetCenter().Length() < rounding;
    return round && upright ? Size{static_cast<T>(radius), static_cast<T>(2 * half_height)} : Size{};
  }

  void read_settings() {
    constexpr float steepest_limit = 1.55F;  // Radians. Jolt takes a limit of zero for none.
    BasicSettings<T>& settings = this->guard.settings;
    const Size size = capsule_size();
    if (size.radius != settings.radius || size.height != settings.height) this->guard.resize(size.radius, size.height);
    const float slope_cosine = character_->GetCosMaxSlopeAngle();
    settings.max_slope = static_cast<T>(slope_cosine < 0.9999F ? detail::min_of(JPH::ACos(slope_cosine), steepest_limit)
                                                               : steepest_limit);
    settings.padding = static_cast<T>(character_->GetCharacterPadding());
    settings.world.up = detail::adapter::jolt::from<T>(character_->GetUp());
    settings.controller_takes_steps = !update_settings.mWalkStairsStepUp.IsNearZero();
    if (settings.controller_takes_steps)
      settings.step_height = static_cast<T>(update_settings.mWalkStairsStepUp.Length());
  }

  void make(const BasicMove<T>& move, float dt, JPH::TempAllocator& allocator) {
    namespace jolt = detail::adapter::jolt;
    const JPH::BroadPhaseLayerFilter any_broad_phase_layer;
    const JPH::ObjectLayerFilter any_object_layer;
    const JPH::BodyFilter any_body;
    const JPH::ShapeFilter any_shape;
    const auto& broad_phase =
        physics.broad_phase_filter != nullptr ? *physics.broad_phase_filter : any_broad_phase_layer;
    const auto& layers = physics.object_layer_filter != nullptr ? *physics.object_layer_filter : any_object_layer;
    const auto& bodies = physics.body_filter != nullptr ? *physics.body_filter : any_body;
    const auto& shapes = physics.shape_filter != nullptr ? *physics.shape_filter : any_shape;
    if (move.start != move.input.center) {
      character_->SetPosition(character_->GetPosition() + jolt::to(move.output.displacement));
      character_->RefreshContacts(broad_phase, layers, bodies, shapes, allocator);
    }
    character_->SetLinearVelocity(jolt::to(move.velocity));
    const JPH::Vec3 gravity = -character_->GetUp() * static_cast<float>(this->guard.settings.world.gravity);
    character_->ExtendedUpdate(dt, gravity, update_settings, broad_phase, layers, bodies, shapes, allocator);
  }

  JPH::CharacterVirtual* character_;
};

using JoltMotor = BasicJoltMotor<float>;

}  // namespace unwedge
