#include "rig.hpp"

using namespace core;
using unwedge::Outcome;
namespace flag = unwedge::flag;

namespace {

void add_pen(MockWorld& world) {
  for (const float side : {-1.0F, 1.0F}) {
    world.add_box({side * 3, 1, 0}, {0.1F, 1, 3});
    world.add_box({0, 1, side * 3}, {3, 1, 0.1F});
  }
}

}  // namespace

TEST_CASE("an agent goes round a pocket that a player rests in") {
  MockWorld world = with_floor();
  world.add_box({0, 1, 0}, {0.1F, 1, 1.5F});
  for (const float side : {-1.0F, 1.0F}) world.add_box({-0.7F, 1, side * 1.5F}, {0.7F, 1, 0.1F});
  Rig npc(world, {-4, 0, 0.2F}, agent());
  CHECK(npc.go_to({4, 0, 0}, 6).saw(flag::detouring));
  CHECK(npc.feet() == About(4, 0, 0, 0.2));
  Rig human(world, {-4, 0, 0.2F});
  CHECK(human.go_to({4, 0, 0}, 6).touched == 0);
}

TEST_CASE("an agent's rigid body is lifted over a step, unless hops are forbidden or the step is too high") {
  Settings settings = agent();
  settings.body = unwedge::Body::dynamic;
  float height = 0.28F;
  bool climbs = false;
  SECTION("a step") { climbs = true; }
  SECTION("too high") { height = 0.45F; }
  SECTION("no hops") { settings.max_hop_height = 0; }
  MockWorld world = with_floor();
  world.add_box({50, 0, 0}, {50, height, 50});
  Rig rig(world, {-2, 0, 0}, settings);
  const Tally tally = rig.go_to({3, 0, 0}, 4);
  CHECK((tally.stepped > 0) == climbs);
  CHECK(tally.hops + tally.shifts == 0);
  if (climbs) CHECK(rig.feet() == About(3, 0.28, 0, 0.2));
  if (height > settings.step_height) CHECK(tally.touched == 0);  // It is one flat wall.
}

TEST_CASE("an agent gives up once, says so until the goal changes, and then tries again") {
  MockWorld world = with_floor();
  add_pen(world);
  Rig rig(world, vec3(0), agent());
  int announcements = 0;
  for (int i = 0; i < 1200; ++i)
    announcements += (rig.step(rig.input_toward({6, 0, 0})).flags & flag::gave_up) != 0 ? 1 : 0;
  CHECK(announcements == 1);
  const Tally after = rig.go_to({6, 0, 0}, 2);
  CHECK(after.last.outcome == Outcome::gave_up);
  CHECK_FALSE(after.saw(flag::detouring));
  CHECK(rig.step(rig.input_toward({-6, 0, 0})).outcome == Outcome::ok);
  CHECK(rig.go_to({-6, 0, 0}, 3).saw(flag::detouring));
}

TEST_CASE("at a long wall an agent gives up within three seconds, untouched") {
  MockWorld world = with_floor();
  add_wall(world, 0.5F);
  const Tally tally = Rig(world, vec3(0), agent()).go_to({6, 0, 0}, 3);
  CHECK(tally.last.outcome == Outcome::gave_up);
  CHECK(tally.touched == 0);
}

TEST_CASE("an agent goes round by the side that has ground") {
  const float side = GENERATE(-1.0F, 1.0F);
  MockWorld world;
  world.add_box({0, -1, side * 9}, {20, 1, 10});
  world.add_box({0, 1, side * 0.8F}, {0.3F, 1, 2});
  Rig rig(world, {-3, 0, 0}, agent());
  rig.go_to({3, 0, 0}, 6);
  CHECK(rig.feet() == About(3, 0, 0, 0.2));
}

TEST_CASE("a detour's search keeps to a low cap") {
  MockWorld world = with_floor();
  world.add_box({0, 1, 0}, {0.3F, 1, 1.5F});
  Settings settings = agent();
  settings.max_queries = 12;
  Rig rig(world, {-3, 0, 0}, settings);
  CHECK(rig.go_to({3, 0, 0}, 6).worst_queries <= 12);
  CHECK(rig.feet() == About(3, 0, 0, 0.2));
}

TEST_CASE("a player who asks for it is turned before a dead end, but never against the input") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({0, 1, side * 0.6F}, {0.3F, 1, 0.3F});
  Settings settings = player();
  settings.turn_before_dead_ends = GENERATE(false, true);
  Rig rig(world, {-4, 0, 0.05F}, settings);
  for (int i = 0; i < 150; ++i) {
    const unwedge::Input in = rig.input_toward({4, 0, 0});
    const unwedge::Output out = rig.step(in);
    CHECK(glm::dot(out.velocity, in.desired_velocity) >= 0);
    if (!settings.turn_before_dead_ends) continue;
    CHECK(glm::length(out.velocity) == Approx(glm::length(in.desired_velocity)).margin(0.01));
  }
  CHECK((rig.feet().x > 3.5F) == settings.turn_before_dead_ends);
}

TEST_CASE("of two agents that meet in a passage, one yields first, however their ups have turned") {
  const float angle = glm::radians(static_cast<float>(GENERATE(range(0, 360, 30))));
  const auto steps_until_it_yields = [&](float way, vec3 earlier_up) {
    const glm::quat turn = glm::angleAxis(angle, vec3(0, 1, 0));
    MockWorld world = with_floor();
    for (const float side : {-1.0F, 1.0F}) world.add_plane(turn * vec3(0, 0, side * 0.52F), turn * vec3(0, 0, -side));
    const vec3 ahead = turn * vec3(way, 0, 0);
    world.set_loose(world.add_capsule({ahead + vec3(0, 0.5F, 0), ahead + vec3(0, 1.5F, 0), 0.5F}), true);
    unwedge::Guard guard(agent());
    guard.settings.world.up = earlier_up;
    guard.step(MockWorld(), held(vec3(0), vec3(0)));
    guard.settings.world.up = {0, 1, 0};
    int steps = 0;
    while (steps < 100 && (guard.step(world, held(vec3(0), ahead * 3.0F)).flags & flag::detouring) == 0) ++steps;
    return steps;
  };
  CHECK(std::abs(steps_until_it_yields(1, {0, 1, 0}) - steps_until_it_yields(-1, {1, 0, 0})) > 5);
}
