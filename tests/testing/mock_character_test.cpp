#include <cmath>
#include <unwedge/testing/mock_character.hpp>

#include "support/vectors.hpp"

namespace {

using namespace unwedge::testing;
using glm::vec3;

constexpr float dt = 1.0F / 60;
constexpr double skin = 0.011;  // The gap that the character may keep, and a little for rounding.

MockWorld with_floor() {
  MockWorld world;
  world.add_plane({0, 0, 0}, {0, 1, 0});
  return world;
}

MockCharacterSettings flavour(bool rigid) {
  MockCharacterSettings settings;
  settings.rigid = rigid;
  return settings;
}

void run(MockWorld& world, MockCharacter& character, vec3 velocity, int steps) {
  for (int i = 0; i < steps; ++i) {
    world.advance(dt);
    character.move(velocity, dt);
  }
}

vec3 slope_facing_minus_x(float degrees) {
  return {-std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)), 0};
}

}  // namespace

TEST_CASE("the mock character walks at the speed asked, and describes itself in an input") {
  MockWorld world = with_floor();
  MockCharacter character(world, {0, 0, 0});
  run(world, character, {3, 7, 0}, 60);
  const unwedge::Input in = character.input({0, 0, 1}, dt);
  CHECK(in.center == About(3, 1, 0, skin));
  CHECK(in.velocity == About(3, 0, 0, 1e-3));
  CHECK(in.desired_velocity == vec3(0, 0, 1));
  CHECK(in.grounded);
  CHECK(in.dt == dt);
  CHECK(world.queries().total() == 0);
}

TEST_CASE("the mock character slides along a wall and stops in a corner") {
  MockWorld world = with_floor();
  world.add_plane({1, 0, 0}, {-1, 0, 0});
  world.add_plane({0, 0, 4}, {0, 0, -1});
  MockCharacter character(world, {0, 0, 0});
  run(world, character, {2, 0, 2}, 60);
  CHECK(character.feet() == About(0.5, 0, 2, skin));
  run(world, character, {2, 0, 2}, 60);
  CHECK(character.feet() == About(0.5, 0, 3.5, skin));
  CHECK(character.velocity() == About(0, 0, 0));
}

TEST_CASE("a jump or an impulse of 4 m/s rises v^2 / 2g and lands") {
  MockWorld world = with_floor();
  MockCharacter character(world, {0, 0, 0}, flavour(GENERATE(false, true)));
  const bool jump = GENERATE(false, true);
  unwedge::Output out;
  out.impulse.y = jump ? 0.0F : 4.0F;
  character.move(out, dt, jump);
  float top = 0;
  for (int i = 0; i < 60; ++i) {
    run(world, character, vec3(0), 1);
    top = std::fmax(top, character.feet().y);
  }
  CHECK(top == Approx(16 / (2 * 9.81)).margin(0.04));
  CHECK(character.grounded());
}

TEST_CASE("the controller takes steps up to its step height, and the rigid body does not") {
  const auto passes = [](float height, bool rigid) {
    MockWorld world = with_floor();
    world.add_box({11, 0, 0}, {10, height, 5});
    MockCharacter character(world, {0, 0, 0}, flavour(rigid));
    run(world, character, {2, 0, 0}, 120);
    return character.feet().x > 2;
  };
  CHECK(passes(0.1F, false));
  CHECK(passes(0.29F, false));
  CHECK_FALSE(passes(0.35F, false));
  CHECK_FALSE(passes(0.29F, true));
}

TEST_CASE("the controller climbs slopes up to its limit, and stands still on them") {
  const float degrees = GENERATE(40.0F, 50.0F);
  MockWorld world = with_floor();
  world.add_plane({1, 0, 0}, slope_facing_minus_x(degrees));
  MockCharacter character(world, {0, 0, 0});
  run(world, character, {3, 0, 0}, 120);
  CHECK((degrees < 45 ? character.feet().y > 2 : character.feet().y < 0.02F));
  run(world, character, vec3(0), 10);
  CHECK(character.velocity() == About(0, 0, 0));
}

TEST_CASE("friction hangs the rigid body on a wall that the controller slides down") {
  const bool rigid = GENERATE(false, true);
  MockWorld world = with_floor();
  world.add_plane({0.5F, 0, 0}, {-1, 0, 0});
  MockCharacter character(world, {0, 2, 0}, flavour(rigid));
  run(world, character, {5, 0, 0}, 60);
  CHECK(character.feet() == About(0, rigid ? 2 : 0, 0, skin));
}

TEST_CASE("in a crevice the mock character cannot jump until it is told that it is supported") {
  MockWorld world;
  world.add_plane({0, 0, 0}, slope_facing_minus_x(70));
  world.add_plane({0, 0, 0}, slope_facing_minus_x(-70));
  MockCharacter character(world, {0, 2, 0}, flavour(GENERATE(false, true)));
  run(world, character, vec3(0), 60);
  // The lower cap's centre rests at radius / cos 70 degrees.
  CHECK(character.feet() == About(0, 0.5 / 0.34202 - 0.5, 0, 0.02));
  CHECK_FALSE(character.grounded());
  unwedge::Output out;
  character.move(out, dt, true);
  CHECK(character.velocity().y <= 0);
  out.supported = true;
  character.move(out, dt, true);
  CHECK(character.velocity().y == Approx(4 - 9.81 / 60));
}

TEST_CASE("the mock character rides a platform") {
  const float lift = GENERATE(-1.0F, 0.0F, 1.0F);
  MockWorld world;
  world.set_velocity(world.add_box({0, -1, 0}, {1, 1, 1}), {2, lift, 0});
  MockCharacter character(world, {0, 0, 0}, flavour(GENERATE(false, true)));
  run(world, character, vec3(0), 60);
  CHECK(character.feet() == About(2, lift, 0, skin));
  CHECK(character.input(vec3(0), dt).ground_velocity == vec3(2, lift, 0));
}

TEST_CASE("a mover pushes the mock character up to a thin wall, and not through it") {
  MockWorld world = with_floor();
  world.set_velocity(world.add_box({-2.5F, 1, 0}, {2, 5, 5}), {1, 0, 0});
  world.add_triangle({2, -9, -9}, {2, -9, 9}, {2, 9, 0});
  MockCharacter character(world, {0, 0, 0});
  run(world, character, vec3(0), 60);
  CHECK(character.feet() == About(1, 0, 0, skin));
  run(world, character, vec3(0), 60);
  CHECK(character.feet() == About(1.5, 0, 0, skin));
}

TEST_CASE("a displacement is unswept and is no part of the velocity") {
  MockWorld world = with_floor();
  world.add_box({1, 1, 0}, {0.1F, 1, 1});
  MockCharacter character(world, {0, 0, 0});
  unwedge::Output out;
  out.displacement = {2, 0, 0};
  character.move(out, dt);
  CHECK(character.feet() == About(2, 0, 0));
  CHECK(character.velocity() == About(0, 0, 0));
}

TEST_CASE("with inertia the walk gains speed at the set rate") {
  MockWorld world = with_floor();
  MockCharacterSettings settings;
  settings.acceleration = 20;
  MockCharacter character(world, {0, 0, 0}, settings);
  run(world, character, {5, 0, 0}, 6);
  CHECK(character.velocity() == About(2, 0, 0));
}

TEST_CASE("the mock character takes a step in centimetres, Z up, 5 km out") {
  const vec3 origin(500000, 500000, 0);
  MockWorld world;
  world.add_plane(origin, {0, 0, 1});
  world.add_box(origin + vec3(1100, 0, 0), {1000, 500, 25});
  MockCharacterSettings settings(100);
  settings.up = {0, 0, 1};
  MockCharacter character(world, origin, settings);
  run(world, character, {200, 0, 0}, 120);
  CHECK(character.feet().z == Approx(25).margin(100 * skin));
  CHECK(character.feet().x - origin.x == Approx(400).margin(20));
}

TEST_CASE("a padded character keeps its padding from floors and walls, and still takes its steps") {
  MockWorld world = with_floor();
  world.add_box({6, 2, 0}, {1, 2, 9});
  MockCharacterSettings settings = flavour(GENERATE(false, true));
  settings.padding = 0.08F;
  const float floor = settings.rigid ? 0.0F : 0.28F;
  if (!settings.rigid) world.add_box({4, 0, 0}, {2, floor, 9});
  MockCharacter character(world, {0, 0, 0}, settings);
  CHECK(character.grounded());
  run(world, character, {5, 0, 0}, 120);
  CHECK(character.grounded());
  CHECK(character.feet() == About(5 - 0.5 - 0.08, floor + 0.08, 0, skin));
  CHECK(character.capsule().radius == 0.5F);
  CHECK(character.capsule().b - character.capsule().a == About(0, 1, 0));
}

TEST_CASE("padding closes a gap that the capsule alone would fit") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({3, 2, side * 1.55F}, {1, 2, 1});
  MockCharacterSettings settings;
  settings.padding = GENERATE(0.0F, 0.08F);
  MockCharacter character(world, {0, 0, 0}, settings);
  run(world, character, {5, 0, 0}, 60);
  CHECK((character.feet().x > 4) == (settings.padding == 0));
}
