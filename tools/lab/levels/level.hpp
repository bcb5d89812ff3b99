// A whole level: one triangle mesh and the places where a character may start. Metres, Y up.
#pragma once

#include <string>
#include <vector>

#include "scene.hpp"
#include "shape.hpp"

namespace lab {

struct Level {
  std::string name;
  Shape mesh;
  std::vector<glm::vec3> spawns;  ///< Feet; never empty.
  bool spawns_from_file = false;
};

/// The character that both measurements use.
inline constexpr CharacterSize level_character_size{0.45F, 1.75F};
inline constexpr float level_character_speed = 5.0F;

/// That character, at the first spawn point.
Character level_character(const Level& level, Role role);

struct Extent {
  glm::vec3 low{0.0F};
  glm::vec3 high{0.0F};
};

/// The box round the level's triangles.
Extent extent_of(const Level& level);

/// The box round one triangle.
Extent extent_of(const Shape& mesh, std::uint32_t triangle);

/// A mesh of these triangles alone.
Shape part_of(const Shape& mesh, const std::vector<std::uint32_t>& triangles);
/// The triangles that come within `reach` of `center` along every axis.
Shape part_near(const Shape& mesh, glm::vec3 center, float reach);

/// Feet below this height have left the level.
float fall_height(const Level& level);

/// The host on which errands and standing places are found: the same rigid body in every build that has it.
std::string reference_host();

}  // namespace lab
