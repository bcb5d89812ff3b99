// The samples of docs/testing.md.
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/testing/scripted_backend.hpp>
#include <unwedge/unwedge.hpp>

#include "support/catch.hpp"

// [mock_world]
TEST_CASE("a character gets out of the way of a closing door") {
  unwedge::testing::MockWorld world;
  world.add_plane({0, 0, 0}, {0, 1, 0});
  world.add_box({1.5F, 1, 0}, {0.5F, 1, 0.2F});
  const auto door = world.add_box({-3, 1, 0}, {2, 1, 0.2F});
  world.set_velocity(door, {1, 0, 0});

  unwedge::testing::MockCharacter character(world, {0, 0, 0});
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};
  const float dt = 1.0F / 60;
  for (int frame = 0; frame < 120; ++frame) {
    const unwedge::Output out = guard.step(world, character.input({0, 0, 0}, dt));
    world.advance(dt);  // Movers go first.
    character.move(out, dt);
  }
  CHECK(world.penetration(character.capsule()) < 0.05F);
}
// [/mock_world]

TEST_CASE("the guard asks only about the layers of obstacles") {
  unwedge::testing::ScriptedBackend backend;  // Finds nothing until answers are queued.
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};
  guard.settings.obstacle_layers = unwedge::layer_bit(3);

  unwedge::Input in;
  in.desired_velocity = {5, 0, 0};
  in.dt = 1.0F / 60;
  guard.step(backend, in);
  CHECK(backend.sweeps.calls.at(0).mask == unwedge::layer_bit(3));
}
