// One agent's way over a navmesh, kept in Detour's corridor of polygons.
#pragma once

#include <DetourPathCorridor.h>

#include "navmesh.hpp"

namespace navigation {

class Path {
 public:
  /// The navmesh must outlive it.
  explicit Path(Navmesh& navmesh);

  /// Leads as near to the goal as the navmesh does.
  void plan(glm::vec3 feet, glm::vec3 goal);
  /// The level way from the feet to the next corner; zero if there is none. Plans again if they have left the path.
  glm::vec3 to_next_corner(glm::vec3 feet);

 private:
  Navmesh& navmesh_;
  dtPathCorridor corridor_;
  glm::vec3 goal_{0.0F};
};

}  // namespace navigation
