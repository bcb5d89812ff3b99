#include "formats/level_file.hpp"

#include <system_error>

#include "formats/files.hpp"
#include "formats/json_field.hpp"
#include "formats/limits.hpp"
#include "levels/standing_places.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab {
namespace {

/// A character that starts beside or under the level would only fall.
void check_spawns_are_over_level(const Level& level, const std::string& source) {
  const Extent extent = extent_of(level);
  const float bottom = fall_height(level);
  for (std::size_t i = 0; i < level.spawns.size(); ++i) {
    const glm::vec3 spawn = level.spawns[i];
    if (spawn.y > bottom && on_plane(glm::clamp(spawn, extent.low, extent.high)) == on_plane(spawn)) continue;
    throw BadInput(source + ": [" + std::to_string(i) + "]: " + fixed(spawn) + " m is outside the level, which spans " +
                   fixed(extent.low) + " to " + fixed(extent.high));
  }
}

}  // namespace

std::vector<glm::vec3> parse_spawns(const std::string& text, const std::string& source, const Axes& axes) {
  Field points =
      Field::parse(text, source, {{"", "spawn points", limits::spawns}, {"spawns", "spawn points", limits::spawns}});
  if (!points.is_array()) {
    points.require_format(spawns_format);
    points.allow_keys({"format", "spawns"});
    points = points.at("spawns");
  }
  std::vector<glm::vec3> spawns(points.size(1, limits::spawns));
  for (std::size_t i = 0; i < spawns.size(); ++i) {
    spawns[i] = axes.convert(points.at(i).vec3(limits::coordinate / axes.metres_per_unit));
  }
  return spawns;
}

Level read_level(const std::filesystem::path& file, const Axes& axes, std::ostream& warnings) {
  Level level;
  level.name = file.stem().string();
  level.mesh = parse_obj(read_text(file, limits::obj_megabytes), file.string(), axes, warnings);

  const auto spawn_file = std::filesystem::path(file).replace_extension(".spawns.json");
  std::error_code error;
  level.spawns_from_file = std::filesystem::exists(spawn_file, error);
  level.spawns = level.spawns_from_file
                     ? parse_spawns(read_text(spawn_file, limits::json_megabytes), spawn_file.string(), axes)
                     : find_standing_places(level.mesh);
  if (level.spawns.empty()) {
    throw BadInput(file.string() + ": found no place to stand. Check --z-up, --units and that floors face up, or " +
                   "list spawn points in " + spawn_file.filename().string());
  }
  if (level.spawns_from_file) check_spawns_are_over_level(level, spawn_file.string());
  return level;
}

}  // namespace lab
