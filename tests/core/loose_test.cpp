// Bodies that the backend calls loose give way, without a layer being spent on them.
#include "rig.hpp"

using namespace core;
namespace flag = unwedge::flag;

TEST_CASE("a loose crate in a corridor is pushed at, however the engine takes it") {
  const bool loose = GENERATE(false, true);
  MockWorld world = with_floor();
  world.add_plane({0, 0, 0.5F}, {0, 0, -1});
  world.set_loose(world.add_box({3, 1, 0}, {0.5F, 1, 2}), loose);
  CHECK((Rig(world, vec3(0), player(), sinking_body()).walk({4, 0, 0}, 2).touched == 0) == loose);
}

TEST_CASE("a loose body that rolls at an idle player is no reason to dodge") {
  const bool loose = GENERATE(false, true);
  MockWorld world = with_floor();
  world.add_plane({0, 0, 0.55F}, {0, 0, -1});
  const BodyId ball = world.add_sphere({0.2F, 1, -2}, 0.3F);
  world.set_velocity(ball, {0, 0, 1});
  world.set_loose(ball, loose);
  const Tally tally = Rig(world, vec3(0)).stand(1.25F);
  CHECK((tally.touched == 0) == loose);
  CHECK(tally.crushed == 0);
}

TEST_CASE("no shift ends in a loose body or passes it") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({0, 2, side * 1.3F}, {1, 2, 1});
  world.set_loose(world.add_box({1.3F, 1, 0}, {0.1F, 1, 3}), true);
  Rig rig(world, {0.4F, 0, 0}, player(), buried_body());
  rig.stand(1);
  CHECK(rig.feet().x < -1);
  CHECK(rig.depth() < 1e-4F);
}

TEST_CASE("waiting behind another character is not trapped, and brings no hop, shift or lock") {
  const Settings settings = GENERATE(player(), rigid(player()), agent(), rigid(agent()));
  const float width = GENERATE(1.02F, 1.3F, 1.8F);
  const float aside = GENERATE(0.0F, 1.0F) * (width / 2 - 0.5F);
  const bool in_a_queue = GENERATE(false, true);
  CAPTURE(settings.role, settings.body, width, aside, in_a_queue);
  MockWorld world = passage(width);
  const auto add_character = [&](float x) {
    world.set_loose(world.add_capsule({{x, 0.5F, aside}, {x, 1.5F, aside}, 0.5F}), true);
  };
  add_character(-8);
  if (in_a_queue) add_character(-10.02F);
  const Tally tally = Rig(world, {-9.01F, 0, 0}, settings).go_to({5, 0, 0}, 6);
  CHECK(tally.trapped == 0);
  CHECK(tally.hops == 0);
  CHECK(tally.shifts == 0);
  CHECK_FALSE(tally.saw(flag::input_locked));
}

TEST_CASE("other characters are nothing to jump from") {
  const bool loose = GENERATE(false, true);
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.set_loose(world.add_sphere({side * 0.85F, 1, 0}, 0.5F), loose);
  CHECK(Rig(world, {0, 1.2F, 0}).stand(1).last.supported == !loose);
}
