// Geometry may turn a character, and only the engine's own failure may slow it.
#include <functional>
#include <vector>

#include "rig.hpp"

using namespace core;
namespace flag = unwedge::flag;

namespace {

/// The test plays the engine: a character at the origin pushes along +x at some faces, and moves as it is told to.
struct Bench {
  Settings settings = player();
  std::vector<float> faces;  ///< The bearings of upright walls, in degrees from straight ahead.
  bool grounded = true;
  std::function<vec3(int)> good_velocity = [](int) { return vec3(0); };
  std::function<vec3(int)> bad_velocity = good_velocity;
  float bad_depth = 0;

  static vec3 toward(float degrees) { return {std::cos(glm::radians(degrees)), 0, std::sin(glm::radians(degrees))}; }

  /// Twelve steps: more than it takes to count as stuck.
  Tally run(unwedge::Guard& guard, bool failing, float heading = 0) const {
    MockWorld world = grounded ? with_floor() : MockWorld();
    for (const float face : faces) world.add_plane(toward(face) * (0.5F - (failing ? bad_depth : 0)), -toward(face));
    Tally tally;
    for (int i = 0; i < 12; ++i) {
      unwedge::Input in = walking(vec3(0), toward(heading) * 5.0F);
      in.grounded = grounded;
      in.velocity = failing ? bad_velocity(i) : good_velocity(i);
      tally.add(in, guard.step(world, in));
    }
    return tally;
  }
};

Bench sinking() {
  Bench bench;
  bench.faces = {-45, 45};
  bench.bad_depth = 0.03F;
  return bench;
}

Bench rattling() {
  Bench bench;
  bench.faces = {-45, 45};
  bench.bad_velocity = [](int step) { return vec3(step % 2 == 0 ? 1 : -1, 0, 0); };
  return bench;
}

Bench hanging() {
  Bench bench;
  bench.faces = {0};
  bench.grounded = false;
  bench.good_velocity = [](int step) { return vec3(0, -9.81F * dt * static_cast<float>(step + 1), 0); };
  return bench;
}

}  // namespace

TEST_CASE("a clean stop in a corner is left alone") {
  const float degrees = GENERATE(10.0F, 45.0F, 90.0F);
  const Settings settings = GENERATE(player(), rigid(player()));
  CAPTURE(degrees, settings.body);
  MockWorld world = with_floor();
  add_corner(world, degrees);
  const float pinch = -0.5F / std::sin(glm::radians(degrees / 2));
  Rig rig(world, {pinch - 2, 0, 0.05F}, settings);
  const Tally on_the_way = rig.walk({5, 0, 0}, 1);
  CHECK((on_the_way.flags & ~(settings.body == unwedge::Body::dynamic ? flag::clipped : 0)) == 0);
  CHECK(rig.walk({5, 0, 0}, 3).touched == 0);
  CHECK(rig.feet() == About(double{pinch}, 0, 0, 0.05));
}

TEST_CASE("a wide corner, in which the bare mock controller rattles, is no clean stop") {
  MockWorld world = with_floor();
  add_corner(world, 120);
  Rig rig(world, {-2.6F, 0, 0.05F});
  MockCharacter bare = rig.character;
  for (int i = 0; i < 120; ++i) bare.move({5, 0, 0}, dt);
  CHECK(glm::length(bare.velocity()) > 0.02F);
  CHECK(rig.walk({5, 0, 0}, 2).flags == flag::clipped);
  CHECK(rig.character.velocity() == About(0, 0, 0));
  CHECK(rig.feet() == About(-0.577, 0, 0, 0.05));
}

TEST_CASE("a dash at a corner is not braked") {
  MockWorld world = with_floor();
  add_corner(world, 60);
  Rig rig(world, {-6.2F, 0, 0}, GENERATE(player(), rigid(player())));
  MockCharacter bare = rig.character;
  for (int i = 0; i < 15; ++i) bare.move({20, 0, 0}, dt);
  CHECK(rig.walk({20, 0, 0}, 0.25F).touched == 0);
  CHECK(rig.feet() == bare.feet());
  CHECK(rig.feet() == About(-1.2, 0, 0, 0.05));  // The floor's friction takes 2.5 cm off a rigid body's dash.
}

TEST_CASE("a controller takes stairs beside a wall by itself") {
  MockWorld world = with_floor();
  add_stairs(world, GENERATE(0.1F, 0.18F, 0.28F), 6);
  world.add_plane({0, 0, 0.5F}, {0, 0, -1});
  Rig rig(world, {-2, 0, 0});
  CHECK(rig.walk({4, 0, GENERATE(0.5F, 2.0F)}, 2).touched == 0);
  CHECK(rig.feet().x > 3);
}

TEST_CASE("a slowdown comes only after the engine has failed, and ends when the input turns or the faces are gone") {
  const auto [name, make] =
      GENERATE(table<const char*, Bench (*)()>({{"sinking", sinking}, {"rattling", rattling}, {"hanging", hanging}}));
  INFO(name);
  Bench bench = make();
  unwedge::Guard guard(bench.settings);
  CHECK(bench.run(guard, false).touched == 0);

  const unwedge::Output slowed = bench.run(guard, true).last;
  CHECK((slowed.flags & flag::clipped) != 0);
  CHECK(glm::length(slowed.velocity) < 4.5F);

  SECTION("a slowed step that goes well proves nothing") { CHECK(bench.run(guard, false).touched == 12); }
  SECTION("the input turns") { CHECK(bench.run(guard, false, 30).touched == 0); }
  SECTION("the faces are gone") {
    bench.faces.clear();
    CHECK(bench.run(guard, false).touched == 0);
  }
}

TEST_CASE("a slip or a slide that would lead off a ledge is refused, and the wanted velocity comes back") {
  const bool ledge = GENERATE(false, true);
  MockWorld world;
  world.add_box({0, -1, ledge ? 10 : 0}, {20, 1, 10});
  world.add_box({0, 1, 1.25F}, {0.3F, 1, 1});
  Rig rig(world, {-3, 0, 0.1F}, rigid(player()));
  const Tally tally = rig.walk({5, 0, 0}, 0.55F);
  CHECK((tally.touched == 0) == ledge);
  CHECK(tally.saw(flag::steered) == !ledge);
}

TEST_CASE("when queries run out, the wanted velocity comes back") {
  Settings settings = agent();
  settings.max_queries = 12;
  MockWorld world = with_floor();
  SECTION("in the search for a way round") { world.add_box({0.8F, 1, 0}, {0.3F, 1, 2.5F}); }
  SECTION("in the search for a free place") { world = passage(0.6F); }
  unwedge::Guard guard(settings);
  unwedge::Input in = held(vec3(0), {5, 0, 0});
  in.distance_to_goal = 6;
  int capped = 0;
  for (int i = 0; i < 60; ++i) {
    const unwedge::Output out = guard.step(world, in);
    if ((out.flags & flag::query_cap) == 0) continue;
    ++capped;
    // An answer that did pass the gate may still turn it.
    if ((out.flags & (flag::detouring | flag::clipped)) == 0) CHECK(out.velocity == in.desired_velocity);
    if (world.penetration({{0, 0.5F, 0}, {0, 1.5F, 0}, 0.49F}) == 0) CHECK(glm::length(out.velocity) == Approx(5));
  }
  CHECK(capped > 0);
}
