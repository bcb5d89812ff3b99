// The manual's recipes, each run once for what it promises.
#include "../../examples/recipes/recipes.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <unwedge/testing/mock_controller.hpp>

#include "../../examples/recipes/game_loop.hpp"
#include "rig.hpp"

using namespace core;
using unwedge::testing::MockController;
namespace flag = unwedge::flag;

namespace {

/// A block that is coming down on a character at the origin, and has begun to squeeze it.
BodyId add_crusher(MockWorld& world, vec3 half) {
  const BodyId block = world.add_box({0, 1.8F + half.y, 0}, half);
  world.set_velocity(block, {0, -1, 0});
  return block;
}

using File = std::unique_ptr<std::FILE, void (*)(std::FILE*)>;
File scratch_file() {
  return {std::tmpfile(), [](std::FILE* file) { std::fclose(file); }};
}

/// The character is one step from clipping the edge of a doorway, which the guard slips it past.
struct AtDoorway {
  MockWorld world = with_floor();
  unwedge::Guard guard{player()};
  unwedge::Input in = walking({-0.68F, 0, 0.4F}, {5, 0, 0});

  AtDoorway() { add_doorway(world, 1.2F); }
  unwedge::Output step() { return guard.step(world, in); }
};

}  // namespace

TEST_CASE("recipe: the setup check") {
  const MockWorld world = with_floor();
  const File log = scratch_file();
  REQUIRE(log);
  unwedge::Motor motor(player(), unwedge::Drive::displacement);
  unwedge::SetupCheck check;
  const bool passes_feet = GENERATE(false, true);
  const unwedge::MoveInput input{{0, passes_feet ? 0 : 1, 0}, vec3(0), dt};
  for (int i = 0; i < 90; ++i) recipes::step_and_check(motor, check, world, input, log.get());
  CHECK((std::ftell(log.get()) > 0) == passes_feet);
  CHECK(check.has_seen(unwedge::SetupMistake::center_at_feet) == passes_feet);
}

TEST_CASE("recipe: a box is left alone against a wall, and taken out of one") {
  const vec3 half(0.3F, 0.9F, 0.4F);
  const float depth = GENERATE(0.0F, 0.2F);
  MockWorld world = with_floor();
  add_wall(world, half.x - depth);
  unwedge::Guard guard(Settings::player(half.x, 2 * half.y));
  unwedge::Input in = walking({0, half.y - 1, 0}, vec3(0));
  for (int i = 0; i < 60; ++i) in.center += guard.step(world, in).displacement;
  CHECK(in.center == About(-double{depth}, 0.9, 0, depth > 0 ? 0.05 : 1e-5));
  CHECK(in.center.x <= -depth);
}

TEST_CASE("recipe: gravity that turns") {
  MockWorld world;
  world.add_sphere(vec3(0), 20);
  world.add_box({21, 0, 1.2F}, {2, 0.2F, 1});  // Its edge is in the way, a quarter of the way round.
  unwedge::Guard guard(player());
  unwedge::Input in = walking({0, 20, 0}, {5, 0, 0});
  float deepest = 0;
  for (int i = 0; i < 600; ++i) {
    guard.settings.world.up = glm::normalize(in.center);
    const vec3 up = guard.settings.world.up;
    in.desired_velocity = 5.0F * glm::normalize(glm::cross(up, vec3(0, 0, 1)));
    const vec3 next = 21.0F * glm::normalize(in.center + guard.step(world, in).velocity * dt);
    in.velocity = (next - in.center) / dt;
    in.center = next;
    deepest = std::max(deepest, world.penetration({next - up / 2.0F, next + up / 2.0F, 0.5F}));
  }
  CHECK(in.center.y < -10);
  CHECK(deepest < 0.05F);  // Nothing but the guard keeps it out of the box.
}

TEST_CASE("recipe: a side-scroller") {
  MockWorld world = with_floor();
  add_crusher(world, {1, 1, 0.3F});  // The nearest way out is along z.
  Settings settings = player();
  const bool locked = GENERATE(false, true);
  if (locked) settings.locked_axis = {0, 0, 1};
  Rig rig(world, vec3(0), settings);
  rig.stand(1.5F);
  CHECK(rig.depth() < 0.05F);
  CHECK((std::abs(rig.feet().z) < 0.001F) == locked);
}

TEST_CASE_METHOD(AtDoorway, "recipe: rescues only") {
  guard.settings = Settings::rescue(0.5F, 2);
  CHECK(step().velocity == in.desired_velocity);
  Rig buried(world, {-0.3F, 0, 5}, guard.settings, buried_body());
  buried.stand(1);
  CHECK(buried.depth() < 0.01F);
}

TEST_CASE("recipe: a loose prop crushes nobody") {
  struct Prop {
    bool dynamic;
    bool is_dynamic() const { return dynamic; }
    static bool is_character() { return false; }
  };
  const Prop prop{GENERATE(false, true)};
  unwedge::Contact found;
  recipes::mark_loose(found, prop);
  MockWorld world = with_floor();
  world.set_loose(add_crusher(world, {0.5F, 1, 0.5F}), found.loose);
  CHECK((Rig(world, vec3(0), player(), buried_body()).stand(0.1F).touched == 0) == prop.dynamic);
}

TEST_CASE("recipe: crushers that kill") {
  MockWorld world = with_floor();
  add_crusher(world, {0.5F, 1, 0.5F});
  unwedge::Guard guard(player());
  CHECK(unwedge::Guard(guard).step(world, walking(vec3(0), vec3(0))).outcome == unwedge::Outcome::ok);
  guard.settings.on_crush = unwedge::OnCrush::report;
  CHECK(guard.step(world, walking(vec3(0), vec3(0))).outcome == unwedge::Outcome::crushed);
}

TEST_CASE_METHOD(AtDoorway, "recipe: modes") {
  using unwedge::Mode;
  guard.settings.parts(Mode::custom_1).solver = guard.settings.parts(Mode::custom_1).rays = false;
  in.mode = GENERATE(Mode::automatic, Mode::climbing, Mode::custom_1);
  CHECK((step().velocity == in.desired_velocity) == (in.mode != Mode::automatic));
}

TEST_CASE_METHOD(AtDoorway, "recipe: ladders, cutscenes, teleports and crouching") {
  {
    const unwedge::ScopedSuspend cutscene(guard.state);
    CHECK(step().flags == flag::suspended);
  }
  guard.override_direction({-1, 0, 0}, 0.3F);
  guard.reset();
  guard.forget_clearance();
  CHECK(step().velocity == About(-5, 0, 0));
  guard.resize(0.5F, 1.2F);
  CHECK(guard.settings.height == 1.2F);
  guard.suspend(0.6F);
  CHECK((step().flags & flag::suspended) != 0);
}

TEST_CASE("recipe: the unstuck command") {
  MockWorld world = with_floor();
  unwedge::Motor motor(player(), unwedge::Drive::displacement);
  motor.guard.settings.on_crush = unwedge::OnCrush::report;
  unwedge::Unstuck unstuck;
  MockController controller(world, vec3(0));
  const bool crushed = GENERATE(false, true);
  const bool asks = GENERATE(false, true);
  if (crushed) add_crusher(world, {0.5F, 1, 0.5F});
  for (const float x : {-5.0F, 0.0F}) {
    controller.set_center({x, 1, 0});
    const unwedge::Move move = motor.step(world, {controller.center(), vec3(0), dt});
    recipes::offer_a_way_out(motor, unstuck, world, controller, move, asks);
  }
  CHECK((controller.center() == vec3(-5, 1, 0)) == (crushed || asks));
}

TEST_CASE_METHOD(AtDoorway, "recipe: no slip in a step that aims") {
  for (const bool aiming : {false, true, false}) {
    guard.settings.allow_steering = !aiming;
    CHECK((step().velocity == in.desired_velocity) == aiming);
  }
}

TEST_CASE("recipe: holding a lift door") {
  MockWorld world = with_closing_door(1);
  Settings settings = player();
  const bool holds = GENERATE(false, true);
  if (holds) settings.dodge_reach = 0;
  CHECK((Rig(world, vec3(0), settings).stand(0.93F).touched == 0) == holds);  // It is then 7 cm away.
}

TEST_CASE("recipe: the camera glides over a shift") {
  MockWorld world = with_floor();
  add_wall(world, 0.1F);
  Rig rig(world, vec3(0), player(), buried_body());
  vec3 offset(0);
  vec3 seen = rig.feet();
  for (int i = 0; i < 60; ++i) {
    recipes::hide_shifts(offset, rig.step(rig.input(vec3(0))), dt);
    REQUIRE(glm::distance(seen, rig.feet() + offset) < 0.1F);
    seen = rig.feet() + offset;
  }
  CHECK(seen.x < -0.39F);
}

TEST_CASE_METHOD(AtDoorway, "recipe: a capsule that floats is slipped past a door post") {
  guard.settings = rigid(player());
  guard.settings.step_height = 0.5F;
  guard.settings.max_hop_height = 0;
  in.center.y += 0.45F;
  CHECK(step().velocity.z < 0);
}

TEST_CASE("recipe: animation") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  Rig rig(world, {-0.9F, 0, 0.4F});
  vec3 legs(1, 0, 0);
  unwedge::Output out;
  for (int i = 0; i < 8; ++i) {
    out = rig.step(rig.input({5, 0, 0}));
    legs = unwedge::turn_facing(legs, out.corrected_direction, 0.1F, dt);
  }
  CHECK(out.wanted_direction == About(1, 0, 0));
  CHECK(legs.z < -0.1F);
  CHECK(out.risk > 0);
}

TEST_CASE_METHOD(AtDoorway, "recipe: rollback") {
  const auto walk = [&](int steps) {
    for (int i = 0; i < steps; ++i) in.center += step().velocity * dt;
    return in.center;
  };
  in.center = {-2, 1, 0.4F};
  const vec3 saved_center = walk(16);
  const unwedge::State saved_state = guard.state;
  const vec3 end = walk(10);
  CHECK(end.z < 0.2F);
  in.center = saved_center;
  guard.state = saved_state;
  CHECK(walk(10) == end);
}

TEST_CASE("recipe: detail levels") {
  MockWorld world = with_floor();
  const auto queries_at = [&](unwedge::DetailLevel level) {
    Rig rig(world, vec3(0));
    rig.like.detail_level = level;
    return rig.walk({5, 0, 0}, 5).queries;
  };
  CHECK(queries_at(unwedge::DetailLevel::low) < queries_at(unwedge::DetailLevel::full) / 3);
}

TEST_CASE_METHOD(AtDoorway, "recipe: drawing and logging") {
  struct {
    int lines = 0;
    std::string text;
    void line(vec3, vec3, unwedge::Color) { ++lines; }
    void log(const char* more) { text += more; }
  } renderer;
  unwedge::Trace trace;
  recipes::step_and_show(guard, trace, world, in, renderer);
  CHECK(renderer.lines > 50);
  CHECK_THAT(renderer.text, ContainsSubstring("slipping past an edge"));
}

TEST_CASE("recipe: checking settings, and another world") {
  const File log = scratch_file();
  REQUIRE(log);
  Settings settings = player();
  CHECK(recipes::settings_are_sound(settings, dt, log.get()));
  settings.probe_scale = 1.3F;
  CHECK_FALSE(recipes::settings_are_sound(settings, dt, log.get()));
  CHECK(std::ftell(log.get()) > 0);
  CHECK(unwedge::check_settings(recipes::z_up_in_centimetres()).empty());
  CHECK(recipes::z_up_in_centimetres().step_height == Approx(30));
}

TEST_CASE("recipe: the parts alone") {
  MockWorld world = with_floor();
  add_doorway(world, 1.2F);
  unwedge::Lookahead lookahead(player());
  unwedge::CornerAnalyzer analyzer(player());
  CHECK(recipes::own_steering(lookahead, analyzer, world, walking({-9, 0, 0.4F}, {5, 0, 0})) == vec3(5, 0, 0));
  CHECK(recipes::own_steering(lookahead, analyzer, world, walking({-1, 0, 0.4F}, {5, 0, 0})).z < 0);
}
