// What a player wants, and the game's gravity, from the velocities of a game that accelerates by itself.
#include <unwedge/own_movement.hpp>

#include "rig.hpp"

using namespace core;

namespace {

/// Accelerates at 20 m/s^2 or sets its walk outright, and loses what leads into a wall that faces -x.
struct Game {
  unwedge::OwnMovement own;
  vec3 velocity{0};
  bool has_inertia = true;
  bool at_the_wall = false;

  vec3 wanted_after(int steps, vec3 stick) {
    vec3 wanted(0);
    for (; steps > 0; --steps) {
      const float gap = glm::distance(velocity, stick);
      velocity += (stick - velocity) * (has_inertia && gap > 20 * dt ? 20 * dt / gap : 1.0F);
      wanted = own.read({}, velocity, dt);
      if (at_the_wall) velocity.x = std::min(velocity.x, 0.0F);
      own.note(velocity);
    }
    return wanted;
  }
};

}  // namespace

TEST_CASE("own movement: a stick that is held against a wall still shows, and its release does too") {
  Game game;
  game.has_inertia = GENERATE(false, true);
  const vec3 stick = GENERATE(vec3(5, 0, 0), vec3(3, 0, 4), vec3(1.2F, 0, -0.5F));
  CHECK(game.wanted_after(30, stick) == stick);
  game.at_the_wall = true;
  CHECK(glm::distance(game.wanted_after(60, stick), stick) < 0.01F);
  CHECK(glm::length(game.wanted_after(1, vec3(0))) <= std::abs(stick.z) + 0.01F);
  CHECK(game.wanted_after(30, vec3(0)) == vec3(0));
}

TEST_CASE("own movement: a push from a standstill at a wall counts as a walk") {
  Game game;
  game.at_the_wall = true;
  CHECK(game.wanted_after(10, {5, 0, 0}).x > unwedge::Settings{}.stuck_wanted_speed);
}

TEST_CASE("own movement: gravity is that of the way up, and a jump that is cut short is none") {
  unwedge::OwnMovement own;
  const auto step = [&](float rise) {
    own.read({}, {0, rise, 0}, dt);
    own.note({0, rise, 0});
  };
  for (const float rise : {0.0F, 8.0F, 6.0F}) step(rise);
  CHECK(own.gravity() == 0);
  for (int i = 1; i < 5; ++i) step(6 - 25 * dt * static_cast<float>(i));
  for (int i = 1; i < 5; ++i) step(-50 * dt * static_cast<float>(i));
  CHECK(own.gravity() == Approx(25).epsilon(0.01));
}
