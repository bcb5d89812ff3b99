// What a character remembers: plain bytes, whose meaning does not depend on which way is up.
// clang-format off
// The state's own structs must compile with -Wpadded. What they include need not, so it comes first.
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <type_traits>
#include <unwedge/output.hpp>
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif
#include <unwedge/state.hpp>
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
// clang-format on

#include "rig.hpp"

using namespace core;

TEST_CASE("a state of all zero bytes is a fresh start") {
  const Settings settings = GENERATE(player(), rigid(agent()), Settings::classic(0.5F, 2));
  const auto level = GENERATE(unwedge::DetailLevel::full, unwedge::DetailLevel::low);
  MockWorld world = with_floor();
  SECTION("at a door") { add_doorway(world, 0.8F); }
  SECTION("buried") { add_wall(world, -0.9F); }
  SECTION("in a closing door") { world = with_closing_door(2); }
  Rig rig(world, {-1, 0, 0.1F}, settings);
  rig.like.detail_level = level;
  rig.like.stagger = 1;
  unwedge::State zeros;
  std::memset(static_cast<void*>(&zeros), 0, sizeof zeros);
  for (int i = 0; i < 90; ++i) {
    const unwedge::Input in = rig.input_toward({4, 0, 0});
    const unwedge::Output out = unwedge::step(settings, zeros, world, in);
    const unwedge::Output fresh = rig.step(in);
    REQUIRE((out.velocity == fresh.velocity && out.displacement == fresh.displacement && out.flags == fresh.flags &&
             out.impulse == fresh.impulse && out.queries == fresh.queries));
  }
}

TEST_CASE("what is remembered keeps its meaning while up turns through every direction") {
  // Up goes once round the wanted direction. Level axes that jumped would look like a sharp turn of the input, which
  // drops the clear way and starts the count of stuck frames again.
  const float azimuth = glm::radians(static_cast<float>(GENERATE(range(0, 360, 15))));
  const vec3 axis(std::cos(azimuth), 0, std::sin(azimuth));
  CAPTURE(axis);
  const auto sweeps_and_least_stuck = [&](float degrees_a_step, bool moves) {
    const MockWorld world;
    unwedge::Guard guard(player());
    unwedge::Trace trace;
    unwedge::Input in = moves ? walking(vec3(0), axis * 5.0F) : held(vec3(0), axis * 5.0F);
    float least_stuck = 5;
    for (int i = 0; i < 380; ++i) {
      guard.settings.world.up =
          glm::angleAxis(glm::radians(degrees_a_step * static_cast<float>(i)), axis) * vec3(0, 1, 0);
      guard.step(world, in, &trace);
      in.center += in.velocity * dt;
      if (i > 10) least_stuck = std::fmin(least_stuck, trace.stuck_frames);
    }
    return std::pair(world.queries().sweeps, least_stuck);
  };
  CHECK(sweeps_and_least_stuck(1, true).first == sweeps_and_least_stuck(0, true).first);
  CHECK(sweeps_and_least_stuck(1, false).second == Approx(5));
}
