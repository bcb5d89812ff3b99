#include <cmath>

#include "formats/files.hpp"
#include "formats/json_out.hpp"
#include "formats/scene_file.hpp"

namespace lab {
namespace {

template <class Value>
void put_if_set(Json& object, const char* key, const std::optional<Value>& value) {
  if (value) object[key] = as_json(*value);
}

void put_if_filled(Json& object, const char* key, const Json& value) {
  if (!value.empty()) object[key] = value;
}

Json character_json(const Character& character) {
  Json json = {{"radius", as_json(character.size.radius)},
               {"height", as_json(character.size.height)},
               {"speed", as_json(character.speed)},
               {"role", character.role == Role::npc ? "npc" : "player"},
               {"start", as_json(character.start)}};
  const Abilities& abilities = character.abilities;
  if (abilities.jump_speed != jump_speed) json["jump_speed"] = as_json(abilities.jump_speed);
  if (abilities.step_height != step_height) json["step_height"] = as_json(abilities.step_height);
  if (abilities.slope_limit_degrees != slope_limit_degrees)
    json["slope_limit"] = as_json(abilities.slope_limit_degrees);
  return json;
}

Json choices_json(const Choices& choices) {
  Json json;
  for (const auto& [name, kind] : tunable_settings()) {
    const auto chosen = choices.named.find(name);
    if (chosen == choices.named.end()) continue;
    switch (kind) {
      case TunableSetting::Kind::number: json[name] = as_json(static_cast<float>(chosen->second)); break;
      case TunableSetting::Kind::whole_number: json[name] = static_cast<std::uint32_t>(chosen->second); break;
      case TunableSetting::Kind::on_or_off: json[name] = chosen->second != 0.0; break;
      case TunableSetting::Kind::word: json[name] = crush_words.at(static_cast<std::size_t>(chosen->second)); break;
    }
  }
  return json;
}

Json geometry_json(const Shape& shape) {
  if (shape.kind == Shape::Kind::sphere) {
    return {{"type", "sphere"}, {"center", as_json(shape.center)}, {"radius", as_json(shape.radius)}};
  }
  if (shape.kind == Shape::Kind::mesh) {
    Json vertices = Json::array();
    for (const glm::vec3& vertex : shape.vertices) vertices.push_back(as_json(vertex));
    return {{"type", "mesh"}, {"vertices", vertices}, {"triangles", shape.triangles}};
  }
  Json box = {{"type", "box"}, {"center", as_json(shape.center)}, {"half", as_json(shape.half)}};
  const glm::quat& turn = shape.rotation;
  if (turn != Shape{}.rotation) box["rotation"] = {as_json(turn.x), as_json(turn.y), as_json(turn.z), as_json(turn.w)};
  return box;
}

Json loose_json(const Shape& shape) {
  Json json = geometry_json(shape);
  json["mass"] = as_json(shape.mass);
  if (shape.velocity != glm::vec3(0.0F)) json["velocity"] = as_json(shape.velocity);
  if (shape.spin != glm::vec3(0.0F)) json["spin"] = as_json(shape.spin);
  if (const auto& hinge = shape.hinge) {
    json["hinge"] = {
        {"point", as_json(hinge->point)}, {"spring", as_json(hinge->spring)}, {"damping", as_json(hinge->damping)}};
  }
  return json;
}

Json shape_json(const Shape& shape) {
  if (is_loose(shape)) return loose_json(shape);
  Json json = geometry_json(shape);
  if (!moves(shape)) return json;
  if (shape.velocity != glm::vec3(0.0F)) json["velocity"] = as_json(shape.velocity);
  if (shape.spin != glm::vec3(0.0F)) {
    json["spin"] = as_json(shape.spin);
    json["pivot"] = as_json(shape.pivot);
  }
  json["seconds"] = as_json(shape.seconds);
  return json;
}

Json expectations_json(const Expectations& expect) {
  Json json;
  put_if_set(json, "reach", expect.reach);
  put_if_set(json, "avoid", expect.avoid);
  if (expect.rest) json["rest"] = true;
  if (expect.clear) json["clear"] = true;
  put_if_set(json, "below", expect.below);
  if (expect.untouched) json["untouched"] = true;
  if (expect.calm) json["calm"] = true;
  if (expect.outcome) json["outcome"] = unwedge::to_string(*expect.outcome);
  return json;
}

Json phase_json(const Phase& phase) {
  Json json;
  json["seconds"] = as_json(phase.seconds);
  put_if_set(json, "move", phase.move);
  put_if_set(json, "toward", phase.toward);
  put_if_set(json, "speed", phase.speed);
  if (phase.jump) json["jump"] = true;
  if (phase.rooted) json["rooted"] = true;
  put_if_filled(json, "expect", expectations_json(phase.expect));
  return json;
}

Json bounds_json(const Bounds& bounds) {
  Json json;
  if (std::isfinite(bounds.bottom)) json["bottom"] = as_json(bounds.bottom);
  if (std::isfinite(bounds.top)) json["top"] = as_json(bounds.top);
  return json;
}

}  // namespace

std::string scene_text(const Scene& scene) {
  Json json = {{"format", scene_format},
               {"name", scene.name},
               {"family", scene.family},
               {"about", scene.about},
               {"character", character_json(scene.character)}};
  put_if_filled(json, "settings", choices_json(scene.character.choices));
  json["shapes"] = Json::array();
  for (const Shape& shape : scene.shapes) json["shapes"].push_back(shape_json(shape));
  json["script"] = Json::array();
  for (const Phase& phase : scene.script) json["script"].push_back(phase_json(phase));
  put_if_filled(json, "bounds", bounds_json(scene.bounds));
  return document_text(json);
}

void write_scene(const Scene& scene, const std::filesystem::path& file) { write_text(file, scene_text(scene)); }

}  // namespace lab
