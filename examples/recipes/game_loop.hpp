// A motor in a game's loop, as in the manual. tests/core/motor_test.cpp runs each of these.
#pragma once

#include <cmath>
#include <cstdio>
#include <unwedge/setup_check.hpp>
#include <unwedge/unwedge.hpp>

namespace recipes {

template <class Physics, class Controller>
unwedge::Move step_controller(unwedge::Motor& motor, const Physics& physics, Controller& controller, glm::vec3 wanted,
                              float dt, float jump_speed = 0.0F) {
  // [controller]
  const unwedge::Move move = motor.step(physics, {controller.center(), wanted, dt, jump_speed});
  controller.set_center(move.start);  // Mostly where it was.
  controller.move(move.motion);
  // [/controller]
  return move;
}

template <class Physics, class RigidBody>
unwedge::Move before_physics_step(unwedge::Motor& motor, const Physics& physics, RigidBody& body, glm::vec3 wanted,
                                  float dt, float jump_speed = 0.0F) {
  // [rigid]
  const unwedge::Move move = motor.step(physics, {body.center(), wanted, dt, jump_speed, body.linear_velocity()});
  if (move.rescued) body.set_center(move.start);
  body.set_linear_velocity(move.velocity);
  // [/rigid]
  return move;
}

/// `offset` is added to the height of the camera and the mesh. Call it after the move.
inline void smooth_steps(float& offset, const unwedge::Motor& motor, glm::vec3 center, float dt) {
  // [camera]
  offset = (offset - motor.stepped_height(center)) * std::exp(-dt / 0.1F);
  // [/camera]
}

template <class Physics, class Controller>
void set_crouched(unwedge::Motor& motor, const Physics& physics, Controller& controller, bool crouched) {
  // [crouch]
  const float height = crouched ? 1.2F : 2.0F;
  if (const auto center = motor.resize(physics, controller.center(), 0.5F, height)) {
    controller.height = height;
    controller.set_center(*center);
  }
  // [/crouch]
}

/// `check` belongs to this character, like the motor.
template <class Physics>
unwedge::Move step_and_check(unwedge::Motor& motor, unwedge::SetupCheck& check, const Physics& physics,
                             const unwedge::MoveInput& input, std::FILE* log) {
  // [setup_check]
  const unwedge::Move move = motor.step(physics, input);
  if (const char* advice = check.watch(motor.guard.settings, physics, move.input, move.output)) {
    std::fprintf(log, "%s\n", advice);
  }
  // [/setup_check]
  return move;
}

}  // namespace recipes
