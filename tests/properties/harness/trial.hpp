// A mock world, a character in it and what both do.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unwedge/testing/mock_character.hpp>
#include <vector>

#include "guard_under_test.hpp"
#include "quirks.hpp"

namespace properties {

struct Leg {
  float seconds = 0;
  glm::vec3 heading{0};  ///< Unit length, or zero to stand still.
  bool jump = false;
  /// Changes the world as the leg begins. It is given the character's centre.
  std::function<void(unwedge::testing::MockWorld&, glm::vec3)> change = nullptr;
};

struct Trial {
  unwedge::testing::MockWorld world;
  unwedge::testing::MockCharacterSettings body;
  Preset preset = Preset::player;
  glm::vec3 feet{0};
  float speed = 5;
  float dt = 1.0F / 60;
  std::vector<Leg> legs;

  GuardChoice choice() const { return {preset, body.radius, body.height, body.rigid}; }
};

/// One step, after the guard has answered and before anything has moved.
struct Moment {
  int step;
  const unwedge::testing::MockWorld& world;
  const unwedge::testing::MockCharacter& character;
  unwedge::Input in;
  unwedge::Output out;
};

inline unwedge::Output no_help(const Backend& /*backend*/, const unwedge::Input& in) {
  unwedge::Output out;
  out.velocity = in.desired_velocity;
  return out;
}

/// Returns where the feet end.
inline glm::vec3 run(const Trial& trial, const Stepper& stepper, const std::function<void(const Moment&)>& observe,
                     Quirk quirk = Quirk::none) {
  unwedge::testing::MockWorld world = trial.world;
  unwedge::testing::MockCharacter character(world, trial.feet, trial.body);
  const QuirkyBackend backend(world, quirk);
  int step = 0;
  for (const Leg& leg : trial.legs) {
    if (leg.change) leg.change(world, character.center());
    for (int left = static_cast<int>(leg.seconds / trial.dt); left > 0; --left) {
      unwedge::Input in = character.input(leg.heading * trial.speed, trial.dt);
      in.jump = leg.jump;
      const unwedge::Output out = stepper(backend, in);
      if (observe) observe({step++, world, character, in, out});
      world.advance(trial.dt);
      character.move(out, trial.dt, leg.jump);
    }
  }
  return character.feet();
}

}  // namespace properties
