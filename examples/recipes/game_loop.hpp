// The guard in a game's loop, as in the manual. tests/core/recipes_test.cpp runs each recipe.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <unwedge/setup_check.hpp>
#include <unwedge/unwedge.hpp>

namespace recipes {

// [kinematic]
struct Walker {
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};  // The capsule's radius and full height.
  glm::vec3 real_velocity{0.0F};
  float rise = 0.0F;
};

template <class Physics, class Controller>
void step_controller(Walker& walker, const Physics& physics, Controller& controller, glm::vec3 wanted, bool jump,
                     float dt) {
  walker.guard.settings.padding = controller.contact_offset();  // Unity's skin width.
  const bool walkable = controller.ground_normal().y >= std::cos(walker.guard.settings.max_slope);
  unwedge::Input in;
  in.center = controller.center();
  in.desired_velocity = wanted;
  in.velocity = walker.real_velocity;
  in.grounded = controller.hit_ground() && walkable;
  in.dt = dt;
  const unwedge::Output out = walker.guard.step(physics, in);

  if (in.grounded || out.supported) walker.rise = jump ? 4.0F : std::max(walker.rise, 0.0F);
  walker.rise += out.impulse.y - 9.81F * dt;
  // A controller finds the ground only by running into it, so push down while standing.
  const float rise = in.grounded && walker.rise <= 0.0F ? -2.0F : walker.rise;
  const glm::vec3 start = in.center + out.displacement;
  if (start != in.center) controller.teleport(start);
  controller.move((out.velocity + glm::vec3(0.0F, rise, 0.0F)) * dt);
  walker.real_velocity = (controller.center() - start) / dt;
}
// [/kinematic]

// [rigid]
template <class Physics, class RigidBody>
void before_physics_step(unwedge::Guard& guard, const Physics& physics, RigidBody& body, glm::vec3 wanted, bool jump,
                         float dt) {
  guard.settings.body = unwedge::Body::dynamic;
  unwedge::Input in;
  in.center = body.center();
  in.desired_velocity = wanted;
  in.velocity = body.linear_velocity();  // As the last physics step left it.
  in.grounded = body.on_walkable_ground();
  in.jump = jump;  // Told in advance, the guard keeps wall friction from eating the jump.
  in.dt = dt;
  const unwedge::Output out = guard.step(physics, in);

  float rise = out.supported ? std::max(in.velocity.y, 0.0F) : in.velocity.y;
  rise = jump && (in.grounded || out.supported) ? 4.0F : rise + out.impulse.y;
  if (out.displacement != glm::vec3(0.0F)) body.teleport(in.center + out.displacement);
  body.set_linear_velocity({out.velocity.x, rise, out.velocity.z});
}
// [/rigid]

// [root_motion]
/// `motion` is this step's move from the animation, or what you would pass to `CharacterController.Move`, less gravity.
template <class Physics>
glm::vec3 guarded_motion(unwedge::Guard& guard, const Physics& physics, unwedge::Input in, glm::vec3 motion,
                         unwedge::Output& out) {
  if (in.dt > 0.0F) in.desired_velocity = motion / in.dt;
  out = guard.step(physics, in);
  return out.velocity == in.desired_velocity ? motion : out.velocity * in.dt;  // Untouched motion keeps its bits.
}
// [/root_motion]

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
