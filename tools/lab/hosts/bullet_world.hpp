// A Bullet world with one body for each shape of a scene.
#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <utility>
#include <vector>

#include "common.hpp"
#include "loose.hpp"

namespace lab {

inline btVector3 to_bullet(glm::vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline btTransform to_bullet(const Pose& pose) {
  const glm::quat& q = pose.rotation;
  return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

class BulletWorld {
 public:
  static constexpr int scenery_group = btBroadphaseProxy::DefaultFilter;
  static constexpr int character_group = btBroadphaseProxy::CharacterFilter;
  /// Loose shapes are in this group as well as in the scenery's.
  static constexpr int loose_group = btBroadphaseProxy::DebrisFilter;

  explicit BulletWorld(const std::vector<Shape>& shapes) {
    [[maybe_unused]] static const bool checks_memory = [] {
      btAlignedAllocSetCustom([](std::size_t size) { return block_or_exit(std::malloc(size)); }, nullptr);
      return true;
    }();
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.setGravity({0, -gravity, 0});
    world_.getDispatchInfo().m_allowedCcdPenetration = 0.0001F;
    for (const Shape& shape : shapes) add(shape);
  }

  btDiscreteDynamicsWorld& world() { return world_; }
  bool has_movers() const { return !movers_.empty(); }
  bool has_loose_shapes() const { return !loose_.empty(); }

  std::vector<Pose> loose_poses() const {
    std::vector<Pose> poses;
    poses.reserve(loose_.size());
    for (const auto& [shape, body] : loose_) poses.push_back(pose_of(*body));
    return poses;
  }

  /// Acts for the next step, at the contact's point.
  void push(const unwedge::Contact& contact, glm::vec3 force) {
    for (const auto& [shape, body] : loose_) {
      if (static_cast<std::uint64_t>(body->getBroadphaseHandle()->getUid()) != contact.body) continue;
      body->applyForce(to_bullet(force), to_bullet(contact.point) - body->getCenterOfMassPosition());
    }
  }

  /// Bullet derives the velocities of kinematic bodies from their poses.
  void step(float dt) {
    time_ += static_cast<double>(dt);
    for (const auto& [shape, body] : movers_)
      body->setWorldTransform(to_bullet(pose_at(shape, static_cast<float>(time_))));
    for (const auto& [shape, body] : loose_)
      body->applyTorque({0, hinge_torque(shape, pose_of(*body).rotation, body->getAngularVelocity().y(), dt), 0});
    world_.stepSimulation(dt, 0);
  }

 private:
  std::unique_ptr<btCollisionShape> collision_shape(const Shape& shape) {
    if (shape.kind == Shape::Kind::sphere) return std::make_unique<btSphereShape>(shape.radius);
    if (shape.kind == Shape::Kind::box) {
      auto box = std::make_unique<btBoxShape>(to_bullet(shape.half));
      box->setMargin(std::min({0.005F, shape.half.x, shape.half.y, shape.half.z}));
      return box;
    }
    if (shape.triangles.empty()) return std::make_unique<btEmptyShape>();
    btTriangleMesh& mesh = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    for (const auto& corners : shape.triangles) {
      mesh.addTriangle(to_bullet(shape.vertices.at(corners[0])), to_bullet(shape.vertices.at(corners[1])),
                       to_bullet(shape.vertices.at(corners[2])));
    }
    constexpr std::size_t most_quantized_triangles = std::size_t{1} << 21U;
    return std::make_unique<btBvhTriangleMeshShape>(&mesh, shape.triangles.size() < most_quantized_triangles);
  }

  static Pose pose_of(const btRigidBody& body) {
    const btQuaternion q = body.getOrientation();
    return {from_bullet(body.getCenterOfMassPosition()), glm::quat(q.w(), q.x(), q.y(), q.z())};
  }

  void add_loose(const Shape& shape) {
    btCollisionShape& solid = *shapes_.emplace_back(collision_shape(shape));
    btRigidBody::btRigidBodyConstructionInfo info(shape.mass, nullptr, &solid);
    solid.calculateLocalInertia(shape.mass, info.m_localInertia);
    info.m_startWorldTransform = to_bullet(Pose{shape.center, shape.rotation});
    info.m_friction = loose_friction;
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setLinearVelocity(to_bullet(shape.velocity));
    body.setAngularVelocity(to_bullet(shape.spin));
    world_.addRigidBody(&body, scenery_group | loose_group, btBroadphaseProxy::AllFilter);
    loose_.emplace_back(shape, &body);
    if (!shape.hinge) return;
    const glm::quat to_local = glm::inverse(shape.rotation);
    hinges_.push_back(std::make_unique<btHingeConstraint>(
        body, to_bullet(to_local * (shape.hinge->point - shape.center)), to_bullet(to_local * glm::vec3(0, 1, 0))));
    world_.addConstraint(hinges_.back().get());
  }

  void add(const Shape& shape) {
    if (is_loose(shape)) return add_loose(shape);
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, shapes_.emplace_back(collision_shape(shape)).get());
    info.m_startWorldTransform = to_bullet(pose_at(shape, 0));
    info.m_friction = 1;  // Bullet multiplies it by the character's.
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    if (moves(shape)) {
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setActivationState(DISABLE_DEACTIVATION);
      body.setLinearVelocity(to_bullet(shape.velocity + glm::cross(shape.spin, shape.center - shape.pivot)));
      body.setAngularVelocity(to_bullet(shape.spin));
      movers_.emplace_back(shape, &body);
    }
    world_.addRigidBody(&body, scenery_group, character_group | loose_group);
  }

  /// The default pools are sized for thousands of bodies, and cost more to set up than a scene does to play.
  static btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 128;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 128;
    return info;
  }

  // The world comes last: its destructor still reads the bodies.
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::pair<Shape, btRigidBody*>> movers_;
  std::vector<std::pair<Shape, btRigidBody*>> loose_;
  std::vector<std::unique_ptr<btHingeConstraint>> hinges_;
  double time_ = 0;
  btDefaultCollisionConfiguration configuration_{small_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btGhostPairCallback ghost_pairs_;
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace lab
