// Changes to a scene that must not change its verdict.
#pragma once

#include "random.hpp"
#include "scene.hpp"

namespace lab::variants {

struct Placement {
  bool mirrored = false;  ///< In z, before the turn.
  float turn = 0.0F;      ///< Degrees about up, from +x towards +z.
  glm::vec3 offset{0.0F};
};

Placement random_placement(Random& random);

/// Moves the shapes, the character, the script and the bounds together.
void place_in_world(Scene& scene, const Placement& placement);

/// Turns each box that does not move into a mesh, with faces cut into cells of about `cell_size` (12 a side at most).
void boxes_to_meshes(Scene& scene, float cell_size);

/// Joins the meshes that do not move into one, buried faces and all, as a level's collision mesh is.
void merge_meshes(Scene& scene);

/// Both of those, with each face in one piece.
Scene as_one_mesh(Scene scene);

}  // namespace lab::variants
