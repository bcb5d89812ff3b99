#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <system_error>

#include "formats/files.hpp"
#include "formats/json_field.hpp"
#include "formats/limits.hpp"
#include "formats/scene_file.hpp"
#include "levels/level.hpp"
#include "text.hpp"

namespace lab {
namespace {

namespace fs = std::filesystem;

constexpr float smallest_size = 0.001F;
constexpr float smallest_character = 0.01F;
constexpr float largest_character = 100.0F;
constexpr float lightest_shape = 0.01F;  // Kilograms.
constexpr float heaviest_shape = 100'000.0F;
constexpr std::ptrdiff_t most_loose_shapes = 64;  // The contacts of a heap of these fit the hosts' buffers.

glm::vec3 point(const Field& field) { return field.vec3(limits::coordinate); }
float height(const Field& field) { return field.number(-limits::coordinate, limits::coordinate); }
float extent(const Field& field) { return field.number(smallest_size, limits::coordinate); }

bool flag(const Field& object, const std::string& key) {
  const auto field = object.find(key);
  return field && field->boolean();
}

Character read_character(const Field& field) {
  field.allow_keys({"radius", "height", "speed", "role", "start", "jump_speed", "step_height", "slope_limit"});
  Character character;
  character.size.radius = field.at("radius").number(smallest_character, largest_character);
  character.size.height = field.at("height").number(smallest_character, 2.0F * largest_character);
  if (character.size.height < 2.0F * character.size.radius) {
    field.at("height").refuse("the full height includes both caps, so it is at least twice the radius");
  }
  character.speed = field.at("speed").number(0.0F, limits::speed);
  if (const auto role = field.find("role")) character.role = static_cast<Role>(role->one_of({"player", "npc"}));
  character.start = point(field.at("start"));
  Abilities& abilities = character.abilities;
  if (const auto speed = field.find("jump_speed")) abilities.jump_speed = speed->number(0.0F, 100.0F);
  if (const auto step = field.find("step_height")) abilities.step_height = step->number(0.0F, character.size.height);
  if (const auto limit = field.find("slope_limit")) abilities.slope_limit_degrees = limit->number(5.0F, 85.0F);
  return character;
}

double read_setting(const Field& field, TunableSetting::Kind kind) {
  constexpr std::size_t whole_numbers = std::size_t{std::numeric_limits<std::uint32_t>::max()} + 1;
  if (kind == TunableSetting::Kind::on_or_off) return field.boolean() ? 1.0 : 0.0;
  if (kind == TunableSetting::Kind::word)
    return static_cast<double>(field.one_of({crush_words.begin(), crush_words.end()}));
  if (kind == TunableSetting::Kind::whole_number) return static_cast<double>(field.index_below(whole_numbers));
  return field.number(0.0F, limits::coordinate);
}

Choices read_choices(const Field& field, CharacterSize size) {
  const std::vector<TunableSetting> tunable = tunable_settings();
  std::vector<std::string_view> keys;
  keys.reserve(tunable.size());
  for (const TunableSetting& setting : tunable) keys.emplace_back(setting.name);
  field.allow_keys(keys);

  Choices choices;
  for (const auto& [name, kind] : tunable) {
    if (const auto value = field.find(name)) choices.named[name] = read_setting(*value, kind);
  }
  if (const auto name = invalid_choice(choices, size.radius, size.height)) {
    field.refuse("the guard refuses this value of \"" + *name + '"');
  }
  return choices;
}

glm::quat read_rotation(const Field& field) {
  constexpr float typed_error = 0.05F;  // Admits 0.7 for the root of a half.
  constexpr float rounding = 1e-6F;
  field.size(4, 4);
  const auto part = [&](std::size_t i) { return field.at(i).number(-360.0F, 360.0F); };
  const glm::quat rotation(part(3), part(0), part(1), part(2));
  const float error = std::abs(glm::length(rotation) - 1.0F);
  if (error > typed_error) field.refuse("expected a unit quaternion, as x, y, z, w");
  return error > rounding ? glm::normalize(rotation) : rotation;
}

void read_box(const Field& field, Shape& box) {
  field.allow_keys({"type", "center", "half", "rotation", "velocity", "spin", "pivot", "seconds", "mass", "hinge"});
  box.center = point(field.at("center"));
  const Field half = field.at("half");
  half.size(3, 3);
  box.half = {extent(half.at(0)), extent(half.at(1)), extent(half.at(2))};
  if (const auto rotation = field.find("rotation")) box.rotation = read_rotation(*rotation);
}

void read_sphere(const Field& field, Shape& sphere) {
  field.allow_keys({"type", "center", "radius", "velocity", "spin", "pivot", "seconds", "mass", "hinge"});
  sphere.center = point(field.at("center"));
  sphere.radius = extent(field.at("radius"));
}

void read_mesh(const Field& field, Shape& mesh) {
  field.allow_keys({"type", "vertices", "triangles", "velocity", "spin", "pivot", "seconds"});
  const Field vertices = field.at("vertices");
  const Field triangles = field.at("triangles");
  const std::size_t vertex_count = vertices.size(3, limits::vertices);
  const std::size_t triangle_count = triangles.size(1, limits::triangles);
  for (std::size_t i = 0; i < vertex_count; ++i) mesh.vertices.push_back(point(vertices.at(i)));
  for (std::size_t i = 0; i < triangle_count; ++i) {
    const Field corners = triangles.at(i);
    corners.size(3, 3);
    const auto corner = [&](std::size_t k) {
      return static_cast<std::uint32_t>(corners.at(k).index_below(vertex_count));
    };
    mesh.triangles.push_back({corner(0), corner(1), corner(2)});
  }
  const auto has_area = [&points = mesh.vertices](const auto& t) {
    return glm::cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]) != glm::vec3(0.0F);
  };
  if (std::none_of(mesh.triangles.begin(), mesh.triangles.end(), has_area)) triangles.refuse("none has any area");
}

void read_motion(const Field& field, Shape& shape) {
  const auto velocity = field.find("velocity");
  const auto spin = field.find("spin");
  const auto pivot = field.find("pivot");
  if (pivot && !spin) pivot->refuse("a pivot needs a \"spin\"");
  if (velocity) shape.velocity = velocity->vec3(limits::speed);
  if (spin) {
    shape.spin = spin->vec3(limits::speed);
    shape.pivot = pivot ? point(*pivot) : shape.center;
  }
  if (velocity || spin || field.find("seconds")) shape.seconds = field.at("seconds").number(0.0F, limits::seconds);
}

Hinge read_hinge(const Field& field, float mass) {
  constexpr float most_torque_a_kilogram = 1000.0F;  // Newton metres.
  field.allow_keys({"point", "spring", "damping"});
  Hinge hinge;
  hinge.point = point(field.at("point"));
  if (const auto spring = field.find("spring")) hinge.spring = spring->number(0.0F, most_torque_a_kilogram * mass);
  if (const auto damping = field.find("damping")) hinge.damping = damping->number(0.0F, most_torque_a_kilogram * mass);
  return hinge;
}

void read_loose(const Field& field, Shape& shape) {
  for (const char* key : {"seconds", "pivot"}) {
    if (const auto path = field.find(key)) path->refuse(R"(the engine moves a shape that has a "mass")");
  }
  shape.mass = field.at("mass").number(lightest_shape, heaviest_shape);
  if (const auto velocity = field.find("velocity")) shape.velocity = velocity->vec3(limits::speed);
  if (const auto spin = field.find("spin")) shape.spin = spin->vec3(limits::speed);
  if (const auto hinge = field.find("hinge")) shape.hinge = read_hinge(*hinge, shape.mass);
}

Shape read_shape(const Field& field) {
  field.allow_keys({"type", "center", "half", "rotation", "radius", "vertices", "triangles", "velocity", "spin",
                    "pivot", "seconds", "mass", "hinge"});
  Shape shape;
  shape.kind = static_cast<Shape::Kind>(field.at("type").one_of({"box", "sphere", "mesh"}));
  switch (shape.kind) {
    case Shape::Kind::box: read_box(field, shape); break;
    case Shape::Kind::sphere: read_sphere(field, shape); break;
    case Shape::Kind::mesh: read_mesh(field, shape); break;
  }
  if (field.find("mass") || field.find("hinge")) {
    read_loose(field, shape);
  } else {
    read_motion(field, shape);
  }
  return shape;
}

/// Whether too many boxes and spheres reach one's centre, going by the upright boxes round them. Each step would meet
/// them all.
bool are_piled_up(const std::vector<Shape>& shapes) {
  std::vector<Extent> extents;
  for (const Shape& shape : shapes) {
    const glm::mat3 turn = glm::mat3_cast(shape.rotation);
    const glm::vec3 half =
        glm::mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * shape.half + shape.radius;
    if (shape.kind != Shape::Kind::mesh) extents.push_back({shape.center - half, shape.center + half});
  }
  std::sort(extents.begin(), extents.end(), [](const Extent& a, const Extent& b) { return a.low.x < b.low.x; });
  return std::any_of(extents.begin(), extents.end(), [&](const Extent& one) {
    const glm::vec3 center = (one.low + one.high) / 2.0F;
    std::size_t count = 0;
    for (auto other = extents.begin(); other != extents.end() && other->low.x <= center.x; ++other) {
      count += other->high.x >= center.x && center == glm::clamp(center, other->low, other->high) ? 1U : 0U;
    }
    return count > limits::shapes_in_one_place;
  });
}

std::vector<Shape> read_shapes(const Field& field) {
  std::vector<Shape> shapes(field.size(0, limits::shapes));
  for (std::size_t i = 0; i < shapes.size(); ++i) shapes[i] = read_shape(field.at(i));
  if (std::count_if(shapes.begin(), shapes.end(), is_loose) > most_loose_shapes) {
    field.refuse("more than " + std::to_string(most_loose_shapes) + " loose shapes");
  }
  if (are_piled_up(shapes))
    field.refuse("more than " + std::to_string(limits::shapes_in_one_place) + " shapes overlap in one place");
  return shapes;
}

Expectations read_expectations(const Field& field) {
  field.allow_keys({"reach", "avoid", "rest", "clear", "below", "untouched", "calm", "outcome"});
  Expectations expect;
  if (const auto reach = field.find("reach")) expect.reach = point(*reach);
  if (const auto avoid = field.find("avoid")) expect.avoid = point(*avoid);
  if (const auto below = field.find("below")) expect.below = height(*below);
  if (const auto outcome = field.find("outcome")) {
    expect.outcome = static_cast<unwedge::Outcome>(outcome->one_of({"ok", "trapped", "crushed", "gave_up"}));
  }
  expect.rest = flag(field, "rest");
  expect.clear = flag(field, "clear");
  expect.untouched = flag(field, "untouched");
  expect.calm = flag(field, "calm");
  return expect;
}

Phase read_phase(const Field& field, float top_speed) {
  constexpr float shortest_phase = 0.001F;
  field.allow_keys({"seconds", "move", "toward", "speed", "jump", "rooted", "expect"});
  Phase phase;
  phase.seconds = field.at("seconds").number(shortest_phase, limits::seconds);
  if (const auto move = field.find("move")) phase.move = move->vec2(limits::coordinate);
  if (const auto toward = field.find("toward")) phase.toward = toward->vec2(limits::coordinate);
  if (phase.move && phase.toward) field.refuse(R"(a phase has "move" or "toward", not both)");
  if (const auto speed = field.find("speed")) phase.speed = speed->number(0.0F, top_speed);
  phase.jump = flag(field, "jump");
  phase.rooted = flag(field, "rooted");
  if (const auto expect = field.find("expect")) phase.expect = read_expectations(*expect);
  return phase;
}

std::vector<Phase> read_script(const Field& field, float top_speed) {
  std::vector<Phase> script(field.size(1, limits::phases));
  double seconds = 0.0;
  for (std::size_t i = 0; i < script.size(); ++i) {
    script[i] = read_phase(field.at(i), top_speed);
    seconds += script[i].seconds;
  }
  if (seconds > limits::seconds) field.refuse("longer than the limit of " + brief(limits::seconds) + " seconds");
  return script;
}

Bounds read_bounds(const Field& field) {
  field.allow_keys({"bottom", "top"});
  Bounds bounds;
  if (const auto bottom = field.find("bottom")) bounds.bottom = height(*bottom);
  if (const auto top = field.find("top")) bounds.top = height(*top);
  if (bounds.bottom > bounds.top) field.refuse("the bottom is above the top");
  return bounds;
}

std::vector<fs::path> scene_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const fs::path& path = entry.path();
    const bool hidden = path.filename().string().front() == '.';  // Such as the "._" files that macOS adds.
    if (!hidden && (path.extension() == ".json" || path.extension() == ".JSON")) files.push_back(path);
  }
  if (files.empty()) throw BadInput(folder.string() + ": " + (error ? error.message() : "holds no .json scenes"));
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

Scene parse_scene(const std::string& text, const std::string& source) {
  const Field root = Field::parse(text, source,
                                  {{"shapes", "shapes", limits::shapes},
                                   {"script", "phases", limits::phases},
                                   {"vertices", "vertices", limits::vertices},
                                   {"triangles", "triangles", limits::triangles}});
  // A newer file may have keys that are unknown here, and its version is the better complaint.
  if (root.find("format")) root.require_format(scene_format);
  root.allow_keys({"format", "name", "family", "about", "character", "settings", "shapes", "script", "bounds"});
  root.require_format(scene_format);

  Scene scene;
  if (const auto name = root.find("name")) scene.name = name->text();
  if (scene.name.empty()) scene.name = fs::path(source).stem().string();
  if (const auto family = root.find("family")) scene.family = family->text();
  if (const auto about = root.find("about")) scene.about = about->text();
  scene.character = read_character(root.at("character"));
  if (const auto settings = root.find("settings"))
    scene.character.choices = read_choices(*settings, scene.character.size);
  scene.shapes = read_shapes(root.at("shapes"));
  scene.script = read_script(root.at("script"), scene.character.speed);
  if (const auto bounds = root.find("bounds")) scene.bounds = read_bounds(*bounds);
  return scene;
}

Scene read_scene(const fs::path& file) { return parse_scene(read_text(file, limits::json_megabytes), file.string()); }

std::vector<Scene> read_scenes(const std::vector<fs::path>& files_or_folders) {
  std::vector<Scene> scenes;
  std::set<std::string> names;
  for (const fs::path& path : files_or_folders) {
    std::error_code error;
    const std::vector<fs::path> files = fs::is_directory(path, error) ? scene_files_in(path) : std::vector{path};
    for (const fs::path& file : files) {
      Scene& scene = scenes.emplace_back(read_scene(file));
      if (!names.insert(scene.name).second) scene.name = file.string();
    }
  }
  return scenes;
}

}  // namespace lab
