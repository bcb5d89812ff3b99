// A PhysX scene with one actor for each shape of a scene.
#pragma once

#include <PxPhysicsAPI.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unwedge/backends/physx.hpp>
#include <utility>
#include <vector>

#include "common.hpp"
#include "loose.hpp"

namespace lab {

inline physx::PxVec3 to_physx(glm::vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec3 from_physx(const physx::PxVec3& v) { return {v.x, v.y, v.z}; }
inline physx::PxTransform to_physx(const Pose& pose) {
  const glm::quat& q = pose.rotation;
  return {to_physx(pose.position), physx::PxQuat(q.x, q.y, q.z, q.w).getNormalized()};
}

/// PhysX's capsules and hinges lie along X.
inline physx::PxQuat x_to_up() { return {physx::PxHalfPi, {0, 0, 1}}; }

/// Scenes on all threads share PhysX's one set of globals, so whoever makes or releases an object holds this.
inline std::unique_lock<std::recursive_mutex> lock_physx() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

/// Made once, and kept until the process ends.
inline physx::PxPhysics& physx_sdk() {
  struct Errors final : physx::PxErrorCallback {
    void reportError(physx::PxErrorCode::Enum code, const char* message, const char* /*file*/, int /*line*/) override {
      using Code = physx::PxErrorCode;
      // Advice, such as to cut large triangles, is for the author of a game.
      if (code == Code::eDEBUG_INFO || code == Code::eDEBUG_WARNING || code == Code::ePERF_WARNING) return;
      static_cast<void>(std::fprintf(stderr, "PhysX: %s\n", message));
    }
  };
  static physx::PxDefaultAllocator allocator;
  static Errors errors;
  static physx::PxPhysics* const sdk = PxCreatePhysics(
      PX_PHYSICS_VERSION, *PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors), physx::PxTolerancesScale());
  return *sdk;
}

/// Releases what it was given, newest first.
class PhysXObjects {
 public:
  PhysXObjects() = default;
  PhysXObjects(const PhysXObjects&) = delete;
  PhysXObjects& operator=(const PhysXObjects&) = delete;
  ~PhysXObjects() {
    const auto lock = lock_physx();
    while (!objects_.empty()) objects_.pop_back();
  }

  template <class Object>
  Object& own(Object* object) {
    if (object == nullptr) throw std::invalid_argument("PhysX refuses a shape or the character");
    objects_.emplace_back(object, [](void* owned) { static_cast<Object*>(owned)->release(); });
    return *object;
  }

 private:
  std::vector<std::unique_ptr<void, void (*)(void*)>> objects_;
};

class PhysXWorld : public PhysXObjects {
 public:
  /// The first word of the simulation filter data of a shape whose contacts are reported.
  static constexpr physx::PxU32 reports_contacts = 1;
  /// The same for a shape that the simulation pairs with nothing.
  static constexpr physx::PxU32 is_passed_through = 2;

  explicit PhysXWorld(const std::vector<Shape>& shapes) {
    const auto lock = lock_physx();
    physx::PxSceneDesc description(physx_sdk().getTolerancesScale());
    description.gravity = {0, -gravity, 0};
    description.cpuDispatcher = &own(physx::PxDefaultCpuDispatcherCreate(0));  // Works on the caller's thread.
    description.filterShader = &filter_pair;
    material_ = &own(physx_sdk().createMaterial(contact_friction, contact_friction, 0));
    loose_material_ = &own(physx_sdk().createMaterial(loose_friction, loose_friction, 0));
    loose_material_->setFrictionCombineMode(physx::PxCombineMode::eMIN);
    scene_ = &own(physx_sdk().createScene(description));
    for (const Shape& shape : shapes) add(shape);
  }

  physx::PxScene& scene() const { return *scene_; }
  physx::PxMaterial& material() const { return *material_; }
  bool has_loose_shapes() const { return !loose_.empty(); }

  physx::PxRigidStatic& add_static(const physx::PxGeometry& geometry, const physx::PxTransform& pose) {
    physx::PxRigidStatic& actor = own(physx::PxCreateStatic(physx_sdk(), pose, geometry, *material_));
    scene_->addActor(actor);
    return actor;
  }

  /// Kinematic if the mass is zero.
  physx::PxRigidDynamic& add_body(const physx::PxGeometry& geometry, const physx::PxTransform& pose, float mass,
                                  const physx::PxMaterial& material) {
    physx::PxRigidDynamic& body = own(physx_sdk().createRigidDynamic(pose));
    body.setRigidBodyFlag(physx::PxRigidBodyFlag::eKINEMATIC, mass == 0);  // A mesh needs that first.
    physx::PxRigidActorExt::createExclusiveShape(body, geometry, material);
    if (mass > 0) physx::PxRigidBodyExt::setMassAndUpdateInertia(body, mass);
    body.setAngularDamping(0);
    body.setSleepThreshold(0);
    scene_->addActor(body);
    return body;
  }

  physx::PxTriangleMesh& cook(const std::vector<glm::vec3>& vertices,
                              const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    physx::PxTriangleMeshDesc mesh;
    mesh.points.count = static_cast<physx::PxU32>(vertices.size());
    mesh.points.stride = sizeof(vertices[0]);
    mesh.points.data = vertices.data();
    mesh.triangles.count = static_cast<physx::PxU32>(triangles.size());
    mesh.triangles.stride = sizeof(triangles[0]);
    mesh.triangles.data = triangles.data();
    return own(PxCreateTriangleMesh(physx::PxCookingParams(physx_sdk().getTolerancesScale()), mesh));
  }

  void step(float dt) {
    time_ += static_cast<double>(dt);
    for (const auto& [shape, body] : movers_)
      body->setKinematicTarget(to_physx(pose_at(shape, static_cast<float>(time_))));
    for (const auto& [shape, body] : loose_) {
      body->addTorque({0, hinge_torque(shape, pose_of(*body).rotation, body->getAngularVelocity().y, dt), 0});
    }
    scene_->simulate(dt);
    scene_->fetchResults(true);
  }

  std::vector<Pose> loose_poses() const {
    std::vector<Pose> poses;
    poses.reserve(loose_.size());
    for (const auto& [shape, body] : loose_) poses.push_back(pose_of(*body));
    return poses;
  }

  /// Acts for the next step, at the contact's point.
  void push(const unwedge::Contact& contact, glm::vec3 force) {
    for (const auto& [shape, body] : loose_) {
      if (unwedge::PhysXBackend::body_id(*body) != contact.body) continue;
      physx::PxRigidBodyExt::addForceAtPos(*body, to_physx(force), to_physx(contact.point));
    }
  }

 private:
  // NOLINTBEGIN(performance-unnecessary-value-param): the signature is PhysX's.
  static physx::PxFilterFlags filter_pair(physx::PxFilterObjectAttributes first_kind, physx::PxFilterData first,
                                          physx::PxFilterObjectAttributes second_kind, physx::PxFilterData second,
                                          physx::PxPairFlags& flags, const void* /*block*/, physx::PxU32 /*size*/) {
    using Flag = physx::PxPairFlag;
    if (physx::PxFilterObjectIsTrigger(first_kind) || physx::PxFilterObjectIsTrigger(second_kind) ||
        ((first.word0 | second.word0) & is_passed_through) != 0) {
      return physx::PxFilterFlag::eSUPPRESS;
    }
    flags = Flag::eCONTACT_DEFAULT;
    if (((first.word0 | second.word0) & reports_contacts) != 0) {
      flags |= Flag::eNOTIFY_TOUCH_FOUND | Flag::eNOTIFY_TOUCH_PERSISTS | Flag::eNOTIFY_CONTACT_POINTS;
    }
    return physx::PxFilterFlag::eDEFAULT;
  }
  // NOLINTEND(performance-unnecessary-value-param)

  static Pose pose_of(const physx::PxRigidActor& actor) {
    const physx::PxTransform pose = actor.getGlobalPose();
    return {from_physx(pose.p), glm::quat(pose.q.w, pose.q.x, pose.q.y, pose.q.z)};
  }

  physx::PxGeometryHolder geometry_of(const Shape& shape) {
    if (shape.kind == Shape::Kind::sphere) return physx::PxSphereGeometry(shape.radius);
    if (shape.kind == Shape::Kind::box) return physx::PxBoxGeometry(to_physx(shape.half));
    return physx::PxTriangleMeshGeometry(&cook(shape.vertices, shape.triangles));
  }

  void add(const Shape& shape) {
    if (shape.kind == Shape::Kind::mesh && shape.triangles.empty()) return;
    const physx::PxGeometryHolder geometry = geometry_of(shape);
    const physx::PxTransform pose = to_physx(Pose{shape.center, shape.rotation});
    if (is_loose(shape)) {
      set_going(shape, add_body(geometry.any(), pose, shape.mass, *loose_material_));
    } else if (moves(shape)) {
      movers_.emplace_back(shape, &add_body(geometry.any(), pose, 0, *material_));
    } else {
      add_static(geometry.any(), pose);
    }
  }

  void set_going(const Shape& shape, physx::PxRigidDynamic& body) {
    body.setLinearVelocity(to_physx(shape.velocity));
    body.setAngularVelocity(to_physx(shape.spin));
    loose_.emplace_back(shape, &body);
    if (!shape.hinge) return;
    const physx::PxTransform hinge(to_physx(shape.hinge->point), x_to_up());
    own(physx::PxRevoluteJointCreate(physx_sdk(), nullptr, hinge, &body, body.getGlobalPose().transformInv(hinge)));
  }

  physx::PxScene* scene_ = nullptr;
  physx::PxMaterial* material_ = nullptr;
  physx::PxMaterial* loose_material_ = nullptr;
  std::vector<std::pair<Shape, physx::PxRigidDynamic*>> movers_;
  std::vector<std::pair<Shape, physx::PxRigidDynamic*>> loose_;
  double time_ = 0;
};

}  // namespace lab
