// Steps for a collider that sweeps itself. A thin capsule stands in for it here; tests/godot has cylinders and boxes.
#include <unwedge/shape_steps.hpp>

#include "rig.hpp"

using namespace core;

namespace {

struct Stairs {
  MockWorld world = with_floor();
  unwedge::Settings settings = unwedge::Settings::player(0.1F, 1.8F);

  Stairs() { settings.step_height = 0.3F; }

  auto add(float x, float top) { return world.add_box({x + 5, top / 2, 0}, {5, top / 2, 5}); }
  auto sweep() const {
    return [this](vec3 from, vec3 motion) {
      const vec3 half(0, 0.8F, 0);
      return world.cast_capsule({from - half, from + half, 0.1F}, glm::normalize(motion), glm::length(motion));
    };
  }
  std::optional<float> lift() const {
    return unwedge::step_up_height(settings, world, sweep(), vec3(-0.11F, 0.901F, 0), vec3(0.12F, 0, 0),
                                   vec3(-1, 0, 0));
  }
  bool is_over_a_step(vec3 feet, vec3 walk = {-1, 0, 0}) const {
    return unwedge::is_over_a_step_down(settings, world, sweep(), feet + vec3(0, 0.9F, 0), walk);
  }
};

}  // namespace

TEST_CASE("shape steps: a kerb is climbed, up to the step height") {
  Stairs stairs;
  const float top = GENERATE(0.1F, 0.3F, 0.35F);
  stairs.add(0, top);
  CHECK(stairs.lift().value_or(-1) == Approx(top <= 0.3F ? top : -1).margin(0.015));
}

TEST_CASE("shape steps: a rib, a prop that can be pushed and a step under a low roof are not climbed") {
  Stairs stairs;
  const auto kerb = stairs.add(0, 0.2F);
  SECTION("rib") { stairs.add(0.2F, 0.6F); }
  SECTION("prop") { stairs.world.set_loose(kerb, true); }
  SECTION("roof") { stairs.world.add_box({0, 2.4F, 0}, {5, 0.5F, 5}); }
  CHECK_FALSE(stairs.lift());
}

TEST_CASE("shape steps: the edge of a stair leads down, and that of a cliff does not") {
  Stairs stairs;
  const float top = GENERATE(0.3F, 0.4F);
  stairs.add(0, top);
  CHECK(stairs.is_over_a_step({-0.09F, top + 0.001F, 0}) == (top < 0.35F));
  CHECK_FALSE(stairs.is_over_a_step({-0.09F, top + 0.001F, 0}, {1, 0, 0}));
  CHECK(stairs.is_over_a_step({-0.2F, top + 0.001F, 0}) == (top < 0.35F));
}
