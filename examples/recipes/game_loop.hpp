// The guard in a game's loop, as in the manual. tests/loops/ plays the scenes with the two loops, and the C#
// tests hold Motor to them.
#pragma once

#include <algorithm>
#include <cstdio>
#include <glm/geometric.hpp>
#include <limits>
#include <unwedge/setup_check.hpp>
#include <unwedge/unwedge.hpp>

#include "ground.hpp"

namespace recipes {

inline constexpr float no_goal = std::numeric_limits<float>::infinity();

inline unwedge::Input input_on(const Ground& ground, glm::vec3 wanted, bool jump, float dt, float distance_to_goal) {
  unwedge::Input in;
  in.desired_velocity = wanted;
  in.grounded = ground.walkable;
  in.ground_velocity = ground.velocity;
  in.jump = jump;
  in.dt = dt;
  in.distance_to_goal = distance_to_goal;
  return in;
}

/// A controller's move. It follows the ground downhill, and slides down a steep face, as not every controller does so
/// by itself. It never pushes into the ground, which stalls some.
inline glm::vec3 move_over(const Ground& ground, glm::vec3 walk, float rise, float dt) {
  glm::vec3 move = (walk + ground.velocity) * dt;
  move.y = rise * dt;
  const glm::vec3 downhill(ground.normal.x, 0.0F, ground.normal.z);
  if (ground.walkable && rise <= 0.0F) {
    move.y = -ground.gap - std::max(glm::dot(walk, downhill), 0.0F) / ground.normal.y * dt;
  } else if (ground.normal.y > 0.0F && -move.y > ground.gap) {
    move += downhill * ((-move.y - ground.gap) * ground.normal.y / glm::dot(downhill, downhill));
  }
  return move;
}

// [kinematic]
struct Walker {
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};  // The capsule's radius and full height.
  glm::vec3 real_velocity{0.0F};
  float rise = 0.0F;
  bool stays_down = false;
};

template <class Physics, class Controller>
unwedge::Output step_controller(Walker& walker, const Physics& physics, Controller& controller, glm::vec3 wanted,
                                bool jump, float dt, float distance_to_goal = no_goal) {
  unwedge::Settings& settings = walker.guard.settings;
  settings.padding = controller.contact_offset();  // Unity's skin width.
  const float drop = walker.stays_down ? settings.step_height : 0.0F;
  const Ground ground = walker.rise > 0.0F ? Ground{} : find_ground(settings, physics, controller.center(), drop);
  unwedge::Input in = input_on(ground, wanted, jump, dt, distance_to_goal);
  in.center = controller.center();
  in.velocity = walker.real_velocity;
  const unwedge::Output out = walker.guard.step(physics, in);
  if (dt <= 0.0F) return out;

  const bool stands = in.grounded || out.supported;
  walker.rise = (stands ? std::max(walker.rise, 0.0F) : walker.rise) + out.impulse.y;
  if (stands && jump) walker.rise = std::max(ground.velocity.y, 0.0F) + 4.0F;
  if (!stands || walker.rise > 0.0F) walker.rise = std::max(walker.rise - settings.world.gravity * dt, -55.0F);
  const glm::vec3 start = in.center + out.displacement;
  if (start != in.center) controller.teleport(start);
  controller.move(move_over(ground, out.velocity, walker.rise, dt));

  walker.real_velocity = (controller.center() - start) * (1.0F / dt);
  const float real_rise = walker.real_velocity.y;
  walker.stays_down = in.grounded && walker.rise <= 0.0F && real_rise <= 0.5F;
  // A rim or a ceiling that stops the character must not let it store up speed.
  walker.rise = std::clamp(walker.rise, std::min(real_rise, 0.0F) - 0.5F, std::max(real_rise, 0.0F) + 0.5F);
  return out;
}
// [/kinematic]

// [rigid]
template <class Physics, class RigidBody>
unwedge::Output before_physics_step(unwedge::Guard& guard, const Physics& physics, RigidBody& body, glm::vec3 wanted,
                                    bool jump, float dt, float distance_to_goal = no_goal) {
  guard.settings.body = unwedge::Body::dynamic;
  const Ground ground = find_ground(guard.settings, physics, body.center());
  unwedge::Input in = input_on(ground, wanted, jump, dt, distance_to_goal);
  in.center = body.center();
  in.velocity = body.linear_velocity();  // As the last physics step left it.
  const unwedge::Output out = guard.step(physics, in);

  glm::vec3 velocity = out.velocity + ground.velocity;
  velocity.y = jump && (in.grounded || out.supported) ? ground.velocity.y + 4.0F : in.velocity.y + out.impulse.y;
  if (out.displacement != glm::vec3(0.0F)) body.teleport(in.center + out.displacement);
  body.set_linear_velocity(velocity);
  return out;
}
// [/rigid]

/// `motion` is this step's move from the animation, or what you would pass to `CharacterController.Move`, less gravity.
template <class Physics>
glm::vec3 guarded_motion(unwedge::Guard& guard, const Physics& physics, unwedge::Input in, glm::vec3 motion,
                         unwedge::Output& out) {
  if (in.dt > 0.0F) in.desired_velocity = motion / in.dt;
  out = guard.step(physics, in);
  return out.velocity == in.desired_velocity ? motion : out.velocity * in.dt;  // Untouched motion keeps its bits.
}

/// `check` belongs to this character, like the guard.
template <class Physics>
unwedge::Output step_and_check(unwedge::Guard& guard, unwedge::SetupCheck& check, const Physics& physics,
                               const unwedge::Input& in, std::FILE* log) {
  // [setup_check]
  const unwedge::Output out = guard.step(physics, in);
  if (const char* advice = check.watch(guard.settings, physics, in, out)) std::fprintf(log, "%s\n", advice);
  // [/setup_check]
  return out;
}

}  // namespace recipes
