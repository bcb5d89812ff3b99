// The motor moves a controller that knows no gravity, and a rigid body that only keeps what it is told.
#include <algorithm>
#include <limits>
#include <type_traits>
#include <unwedge/testing/mock_controller.hpp>

#include "../../examples/recipes/game_loop.hpp"
#include "rig.hpp"

using namespace core;
using unwedge::Drive;
using unwedge::Motor;
using unwedge::Move;
using unwedge::MoveInput;
using unwedge::testing::MockController;

namespace {

constexpr float standing = 1.08F;  // The centre's height on a floor, with the controller's padding.

struct Walker {
  MockWorld& world;
  MockController controller;
  Motor motor{player(), Drive::displacement};
  MoveInput like;  ///< Lends all but its first four fields to every step.
  Move last;

  explicit Walker(MockWorld& in, vec3 center = {0, standing + 0.001F, 0}) : world(in), controller(in, center) {
    motor.guard.settings.padding = controller.padding;
    motor.guard.settings.controller_takes_steps = false;
  }

  vec3 center() const { return controller.center(); }

  void run(int steps, vec3 wanted = vec3(0), float jump_speed = 0) {
    for (; steps > 0; --steps) {
      MoveInput input = like;
      input.center = center();
      input.wanted = wanted;
      input.dt = dt;
      input.jump_speed = jump_speed;
      last = motor.step(world, input);
      world.advance(dt);
      controller.set_center(last.start);
      controller.move(last.motion);
    }
  }
};

struct Body {
  vec3 position;
  vec3 velocity{0};

  vec3 center() const { return position; }
  void set_center(vec3 to) { position = to; }
  vec3 linear_velocity() const { return velocity; }
  void set_linear_velocity(vec3 to) { velocity = to; }
};

/// Two slopes of 60 degrees that meet along the z axis. A capsule of radius 0.5 rests with its centre 1.5 above it.
MockWorld crevice() {
  MockWorld world;
  for (const float side : {-1.0F, 1.0F}) world.add_plane(vec3(0), {side * std::sqrt(0.75F), 0.5F, 0});
  return world;
}

}  // namespace

TEST_CASE("motor: a controller that stands or walks is not pushed into the floor, and jumps") {
  const MockWorld world = with_floor();
  Motor motor(player(), Drive::displacement);
  MockController controller(world, {0, 1.09F, 0});
  motor.guard.settings.padding = controller.padding;
  int pushes = 0;
  for (int i = 0; i < 70; ++i) {
    const Move move = recipes::step_controller(motor, world, controller, {i < 40 ? 0 : 5, 0, 0}, dt);
    pushes += i > 0 && move.motion.y != 0 ? 1 : 0;
  }
  CHECK(pushes == 0);
  CHECK(controller.center() == About(2.5, standing, 0, 0.01));
  int jumps = 0;
  for (int i = 0; i < 24; ++i)
    jumps += recipes::step_controller(motor, world, controller, vec3(0), dt, 4).jumped ? 1 : 0;
  CHECK(jumps == 1);
  CHECK(controller.center().y == Approx(1.86).margin(0.05));
}

TEST_CASE("motor: a controller that spawns or is blocked gets a step of gravity, which PhysX needs to depenetrate") {
  const MockWorld world = with_floor();
  Motor motor(player(), Drive::displacement);
  const auto rise = [&](vec3 wanted) { return motor.step(world, {{0, 1, 0}, wanted, dt}).velocity.y; };
  CHECK(rise(vec3(0)) == Approx(-9.81F * dt));
  CHECK(rise({5, 0, 0}) == 0);
  CHECK(rise({5, 0, 0}) == Approx(-9.81F * dt));
}

TEST_CASE("motor: a controller jumps from a crevice, and slides down one steep face") {
  MockWorld world = crevice();
  const bool one_face = GENERATE(false, true);
  if (one_face) {
    world = MockWorld();
    world.add_plane(vec3(0), {std::sqrt(0.75F), 0.5F, 0});
  }
  Walker walker(world, {0, 1.7F, 0});
  walker.run(30);
  REQUIRE(walker.last.ground.normal.y > 0);
  CHECK((walker.last.motion == vec3(0)) == !one_face);  // Gravity would make it jitter where it is supported.
  CHECK((walker.center().y < 1) == one_face);
  walker.run(1, vec3(0), 4);
  CHECK(walker.last.jumped == !one_face);
}

TEST_CASE("motor: a controller stays grounded up and down stairs, and the camera glides") {
  MockWorld world = with_floor();
  add_stairs(world, 0.25F, 4);
  Walker walker(world, {-1.5F, standing + 0.001F, 0});
  float offset = 0;
  float seen = walker.center().y;
  float biggest_jolt = 0;
  float stepped = 0;
  for (const float speed : {6.0F, -6.0F}) {
    for (int i = 0; i < 45; ++i) {
      walker.run(1, {speed, 0, 0});
      REQUIRE(walker.last.grounded);
      REQUIRE_FALSE(walker.last.rescued);
      stepped += walker.motor.stepped_height(walker.center());
      recipes::smooth_steps(offset, walker.motor, walker.center(), dt);
      biggest_jolt = std::max(biggest_jolt, std::abs(walker.center().y + offset - seen));
      seen = walker.center().y + offset;
    }
    CHECK(walker.center().y == Approx(speed > 0 ? standing + 1 : standing).margin(0.02));
    CHECK(stepped == Approx(speed > 0 ? 1 : 0).margin(0.2));  // Rolling off an edge is no step.
  }
  CHECK(walker.center().x == Approx(-1.5).margin(0.3));
  CHECK(biggest_jolt < 0.08F);
}

TEST_CASE("motor: a slope is no step") {
  MockWorld world;
  world.add_plane(vec3(0), glm::normalize(vec3(-0.5F, 1, 0)));
  Walker walker(world, {0, 1.16F, 0});
  for (int i = 0; i < 30; ++i) {
    walker.run(1, {4, 0, 0});
    CHECK(walker.motor.stepped_height(walker.center()) == 0);
  }
  CHECK(walker.center().y > 1.8F);
}

TEST_CASE("motor: it rides a platform that moves, rises or sinks, and keeps its speed through a jump") {
  const vec3 velocity = GENERATE(vec3(2, 0, 1), vec3(0, 1.5F, 0), vec3(1, -3, 0));
  CAPTURE(velocity.y);
  MockWorld world;
  const BodyId platform = world.add_box({0, -0.5F, 0}, {3, 0.5F, 3});
  world.set_velocity(platform, velocity);
  Walker walker(world);
  const auto on_platform = [&] { return walker.center() - world.position(platform).value() - vec3(0, 0.5F, 0); };
  for (int i = 0; i < 60; ++i) {
    walker.run(1);
    REQUIRE(walker.last.grounded);
  }
  CHECK(on_platform() == About(0, standing, 0, 0.03));
  walker.run(1, vec3(0), 4);
  walker.run(20);
  CHECK_FALSE(walker.last.grounded);
  walker.run(100);
  CHECK(on_platform() == About(0, standing, 0, 0.06));
}

TEST_CASE("motor: a ceiling ends a jump") {
  MockWorld world = with_floor();
  world.add_box({0, 2.9F, 0}, {9, 0.5F, 9});
  Walker walker(world);
  walker.run(1, vec3(0), 8);  // In the open, that rises for 49 steps.
  walker.run(30);
  CHECK(walker.last.grounded);
}

TEST_CASE("motor: knock-back fades on the ground, and wind lasts as long as it blows") {
  MockWorld world = with_floor();
  Walker walker(world);
  walker.like.knock_back = {-6, 0, 0};
  walker.run(1);
  walker.like.knock_back = vec3(0);
  walker.run(60);
  CHECK(walker.center().x == Approx(-36 / (2 * player().braking)).margin(0.1));
  CHECK(walker.last.velocity == vec3(0));

  walker.like.wind = {0, 0, 2};
  walker.run(30, {0, 0, 1});
  walker.like.wind = vec3(0);
  walker.run(30);
  CHECK(walker.center().z == Approx(1.5).margin(0.01));

  walker.like.knock_back = {0, 5, 0};
  walker.run(1);
  walker.like.knock_back = vec3(0);
  walker.run(29);
  CHECK(walker.center().y == Approx(standing + 1.25).margin(0.06));
}

TEST_CASE("motor: it accelerates towards the guard's answer, or corrects a game that accelerates before it") {
  MockWorld world = with_floor();
  add_doorway(world, 1.4F);
  Walker walker(world, {-3, standing + 0.001F, 0.45F});
  const bool game_accelerates = GENERATE(false, true);
  if (!game_accelerates) walker.motor.acceleration = 20;
  vec3 velocity(0);
  for (int i = 1; i <= 90; ++i) {
    const vec3 change = vec3(5, 0, 0) - velocity;
    velocity += change * std::min(1.0F, 20 * dt / std::max(glm::length(change), 1e-6F));
    if (game_accelerates) walker.like.own_velocity = velocity;
    walker.run(1, {5, 0, 0});
    velocity = walker.last.walk;
    if (i == 6) CHECK(velocity == About(2, 0, 0, 0.01));
  }
  CHECK(walker.center().x > 3);  // Bare, it snags on the door post.
}

TEST_CASE("motor: a game may keep its own gravity and jump") {
  MockWorld world = with_floor();
  Walker walker(world);
  walker.like.own_velocity = vec3(0, -0.5F, 0);
  walker.run(5);
  CHECK(walker.last.motion == vec3(0));
  for (int i = 0; i < 12; ++i) {
    walker.like.own_velocity = vec3(0, 6 - 30 * dt * static_cast<float>(i), 0);
    walker.run(1);
  }
  CHECK(walker.center().y == Approx(standing + 0.65).margin(0.01));
}

TEST_CASE("motor: a character stands up only where it has room") {
  MockWorld world = with_floor();
  world.add_box({5, 2, 0}, {2, 0.5F, 9});
  Walker walker(world);
  const auto crouch = [&](bool down) { recipes::set_crouched(walker.motor, world, walker.controller, down); };
  walker.run(2);
  crouch(true);
  CHECK(walker.center().y == Approx(standing - 0.4).margin(0.01));
  walker.run(1, {5, 0, 0});
  CHECK(walker.last.input.velocity == vec3(0));  // The centre has dropped, but the character has not moved.
  walker.run(59, {5, 0, 0});
  crouch(false);
  CHECK(walker.controller.height == 1.2F);
  CHECK(walker.motor.guard.settings.height == 1.2F);
  walker.run(60, {5, 0, 0});
  crouch(false);
  CHECK(walker.center() == About(10, standing, 0, 0.01));
  CHECK_FALSE(walker.motor.resize(world, walker.center(), -1, 2));
}

TEST_CASE("motor: a character that pushes nothing steps onto a low prop, and slips past a high one") {
  const bool pushes = GENERATE(false, true);
  const bool low = GENERATE(false, true);
  MockWorld world = with_floor();
  world.set_loose(low ? world.add_box({2, 0, 0}, {0.5F, 0.28F, 5}) : world.add_box({2, 1, 0.7F}, {0.5F, 1, 0.5F}),
                  true);
  Walker walker(world);
  walker.motor.guard.settings.pushes_props = pushes;
  unwedge::Flags flags = 0;
  for (int i = 0; i < 90; ++i) {
    walker.run(1, {3, 0, 0});
    flags |= walker.last.output.flags;
  }
  if (!pushes) CHECK(walker.center().x > 4);
  if (!pushes || low) CHECK(((flags & (low ? unwedge::flag::stepped : unwedge::flag::steered)) != 0) == !pushes);
}

TEST_CASE("motor: a swimmer goes where it wants, and does not fall") {
  MockWorld world = with_floor();
  Walker walker(world, {0, 5, 0});
  walker.like.mode = unwedge::Mode::swimming;
  walker.run(60, {1, 2, 0});
  CHECK(walker.center() == About(1, 7, 0, 0.01));
}

TEST_CASE("motor: a teleport that it was not told of is not taken for speed") {
  MockWorld world = with_floor();
  Walker walker(world);
  walker.motor.acceleration = 10;
  walker.run(5);
  walker.controller.set_center(walker.center() + vec3(50, 0, 0));
  walker.run(1);
  CHECK(walker.last.velocity == About(0, -9.81 / 60, 0));
  CHECK(walker.last.input.velocity == vec3(0));
}

TEST_CASE("motor: bad input is named, and the next step is as if it had not been") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  MockWorld world = with_floor();
  Walker walker(world);
  walker.run(3, {2, 0, 0}, 4);
  const MoveInput good{walker.center(), {2, 0, 0}, dt};
  const vec3 expected = Motor(walker.motor).step(world, good).velocity;
  const auto check_refused = [&](const char* cause, const auto& spoil) {
    MoveInput bad = good;
    spoil(bad);
    const Move move = walker.motor.step(world, bad);
    CHECK(move.output.outcome == unwedge::Outcome::invalid_input);
    CHECK_THAT(move.output.cause, ContainsSubstring(cause));
    CHECK(move.start == good.center);
    CHECK(glm::length(move.motion) <= 2.001F * dt);
  };
  check_refused("dt", [](MoveInput& in) { in.dt = 0; });
  check_refused("dt", [&](MoveInput& in) { in.dt = nan; });
  check_refused("velocity", [&](MoveInput& in) { in.wanted.x = nan; });
  check_refused("jump_speed", [](MoveInput& in) { in.jump_speed = -1; });
  check_refused("body_velocity", [&](MoveInput& in) { in.body_velocity = vec3(nan); });
  check_refused("own_velocity", [&](MoveInput& in) { in.own_velocity = vec3(nan); });
  check_refused("ground", [&](MoveInput& in) { in.ground = unwedge::Ground{true, vec3(nan), vec3(0)}; });
  check_refused("knock_back", [&](MoveInput& in) { in.knock_back.y = nan; });
  check_refused("wind", [&](MoveInput& in) { in.wind.z = nan; });
  CHECK(walker.motor.step(world, good).velocity == expected);
}

TEST_CASE("motor: it works along any up, in any unit, in doubles") {
  using Vec = glm::dvec3;
  unwedge::testing::BasicMockWorld<double> world;
  world.add_plane(Vec(0), {0, 0, 1});
  unwedge::BasicMotor<double> motor(unwedge::BasicSettings<double>::player(50, 200, {{0, 0, 1}, 100}),
                                    Drive::displacement);
  Vec center(0, 0, 100);
  for (int i = 0; i < 24; ++i) center += motor.step(world, {center, {300, 0, 0}, 1.0 / 60, 400}).motion;
  CHECK(center.x == Approx(120));
  CHECK(center.z == Approx(178).margin(2));
}

TEST_CASE("motor: a rigid body is taken out of a wall, and keeps its fall") {
  MockWorld world = with_floor();
  add_doorway(world, 0.6F);
  Motor motor(player(), Drive::rigid_body);
  Body body{{0.1F, 1, 0}, {0, -0.5F, 0}};
  CHECK(recipes::before_physics_step(motor, world, body, {2, 0, 0}, dt).rescued);
  CHECK(body.position.x > 0.5F);
  CHECK(body.velocity == vec3(2, -0.5F, 0));
}

TEST_CASE("motor: a rigid body stops pushing at a wall on the first step of a jump") {
  MockWorld world = with_floor();
  add_wall(world, 0.5F);
  Motor motor(player(), Drive::rigid_body);
  Body body{{0, 1, 0}};
  recipes::before_physics_step(motor, world, body, {5, 0, 0}, dt);
  CHECK(body.velocity == vec3(5, 0, 0));
  body.velocity = vec3(0);
  recipes::before_physics_step(motor, world, body, {5, 0, 0}, dt, 4);
  CHECK(body.velocity == About(0, 4, 0, 0.01));
}

TEST_CASE("motor: a rigid body jumps from a crevice") {
  const MockWorld world = crevice();
  Motor motor(player(), Drive::rigid_body);
  Body body{{0, 1.5F, 0}};
  for (int i = 0; i < 30; ++i) recipes::before_physics_step(motor, world, body, vec3(0), dt, i == 29 ? 4.0F : 0.0F);
  CHECK(body.velocity == vec3(0, 4, 0));
}

TEST_CASE("for a controller that rides platforms by itself, the move leaves out their velocity, in a jump too") {
  const MockWorld world;
  Motor motor(player(), Drive::velocity);
  motor.rides_platforms = false;
  MoveInput input{vec3(0), {1, 0, 0}, dt};
  input.ground = {true, {0, 1, 0}, {0, 2, 3}};
  const Move riding = motor.step(world, input);
  CHECK(riding.input.ground_velocity == vec3(0, 2, 3));
  CHECK(glm::distance(riding.velocity, vec3(1, -9.81F * dt, 0)) < 1e-5F);
  input.ground = unwedge::Ground{};
  input.center = vec3(1, 2, 3) * dt;
  CHECK(motor.step(world, input).velocity.z == 0);
}

TEST_CASE("the game's own jump is no step") {
  MockWorld world = with_floor();
  Walker walker(world);
  walker.like.own_velocity = vec3(0);
  walker.run(5);
  walker.like.own_velocity = vec3(0, 6, 0);
  walker.run(1);
  REQUIRE(walker.center().y > standing + 0.09F);
  CHECK(walker.motor.stepped_height(walker.center()) == 0);
}

TEST_CASE("motor: a teleport upwards adds nothing to the height of a jump") {
  constexpr float sunk = 0.4F;
  constexpr float jump_speed = 4;
  const MockWorld world = with_floor();
  Motor motor(player(), Drive::displacement);
  MoveInput input{{0, 1 - sunk, 0}, vec3(0), dt, jump_speed};
  input.ground = unwedge::Ground{true, {0, 1, 0}, vec3(0)};
  Move move;
  for (int i = 0; i < 60 && !move.rescued; ++i) move = motor.step(world, input);
  REQUIRE(move.rescued);
  REQUIRE(move.jumped);
  const float gravity = 9.81F;
  const float take_off = move.velocity.y + gravity * dt;
  const float top = move.output.displacement.y + take_off * take_off / (2 * gravity);
  CHECK(top == Approx(jump_speed * jump_speed / (2 * gravity)).margin(0.01));
}
