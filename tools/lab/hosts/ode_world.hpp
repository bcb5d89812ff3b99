// An ODE world with one geom for each shape of a scene.
#pragma once

#include <ode/ode.h>

#include <array>
#include <cstdint>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "common.hpp"
#include "loose.hpp"

namespace lab {

inline glm::vec3 from_ode(const dReal* v) { return glm::vec3(glm::vec<3, dReal>(v[0], v[1], v[2])); }
inline std::array<dReal, 4> to_ode(const glm::quat& q) { return {q.w, q.x, q.y, q.z}; }

/// ODE's worlds share collider caches and a stepper, so whoever calls into ODE holds this.
inline std::unique_lock<std::recursive_mutex> lock_ode() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  [[maybe_unused]] static const int started = dInitODE2(0);
  [[maybe_unused]] thread_local const int thread_ready =
      dAllocateODEDataForThread(static_cast<unsigned>(dAllocateMaskAll));
  return lock;
}

class OdeWorld {
 public:
  explicit OdeWorld(const std::vector<Shape>& shapes) {
    const auto lock = lock_ode();
    world_ = dWorldCreate();
    space_ = dSimpleSpaceCreate(nullptr);
    dWorldSetGravity(world_, 0, -gravity, 0);
    // ODE's manual advises both, against a singular solver and against contacts that come and go.
    dWorldSetCFM(world_, dReal(1e-5));
    dWorldSetContactSurfaceLayer(world_, dReal(0.001));
    for (const Shape& shape : shapes) add(shape);
  }

  OdeWorld(const OdeWorld&) = delete;
  OdeWorld& operator=(const OdeWorld&) = delete;

  ~OdeWorld() {
    const auto lock = lock_ode();
    dSpaceDestroy(space_);
    dWorldDestroy(world_);
    for (const Mesh& mesh : meshes_) dGeomTriMeshDataDestroy(mesh.data);
  }

  dWorldID world() const { return world_; }
  dSpaceID space() const { return space_; }

  /// The same in every run, unlike the geom's address.
  static std::uint64_t id_of(dGeomID geom) {
    const auto* id = static_cast<const std::uint64_t*>(dGeomGetData(geom));
    return id != nullptr ? *id : 0;
  }

  /// Gives the moving shapes the velocities that take them to their next poses in ODE's step.
  void aim_movers(float dt) {
    const auto now = static_cast<float>(time_);
    time_ += static_cast<double>(dt);
    for (const auto& [shape, body] : movers_) {
      const Pose pose = pose_at(shape, now);
      const glm::vec3 velocity = (pose_at(shape, now + dt).position - pose.position) / dt;
      const glm::vec3 spin = shape.spin * std::clamp((shape.seconds - now) / dt, 0.0F, 1.0F);
      dBodySetPosition(body, pose.position.x, pose.position.y, pose.position.z);
      dBodySetQuaternion(body, to_ode(pose.rotation).data());
      dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
      dBodySetAngularVel(body, spin.x, spin.y, spin.z);
    }
  }

  /// Winds the springs, and calls `join(a, b)` once for each loose geom and what may touch it.
  template <class Join>
  void prepare_loose_shapes(float dt, Join join) {
    for (const auto& [shape, geom] : loose_) {
      dBodyID body = dGeomGetBody(geom);
      dBodyAddTorque(body, 0, hinge_torque(shape, pose_of(body).rotation, from_ode(dBodyGetAngularVel(body)).y, dt), 0);
      dSpaceCollide2(geom, reinterpret_cast<dGeomID>(space_), &join, [](void* data, dGeomID a, dGeomID b) {
        if (!is_dynamic(a) || !is_dynamic(b) || id_of(a) < id_of(b)) (*static_cast<Join*>(data))(a, b);
      });
    }
  }

  std::vector<Pose> loose_poses() const {
    const auto lock = lock_ode();
    std::vector<Pose> poses;
    poses.reserve(loose_.size());
    for (const auto& [shape, geom] : loose_) poses.push_back(pose_of(dGeomGetBody(geom)));
    return poses;
  }

 private:
  /// ODE keeps pointers into the arrays.
  struct Mesh {
    std::vector<glm::vec3> vertices;
    std::vector<std::array<dTriIndex, 3>> triangles;
    dTriMeshDataID data = nullptr;
  };

  dGeomID make_geom(const Shape& shape) {
    if (shape.kind == Shape::Kind::sphere) return dCreateSphere(space_, shape.radius);
    if (shape.kind == Shape::Kind::box) return dCreateBox(space_, 2 * shape.half.x, 2 * shape.half.y, 2 * shape.half.z);
    Mesh& mesh = meshes_.emplace_back(Mesh{shape.vertices, shape.triangles, dGeomTriMeshDataCreate()});
    dGeomTriMeshDataBuildSingle(mesh.data, mesh.vertices.data(), sizeof(mesh.vertices[0]),
                                static_cast<int>(mesh.vertices.size()), mesh.triangles.data(),
                                static_cast<int>(3 * mesh.triangles.size()), sizeof(mesh.triangles[0]));
    return dCreateTriMesh(space_, mesh.data, nullptr, nullptr, nullptr);
  }

  static bool is_dynamic(dGeomID geom) {
    return dGeomGetBody(geom) != nullptr && dBodyIsKinematic(dGeomGetBody(geom)) == 0;
  }

  static Pose pose_of(dBodyID body) {
    const dReal* q = dBodyGetQuaternion(body);
    return {from_ode(dBodyGetPosition(body)), glm::quat(glm::qua<dReal>(q[0], q[1], q[2], q[3]))};
  }

  void make_loose(const Shape& shape, dGeomID geom) {
    dMass mass;
    if (shape.kind == Shape::Kind::sphere) {
      dMassSetSphereTotal(&mass, shape.mass, shape.radius);
    } else {
      dMassSetBoxTotal(&mass, shape.mass, 2 * shape.half.x, 2 * shape.half.y, 2 * shape.half.z);
    }
    dBodyID body = dBodyCreate(world_);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, shape.center.x, shape.center.y, shape.center.z);
    dBodySetQuaternion(body, to_ode(glm::normalize(shape.rotation)).data());
    dBodySetLinearVel(body, shape.velocity.x, shape.velocity.y, shape.velocity.z);
    dBodySetAngularVel(body, shape.spin.x, shape.spin.y, shape.spin.z);
    dGeomSetBody(geom, body);
    loose_.emplace_back(shape, geom);
    if (!shape.hinge) return;
    dJointID hinge = dJointCreateHinge(world_, nullptr);
    dJointAttach(hinge, body, nullptr);
    dJointSetHingeAnchor(hinge, shape.hinge->point.x, shape.hinge->point.y, shape.hinge->point.z);
    dJointSetHingeAxis(hinge, 0, 1, 0);
  }

  void add(const Shape& shape) {
    if (shape.kind == Shape::Kind::mesh && shape.triangles.empty()) return;
    dGeomID geom = make_geom(shape);
    dGeomSetData(geom, &ids_.emplace_back(ids_.size() + 1));
    if (is_loose(shape)) return make_loose(shape, geom);
    if (moves(shape)) {
      dBodyID body = movers_.emplace_back(shape, dBodyCreate(world_)).second;
      dBodySetKinematic(body);
      dGeomSetBody(geom, body);
      const glm::vec3 velocity = shape.velocity + glm::cross(shape.spin, shape.center - shape.pivot);
      dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
      dBodySetAngularVel(body, shape.spin.x, shape.spin.y, shape.spin.z);
    }
    dGeomSetPosition(geom, shape.center.x, shape.center.y, shape.center.z);
    dGeomSetQuaternion(geom, to_ode(glm::normalize(shape.rotation)).data());
  }

  dWorldID world_ = nullptr;
  dSpaceID space_ = nullptr;
  std::deque<Mesh> meshes_;
  std::deque<std::uint64_t> ids_;
  std::vector<std::pair<Shape, dBodyID>> movers_;
  std::vector<std::pair<Shape, dGeomID>> loose_;
  double time_ = 0;
};

}  // namespace lab
