// A teleport needs a cause that the queries show, and `trapped` lasts no longer than its cause.
#include <vector>

#include "rig.hpp"

using namespace core;
using unwedge::Mode;
using unwedge::Outcome;
namespace flag = unwedge::flag;

namespace {

/// The game never moves the character, except by the guard's displacement.
Tally hold_still(unwedge::Guard& guard, const MockWorld& world, unwedge::Input& in, float seconds) {
  Tally tally;
  for (long left = std::lround(seconds / in.dt); left > 0; --left) {
    tally.add(in, guard.step(world, in));
    in.center += tally.last.displacement;
  }
  return tally;
}

}  // namespace

TEST_CASE("a character that the game holds still is never teleported or trapped") {
  unwedge::Guard guard(GENERATE(player(), rigid(player()), rigid(Settings::rescue(0.5F, 2))));
  MockWorld world = with_floor();
  const BodyId wall = add_wall(world, 0.5F);
  unwedge::Input in = held(vec3(0), vec3(0));
  SECTION("rooted, with the stick along the wall") { in.desired_velocity = {0, 0, 5}; }
  SECTION("rooted in a room's corner, with the stick away from it") {
    world.add_plane({0, 0, 0.5F}, {0, 0, -1});
    in.desired_velocity = {-3, 0, -3};
    in.jump = GENERATE(false, true);
  }
  SECTION("hanging from a ledge") {
    in.center.y += 1;
    in.grounded = false;
  }
  SECTION("grabbed by a loose body") {
    world.set_loose(wall, true);
    in.center.y += 1;
    in.grounded = false;
  }
  SECTION("swimming against a current") {
    in.center.y += 1;
    in.grounded = false;
    in.mode = Mode::swimming;
    in.desired_velocity = {0, 0, 3};
  }
  SECTION("holding jump in a vent") {
    world.add_plane({0, 2.02F, 0}, {0, -1, 0});
    in.jump = true;
  }
  const Tally tally = hold_still(guard, world, in, 6);
  CHECK(tally.shifts + tally.hops + tally.trapped == 0);
}

TEST_CASE("a character that is frozen between faces is teleported after a third of a second, at any rate") {
  const float hz = GENERATE(30.0F, 60.0F, 400.0F, 700.0F);
  const bool wiggles = GENERATE(false, true);
  CAPTURE(hz, wiggles);
  const MockWorld world = passage(1.0F);
  unwedge::Guard guard(player());
  unwedge::Input in = held(vec3(0), {5, 0, 0});
  in.dt = 1 / hz;
  float time = 0;
  while (time < 3 && guard.step(world, in).displacement == vec3(0)) {
    if (wiggles) in.desired_velocity.x = static_cast<int>(time / 0.2F) % 2 == 0 ? 5.0F : -5.0F;
    time += in.dt;
  }
  CHECK(time == Approx(wiggles ? 0.6 : 0.42).margin(0.12));
}

TEST_CASE(
    "one that stays frozen in the air, whichever way it tries, is trapped, and one that has ground may only be "
    "rooted") {
  const bool in_the_air = GENERATE(false, true);
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_plane({0, 0, side * 0.51F}, {0, 0, -side});
  unwedge::Guard guard(player());
  unwedge::Input in = held({0, in_the_air ? 4 : 0, 0}, {5, 0, 0});
  in.grounded = !in_the_air;
  const Tally one_way = hold_still(guard, world, in, 3);
  CHECK(one_way.trapped == 0);
  in.desired_velocity = -in.desired_velocity;
  const Tally tally = hold_still(guard, world, in, 1);
  CHECK(one_way.shifts + tally.shifts <= 2);
  CHECK(tally.last.outcome == (in_the_air ? Outcome::trapped : Outcome::ok));
}

TEST_CASE("trapped ends with its cause, whatever the input") {
  MockWorld world = with_floor();
  std::vector<BodyId> walls;
  for (const float side : {-1.0F, 1.0F}) walls.push_back(world.add_plane({0, 0, side * 0.4F}, {0, 0, -side}));
  unwedge::Guard guard(player());
  unwedge::Input in = held(vec3(0), {5, 0, 0});
  CHECK(hold_still(guard, world, in, 0.3F).trapped == 0);  // The engine has its turn first.
  hold_still(guard, world, in, 1);
  CHECK(hold_still(guard, world, in, 2).trapped == 120);
  for (const BodyId wall : walls) world.remove(wall);
  in.desired_velocity = GENERATE(vec3(0), vec3(5, 0, 0));
  CHECK(hold_still(guard, world, in, 1).trapped == 0);
}

TEST_CASE("a character that cannot be rescued keeps its whole push, for the engine to try") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_plane({0, 0, side * 0.4F}, {0, 0, -side});
  unwedge::Guard guard(player());
  unwedge::Input in = held(vec3(0), {3, 0, 4});
  hold_still(guard, world, in, 1);
  CHECK(hold_still(guard, world, in, 1).touched == 0);
}

TEST_CASE("a custom mode can say that the character does not fall") {
  const bool falls = GENERATE(true, false);
  MockWorld world;
  add_wall(world, 0.5F);
  unwedge::Guard guard(player());
  guard.settings.falls(Mode::custom_1) = falls;
  unwedge::Input in = held(vec3(0), {2, 0, 0});
  in.grounded = false;
  in.mode = Mode::custom_1;
  CHECK(hold_still(guard, world, in, 1).saw(flag::clipped) == falls);
}

TEST_CASE("characters that share their settings crouch one at a time") {
  const Settings standing = player();
  const Settings crouching = Settings::player(0.5F, 1.2F);
  MockWorld world = with_floor();
  world.add_box({0, 2, 0}, {0.8F, 0.6F, 0.8F});
  unwedge::State state;
  unwedge::Input in = held({3, 0, 0}, vec3(0));
  unwedge::step(standing, state, world, in);
  unwedge::resize(state, standing, crouching);
  in.center = {0, 0.6F, 0};
  const unwedge::Output out = unwedge::step(crouching, state, world, in);
  CHECK(out.queries > 0);
  CHECK(out.displacement == vec3(0));
}

TEST_CASE("a step aside ignores a stick that turns elsewhere for input_lock_time") {
  Settings settings = player();
  settings.input_lock_time = GENERATE(0.05F, 0.2F);
  MockWorld world = with_closing_door(1);
  Rig rig(world, vec3(0), settings);
  unwedge::Output out;
  for (int i = 0; i < 120 && (out.flags & flag::input_locked) == 0; ++i) out = rig.step(rig.input(vec3(0)));
  REQUIRE((out.flags & flag::input_locked) != 0);
  const vec3 back = -out.velocity;
  float locked = 0;
  while (locked < 1 && glm::dot(rig.step(rig.input(back)).velocity, back) < 1) locked += dt;
  CHECK(locked == Approx(settings.input_lock_time).margin(1.5 * dt));
}

TEST_CASE("a step aside never leads into the door, even if the backend drops hits at distance zero") {
  struct Dropping {
    const MockWorld& world;
    auto cast_ray(vec3 from, vec3 way, float length, unwedge::LayerMask mask) const {
      return world.cast_ray(from, way, length, mask);
    }
    std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, vec3 way, float length,
                                             unwedge::LayerMask mask) const {
      const auto hit = world.cast_capsule(capsule, way, length, mask);
      return hit && hit->distance > 0 ? hit : std::nullopt;
    }
    std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                                std::size_t capacity) const {
      return world.overlap_capsule(capsule, mask, out, capacity);
    }
  };
  const float half_width = GENERATE(0.2F, 0.5F, 1.0F, 2.0F);
  const float speed = GENERATE(0.5F, 1.1F, 2.0F);
  const float start = GENERATE(3.0F, 3.29F);
  CAPTURE(half_width, speed, start);
  MockWorld world = with_floor();
  world.add_plane({-0.65F, 0, 0}, {1, 0, 0});
  world.set_velocity(world.add_box({start + 1, 1.5F, 0}, {1, 1.5F, half_width}), {-speed, 0, 0});
  Rig rig(world, vec3(0));
  vec3 first(0);
  for (int i = 0; static_cast<float>(i) * dt < start / speed && first == vec3(0); ++i) {
    first = rig.guard.step(Dropping{world}, rig.input(vec3(0))).velocity;
    world.advance(dt);
  }
  CHECK(first.x < 0.5F);
  if (half_width < 0.3F) CHECK(std::abs(first.z) > 1);
}

TEST_CASE("a character at rest just above a floor is supported, unless it swims or the solver is off") {
  const bool swims = GENERATE(false, true);
  const bool solver = GENERATE(true, false);
  CAPTURE(swims, solver);
  const MockWorld world = with_floor();
  unwedge::Guard guard(player());
  guard.settings.enabled.solver = solver;
  unwedge::Input in = held({0, 0.01F, 0}, {5, 0, 0});
  in.grounded = false;
  in.mode = swims ? unwedge::Mode::swimming : unwedge::Mode::automatic;
  CHECK(hold_still(guard, world, in, 1.5F).last.supported == (solver && !swims));
}
