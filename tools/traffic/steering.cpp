#include "traffic/steering.hpp"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <deque>
#include <glm/gtc/type_ptr.hpp>
#include <new>

#include "plane.hpp"
#include "traffic/path.hpp"

namespace lab {
namespace {

/// Each agent heads for its next corner at full speed, and takes no notice of the others.
class PathFollowing final : public Navigator {
 public:
  PathFollowing(navigation::Navmesh& navmesh, std::size_t agents) {
    while (paths_.size() < agents) paths_.emplace_back(navmesh);
  }

  void plan(std::size_t agent, glm::vec3 feet, glm::vec3 goal) override { paths_.at(agent).plan(feet, goal); }

  std::vector<Intent> steer(const std::vector<glm::vec3>& feet, float /*dt*/) override {
    std::vector<Intent> intents;
    for (std::size_t i = 0; i < feet.size(); ++i) {
      const glm::vec3 corner = feet[i] + paths_.at(i).to_next_corner(feet[i]);
      intents.push_back(walk_toward(on_plane(corner), feet[i], traffic_speed));
    }
    return intents;
  }

 private:
  std::deque<navigation::Path> paths_;  // A path cannot be moved.
};

/// DetourCrowd steers the agents round each other. The physics moves them, and the crowd is told where they are.
class CrowdAvoidance final : public Navigator {
 public:
  CrowdAvoidance(navigation::Navmesh& navmesh, const std::vector<glm::vec3>& feet) : navmesh_(navmesh) {
    if (!crowd_.init(static_cast<int>(feet.size()), traffic_size.radius, &navmesh.mesh)) throw std::bad_alloc();
    dtCrowdAgentParams agent{};
    agent.radius = traffic_size.radius;
    agent.height = traffic_size.height;
    agent.maxSpeed = traffic_speed;
    agent.maxAcceleration = acceleration;
    agent.collisionQueryRange = neighbour_range_radii * agent.radius;
    agent.pathOptimizationRange = shortcut_range_radii * agent.radius;
    agent.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (const glm::vec3& place : feet) crowd_.addAgent(&place.x, &agent);
  }

  void plan(std::size_t agent, glm::vec3 /*feet*/, glm::vec3 goal) override {
    const navigation::Place place = navmesh_.nearest(goal);
    crowd_.requestMoveTarget(static_cast<int>(agent), place.polygon, &place.point.x);
  }

  std::vector<Intent> steer(const std::vector<glm::vec3>& feet, float dt) override {
    for (std::size_t i = 0; i < feet.size(); ++i) {
      dtCrowdAgent& agent = *crowd_.getEditableAgent(static_cast<int>(i));
      agent.corridor.movePosition(&feet[i].x, &navmesh_.query, &navmesh_.filter);
      dtVcopy(agent.npos, agent.corridor.getPos());
    }
    crowd_.update(dt, nullptr);
    std::vector<Intent> intents;
    for (std::size_t i = 0; i < feet.size(); ++i) {
      const dtCrowdAgent& agent = *crowd_.getAgent(static_cast<int>(i));
      const glm::vec2 velocity = on_plane(glm::make_vec3(agent.vel));
      Intent intent = walk_along(velocity, std::min(glm::length(velocity), traffic_speed));
      if (agent.ncorners > 0) intent.distance_to_goal = horizontal_distance(glm::make_vec3(agent.cornerVerts), feet[i]);
      intents.push_back(intent);
    }
    return intents;
  }

 private:
  static constexpr float acceleration = 8.0F;  // m/s^2.
  static constexpr float neighbour_range_radii = 12.0F;
  static constexpr float shortcut_range_radii = 30.0F;

  navigation::Navmesh& navmesh_;
  dtCrowd crowd_;
};

class StraightAtDoor final : public Navigator {
 public:
  void plan(std::size_t /*agent*/, glm::vec3 /*feet*/, glm::vec3 /*goal*/) override {}

  std::vector<Intent> steer(const std::vector<glm::vec3>& feet, float /*dt*/) override {
    constexpr glm::vec2 just_inside{0.3F, 0.0F};
    constexpr float well_clear = 25.0F;  // Metres.
    std::vector<Intent> intents;
    intents.reserve(feet.size());
    for (const glm::vec3 place : feet) {
      const Intent onward = walk_along({1, 0}, place.x < well_clear ? traffic_speed : 0.0F);
      intents.push_back(place.x < 0.0F ? walk_toward(just_inside, place, traffic_speed) : onward);
    }
    return intents;
  }
};

}  // namespace

std::unique_ptr<Navigator> make_door_navigator() { return std::make_unique<StraightAtDoor>(); }

std::unique_ptr<Navigator> make_navigator(Steering steering, navigation::Navmesh& navmesh,
                                          const std::vector<glm::vec3>& feet) {
  if (steering == Steering::crowd) return std::make_unique<CrowdAvoidance>(navmesh, feet);
  return std::make_unique<PathFollowing>(navmesh, feet.size());
}

}  // namespace lab
