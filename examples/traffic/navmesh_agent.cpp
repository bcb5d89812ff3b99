// An agent follows a Detour path through a door. A crate was put down after the navmesh was baked, so the path leads
// through it. The bare agent walks against the crate for ever; the guarded one goes round and takes up its path again.
#include <cstdio>
#include <unwedge/backends/jolt_motor.hpp>
#include <vector>

#include "../engines/jolt_setup.hpp"
#include "path.hpp"

namespace {

constexpr float radius = 0.5F;
constexpr float height = 2.0F;
constexpr float speed = 3.5F;
constexpr float dt = 1.0F / 60;
constexpr int frames = 15 * 60;

bool arrives(bool guarded) {
  const std::vector<navigation::Box> level{{{-10, -1, -10}, {10, 0, 10}},    // The floor.
                                           {{0, 0, -10}, {0.3F, 3, -0.8F}},  // A wall with a door in it.
                                           {{0, 0, 0.8F}, {0.3F, 3, 10}}};
  navigation::Navmesh navmesh(level, radius, height);
  World world;
  for (const navigation::Box& box : level) world.add_box(box.center(), box.half());
  world.add_box({4, 0.6F, 0}, {0.6F, 0.6F, 1.0F});  // The crate.

  const glm::vec3 start(-6, 0, 6);
  const glm::vec3 goal(8, 0, 0);
  const glm::vec3 feet_to_center(0, height / 2, 0);
  const JPH::Ref<JPH::CharacterVirtual> character = world.add_character(start + feet_to_center);
  JPH::TempAllocatorMalloc allocator;
  navigation::Path path(navmesh);
  path.plan(start, goal);

  unwedge::JoltMotor motor(world.system, *character);
  motor.guard.settings.role = unwedge::Role::agent;
  if (!guarded) motor.guard.settings.enabled = {false, false, false, false};

  for (int frame = 0; frame < frames; ++frame) {
    // [follow]
    const glm::vec3 feet = from_jolt(character->GetCenterOfMassPosition()) - feet_to_center;
    const glm::vec3 way = path.to_next_corner(feet);
    unwedge::MoveInput input;
    input.distance_to_goal = glm::length(way);  // The path turns there, so a wall beyond it is no obstacle.
    if (input.distance_to_goal > 0.0F) input.wanted = way * (speed / input.distance_to_goal);
    input.dt = dt;
    const unwedge::Move move = motor.update(input, allocator);
    if ((move.output.flags & unwedge::flag::gave_up) != 0) path.plan(feet, goal);
    // [/follow]
    if (glm::distance(feet, goal) < radius) return true;
  }
  return false;
}

}  // namespace

int main() {
  start_jolt();
  const bool bare = arrives(false);
  const bool guarded = arrives(true);
  std::printf("bare     %s\nguarded  %s\n", bare ? "arrives" : "is stuck", guarded ? "arrives" : "is stuck");
  return guarded && !bare ? 0 : 1;
}
