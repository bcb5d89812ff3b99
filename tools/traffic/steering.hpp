// The two usual ways in which a game turns a goal on a navmesh into a wanted velocity.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "traffic/navmesh.hpp"
#include "traffic/traffic.hpp"

namespace lab {

class Navigator {
 public:
  virtual ~Navigator() = default;
  virtual void plan(std::size_t agent, glm::vec3 feet, glm::vec3 goal) = 0;
  /// What each agent wants in this step, given where the physics has put them all.
  virtual std::vector<Intent> steer(const std::vector<glm::vec3>& feet, float dt) = 0;
};

/// For agents that start at `feet`. The navmesh must outlive it.
std::unique_ptr<Navigator> make_navigator(Steering steering, navigation::Navmesh& navmesh,
                                          const std::vector<glm::vec3>& feet);

/// For `wall_with_door`: straight at the door, and from there on out of the way.
std::unique_ptr<Navigator> make_door_navigator();

}  // namespace lab
