#include "navmesh.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>

namespace navigation {
namespace {

constexpr float cell = 0.1F;  // Metres. Coarser cells close narrow doors.
constexpr float step_height = 0.3F;
constexpr float slope_limit_degrees = 45.0F;
constexpr float edge_error_cells = 1.3F;
constexpr int longest_edge_cells = 120;
constexpr int smallest_region_cells = 64;
constexpr int merged_region_cells = 400;
constexpr int most_search_nodes = 2048;

int cells_in(float metres) { return static_cast<int>(std::ceil(metres / cell)); }

void require(bool done, const std::string& what) {
  if (!done) throw std::runtime_error("the navmesh could not " + what);
}

template <class Part>
std::unique_ptr<Part, void (*)(Part*)> owned(Part* part, void (*release)(Part*)) {
  require(part != nullptr, "get memory");
  return {part, release};
}

Box bounds_of(const std::vector<Box>& level) {
  Box bounds = level.at(0);
  for (const Box& box : level) bounds = {glm::min(bounds.low, box.low), glm::max(bounds.high, box.high)};
  return bounds;
}

/// A game would pass the triangles of its collision mesh.
void rasterize(rcContext& context, const Box& box, rcHeightfield& field) {
  constexpr int triangle_count = 12;
  // Bits 0, 1 and 2 of a corner's index say whether it is high in x, y and z.
  constexpr std::array triangles{2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2,
                                 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
  constexpr int corner_count = 8;
  std::vector<float> corners;
  for (int corner = 0; corner < corner_count; ++corner) {
    for (int axis = 0; axis < 3; ++axis) corners.push_back((corner >> axis & 1) != 0 ? box.high[axis] : box.low[axis]);
  }
  std::array<unsigned char, triangle_count> areas{};
  rcMarkWalkableTriangles(&context, slope_limit_degrees, corners.data(), corner_count, triangles.data(), triangle_count,
                          areas.data());
  require(rcRasterizeTriangles(&context, corners.data(), corner_count, triangles.data(), areas.data(), triangle_count,
                               field, cells_in(step_height)),
          "rasterize the level");
}

/// Recast's usual stages: voxels, the space that an agent fits in, regions, their outlines, polygons.
void bake(const std::vector<Box>& level, float radius, float height, rcPolyMesh& polygons) {
  rcContext context(false);
  const Box bounds = bounds_of(level);
  const glm::vec3 size = bounds.high - bounds.low;
  const glm::vec3 top = bounds.high + glm::vec3(0.0F, height, 0.0F);
  const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
  require(rcCreateHeightfield(&context, *field, cells_in(size.x), cells_in(size.z), &bounds.low.x, &top.x, cell, cell),
          "make its grid");
  for (const Box& box : level) rasterize(context, box, *field);
  rcFilterLedgeSpans(&context, cells_in(height), cells_in(step_height), *field);
  rcFilterWalkableLowHeightSpans(&context, cells_in(height), *field);

  const auto space = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
  require(rcBuildCompactHeightfield(&context, cells_in(height), cells_in(step_height), *field, *space) &&
              rcErodeWalkableArea(&context, cells_in(radius), *space) && rcBuildDistanceField(&context, *space) &&
              rcBuildRegions(&context, *space, 0, smallest_region_cells, merged_region_cells) &&
              rcBuildContours(&context, *space, edge_error_cells, longest_edge_cells, *outlines) &&
              rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, polygons),
          "be baked");
}

}  // namespace

Navmesh::Navmesh(const std::vector<Box>& level, float radius, float height) {
  const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  bake(level, radius, height, *polygons);
  std::fill_n(polygons->flags, polygons->npolys, 1);  // The filter passes no polygon without a flag.

  dtNavMeshCreateParams tile{};
  tile.verts = polygons->verts;
  tile.vertCount = polygons->nverts;
  tile.polys = polygons->polys;
  tile.polyAreas = polygons->areas;
  tile.polyFlags = polygons->flags;
  tile.polyCount = polygons->npolys;
  tile.nvp = polygons->nvp;
  tile.walkableHeight = height;
  tile.walkableRadius = radius;
  tile.walkableClimb = step_height;
  tile.cs = tile.ch = cell;
  tile.buildBvTree = true;
  rcVcopy(tile.bmin, polygons->bmin);
  rcVcopy(tile.bmax, polygons->bmax);
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&tile, &data, &size), "find room to walk");
  require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)) &&
              dtStatusSucceed(query.init(&mesh, most_search_nodes)),
          "be loaded");
}

Place Navmesh::nearest(glm::vec3 feet) const {
  const glm::vec3 reach(1.0F, 2.0F, 1.0F);  // Metres.
  Place place{0, feet};
  query.findNearestPoly(&feet.x, &reach.x, &filter, &place.polygon, &place.point.x);
  return place;
}

}  // namespace navigation
