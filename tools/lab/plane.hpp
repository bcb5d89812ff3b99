// Between the world (Y up) and the ground plane (x, z).
#pragma once

#include <cmath>
#include <glm/glm.hpp>

namespace lab {

inline glm::vec3 horizontal(glm::vec3 v) { return {v.x, 0.0F, v.z}; }
inline glm::vec3 upward(float height) { return {0.0F, height, 0.0F}; }
inline glm::vec2 on_plane(glm::vec3 v) { return {v.x, v.z}; }
inline glm::vec3 in_world(glm::vec2 v, float height = 0.0F) { return {v.x, height, v.y}; }
inline float horizontal_distance(glm::vec3 a, glm::vec3 b) { return glm::length(horizontal(a - b)); }

/// The unit heading at this angle from +x towards +z.
inline glm::vec2 heading_at(float radians) { return {std::cos(radians), std::sin(radians)}; }

}  // namespace lab
