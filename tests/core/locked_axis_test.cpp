// Side-scrollers.
#include <algorithm>

#include "rig.hpp"

using namespace core;

TEST_CASE("with a locked axis, no slip, detour, dodge or shift leaves the plane") {
  const glm::quat turn = glm::angleAxis(GENERATE(0.0F, 0.6F, 4.0F), vec3(0, 1, 0));
  const vec3 axis = turn * vec3(0, 0, 1);
  MockWorld start = with_floor();
  Settings settings = player();
  MockCharacterSettings body = buried_body();
  vec3 wanted(0);
  SECTION("a slip") {
    start.add_box(turn * vec3(3, 1, 1.25F), {0.3F, 1, 1}, turn);
    wanted = turn * vec3(5, 0, 0);
  }
  SECTION("a detour") {
    start.add_box(turn * vec3(3, 1, 0), {0.3F, 1, 1}, turn);
    wanted = turn * vec3(5, 0, 0);
    settings = agent();
  }
  SECTION("a dodge") { start.set_velocity(start.add_box({0, 3.5F, 0}, {1.5F, 0.5F, 0.2F}, turn), {0, -1, 0}); }
  SECTION("a shift") { start.add_box(turn * vec3(0.5F, 1, 0.6F), {0.6F, 1, 0.3F}, turn); }

  const auto most_along_axis = [&](vec3 locked) {
    MockWorld world = start;
    settings.locked_axis = locked;
    Rig rig(world, vec3(0), settings, body);
    float most = 0;
    for (int i = 0; i < 120; ++i) {
      const unwedge::Output out = rig.step(rig.input(wanted));
      for (const vec3 v : {out.velocity, out.impulse, out.displacement}) {
        most = std::max(most, std::abs(glm::dot(v, axis)));
      }
    }
    return most;
  };
  CAPTURE(axis);
  CHECK(most_along_axis(vec3(0)) > 0.1F);
  CHECK(most_along_axis(axis * 3.0F) < 1e-3F);
}

TEST_CASE("a side-scroller's character leaves a crusher along the plane") {
  MockWorld world = with_floor();
  world.set_velocity(world.add_box({-0.7F, 3.5F, 0}, {1, 0.5F, 0.1F}), {0, -1, 0});
  Settings settings = player();
  settings.locked_axis = {0, 0, 1};
  Rig rig(world, vec3(0), settings);
  CHECK(rig.stand(2.5F).crushed == 0);
  CHECK(rig.feet() == About(0.85, 0, 0, 0.1));
}

TEST_CASE("a locked axis that is not level or not finite is refused by name") {
  Settings settings = player();
  settings.locked_axis = GENERATE(vec3(0, 1, 0), vec3(1, 0.1F, 0), vec3(0, 0, std::nanf("")), vec3(1e30F, 0, 0));
  const unwedge::Output out = unwedge::Guard(settings).step(with_floor(), walking(vec3(0), {5, 0, 0}));
  CHECK(out.outcome == unwedge::Outcome::invalid_input);
  CHECK(out.cause == std::string("settings.locked_axis"));
}
