// Levels as OBJ files, with their spawn points in NAME.spawns.json. The readers throw BadInput, with file and place.
#pragma once

#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "levels/level.hpp"

namespace lab {

inline constexpr int spawns_format = 1;

/// How a level and its spawn file were saved.
struct Axes {
  bool z_up = false;
  float metres_per_unit = 1.0F;

  /// In metres with Y up. A rotation, so faces keep their winding.
  glm::vec3 convert(glm::vec3 p) const { return (z_up ? glm::vec3(p.x, p.z, -p.y) : p) * metres_per_unit; }
  /// As the level's file has it, so that it can be typed into an editor.
  glm::vec3 convert_back(glm::vec3 p) const { return (z_up ? glm::vec3(p.x, -p.z, p.y) : p) / metres_per_unit; }
};

/// `source` names the text in messages. A fault that the reader can pass over is a line in `warnings`.
Shape parse_obj(const std::string& text, const std::string& source, const Axes& axes = {},
                std::ostream& warnings = std::cerr);
std::vector<glm::vec3> parse_spawns(const std::string& text, const std::string& source, const Axes& axes = {});

/// Without a spawn file beside it, finds standing places.
Level read_level(const std::filesystem::path& file, const Axes& axes = {}, std::ostream& warnings = std::cerr);

}  // namespace lab
