// The judge's own exact geometry, so that no verdict rests on an engine's margins or on what the guard was told.
#pragma once

#include <memory>
#include <optional>
#include <unwedge/types.hpp>
#include <utility>
#include <vector>

#include "host.hpp"
#include "shape.hpp"

namespace lab {

/// The upright capsule of a character.
unwedge::Capsule capsule_at(glm::vec3 center, CharacterSize size);

class Ruler {
 public:
  explicit Ruler(std::vector<Shape> shapes) : shapes_(std::move(shapes)) {}

  /// Puts the moving shapes where they are at this time.
  void set_time(float time);
  /// Puts the loose shapes where the engine has them, in the scene's order. One without a pose is left out.
  void set_loose_poses(std::vector<Pose> poses);

  /// The deepest overlap, in metres; zero if there is none.
  float depth(const unwedge::Capsule& capsule) const;
  /// All that comes within `margin` of the capsule, deepest first. Depths are negative for a gap.
  std::vector<unwedge::Contact> contacts(unwedge::Capsule capsule, float margin) const;

  std::optional<unwedge::Hit> ray(glm::vec3 from, glm::vec3 direction, float distance) const;

  /// True if the line meets a surface from either side.
  bool crosses_surface(glm::vec3 from, glm::vec3 to) const;
  /// True if the capsule runs into nothing along `way`.
  bool fits(const unwedge::Capsule& capsule, glm::vec3 way) const;

 private:
  struct World;
  const World& world() const;

  std::vector<Shape> shapes_;
  float time_ = 0.0F;
  std::vector<Pose> loose_poses_;
  mutable std::shared_ptr<const World> world_;  // Built when first asked: most steps need no ruler.
};

}  // namespace lab
