#include "stage.hpp"

#include "formats/scene_file.hpp"

namespace testbed {

Stage load_stage(const std::filesystem::path& file, const lab::Axes& axes) {
  Stage stage;
  if (file.extension() != ".obj" && file.extension() != ".OBJ") {
    stage.scene = lab::read_scene(file);
    stage.places = {{"Start", stage.scene.character.start}};
    return stage;
  }
  const lab::Level level = lab::read_level(file, axes);
  stage.scene.name = level.name;
  stage.scene.character = lab::level_character(level, lab::Role::player);
  stage.scene.shapes = {level.mesh};
  for (const glm::vec3 feet : level.spawns) {
    stage.places.push_back({"Spawn " + std::to_string(stage.places.size() + 1), feet});
  }
  stage.roofed = true;
  return stage;
}

}  // namespace testbed
