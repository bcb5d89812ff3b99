// The preset for a tuned controller, and games that do not apply a shift.
#include "rig.hpp"

using namespace core;
using unwedge::Outcome;

namespace {

Settings rescue() { return Settings::rescue(0.5F, 2); }

/// Checks that each step's velocity is the wanted one.
Tally walk_unsteered(Rig& rig, vec3 wanted, float seconds) {
  Tally tally;
  int changed = 0;
  for (long left = std::lround(seconds / dt); left > 0; --left) {
    const unwedge::Input in = rig.input(wanted);
    tally.add(in, rig.step(in));
    changed += tally.last.velocity != wanted ? 1 : 0;
  }
  CHECK(changed == 0);
  return tally;
}

}  // namespace

TEST_CASE("the rescue preset leaves alone what the player preset steers, slows or lifts") {
  MockWorld world = with_floor();
  MockCharacterSettings body = body_for(rigid(player()));
  SECTION("a door frame") { add_doorway(world, 1.1F); }
  SECTION("a step") { add_stairs(world, 0.28F, 1); }
  SECTION("a corner that the engine sinks into") {
    add_corner(world, 60);
    body = sinking_body();
  }
  const auto for_body = [&](const Settings& settings) { return body.rigid ? rigid(settings) : settings; };
  REQUIRE(Rig(world, {-3, 0, 0.4F}, for_body(player()), body).walk({3, 0, 0}, 3).touched > 0);
  CHECK(Rig(world, {-3, 0, 0.4F}, for_body(rescue()), body).walk({3, 0, 0}, 3).touched == 0);
}

TEST_CASE("the rescue preset frees a character that is buried or crushed, by a shift alone") {
  MockWorld world = with_floor();
  SECTION("buried") { add_wall(world, 0.1F); }
  SECTION("squeezed") { world = passage(0.6F); }
  SECTION("crushed") { world = with_closing_door(1); }
  Rig rig(world, vec3(0), rescue(), buried_body());
  const Tally tally = walk_unsteered(rig, vec3(0), 2.5F);
  CHECK(tally.shifts > 0);
  CHECK(tally.last.outcome == Outcome::ok);
  CHECK(rig.depth() <= rescue().overlap_tolerance);
}

TEST_CASE("the rescue preset frees a character that is wedged") {
  MockWorld world = passage(1);
  MockCharacterSettings body;
  body.acceleration = 1e-3F;  // The mock's own friction never holds a body between walls.
  Rig rig(world, vec3(0), rescue(), body);
  CHECK(walk_unsteered(rig, {5, 0, 0}, 3).shifts > 0);
  CHECK(rig.feet().x > 1);
}

TEST_CASE("a shift that the game does not apply is no success") {
  unwedge::Guard guard(GENERATE(player(), rescue()));
  MockWorld world = with_floor();
  Outcome expected = Outcome::trapped;
  float seconds = 3;
  SECTION("buried") { add_wall(world, 0.1F); }
  SECTION("squeezed") { world = passage(0.6F); }
  SECTION("crushed") {
    world = with_closing_door(0.2F);
    expected = Outcome::crushed;
    seconds = 7;
  }
  const unwedge::Input in = held(vec3(0), vec3(0));
  Tally tally;
  for (long left = std::lround(seconds / dt); left > 0; --left) {
    tally.add(in, guard.step(world, in));
    world.advance(dt);
  }
  CHECK(tally.shifts > 0);
  CHECK(tally.shifts <= 3);
  CHECK(tally.last.outcome == expected);
}
