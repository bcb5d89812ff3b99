#include <optional>

#include "rig.hpp"

using namespace core;
using unwedge::Mode;
namespace flag = unwedge::flag;

namespace {

/// Sunk into a corner, where the guard answers a push with zero.
struct Cornered {
  MockWorld world = with_floor();
  Rig rig{world, {-2, 0, 0}, player(), sinking_body()};
  const vec3 push{5, 0, 0};

  Cornered() {
    add_corner(world, 60);
    rig.walk(push, 1);
  }
  bool is_guarded() { return rig.walk(push, 0.2F).last.velocity != push; }
};

}  // namespace

TEST_CASE_METHOD(Cornered, "a mode turns parts on and off") {
  CHECK(is_guarded());
  rig.like.mode = Mode::climbing;
  const Tally climbing = rig.walk(push, 1);
  CHECK(climbing.touched + static_cast<int>(climbing.queries) == 0);
  CHECK(climbing.last.flags == flag::suspended);
  rig.like.mode = Mode::custom_1;
  CHECK(is_guarded());
  rig.guard.settings.parts(Mode::custom_1) = {false, false, true, false};
  CHECK_FALSE(is_guarded());
  rig.like.mode = Mode::automatic;
  CHECK(is_guarded());
}

TEST_CASE("turning the monitor off ends its search and its verdict") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({0, 2, side * 1.3F}, {20, 2, 1});
  Rig rig(world, vec3(0), player(), buried_body());
  REQUIRE(rig.stand(0.5F).last.outcome == unwedge::Outcome::trapped);
  rig.guard.settings.enabled.monitor = false;
  world = with_floor();
  const Tally after = rig.stand(1);
  CHECK(after.last.outcome == unwedge::Outcome::ok);
  CHECK(after.queries <= 60 / 4);
}

TEST_CASE("the airborne mode is chosen by the game's verdict, and a swimmer keeps its rise and is still freed") {
  MockWorld world;
  add_wall(world, 0.5F);
  unwedge::Input in = walking(vec3(0), {3, 2, 1});
  in.grounded = false;
  Settings settings = rigid(player());  // Its jump at a wall is the one failure that is not waited for.
  CHECK(unwedge::Guard(settings).step(world, in).velocity == About(0, 2, 1));
  settings.parts(Mode::airborne).solver = false;
  CHECK(unwedge::Guard(settings).step(world, in).velocity == in.desired_velocity);
  in.mode = Mode::swimming;
  CHECK(unwedge::Guard(rigid(player())).step(world, in).velocity == in.desired_velocity);
  world.add_box({-0.8F, 1, 0}, {0.5F, 3, 0.2F});
  unwedge::Guard guard(player());
  Tally tally;
  for (int i = 0; i < 10; ++i) tally.add(in, guard.step(world, in));
  CHECK(tally.shifts > 0);
}

TEST_CASE_METHOD(Cornered, "a timed suspension ends by itself, or early") {
  rig.guard.suspend(0.5F);
  const Tally suspended = rig.walk(push, 0.5F);
  CHECK(suspended.touched + static_cast<int>(suspended.queries) == 0);
  CHECK_FALSE(rig.walk(push, dt).saw(flag::suspended));
  rig.guard.suspend(std::numeric_limits<float>::infinity());
  rig.guard.reset();
  CHECK_FALSE(is_guarded());
  rig.guard.suspend(0);
  CHECK(is_guarded());
}

TEST_CASE_METHOD(Cornered, "scoped suspensions nest") {
  {
    const unwedge::ScopedSuspend cutscene(rig.guard.state);
    { const unwedge::ScopedSuspend ladder(rig.guard.state); }
    CHECK_FALSE(is_guarded());
  }
  CHECK(is_guarded());
}

TEST_CASE_METHOD(Cornered, "an override turns the wanted velocity for a time, and is guarded too") {
  rig.guard.override_direction({-2, 0, 0}, 0.25F);
  const Tally led = rig.walk(push, 0.25F);
  CHECK(led.last.velocity == About(-5, 0, 0));
  CHECK(led.last.flags == flag::overridden);
  CHECK_FALSE(rig.walk(push, dt).saw(flag::overridden));
  rig.guard.override_direction({1, 0, 0}, 2);
  CHECK(rig.walk(-push, 1.5F).last.velocity == vec3(0));
  rig.guard.override_direction(vec3(std::nanf("")), 2);
  CHECK(rig.walk(-push, dt).touched == 0);
}

TEST_CASE("after a reset, or a long teleport, a guard answers as a new one") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  Rig rig(world, {-0.9F, 0, 0.4F});
  REQUIRE(rig.walk({5, 0, 0}, 0.1F).saw(flag::steered));
  unwedge::Input in = walking({1, 0, 0}, {5, 0, 0});
  SECTION("reset") { rig.guard.reset(); }
  SECTION("teleport") { in.center.x = 30; }
  const unwedge::Output out = rig.guard.step(world, in);
  CHECK(out.velocity == in.desired_velocity);
  CHECK(out.queries == unwedge::Guard(player()).step(world, in).queries);
}

TEST_CASE("a croucher fits under a beam, and is freed on standing up there") {
  MockWorld world = with_floor();
  world.add_box({0, 2.2F, 0}, {0.4F, 0.5F, 10});
  unwedge::Guard guard(player());
  guard.resize(0.5F, 1.2F);
  unwedge::Input in = walking({0.3F, -0.4F, 0}, vec3(0));
  Tally crouching;
  for (int i = 0; i < 30; ++i) crouching.add(in, guard.step(world, in));
  CHECK(crouching.touched == 0);
  guard.resize(0.5F, 2);
  in.center.y = 1;
  CHECK(guard.step(world, in).displacement == About(0.6, 0, 0, 0.1));
}

TEST_CASE("a wall that appears is seen at once when the clearance is dropped") {
  MockWorld world = with_floor();
  Rig rig(world, {-0.88F, 0, 0.4F});
  rig.walk({5, 0, 0}, 2 * dt);
  add_doorway(world, 1.1F);
  unwedge::Guard untold = rig.guard;
  rig.guard.forget_clearance();
  CHECK(untold.step(world, rig.input({5, 0, 0})).flags == 0);
  CHECK(rig.step(rig.input({5, 0, 0})).flags == flag::steered);
}

TEST_CASE_METHOD(Cornered, "a snapshot from inside a scoped suspension does not leave the guard off for good") {
  unwedge::State snapshot;
  {
    const unwedge::ScopedSuspend cutscene(rig.guard.state);
    snapshot = rig.guard.state;
  }
  rig.guard.state = snapshot;
  CHECK_FALSE(is_guarded());  // The same bytes give the same answers.
  rig.guard.reset();
  rig.guard.suspend(0);
  CHECK(is_guarded());
}

TEST_CASE("a suspended guard ignores an override") {
  MockWorld world = with_floor();
  Rig rig(world, vec3(0));
  std::optional<unwedge::ScopedSuspend> cutscene;
  SECTION("timed") { rig.guard.suspend(1); }
  SECTION("scoped") { cutscene.emplace(rig.guard.state); }
  SECTION("by the mode") { rig.like.mode = Mode::climbing; }
  rig.guard.override_direction({0, 0, 1}, 1);
  const unwedge::Output out = rig.step(rig.input({5, 0, 0}));
  CHECK(out.velocity == vec3(5, 0, 0));
  CHECK(out.flags == flag::suspended);
}

TEST_CASE("support does not outlast a change of role to classic") {
  MockWorld world;
  for (const float side : {-1.0F, 1.0F}) world.add_plane(vec3(0), {side * 0.94F, 0.342F, 0});
  Rig rig(world, {0, 2, 0});
  REQUIRE(rig.stand(2).last.supported);
  rig.guard.settings.role = unwedge::Role::classic;
  const MockWorld open_air;
  for (int i = 0; i < 60; ++i) CHECK_FALSE(rig.guard.step(open_air, rig.input(vec3(0))).supported);
}
