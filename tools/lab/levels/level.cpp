#include "levels/level.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace lab {

Character level_character(const Level& level, Role role) {
  Character character;
  character.size = level_character_size;
  character.speed = level_character_speed;
  character.role = role;
  character.start = level.spawns.at(0);
  return character;
}

Extent extent_of(const Level& level) {
  constexpr float huge = std::numeric_limits<float>::max();
  Extent extent{glm::vec3(huge), glm::vec3(-huge)};
  for (const auto& triangle : level.mesh.triangles) {
    for (const std::uint32_t corner : triangle) {
      extent.low = glm::min(extent.low, level.mesh.vertices[corner]);
      extent.high = glm::max(extent.high, level.mesh.vertices[corner]);
    }
  }
  return extent;
}

float fall_height(const Level& level) { return extent_of(level).low.y - level_character_size.height; }

std::string reference_host() {
  const std::vector<std::string> names = host_names();
  for (const char* name : {"bullet-rigid", "jolt-rigid", "ode-rigid"}) {
    if (std::find(names.begin(), names.end(), name) != names.end()) return name;
  }
  throw std::logic_error("this build has no rigid-body host");
}

}  // namespace lab
