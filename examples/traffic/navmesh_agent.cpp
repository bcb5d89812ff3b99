// An agent follows a Detour path through a door. A crate was put down after the navmesh was baked, so the path leads
// through it. The bare agent walks against the crate for ever; the guarded one goes round and takes up its path again.
#include <algorithm>
#include <cstdio>
#include <unwedge/backends/jolt.hpp>
#include <unwedge/unwedge.hpp>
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

  const unwedge::JoltBackend physics(world.system, character->GetInnerBodyID());
  unwedge::Guard guard{unwedge::Settings::agent(radius, height)};
  guard.settings.step_height = 0.4F;  // That of Jolt's `ExtendedUpdateSettings`.
  if (!guarded) guard.settings.enabled = {false, false, false, false};

  glm::vec3 velocity(0.0F);
  for (int frame = 0; frame < frames; ++frame) {
    // [follow]
    unwedge::Input in;
    in.center = from_jolt(character->GetCenterOfMassPosition());
    const glm::vec3 feet = in.center - feet_to_center;
    const glm::vec3 way = path.to_next_corner(feet);
    in.distance_to_goal = glm::length(way);  // The path turns there, so a wall beyond it is no obstacle.
    if (in.distance_to_goal > 0.0F) in.desired_velocity = way * (speed / in.distance_to_goal);
    in.velocity = velocity;
    in.grounded = character->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    in.dt = dt;
    const unwedge::Output out = guard.step(physics, in);
    if ((out.flags & unwedge::flag::gave_up) != 0) path.plan(feet, goal);
    // [/follow]
    if (glm::distance(feet, goal) < radius) return true;

    const float kept_rise = character->GetLinearVelocity().GetY();
    const float rise = in.grounded || out.supported ? std::max(kept_rise, 0.0F) : kept_rise;
    character->SetPosition(character->GetPosition() + to_jolt(out.displacement));
    character->SetLinearVelocity(to_jolt(out.velocity + out.impulse + glm::vec3(0, rise - 9.81F * dt, 0)));
    character->ExtendedUpdate(dt, world.system.GetGravity(), {}, {}, {}, {}, {}, allocator);
    velocity = (from_jolt(character->GetCenterOfMassPosition()) - in.center - out.displacement) / dt;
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
