// UnwedgeConformance: the conformance kit on the addon's backend. conformance_test.gd builds what the kit asks for.
#include <glm/gtc/quaternion.hpp>
#include <unwedge/testing/conformance.hpp>

#include "backend.hpp"
#include "engine/script_class.hpp"

namespace {

using gd::Vec3;

std::string numbers(Vec3 v) {
  return std::to_string(v.x) + ' ' + std::to_string(v.y) + ' ' + std::to_string(v.z) + ' ';
}

/// Writes a line for each thing that the kit adds.
struct Fixture {
  void add(const char* kind, Vec3 center, Vec3 half, const std::string& more = "") {
    course += kind + (' ' + numbers(center)) + numbers(half) + more + '\n';
  }
  void add_box(Vec3 center, Vec3 half) { add("box", center, half); }
  void add_trigger(Vec3 center, Vec3 half) { add("trigger", center, half); }
  void add_box_on_layer(Vec3 center, Vec3 half, std::uint32_t layer) {
    add("layered", center, half, std::to_string(layer));
  }
  void add_moving_box(Vec3 center, Vec3 half, Vec3 velocity) { add("moving", center, half, numbers(velocity)); }
  void add_turned_box(Vec3 center, Vec3 half, glm::quat rotation) {
    add("turned", center, half, numbers(glm::axis(rotation) * glm::angle(rotation)));
  }
  void add_character(const unwedge::Capsule& capsule) {
    add("character", (capsule.a + capsule.b) / 2.0F, (capsule.b - capsule.a) / 2.0F + capsule.radius);
  }
  void add_mesh(const std::vector<Vec3>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    course += "mesh ";
    for (const auto& [a, b, c] : triangles)
      course += numbers(vertices[a]) + numbers(vertices[c]) + numbers(vertices[b]);
    course += '\n';
  }
  const unwedge_godot::Backend& backend() const { return physics; }

  std::string course;
  unwedge_godot::Backend physics;
};

class Conformance {
 public:
  static constexpr const char* name = "UnwedgeConformance";

  static void add_methods(gd::ScriptClass<Conformance>& script) {
    script.add<&Conformance::check>("check");
    script.add<&Conformance::course>("course");
  }

 private:
  /// The problems and warnings; empty if there are none.
  std::string check(gd::Object character) {
    fixture_.course.clear();
    fixture_.physics.begin_step(character, {});
    const auto report = unwedge::testing::check_backend(fixture_);
    return report.passed() && report.warnings.empty() && report.skipped.empty() ? "" : report.text();
  }

  /// What the last check asked for.
  std::string course() const { return fixture_.course; }

  Fixture fixture_;
};

}  // namespace

UNWEDGE_GODOT_ENTRY GDExtensionBool conformance_init(GDExtensionInterfaceGetProcAddress find,
                                                     GDExtensionClassLibraryPtr library,
                                                     GDExtensionInitialization* initialization) {
  return gd::start_extension<Conformance>(find, library, *initialization);
}
