// A navmesh of one tile, baked by Recast and searched by Detour.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <vector>

#include "box.hpp"

namespace navigation {

/// A point on the navmesh.
struct Place {
  dtPolyRef polygon = 0;  ///< Zero if there is none.
  glm::vec3 point{0.0F};
};

struct Navmesh {
  /// For agents of this size. Throws std::runtime_error if they have nowhere to walk.
  Navmesh(const std::vector<Box>& level, float radius, float height);

  Place nearest(glm::vec3 feet) const;

  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
};

}  // namespace navigation
