// The solid things of a scene or a level, and where they are at a given time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <vector>

namespace lab {

/// An upright axis that a loose shape turns about, with a spring that turns it back to where it began.
struct Hinge {
  glm::vec3 point{0.0F};
  float spring = 0.0F;   ///< Newton metres for each radian.
  float damping = 0.0F;  ///< Newton metres for each radian a second.
};

struct Shape {
  enum class Kind { box, sphere, mesh };
  Kind kind = Kind::box;
  glm::vec3 center{0.0F};  ///< Zero for a mesh, whose vertices are in world space.
  glm::vec3 half{0.0F};
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
  float radius = 0.0F;
  std::vector<glm::vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Anticlockwise from outside.

  // The shape moves for `seconds` from the start, and nothing stops it.
  glm::vec3 velocity{0.0F};
  glm::vec3 spin{0.0F};  ///< Radians a second, about an axis through `pivot`.
  glm::vec3 pivot{0.0F};
  float seconds = 0.0F;

  /// In kilograms. Above zero, a box or a sphere is loose: the engine moves it, `velocity` and `spin` (about its
  /// centre) are only what it starts with, and `seconds` is zero.
  float mass = 0.0F;
  std::optional<Hinge> hinge;
};

struct Pose {
  glm::vec3 position{0.0F};
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

inline bool is_loose(const Shape& shape) { return shape.mass > 0.0F; }

/// True for a shape that follows a set path, which a loose one does not.
inline bool moves(const Shape& shape) {
  return shape.seconds > 0.0F && (shape.velocity != glm::vec3(0.0F) || shape.spin != glm::vec3(0.0F));
}

inline Pose pose_at(const Shape& shape, float time) {
  const float moved = std::clamp(time, 0.0F, shape.seconds);
  const float rate = glm::length(shape.spin);
  if (rate == 0.0F) return {shape.center + shape.velocity * moved, shape.rotation};
  const glm::quat turn = glm::angleAxis(rate * moved, shape.spin / rate);
  return {shape.pivot + turn * (shape.center - shape.pivot) + shape.velocity * moved, turn * shape.rotation};
}

}  // namespace lab
