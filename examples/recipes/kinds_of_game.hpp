// Fitting the guard to other shapes, worlds and engines. tests/core/recipes_test.cpp runs each recipe.
#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <unwedge/unwedge.hpp>

namespace recipes {

/// For an upright box, or a cylinder, of this half size.
inline unwedge::Settings inscribed_capsule(glm::vec3 half) {
  return unwedge::Settings::player((std::min)({half.x, half.y, half.z}), 2.0F * half.y);
}

/// For a capsule that a spring holds up to this far above the ground.
inline void float_on_a_spring(unwedge::Settings& settings, float longest_spring) {
  settings.step_height = longest_spring;
  settings.max_hop_height = 0.0F;
}

inline void stand_on_planet(unwedge::Guard& guard, const unwedge::Input& in, glm::vec3 planet_center) {
  guard.settings.world.up = glm::normalize(in.center - planet_center);
}

inline void keep_to_the_xy_plane(unwedge::Settings& settings) { settings.locked_axis = {0.0F, 0.0F, 1.0F}; }

inline unwedge::Guard for_a_tuned_controller() {
  unwedge::Guard guard{unwedge::Settings::rescue(0.5F, 2.0F)};
  return guard;
}

/// For each `Hit` and `Contact` of a backend of your own.
template <class HitOrContact, class EngineBody>
void mark_loose(HitOrContact& found, const EngineBody& body) {
  // [loose]
  found.loose = body.is_dynamic() || body.is_character();
  // [/loose]
}

/// Stands for an engine's own vector type.
struct Vector {
  float x, y, z;
};

inline glm::vec3 to_glm(Vector v) { return {v.x, v.y, v.z}; }
inline Vector from_glm(glm::vec3 v) { return {v.x, v.y, v.z}; }

template <class Physics>
Vector guarded_velocity(unwedge::Guard& guard, const Physics& physics, unwedge::Input in, Vector center, Vector wanted,
                        Vector real) {
  in.center = to_glm(center);
  in.desired_velocity = to_glm(wanted);
  in.velocity = to_glm(real);
  return from_glm(guard.step(physics, in).velocity);
}

}  // namespace recipes
