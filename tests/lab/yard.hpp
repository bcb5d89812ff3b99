// A level made in code, for the tests of the measurements.
#pragma once

#include <vector>

#include "fixtures.hpp"
#include "variants/disguise.hpp"

namespace lab::test {

/// A square floor about the origin, which is the spawn point.
inline Level yard(float half, const std::vector<Shape>& obstacles = {}) {
  Scene scene;
  scene.shapes = obstacles;
  scene.shapes.push_back(box({-half, -1, -half}, {half, 0, half}));
  variants::boxes_to_meshes(scene, 1000);
  variants::merge_meshes(scene);
  return {"yard", scene.shapes.at(0), {{0, 0.01F, 0}}, true};
}

}  // namespace lab::test
