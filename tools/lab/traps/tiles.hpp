// A level cut into overlapping squares, so that each job builds a small world of its own.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "shape.hpp"

namespace lab::traps {

using TileKey = std::pair<int, int>;

/// It refers to the mesh.
class Tiles {
 public:
  /// `side` and `margin` are in metres.
  Tiles(const Shape& mesh, float side, float margin);

  TileKey key_at(glm::vec3 point) const;
  /// The triangles within the margin of a tile. Empty outside the level.
  Shape mesh_round(TileKey tile) const;

 private:
  const Shape& mesh_;
  float side_;
  std::map<TileKey, std::vector<std::uint32_t>> triangles_;
};

}  // namespace lab::traps
