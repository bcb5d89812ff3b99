// A character controller on the mock world, for a Motor with `Drive::displacement`. Like PhysX's, it knows no gravity,
// keeps a gap from everything and slides along what it meets. It takes no steps.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <unwedge/testing/mock_world.hpp>

namespace unwedge::testing {

/// Upright along Y, in metres. It refers to the world.
class MockController {
 public:
  float radius = 0.5F;
  float height = 2.0F;    ///< With both caps.
  float padding = 0.08F;  ///< The gap that it keeps.

  MockController(const MockWorld& world, glm::vec3 center) : world_(&world), center_(center) {}
  MockController(MockWorld&&, glm::vec3) = delete;

  [[nodiscard]] glm::vec3 center() const { return center_; }
  void set_center(glm::vec3 center) { center_ = center; }

  void move(glm::vec3 motion) {
    constexpr int most_slides = 3;
    constexpr float margin = 0.001F;
    const glm::vec3 spine(0.0F, height / 2.0F - radius, 0.0F);
    for (int slide = 0; slide < most_slides && glm::length(motion) > margin; ++slide) {
      const glm::vec3 direction = glm::normalize(motion);
      const auto hit =
          world_->cast_capsule({center_ - spine, center_ + spine, radius + padding}, direction, glm::length(motion));
      const glm::vec3 made = hit ? direction * hit->distance : motion;
      center_ += made;
      if (!hit) return;
      center_ += hit->normal * margin;
      motion = slide_along(motion - made, hit->normal);
    }
  }

 private:
  /// It does not walk up a slope of more than 45 degrees.
  static glm::vec3 slide_along(glm::vec3 motion, glm::vec3 normal) {
    const glm::vec3 slid = motion - normal * glm::dot(motion, normal);
    const glm::vec3 outward(normal.x, 0.0F, normal.z);
    const bool climbs = normal.y > 0.0F && normal.y < glm::length(outward) && slid.y > (glm::max)(motion.y, 0.0F);
    return climbs ? motion - outward * (glm::dot(motion, outward) / glm::dot(outward, outward)) : slid;
  }

  const MockWorld* world_;
  glm::vec3 center_;
};

}  // namespace unwedge::testing
