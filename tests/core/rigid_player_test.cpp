// A rigid body gets over what a controller would, and over nothing else.
#include <algorithm>

#include "rig.hpp"

using namespace core;

namespace {

/// The highest that the feet come.
float peak(Rig& rig, vec3 wanted, float seconds) {
  float top = rig.feet().y;
  rig.run(seconds, [&] {
    top = std::max(top, rig.feet().y);
    return rig.input(wanted);
  });
  return top;
}

float free_jump() {
  MockWorld world = with_floor();
  Rig rig(world, vec3(0), rigid(player()));
  rig.jumps = true;
  return peak(rig, vec3(0), 0.7F);
}

/// The highest that a jump with no help comes, from any distance. A round foot can glance off an edge and gain height.
float best_bare_jump(const MockWorld& world) {
  float top = 0;
  for (int run_up = 0; run_up < 30; ++run_up) {
    MockCharacter bare(world, {-0.51F - 0.1F * static_cast<float>(run_up), 0, 0}, body_for(rigid(player())));
    for (int i = 0; i < 90; ++i) {
      bare.move({4, 0, 0}, dt, i == 0);
      top = std::max(top, bare.feet().y);
    }
  }
  return top;
}

}  // namespace

TEST_CASE("a rigid player is lifted just over a step, head on, at a slant and beside a wall") {
  const float height = GENERATE(0.15F, 0.22F, 0.3F);
  MockWorld world = with_floor();
  add_stairs(world, height, 1);
  vec3 wanted(3, 0, 0);
  SECTION("head on") {}
  SECTION("at a slant") { wanted.z = 3; }
  SECTION("beside a wall") {
    world.add_plane({0, 0, 0.5F}, {0, 0, -1});
    wanted.z = 1;
  }
  CAPTURE(height, wanted);
  Rig rig(world, {-1.5F, 0, 0}, rigid(player()));
  CHECK(peak(rig, wanted, 2) < height + 0.15F);
  CHECK(rig.feet().x > 1);
  CHECK(rig.feet().y == Approx(height).margin(0.01));
}

TEST_CASE("a rigid player climbs stairs at half the wanted pace or better") {
  const float rise = GENERATE(0.12F, 0.18F, 0.25F);
  const float speed = GENERATE(1.5F, 3.0F, 5.0F);
  CAPTURE(rise, speed);
  MockWorld world = with_floor();
  add_stairs(world, rise, 12);
  Rig rig(world, {-0.5F, 0, 0}, rigid(player()));
  const float length = 4.8F;
  rig.walk({speed, 0, 0}, 2 * length / speed);
  CHECK(rig.feet().x >= length - 0.5F);
}

TEST_CASE("a rigid player is not lifted up a high step or a steep slope, nor at all with no hop height") {
  Settings settings = rigid(player());
  MockWorld world = with_floor();
  SECTION("a high step") { add_stairs(world, 0.4F, 1); }
  SECTION("a steep slope") { world.add_plane(vec3(0), {-1, GENERATE(0.4F, 0.85F), 0}); }
  SECTION("no hop height") {
    add_stairs(world, 0.28F, 1);
    settings.max_hop_height = 0;
  }
  Rig rig(world, {-1.5F, 0, 0}, settings);
  CHECK(rig.walk({3, 0, 0}, 3).hops == 0);
  MockCharacter bare(world, {-1.5F, 0, 0}, body_for(settings));
  for (int i = 0; i < 180; ++i) bare.move({3, 0, 0}, dt);
  // The bare mock itself climbs a slope of 50 degrees, so it is the measure.
  CHECK(rig.feet().y <= bare.feet().y + 0.01F);
}

TEST_CASE("a rigid player who pushes at a wall jumps as high as in the open, and no higher than with no help") {
  const float jump = free_jump();
  const float wall = GENERATE(0.15F, 0.35F, 3.0F) + jump;  // The low ones have an edge that looks like a step.
  CAPTURE(wall);
  MockWorld world = with_floor();
  add_stairs(world, wall, 1);
  Rig rig(world, {-1, 0, 0}, rigid(player()));
  rig.walk({4, 0, 0}, 0.5F);
  rig.jumps = true;
  const Tally first = rig.walk({4, 0, 0}, dt);
  rig.jumps = false;
  Rig again = rig;
  CHECK(first.hops + again.walk({4, 0, 0}, 1.5F).hops == 0);
  const float top = peak(rig, {4, 0, 0}, 1.5F);
  CHECK(top > jump - 0.1F);
  CHECK(top < best_bare_jump(world) + 0.05F);
}

TEST_CASE("a rigid player who pushes at a ledge jumps onto it") {
  MockWorld world = with_floor();
  add_stairs(world, 0.7F, 1);
  Rig rig(world, {-1, 0, 0}, rigid(player()));
  rig.walk({4, 0, 0}, 0.5F);
  rig.jumps = true;
  rig.walk({4, 0, 0}, dt);
  rig.jumps = false;
  rig.walk({4, 0, 0}, 1.5F);
  CHECK(rig.feet().y == Approx(0.7).margin(0.01));
}
