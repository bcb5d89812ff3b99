#include "levels/level.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <unordered_map>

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

Extent extent_of(const Shape& mesh, std::uint32_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  const std::vector<glm::vec3>& points = mesh.vertices;
  return {glm::min(points[a], glm::min(points[b], points[c])), glm::max(points[a], glm::max(points[b], points[c]))};
}

Shape part_of(const Shape& mesh, const std::vector<std::uint32_t>& triangles) {
  Shape part;
  part.kind = Shape::Kind::mesh;
  std::unordered_map<std::uint32_t, std::uint32_t> new_index;
  for (const std::uint32_t triangle : triangles) {
    for (std::uint32_t& corner : part.triangles.emplace_back(mesh.triangles[triangle])) {
      const auto [entry, is_new] = new_index.try_emplace(corner, static_cast<std::uint32_t>(part.vertices.size()));
      if (is_new) part.vertices.push_back(mesh.vertices[corner]);
      corner = entry->second;
    }
  }
  return part;
}

Shape part_near(const Shape& mesh, glm::vec3 center, float reach) {
  std::vector<std::uint32_t> triangles;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Extent extent = extent_of(mesh, i);
    const glm::vec3 gap = glm::max(extent.low - center, center - extent.high);
    if (!glm::any(glm::greaterThan(gap, glm::vec3(reach)))) triangles.push_back(i);
  }
  return part_of(mesh, triangles);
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
