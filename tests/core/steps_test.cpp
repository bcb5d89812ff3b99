// Following the ground over steps. tests/lab/stairs_test.cpp does so in real engines.
#include <algorithm>

#include "rig.hpp"

using namespace core;
namespace flag = unwedge::flag;

namespace {

/// Steps until the body is on its way up an edge.
unwedge::Output walk_until_lifted(Rig& rig) {
  unwedge::Output out;
  for (int i = 0; i < 120 && out.impulse.y < 1; ++i) out = rig.step(rig.input({5, 0, 0}));
  REQUIRE((out.flags & flag::stepped) != 0);
  return out;
}

}  // namespace

TEST_CASE("a controller that takes no steps is taken up them with no escape, unless lifts are forbidden") {
  Settings settings = player();
  settings.controller_takes_steps = GENERATE(true, false);
  bool climbs = false;
  SECTION("player") { climbs = true; }
  SECTION("rescue") { settings.allow_steering = false; }
  SECTION("no hops") { settings.max_hop_height = 0; }
  MockWorld world = with_floor();
  add_stairs(world, 0.25F, 4);
  Rig rig(world, {-1, 0, 0}, settings, stepless_body());
  const Tally tally = rig.walk({2, 0, 0}, 3);
  CHECK((tally.stepped > 0) == climbs);
  CHECK(tally.hops + tally.shifts == 0);
  CHECK_FALSE(tally.saw(flag::escape_started));
  CHECK(rig.feet().y == Approx(climbs ? 1 : 0).margin(0.03));
  if (climbs) CHECK(rig.feet().x > (settings.controller_takes_steps ? 4.7F : 4.95F));
}

TEST_CASE("a wavering stick takes a step as well as a steady one") {
  MockWorld world = with_floor();
  add_stairs(world, 0.25F, 1);
  Rig rig(world, {-0.5F, 0, 0}, player(), stepless_body());
  float time = 0;
  rig.run(1, [&] {
    time += dt;
    const float angle = 0.2F * std::sin(20 * time);
    return rig.input(vec3(std::cos(angle), 0, std::sin(angle)) * 2.0F);
  });
  CHECK(rig.feet().y == Approx(0.25).margin(0.03));
  CHECK(rig.feet().x > 1.2F);
}

TEST_CASE("a controller whose game cannot set its position hops onto the step") {
  Settings settings = player();
  settings.allow_displacement = GENERATE(false, true);
  MockWorld world = with_floor();
  add_stairs(world, 0.25F, 1);
  Rig rig(world, {-1, 0, 0}, settings, stepless_body());
  for (int i = 0; i < 150; ++i) {
    unwedge::Output out = rig.guard.step(world, rig.input({2, 0, 0}));
    REQUIRE(out.outcome == unwedge::Outcome::ok);
    out.displacement = vec3(0);
    rig.character.move(out, dt);
  }
  CHECK(rig.feet().x > 0.5F);
  CHECK(rig.feet().y == Approx(0.25).margin(0.03));
}

TEST_CASE("what is no step stays a barrier") {
  const bool is_rigid = GENERATE(false, true);
  MockWorld world = with_floor();
  SECTION("too high") { add_stairs(world, 0.33F, 1); }
  SECTION("a skirting board") {
    add_wall(world, 0.08F);
    add_stairs(world, 0.2F, 1);
  }
  SECTION("with no room on top") {
    add_stairs(world, 0.2F, 1);
    world.add_box({0, 2.6F, 0}, {20, 0.5F, 20});
  }
  Rig rig = is_rigid ? Rig(world, {-2, 0, 0}, rigid(player())) : Rig(world, {-2, 0, 0}, player(), stepless_body());
  CHECK(rig.walk({3, 0, 0}, 2).stepped == 0);
}

TEST_CASE("a ledge that is higher than a step is fallen from, not followed down") {
  const float height = GENERATE(0.25F, 0.45F);
  MockWorld world = with_floor();
  add_stairs(world, height, 1);
  Rig rig(world, {1, height, 0}, rigid(player()));
  CHECK((rig.walk({-5, 0, 0}, 1).stepped > 0) == (height < 0.3F));
  CHECK(rig.feet().y == Approx(0).margin(0.02));
}

TEST_CASE("a rigid body keeps none of the speed that lifted it over a step") {
  MockWorld world = with_floor();
  add_stairs(world, 0.28F, 1);
  Rig rig(world, {-2, 0, 0}, rigid(player()));
  walk_until_lifted(rig);
  vec3 wanted(5, 0, 0);
  float highest = 0.3F;
  SECTION("it walks on") {}
  SECTION("the stick is released") { wanted = vec3(0); }
  SECTION("the guard is suspended") {
    rig.guard.suspend(1);
    wanted = vec3(0);
  }
  SECTION("it jumps") {
    rig.jumps = true;
    highest += 0.9F;
  }
  for (int i = 0; i < 60; ++i) {
    rig.step(rig.input(wanted));
    rig.jumps = false;
    REQUIRE(rig.feet().y < highest);
  }
}

TEST_CASE("a jump from the stairs is as high as one from the floor, whether or not the game announces it") {
  const bool announces = GENERATE(true, false);
  CAPTURE(announces);
  MockWorld world = with_floor();
  add_stairs(world, 0.2F, 2);
  Rig rig(world, {-1, 0, 0}, rigid(player()));
  for (int i = 0; i < 120 && rig.feet().y < 0.25F; ++i) rig.step(rig.input({1.5F, 0, 0}));
  const float from = rig.feet().y;
  float top = from;
  for (int i = 0; i < 50; ++i) {
    rig.jumps = i == 0;
    unwedge::Input in = rig.input({1.5F, 0, 0});
    in.jump = in.jump && announces;
    rig.step(in);
    top = std::max(top, rig.feet().y);
  }
  CHECK(top - from == Approx(0.8).margin(0.08));
}
