// What the testbed shows: the playground, a scene or a level, with the places where the character can start.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/level_file.hpp"
#include "scene.hpp"

namespace testbed {

struct Place {
  std::string name;
  glm::vec3 feet{0.0F};
};

struct Stage {
  lab::Scene scene;           ///< Its script may be empty.
  std::vector<Place> places;  ///< Never empty. The first is where a script starts.
  bool roofed = false;        ///< May have roofs that hide the character.
  bool labelled = false;      ///< Its places are marked and named on the ground.
};

/// At each place, the trouble lies straight ahead, towards -z.
Stage playground();

/// A level if the name ends in .obj, else a scene. Throws lab::BadInput.
Stage load_stage(const std::filesystem::path& file, const lab::Axes& axes = {});

}  // namespace testbed
