// Kerbs and flights, on rigid bodies and on controllers that take no steps of their own.
#include <algorithm>
#include <vector>

#include "fixtures.hpp"
#include "levels/stairs.hpp"
#include "support/catch.hpp"

using namespace lab;

TEST_CASE("every kerb and flight is taken at pace, on the ground, and without a teleport") {
  for (const std::string& host : host_names()) {
    if (host.rfind("jolt", 0) != 0 && host.rfind("bullet", 0) != 0) continue;
    Setup setup{host};
    setup.takes_steps = false;
    std::vector<float> paces;
    std::size_t leaps_down = 0;
    for (const StairCase& stair : stair_cases()) {
      CAPTURE(host, stair.steps, stair.rise, stair.speed, stair.degrees, stair.radius, stair.hz);
      const StairResult result = run_stairs(stair, setup);
      CHECK(result.got_up);
      CHECK(result.overshoot <= 0.08F);
      CHECK(result.teleports == 0);
      CHECK(result.fouls == 0);
      CHECK(result.in_air_going_up < 0.1F);
      leaps_down += result.in_air_going_down < 0.1F ? 0U : 1U;
      paces.push_back(result.pace);
    }
    std::sort(paces.begin(), paces.end());
    CAPTURE(host);
    CHECK(leaps_down <= paces.size() / 100);  // A sprint at 30 Hz can clear two stairs in one move.
    CHECK(paces.at(paces.size() / 2) >= 0.9F);
  }
}

TEST_CASE("the measure of stairs fails a rigid body that has no help") {
  for (const std::string& host : test::rigid_hosts()) {
    CAPTURE(host);
    CHECK_FALSE(run_stairs({1, 0.28F, 0.5F, 0, 0.25F, 60}, Setup{host, Assist::none}).got_up);
  }
}
