// The mock world and character as one of the lab's hosts.
#pragma once

#include <unwedge/testing/mock_character.hpp>
#include <vector>

#include "quirks.hpp"
#include "scene.hpp"

namespace properties {

/// How the mock differs from an exact engine.
struct Engine {
  Quirk quirk = Quirk::none;
  float padding = 0;
  bool merges_meshes = false;
};

class MockHost final : public lab::Host {
 public:
  /// It refers to the scene.
  MockHost(const lab::Scene& scene, bool rigid, const Engine& engine)
      : backend_(world_, engine.quirk),
        character_(world_, scene.character.start, body_of(scene.character.size, rigid, engine.padding)) {
    world_.set_merge_mesh_contacts(engine.merges_meshes);
    for (const lab::Shape& shape : scene.shapes) {
      const unwedge::testing::BodyId body = on_own_layer(world_, add(shape));
      if (lab::moves(shape)) movers_.push_back({body, &shape});
    }
    place_movers();
    character_.respawn(scene.character.start);
  }

  bool is_dynamic() const override { return character_.settings().rigid; }
  const Backend& physics() const override { return backend_; }
  float padding() const override { return character_.settings().padding; }
  glm::vec3 center() const override { return character_.center(); }
  bool grounded() const override { return character_.grounded(); }
  glm::vec3 ground_velocity() const override { return character_.input(glm::vec3(0), 0).ground_velocity; }
  std::optional<std::size_t> engine_contacts(unwedge::Contact*, std::size_t) const override { return std::nullopt; }
  void respawn(glm::vec3 feet) override { character_.respawn(feet); }

  void advance(const lab::Command& command, float dt) override {
    time_ += dt;
    place_movers();
    unwedge::Output out;
    out.velocity = command.walk;
    out.impulse = command.impulse;
    out.displacement = command.displacement;
    out.supported = command.supported;
    character_.move(out, dt, command.jump);
  }

 private:
  struct Mover {
    unwedge::testing::BodyId body;
    const lab::Shape* shape;
  };

  static unwedge::testing::MockCharacterSettings body_of(lab::CharacterSize size, bool rigid, float padding) {
    unwedge::testing::MockCharacterSettings body;
    body.radius = size.radius;
    body.height = size.height;
    body.padding = padding;
    body.rigid = rigid;
    return body;
  }

  unwedge::testing::BodyId add(const lab::Shape& shape) {
    if (shape.kind == lab::Shape::Kind::box) return world_.add_box(shape.center, shape.half, shape.rotation);
    if (shape.kind == lab::Shape::Kind::sphere) return world_.add_sphere(shape.center, shape.radius);
    return world_.add_mesh(shape.vertices, shape.triangles, unwedge::testing::Sides::front);
  }

  void place_movers() {
    for (const auto& [body, shape] : movers_) {
      world_.set_position(body, lab::pose_at(*shape, time_).position);
      world_.set_velocity(body, time_ < shape->seconds ? shape->velocity : glm::vec3(0));
    }
  }

  unwedge::testing::MockWorld world_;
  QuirkyBackend backend_;
  unwedge::testing::MockCharacter character_;
  std::vector<Mover> movers_;
  float time_ = 0;
};

}  // namespace properties
