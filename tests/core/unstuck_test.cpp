#include <cstring>
#include <type_traits>
#include <vector>

#include "rig.hpp"
#include "support/random.hpp"

using namespace core;

static_assert(std::is_trivially_copyable_v<unwedge::Unstuck>);
static_assert(sizeof(unwedge::detail::Waypoint<double>) == 3 * sizeof(double) + 8, "no padding");

namespace {

struct Player {
  MockWorld world;
  Rig rig{world, vec3(0)};
  unwedge::Unstuck unstuck;
  Random random{1};

  void step(const unwedge::Input& in) {
    const unwedge::Output out = rig.guard.step(world, in);
    unstuck.watch(rig.guard.settings, world, in, out);
    world.advance(dt);
    rig.character.move(out, dt, rig.jumps);
  }
  void stand(float seconds) {
    for (long left = std::lround(seconds / dt); left > 0; --left) step(rig.input(vec3(0)));
  }
  /// Gives up after as long as the straight way takes.
  void walk_to(vec3 goal) {
    const float seconds = glm::distance(goal, rig.feet()) / 5;
    for (long left = std::lround(seconds / dt); left > 0; --left) step(rig.input_toward(goal));
  }
  void report_trapped() {
    unwedge::Output out;
    out.outcome = unwedge::Outcome::trapped;
    unstuck.watch(rig.guard.settings, world, rig.input(vec3(0)), out);
  }
  void start_at(vec3 feet) { rig.character.respawn(feet); }

  /// To random points of a square.
  void pace(vec3 middle, float half, int legs) {
    for (int i = 0; i < legs; ++i) walk_to(middle + random.in_cube(half) * vec3(1, 0, 1));
  }

  bool ask() {
    const std::optional<vec3> place = unstuck.request(rig.guard.settings, world, rig.character.center());
    if (!place) return false;
    start_at(*place - vec3(0, rig.guard.settings.height / 2, 0));
    rig.guard.reset();
    CHECK(rig.depth() < 0.01F);
    return true;
  }

  void add_floor() { world.add_box({0, -1, 0}, {300, 1, 300}); }
  /// The ground ends at x = 0, and the floor beyond is 3 m lower.
  void add_cliff() {
    world.add_box({-150, -2, 0}, {150, 2, 100});
    world.add_box({0, -4, 0}, {300, 1, 100});
  }
};

}  // namespace

TEST_CASE_METHOD(Player, "unstuck: a player who has paced about a pit gets out at the first request") {
  add_cliff();
  world.add_box({7, -2.7F, 3}, {1.5F, 0.3F, 1.5F});  // Something to jump on and off.
  world.add_box({10, -1, -3}, {0.5F, 2, 2});         // And to be behind.
  start_at({GENERATE(-3.0F, -100.0F), 0, 0});
  walk_to({4, 0, 0});
  rig.jumps = GENERATE(false, true);
  pace({8, -3, 0}, 7, 40);
  rig.jumps = false;
  stand(5);
  REQUIRE(rig.feet().y < -2);
  REQUIRE(ask());
  CHECK(rig.feet().x < -0.45F);
  CHECK(rig.feet().x > -3.5F);
  stand(1);
  CHECK(rig.feet().y == Approx(0).margin(0.02));

  walk_to({4, 0, 0});  // The same mistake again is no reason to go further back.
  stand(1);
  REQUIRE(ask());
  CHECK(rig.feet() == About(-2, 0, 0, 1.6));
}

TEST_CASE_METHOD(Player, "unstuck: a second request gets out of a pit of any size, or with two floors") {
  add_cliff();
  const bool two_floors = GENERATE(false, true);
  if (two_floors) world.add_box({0, -3, 0}, {8, 1.5F, 100});
  start_at({-10, 0, 0});
  walk_to({two_floors ? 14 : 90, 0, 0});
  for (int i = 0; i < 2; ++i) {
    pace(rig.feet(), 1.5F, 5);
    REQUIRE(rig.feet().y < -1);
    REQUIRE(ask());
  }
  CHECK(rig.feet().x < 0);
}

TEST_CASE_METHOD(Player, "unstuck: whoever is trapped twice in one pit is taken out of it") {
  add_cliff();
  start_at({-10, 0, 0});
  walk_to({10, 0, 0});
  for (const bool stays_in : {true, false}) {
    pace({10, -3, 0}, 4, 10);
    report_trapped();
    REQUIRE(ask());
    CHECK((rig.feet().y < -1) == stays_in);
  }
}

TEST_CASE_METHOD(Player, "unstuck: never back through a gate that has shut, until it opens again") {
  add_floor();
  add_doorway(world, 1.4F);
  const int legs = GENERATE(0, 40);
  const bool round_a_bend = GENERATE(false, true);
  start_at({-6, 0, round_a_bend ? 6 : 0});
  for (const vec3 corner : {vec3(-1, 0, 0), vec3(1, 0, 0), vec3(2, 0, round_a_bend ? 6 : 0)}) walk_to(corner);
  std::vector<BodyId> gate;
  SECTION("solid") { gate = {world.add_box({0, 2, 0}, {0.05F, 2, 0.7F})}; }
  SECTION("of bars") {
    for (const float z : {-0.6F, -0.2F, 0.2F, 0.6F}) gate.push_back(world.add_box({0, 2, z}, {0.02F, 2, 0.02F}));
  }
  pace({7, 0, 0}, 5, legs);
  for (int i = 0; i < 4; ++i) {
    ask();
    CHECK(rig.feet().x > 0);
  }
  for (const BodyId part : gate) world.remove(part);
  for (int i = 0; i < 4 && rig.feet().x > 0; ++i) ask();
  CHECK(rig.feet().x < 0);
}

TEST_CASE_METHOD(Player, "unstuck: never inside a hollow mesh that has parked on the way") {
  add_floor();
  walk_to({12, 0, 0});
  std::vector<vec3> corners(8);
  for (unsigned i = 0; i < 8; ++i)
    corners[i] = vec3((i & 1U) != 0 ? 10.5F : -3, (i & 2U) != 0 ? 4 : -0.2F, (i & 4U) != 0 ? 3 : -3);
  world.add_mesh(corners,
                 {{0, 4, 6},
                  {0, 6, 2},
                  {1, 3, 7},
                  {1, 7, 5},
                  {0, 1, 5},
                  {0, 5, 4},
                  {2, 6, 7},
                  {2, 7, 3},
                  {0, 2, 3},
                  {0, 3, 1},
                  {4, 5, 7},
                  {4, 7, 6}},
                 GENERATE(unwedge::testing::Sides::both, unwedge::testing::Sides::front));
  if (GENERATE(false, true)) report_trapped();
  for (int i = 0; i < 3; ++i) {
    ask();
    CHECK(rig.feet().x > 10.5F);
  }
}

TEST_CASE_METHOD(Player, "unstuck: a crushed character goes back no further than it must") {
  add_cliff();
  rig.guard.settings.on_crush = unwedge::OnCrush::report;
  start_at({-5, 0, 0});
  walk_to({20, 0, 0});
  const float x = rig.feet().x;
  world.set_velocity(world.add_box({x, -0.1F, 0}, {3, 1, 3}), {0, -1, 0});
  stand(0.1F);
  REQUIRE(ask());
  CHECK(rig.feet().x < x - 3.5F);
  CHECK(rig.feet().x > x - 9);
}

TEST_CASE_METHOD(Player, "unstuck: a fall out of the world ends at the last ground") {
  world.add_box({-50, -1, 0}, {50, 1, 50});
  start_at({-60, 0, 0});
  walk_to({5, 0, 0});
  stand(3);
  REQUIRE(ask());
  CHECK(rig.feet() == About(-1.7, 0, 0, 1.3));
}

TEST_CASE_METHOD(Player, "unstuck: ground that is unfit is never given, whether it was so then or is now") {
  world.add_box({-10, -1, 0}, {10, 1, 10});
  const BodyId bridge = world.add_box({10, -1, 0}, {10, 1, 10});
  start_at({-5, 0, 0});
  const bool from_the_start = GENERATE(false, true);
  if (!from_the_start) walk_to({15, 0, 0});
  bool fit = false;
  SECTION("fit") { fit = true; }
  SECTION("loose") { world.set_loose(bridge, true); }
  SECTION("moving") { world.set_velocity(bridge, {0, 0, 0.1F}); }
  SECTION("vetoed") {
    world.set_can_stand([](vec3 center) { return center.x < 0; });
  }
  SECTION("a rim") { world.set_position(bridge, {10, -1, 9.8F}); }
  SECTION("gone") { world.remove(bridge); }
  SECTION("built on") { world.add_box({10.6F, 2.5F, 0}, {10, 1, 10}); }
  if (from_the_start) walk_to({15, 0, 0});
  report_trapped();
  REQUIRE(ask());
  CHECK((rig.feet().x > 0.5F) == fit);
}

TEST_CASE_METHOD(Player, "unstuck: a side-scroller's thin ground is no rim, and a crouch leaves the feet on it") {
  world.add_box({0, -1, 0}, {50, 1, 0.1F});
  const bool locked = GENERATE(false, true);
  if (locked) rig.guard.settings.locked_axis = {0, 0, 1};
  start_at(vec3(0));
  walk_to({5, 0, 0});
  rig.guard.resize(0.5F, 1.2F);
  const std::optional<vec3> place = unstuck.request(rig.guard.settings, world, {9, 0.6F, 0});
  REQUIRE(place.has_value() == locked);
  if (locked) CHECK(place->y == Approx(0.6).margin(0.02));
}

TEST_CASE_METHOD(Player, "unstuck: watching costs a few queries on the way, and none while standing") {
  add_floor();
  const auto queries_in_ten_seconds = [&](vec3 velocity) {
    world.reset_queries();
    for (int i = 0; i < 600; ++i) {
      unstuck.watch(player(), world, walking(velocity * (static_cast<float>(i) * dt), velocity), {});
    }
    return world.queries().total();
  };
  CHECK(queries_in_ten_seconds(vec3(0)) == 6);
  CHECK(queries_in_ten_seconds(vec3(0)) == 0);
  CHECK(queries_in_ten_seconds({5, 0, 0}) <= 300);  // Eight for every 2 m, and one for every radius.
}

TEST_CASE_METHOD(Player, "unstuck: bad input gives no place, and spoils nothing") {
  add_floor();
  CHECK_FALSE(ask());
  start_at(vec3(0));
  walk_to({9, 0, 0});
  const unwedge::Unstuck before = unstuck;
  unwedge::Input in = walking({NAN, 0, 0}, vec3(0));
  unstuck.watch(player(), world, in, rig.guard.step(world, in));
  CHECK_FALSE(unstuck.request(player(), world, in.center));
  CHECK_FALSE(unstuck.request(Settings::player(-1, 2), world, vec3(0)));
  CHECK(std::memcmp(static_cast<const void*>(&before), static_cast<const void*>(&unstuck), sizeof before) == 0);
  CHECK(ask());
}

TEST_CASE("unstuck: in doubles and centimetres, on a planet far from the origin") {
  const glm::dvec3 core(1e9, 0, 0);
  unwedge::testing::BasicMockWorld<double> world;
  world.add_sphere(core, 1000);
  auto settings = unwedge::BasicSettings<double>::player(50, 200, {{0, 0, 1}, 100, 981});
  unwedge::BasicUnstuck<double> unstuck;
  unwedge::BasicInput<double> in;
  in.grounded = true;
  in.dt = 0.02;
  for (const double angle : {0.0, 1.5}) {
    settings.world.up = {std::sin(angle), 0, std::cos(angle)};
    in.center = core + settings.world.up * 1100.0;
    unstuck.watch(settings, world, in, {});
  }
  const std::optional<glm::dvec3> place = unstuck.request(settings, world, in.center);
  REQUIRE(place);
  CHECK(glm::distance(*place, core + glm::dvec3(0, 0, 1100)) < 0.01);
}
