#include "traps/tiles.hpp"

#include <cmath>

#include "levels/level.hpp"

namespace lab::traps {

Tiles::Tiles(const Shape& mesh, float side, float margin) : mesh_(mesh), side_(side) {
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const Extent extent = extent_of(mesh, index);
    const TileKey low = key_at(extent.low - margin);
    const TileKey high = key_at(extent.high + margin);
    for (int x = low.first; x <= high.first; ++x) {
      for (int z = low.second; z <= high.second; ++z) triangles_[{x, z}].push_back(index);
    }
  }
}

TileKey Tiles::key_at(glm::vec3 point) const {
  return {static_cast<int>(std::floor(point.x / side_)), static_cast<int>(std::floor(point.z / side_))};
}

Shape Tiles::mesh_round(TileKey tile) const {
  const auto found = triangles_.find(tile);
  return part_of(mesh_, found != triangles_.end() ? found->second : std::vector<std::uint32_t>{});
}

}  // namespace lab::traps
