// A Jolt world with one body for each shape of a scene.
#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common.hpp"
#include "loose.hpp"

namespace lab {

inline JPH::Vec3 to_jolt(glm::vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(const glm::quat& q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
inline glm::vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

inline JPH::RefConst<JPH::Shape> character_shape(CharacterSize size) {
  // Jolt makes a sphere of a capsule with no length.
  return JPH::CapsuleShapeSettings(axis_length(size) / 2, size.radius).Create().Get();
}

/// Puts a check for exhausted memory behind one of Jolt's allocator hooks.
template <auto& hook>
void check_blocks() {
  static const auto original = hook;
  hook = [](auto... arguments) { return block_or_exit(original(arguments...)); };
}

/// Jolt's global set-up, made once and before any other Jolt object.
struct JoltRuntime {
  JoltRuntime() {
    [[maybe_unused]] static const bool ready = [] {
      JPH::RegisterDefaultAllocator();
      check_blocks<JPH::Allocate>();
      check_blocks<JPH::Reallocate>();
      check_blocks<JPH::AlignedAllocate>();
      static JPH::Factory factory;
      JPH::Factory::sInstance = &factory;
      JPH::RegisterTypes();
      return true;
    }();
  }
};

class JoltWorld {
 public:
  static constexpr JPH::ObjectLayer scenery_layer = 0;
  static constexpr JPH::ObjectLayer character_layer = 1;
  static constexpr JPH::ObjectLayer loose_layer = 2;

  /// `spare_bodies` is how many the caller may add.
  explicit JoltWorld(const std::vector<Shape>& shapes, JPH::uint spare_bodies = 1) {
    constexpr JPH::uint most_contacts = 1024;
    system_.Init(static_cast<JPH::uint>(shapes.size()) + spare_bodies, 0, most_contacts, most_contacts, layers_,
                 any_broad_phase_layer_, pairs_);
    system_.SetGravity({0, -gravity, 0});
    for (const Shape& shape : shapes) add(shape);
    system_.OptimizeBroadPhase();
  }

  JPH::PhysicsSystem& system() { return system_; }
  const JPH::PhysicsSystem& system() const { return system_; }
  JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  JPH::TempAllocator& allocator() { return allocator_; }

  JPH::BodyID add_rigid_character(CharacterSize size) {
    JPH::BodyCreationSettings settings(character_shape(size), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, character_layer);
    settings.mAllowedDOFs =
        JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = character_mass;
    settings.mFriction = contact_friction;
    settings.mLinearDamping = 0.0F;
    settings.mAllowSleeping = false;
    return bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
  }

  /// Gives the moving shapes the velocities that take them to their next poses in `step`.
  void aim_movers(float dt) {
    time_ += static_cast<double>(dt);
    for (const auto& [shape, body] : movers_) {
      const Pose pose = pose_at(shape, static_cast<float>(time_));
      bodies().MoveKinematic(body, to_jolt(pose.position), to_jolt(pose.rotation), dt);
    }
  }

  void step(float dt) {
    for (const auto& [shape, body] : loose_) {
      body->AddTorque({0, hinge_torque(shape, pose_of(*body).rotation, body->GetAngularVelocity().GetY(), dt), 0});
    }
    system_.Update(dt, 1, &allocator_, &jobs_);
  }

  std::vector<Pose> loose_poses() const {
    std::vector<Pose> poses;
    poses.reserve(loose_.size());
    for (const auto& [shape, body] : loose_) poses.push_back(pose_of(*body));
    return poses;
  }

 private:
  struct Layers final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
      return JPH::BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "all"; }
#endif
  };

  struct Pairs final : JPH::ObjectLayerPairFilter {
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
      return a == character_layer || b == character_layer || a == loose_layer || b == loose_layer;
    }
  };

  static JPH::ShapeSettings::ShapeResult collision_shape(const Shape& shape) {
    if (shape.kind == Shape::Kind::sphere) return JPH::SphereShapeSettings(shape.radius).Create();
    if (shape.kind == Shape::Kind::box) return JPH::BoxShapeSettings(to_jolt(shape.half), 0.0F).Create();
    JPH::TriangleList triangles;
    for (const auto& corners : shape.triangles) {
      triangles.emplace_back(to_jolt(shape.vertices.at(corners[0])), to_jolt(shape.vertices.at(corners[1])),
                             to_jolt(shape.vertices.at(corners[2])));
    }
    return JPH::MeshShapeSettings(triangles).Create();
  }

  static Pose pose_of(const JPH::Body& body) {
    const JPH::Quat q = body.GetRotation();
    return {from_jolt(body.GetPosition()), glm::quat(q.GetW(), q.GetX(), q.GetY(), q.GetZ())};
  }

  void add_loose(const Shape& shape, JPH::BodyCreationSettings settings) {
    settings.mMotionType = JPH::EMotionType::Dynamic;
    settings.mObjectLayer = loose_layer;
    settings.mFriction = loose_friction * loose_friction / contact_friction;
    settings.mAllowSleeping = false;
    settings.mLinearDamping = 0.0F;
    settings.mAngularDamping = 0.0F;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = shape.mass;
    JPH::Body& body = *loose_.emplace_back(shape, bodies().CreateBody(settings)).second;
    body.SetLinearVelocityClamped(to_jolt(shape.velocity));
    body.SetAngularVelocityClamped(to_jolt(shape.spin));
    bodies().AddBody(body.GetID(), JPH::EActivation::Activate);
    if (!shape.hinge) return;
    JPH::HingeConstraintSettings hinge;  // Its axis is Y.
    hinge.mPoint1 = hinge.mPoint2 = to_jolt(shape.hinge->point);
    system_.AddConstraint(hinge.Create(JPH::Body::sFixedToWorld, body));
  }

  void add(const Shape& shape) {
    const JPH::ShapeSettings::ShapeResult made = collision_shape(shape);
    if (made.HasError()) throw std::invalid_argument(("Jolt refuses a shape: " + made.GetError()).c_str());
    JPH::BodyCreationSettings settings(made.Get(), to_jolt(shape.center), to_jolt(shape.rotation),
                                       JPH::EMotionType::Static, scenery_layer);
    settings.mFriction = contact_friction;  // Jolt takes the geometric mean with the character's.
    if (is_loose(shape)) return add_loose(shape, settings);
    if (!moves(shape)) {
      bodies().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
      return;
    }
    settings.mMotionType = JPH::EMotionType::Kinematic;
    settings.mAllowSleeping = false;
    settings.mLinearVelocity = to_jolt(shape.velocity + glm::cross(shape.spin, shape.center - shape.pivot));
    settings.mAngularVelocity = to_jolt(shape.spin);
    // A mesh has no mass of its own, and Jolt wants one even for a kinematic body.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sReplicate(1.0F), 1.0F);
    movers_.emplace_back(shape, bodies().CreateAndAddBody(settings, JPH::EActivation::Activate));
  }

  JoltRuntime runtime_;
  Layers layers_;
  JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer_;
  Pairs pairs_;
  JPH::TempAllocatorImplWithMallocFallback allocator_{4U << 20U};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<std::pair<Shape, JPH::BodyID>> movers_;
  std::vector<std::pair<Shape, JPH::Body*>> loose_;
  double time_ = 0;
};

}  // namespace lab
