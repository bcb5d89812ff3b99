#include "rig.hpp"

using namespace core;
using unwedge::Outcome;
namespace flag = unwedge::flag;

TEST_CASE("riding a platform is neither progress nor a jam") {
  MockWorld world;
  const vec3 ride(3, 0, 1);
  world.set_velocity(world.add_box({0, -1, 0}, {10, 1, 10}), ride);
  world.set_velocity(add_wall(world, 2), ride);
  unwedge::Trace trace;
  Rig rig(world, vec3(0));
  rig.trace = &trace;
  SECTION("standing costs little") {
    const Tally tally = rig.stand(5);
    CHECK(tally.touched == 0);
    CHECK(tally.queries <= 300 / 4);
    CHECK(rig.feet() == About(15, 0, 5, 0.1));
  }
  SECTION("walking against the ride, so still in the world") {
    CHECK(rig.walk(-ride, 2).touched == 0);
    CHECK(trace.stuck_frames == 0);
  }
  SECTION("leaning on its rail, so moving in the world") {
    const Tally tally = rig.walk({3, 0, 0}, 2);
    CHECK(tally.touched == 0);
    CHECK_FALSE(tally.saw(flag::pushed));
    CHECK(trace.stuck_frames == Approx(5));
  }
}

TEST_CASE("someone standing in a closing door walks out by the nearer side, with no shift") {
  const float speed = GENERATE(0.4F, 1.0F, 2.0F);
  MockWorld world = with_closing_door(speed);
  Rig rig(world, vec3(0));
  const Tally tally = rig.stand(2 / speed);
  CHECK(tally.saw(flag::pushed));
  CHECK(tally.saw(flag::input_locked));
  CHECK(tally.shifts == 0);
  CHECK(rig.feet() == About(0.8, 0, 0, 0.15));
  CHECK(rig.depth() < 0.01F);
}

TEST_CASE("a mover that passes by, or only pushes, is left to the engine") {
  MockWorld world = with_floor();
  const float x = GENERATE(0.0F, 1.2F);
  world.set_velocity(world.add_box({x, 1.55F, -2}, {0.6F, 1.5F, 0.5F}), {0, 0, 1});
  const Tally tally = Rig(world, vec3(0)).stand(4);
  CHECK(tally.touched == 0);
  CHECK(tally.saw(flag::pushed) == (x == 0));
}

TEST_CASE("a game in which it kills is only told of a crush") {
  MockWorld world = with_closing_door(1);
  Settings settings = player();
  settings.on_crush = unwedge::OnCrush::report;
  Rig rig(world, vec3(0), settings, buried_body());
  const Tally before = rig.stand(0.9F);
  CHECK(before.last.outcome == Outcome::ok);
  CHECK(before.last.risk > 0.5F);
  const Tally after = rig.stand(0.4F);
  CHECK(after.last.outcome == Outcome::crushed);
  CHECK(before.touched + after.touched == 0);
}

TEST_CASE("under a lift too wide to leave, the outcome is crushed") {
  MockWorld world = with_floor();
  world.set_velocity(world.add_box({0, 3.5F, 0}, {20, 1, 20}), {0, -1, 0});
  const Tally tally = Rig(world, vec3(0)).stand(0.9F);
  CHECK(tally.last.outcome == Outcome::crushed);
  CHECK(tally.touched == 0);
}

TEST_CASE("a lift that carries someone up to a beam is seen coming") {
  MockWorld world;
  world.set_velocity(world.add_box({0, -1, 0}, {10, 1, 10}), {0, 1, 0});
  world.add_box({-0.8F, 4, 0}, {1, 0.5F, 10});
  Rig rig(world, vec3(0));
  const Tally tally = rig.stand(3);
  CHECK(tally.shifts == 0);
  CHECK(rig.feet() == About(0.8, 3, 0, 0.15));
}

TEST_CASE("a stick that drifts is a stick at rest, so the door is still left on foot") {
  Settings settings = player();
  settings.allow_displacement = GENERATE(true, false);
  const vec3 drift = GENERATE(vec3(0), vec3(1e-5F, 0, 0), vec3(-1e-5F, 0, 0), vec3(0, 0, 1e-2F));
  CAPTURE(settings.allow_displacement, drift);
  MockWorld world = with_closing_door(1);
  Rig rig(world, vec3(0), settings);
  const Tally tally = rig.walk(drift, 2);
  CHECK(tally.shifts + tally.crushed == 0);
  CHECK(rig.depth() < 0.01F);
}

TEST_CASE("a player whom a mover has not touched is walked only to an exit within the dodge's reach") {
  Settings settings = player();
  bool walked = true;
  SECTION("by default") { walked = false; }
  SECTION("with a longer reach") { settings.dodge_reach = 4; }
  SECTION("an agent has no such limit") { settings = agent(); }
  // The nearer exit is 1.5 m away, and the lift stops 5 cm above the head.
  MockWorld world = with_floor();
  world.set_velocity(world.add_box({-2, 4.05F, 0}, {3, 0.5F, 20}), {0, -1, 0});
  Rig rig(world, vec3(0), settings);
  const Tally tally = rig.stand(1.5F);
  CHECK(tally.shifts == 0);
  CHECK((tally.touched > 0) == walked);
  CHECK((rig.feet().x > 1) == walked);
  if (!walked) CHECK(tally.last.risk > 0.5F);
}
