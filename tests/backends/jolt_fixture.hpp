// An empty Jolt world for the adapter's tests.
#pragma once

#include <unwedge/backends/jolt.hpp>

#include "engine_fixture.hpp"
#include "hosts/jolt_world.hpp"

template <class T>
class BasicJoltFixture {
 public:
  using Vec3 = unwedge::BasicVec3<T>;

  static JPH::Vec3 to(Vec3 v) { return lab::to_jolt(glm::vec3(v)); }

  static JPH::BodyCreationSettings still(const JPH::Shape* shape, Vec3 center,
                                         JPH::Quat turn = JPH::Quat::sIdentity()) {
    return {shape, to(center), turn, JPH::EMotionType::Static, 0};
  }
  static JPH::BodyCreationSettings box(Vec3 center, Vec3 half) { return still(new JPH::BoxShape(to(half)), center); }
  static JPH::Ref<JPH::Shape> mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    JPH::TriangleList list;
    for (const auto& corner : triangles)
      list.emplace_back(to(vertices[corner[0]]), to(vertices[corner[1]]), to(vertices[corner[2]]));
    return JPH::MeshShapeSettings(list).Create().Get();
  }

  JPH::BodyID add(const JPH::BodyCreationSettings& settings) {
    return scene.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
  }

  JPH::BodyID add_box(Vec3 center, Vec3 half) { return add(box(center, half)); }
  void add_mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    add(still(mesh(vertices, triangles), Vec3(T(0))));
  }
  void add_character(const unwedge::BasicCapsule<T>& capsule) {
    self = add({new JPH::CapsuleShape(to(capsule.b - capsule.a).Length() / 2, static_cast<float>(capsule.radius)),
                to((capsule.a + capsule.b) / T(2)), JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                lab::JoltWorld::character_layer});
  }
  void add_trigger(Vec3 center, Vec3 half) {
    JPH::BodyCreationSettings settings = box(center, half);
    settings.mIsSensor = true;
    add(settings);
  }
  void add_box_on_layer(Vec3 center, Vec3 half, std::uint32_t layer) {
    JPH::BodyCreationSettings settings = box(center, half);
    settings.mObjectLayer = static_cast<JPH::ObjectLayer>(layer);
    add(settings);
  }
  void add_moving_box(Vec3 center, Vec3 half, Vec3 velocity) {
    JPH::BodyCreationSettings settings = box(center, half);
    settings.mMotionType = JPH::EMotionType::Kinematic;
    settings.mLinearVelocity = to(velocity);
    add(settings);
  }
  void add_turned_box(Vec3 center, Vec3 half, glm::quat turn) {
    add(still(new JPH::BoxShape(to(half)), center, lab::to_jolt(turn)));
  }
  unwedge::BasicJoltBackend<T> backend() { return unwedge::BasicJoltBackend<T>(scene.system(), self); }

  lab::JoltWorld scene{{}, 64};
  JPH::BodyID self;
};

using JoltFixture = BasicJoltFixture<float>;
