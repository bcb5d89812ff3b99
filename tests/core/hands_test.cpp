// What a player's hands do is no trouble, at any rate of steps.
#include "rig.hpp"

using namespace core;
namespace flag = unwedge::flag;

TEST_CASE("a stick that rolls out of a corner starts no escape") {
  const float hz = GENERATE(30.0F, 60.0F, 240.0F);
  const Settings settings = GENERATE(player(), rigid(player()), Settings::rescue(0.5F, 2));
  CAPTURE(hz, settings.body, settings.allow_steering);
  MockWorld world = with_floor();
  add_corner(world, 60);
  MockCharacterSettings body = body_for(settings);
  body.acceleration = 20;
  MockCharacter character(world, {-2, 0, 0}, body);
  unwedge::Guard guard(settings);
  Tally tally;
  for (int i = 0; static_cast<float>(i) < 3 * hz; ++i) {
    const float angle = 1.8F * glm::clamp((static_cast<float>(i) / hz - 2) / 0.3F, 0.0F, 1.0F);
    const unwedge::Input in = character.input(vec3(std::cos(angle), 0, std::sin(angle)) * 5.0F, 1 / hz);
    tally.add(in, guard.step(world, in));
    character.move(tally.last, 1 / hz);
  }
  CHECK_FALSE(tally.saw(flag::hopped | flag::shifted | flag::input_locked));
  CHECK(character.feet().x < -2);
}

TEST_CASE("a stick that decays to nearly nothing costs what a released one does") {
  MockWorld world = with_floor();
  add_wall(world, 0.5F);
  const unsigned released = Rig(world, vec3(0)).stand(5).queries;
  CHECK(Rig(world, vec3(0)).walk({1e-7F, 0, 0}, 5).queries == released);
}

TEST_CASE("a timer lasts as long at any rate") {
  const float hz = GENERATE(30.0F, 144.0F, 400.0F, 700.0F, 2000.0F);
  unwedge::detail::Clock clock;
  int steps = 0;
  for (unwedge::detail::Timer timer(0.3F); timer.running(); ++steps) timer.count_down(clock.advance(1 / hz));
  CHECK(static_cast<float>(steps) / hz == Approx(0.3).margin(0.003 + 1 / double{hz}));
}

TEST_CASE("a player is turned only in the step that would touch the edge, and an agent well before") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  CHECK(Rig(world, {-3, 0, 0.4F}).walk({5, 0, 0}, 0.45F).touched == 0);
  CHECK(Rig(world, {-3, 0, 0.4F}).walk({5, 0, 0}, 0.5F).saw(flag::steered));
  CHECK(Rig(world, {-3, 0, 0.4F}, agent()).walk({5, 0, 0}, 0.4F).saw(flag::steered));
}

TEST_CASE("a capsule that floats and takes no steps still slips") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  Settings settings = player();
  settings.step_height = 0;
  unwedge::Guard guard(settings);
  CHECK(guard.step(world, walking({-0.7F, 0.6F, 0.4F}, {5, 0, 0})).flags == flag::steered);
}

TEST_CASE("a rigid body slides along a wall at a controller's speed, for few queries, and leaves where it ends") {
  MockWorld world = with_floor();
  world.add_box({-5, 2, 1}, {15, 2, 0.5F});
  Rig rig(world, vec3(0), rigid(player()));
  const Tally tally = rig.walk({3, 0, 4}, 3);
  CHECK(rig.feet().x > 8);
  CHECK(tally.flags == flag::clipped);
  CHECK(tally.queries < 150);
  rig.walk({3, 0, 4}, 1);
  CHECK(rig.feet().z > 1.5F);
}

TEST_CASE("a rigid body keeps its push when it leans head-on, at what gives way, and where that is asked for") {
  MockWorld world = with_floor();
  const BodyId wall = add_wall(world, 0.5F);
  Settings settings = rigid(player());
  vec3 wanted(4, 0, 3);
  SECTION("head-on") { wanted.z = 0.1F; }
  SECTION("loose") { world.set_loose(wall, true); }
  SECTION("rescue") { settings.allow_steering = false; }
  SECTION("no solver") { settings.parts(unwedge::Mode::grounded).solver = false; }
  CHECK(Rig(world, vec3(0), settings).walk(wanted, 3).touched == 0);
}
