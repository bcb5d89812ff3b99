// A controller and a rigid body for the manual's loops, on the mock world. Their radius is 0.5, and their height 2.
#pragma once

#include <glm/geometric.hpp>
#include <unwedge/testing/mock_world.hpp>

namespace loops {

/// It keeps a gap, like PhysX's, slides along what it meets, and takes no steps.
struct MockController {
  const unwedge::testing::MockWorld& world;
  glm::vec3 position;
  glm::vec3 last_move{0};

  static float contact_offset() { return 0.08F; }
  glm::vec3 center() const { return position; }
  void teleport(glm::vec3 to) { position = to; }
  void move(glm::vec3 by) {
    constexpr float margin = 0.001F;
    const glm::vec3 spine(0, 0.5F, 0);
    last_move = by;
    for (int slide = 0; slide < 3 && glm::length(by) > margin; ++slide) {
      const unwedge::Capsule padded{position - spine, position + spine, 0.5F + contact_offset()};
      const auto hit = world.cast_capsule(padded, glm::normalize(by), glm::length(by));
      const glm::vec3 made = hit ? glm::normalize(by) * hit->distance : by;
      position += made;
      if (!hit) return;
      position += hit->normal * margin;
      by -= made + hit->normal * glm::dot(by - made, hit->normal);
    }
  }
};

/// It only keeps what a loop tells it.
struct MockBody {
  glm::vec3 position;
  glm::vec3 velocity{0};

  glm::vec3 center() const { return position; }
  void teleport(glm::vec3 to) { position = to; }
  glm::vec3 linear_velocity() const { return velocity; }
  void set_linear_velocity(glm::vec3 to) { velocity = to; }
};

}  // namespace loops
