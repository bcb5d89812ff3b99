#include "path.hpp"

#include <array>
#include <new>

namespace navigation {
namespace {

constexpr int most_polygons = 256;
constexpr float off_the_path = 0.5F;  // Metres.
constexpr int corners_ahead = 3;      // Detour drops those that the agent stands on.

glm::vec3 level_way(glm::vec3 from, const float* to) { return {to[0] - from.x, 0.0F, to[2] - from.z}; }

}  // namespace

Path::Path(Navmesh& navmesh) : navmesh_(navmesh) {
  if (!corridor_.init(most_polygons)) throw std::bad_alloc();
}

void Path::plan(glm::vec3 feet, glm::vec3 goal) {
  goal_ = goal;
  const Place from = navmesh_.nearest(feet);
  const Place to = navmesh_.nearest(goal);
  std::array<dtPolyRef, most_polygons> polygons{};
  int count = 0;
  navmesh_.query.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &navmesh_.filter, polygons.data(),
                          &count, most_polygons - 1);
  corridor_.reset(from.polygon, &from.point.x);
  if (count > 0) corridor_.setCorridor(&to.point.x, polygons.data(), count);
}

glm::vec3 Path::to_next_corner(glm::vec3 feet) {
  if (corridor_.getFirstPoly() != 0) corridor_.movePosition(&feet.x, &navmesh_.query, &navmesh_.filter);
  if (corridor_.getFirstPoly() == 0 || glm::length(level_way(feet, corridor_.getPos())) > off_the_path) {
    plan(feet, goal_);
  }
  float corners[corners_ahead][3];
  unsigned char flags[corners_ahead];
  dtPolyRef polygons[corners_ahead];
  const int count =
      corridor_.findCorners(corners[0], flags, polygons, corners_ahead, &navmesh_.query, &navmesh_.filter);
  return count > 0 ? level_way(feet, corners[0]) : glm::vec3(0.0F);
}

}  // namespace navigation
