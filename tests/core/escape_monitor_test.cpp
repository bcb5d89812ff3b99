#include "rig.hpp"

using namespace core;
using unwedge::EscapeMonitor;
using unwedge::Outcome;
namespace flag = unwedge::flag;

TEST_CASE("stuck frames count up while movement is wanted and not made, and down otherwise") {
  const MockWorld world = with_floor();
  EscapeMonitor monitor(player());
  const auto after = [&](int steps, float wanted, float made) {
    unwedge::Input in = walking(vec3(0), {wanted, 0, 0});
    in.velocity = {made, 0, 0};
    for (int i = 0; i < steps; ++i) monitor.update(world, in);
    return monitor.stuck_frames();
  };
  CHECK(after(3, 0.51F, 0.19F) == Approx(3));
  CHECK(after(1, 0.51F, 0.21F) == Approx(2));
  CHECK(after(1, 0.49F, 0) == Approx(1));
  CHECK(after(20, 5, 0) == Approx(5));
  monitor.reset();
  CHECK(monitor.stuck_frames() == 0);
}

TEST_CASE("a turn of 35 degrees is a new try for a player, but not for an agent") {
  const bool is_agent = GENERATE(false, true);
  const MockWorld world = with_floor();
  EscapeMonitor monitor(is_agent ? agent() : player());
  for (int i = 0; i < 3; ++i) monitor.update(world, held(vec3(0), {5, 0, 0}));
  monitor.update(world, held(vec3(0), {4.1F, 0, 2.87F}));
  CHECK(monitor.stuck_frames() == Approx(is_agent ? 4 : 1));
}

TEST_CASE("the threshold is the same time at any rate") {
  const MockWorld world = with_floor();
  EscapeMonitor monitor(player());
  unwedge::Input in = held(vec3(0), {5, 0, 0});
  in.dt = 1.0F / 240;
  for (int i = 0; i < 12; ++i) monitor.update(world, in);
  CHECK(monitor.stuck_frames() == Approx(3));
}

TEST_CASE("jitter does not hide a jam") {
  const MockWorld world = with_floor();
  EscapeMonitor monitor(player());
  for (int i = 0; i < 60; ++i) {
    const float side = i % 2 == 0 ? 1.0F : -1.0F;
    unwedge::Input in = held({side * 0.04F, 0, 0}, {5, 0, 0});
    in.velocity = {side * 0.08F / dt, 0, 0};
    monitor.update(world, in);
  }
  CHECK(monitor.stuck_frames() == Approx(5));
}

TEST_CASE("nobody is moved who is rooted in the open, or leans on a wall") {
  MockWorld world = with_floor();
  SECTION("in the open") {}
  SECTION("at a wall") { world.add_plane({0.4F, 0, 0.3F}, {-4, 0, -3}); }
  SECTION("in a corner that can be backed out of") {
    world.add_plane({0.5F, 0, 0}, {-1, 0, 0});
    world.add_plane({0, 0, 0.5F}, {0, 0, -1});
  }
  EscapeMonitor monitor(player());
  Tally tally;
  const unwedge::Input in = held(vec3(0), {4, 0, 3});
  for (int i = 0; i < 300; ++i) tally.add(in, monitor.update(world, in));
  CHECK(tally.touched == 0);
  CHECK(tally.last.outcome == Outcome::ok);
}

TEST_CASE("input that leads away ends the lock") {
  const MockWorld world = passage(1.0F);
  Settings settings = player();
  settings.allow_displacement = false;
  EscapeMonitor monitor(settings);
  unwedge::Output out;
  for (int i = 0; i < 60 && (out.flags & flag::input_locked) == 0; ++i)
    out = monitor.update(world, held(vec3(0), {5, 0, 0}));
  REQUIRE((out.flags & flag::input_locked) != 0);
  out = monitor.update(world, held(vec3(0), {-5, 0, 0}));
  CHECK(out.velocity == vec3(-5, 0, 0));
  CHECK(out.flags == flag::escape_ended);
}

TEST_CASE("a squeeze is left at once, without input, for the nearest free place") {
  const MockWorld world = passage(0.6F);
  const unwedge::Output out = EscapeMonitor(player()).update(world, held({0.5F, 0, 0}, vec3(0)));
  CHECK(out.displacement == About(0.9, 0, 0, 0.12));
  CHECK(world.penetration({vec3(0.5F, 0.5F, 0) + out.displacement, vec3(0.5F, 1.5F, 0) + out.displacement, 0.5F}) <
        1e-4F);
}

TEST_CASE("can_stand is obeyed, and with no safe place the outcome is trapped") {
  MockWorld world = passage(0.6F);
  world.set_can_stand([](vec3 center) { return center.x < 1; });
  EscapeMonitor monitor(player());
  Tally tally;
  const unwedge::Input in = held({0.5F, 0, 0}, vec3(0));
  for (int i = 0; i < 60; ++i) tally.add(in, monitor.update(world, in));
  CHECK(tally.touched == 0);
  CHECK(tally.last.outcome == Outcome::trapped);
  CHECK(monitor.update(world, held({3, 0, 0}, vec3(0))).outcome == Outcome::ok);
}

TEST_CASE("without displacement, the way out is walked") {
  MockWorld world = passage(0.9F);
  Settings settings = player();
  settings.allow_displacement = false;
  Rig rig(world, {0.6F, 0, 0}, settings, buried_body());
  const Tally tally = rig.stand(2);
  CHECK(tally.shifts == 0);
  CHECK(rig.depth() <= settings.overlap_tolerance);
}

TEST_CASE("under a low cap, a long search goes on in the next steps") {
  MockWorld world = passage(0.6F);
  Settings settings = player();
  settings.max_queries = 12;
  Rig rig(world, {-0.8F, 0, 0}, settings, buried_body());
  const Tally first = rig.stand(dt);
  CHECK(first.saw(flag::query_cap));
  CHECK(first.shifts == 0);
  const Tally rest = rig.stand(1);
  CHECK(rest.shifts == 1);
  CHECK(rest.worst_queries <= 12);
  CHECK(rig.depth() < 1e-4F);
}
