// Scenes as JSON files. The readers throw BadInput, with the file and the place.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene.hpp"

namespace lab {

inline constexpr int scene_format = 1;

/// `source` names the text in messages, and the scene too if it has no name of its own.
Scene parse_scene(const std::string& text, const std::string& source);
Scene read_scene(const std::filesystem::path& file);
/// A folder stands for the .json files in it, sorted by name. A scene whose name is taken is named by its path.
std::vector<Scene> read_scenes(const std::vector<std::filesystem::path>& files_or_folders);

/// Reads back as the same scene, bit for bit.
std::string scene_text(const Scene& scene);
void write_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace lab
