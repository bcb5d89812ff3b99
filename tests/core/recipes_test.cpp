// The manual's recipes, each run once for what it promises.
#include "../../examples/recipes/recipes.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <unwedge/testing/mock_controller.hpp>

#include "../../examples/recipes/game_loop.hpp"
#include "../../examples/recipes/kinds_of_game.hpp"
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

TEST_CASE_METHOD(AtDoorway, "recipe: root motion") {
  unwedge::Output out;
  const vec3 back(-0.0713F, 0, 0.0031F);
  CHECK(recipes::guarded_motion(guard, world, in, {0.08F, 0, 0}, out).z < -0.005F);
  CHECK(recipes::guarded_motion(guard, world, in, back, out) == back);
  in.dt = 0;
  CHECK(recipes::guarded_motion(guard, world, in, back, out) == back);
}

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
  unwedge::Guard guard(recipes::inscribed_capsule(half));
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
    recipes::stand_on_planet(guard, in, vec3(0));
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
  if (locked) recipes::keep_to_the_xy_plane(settings);
  Rig rig(world, vec3(0), settings);
  rig.stand(1.5F);
  CHECK(rig.depth() < 0.05F);
  CHECK((std::abs(rig.feet().z) < 0.001F) == locked);
}

TEST_CASE_METHOD(AtDoorway, "recipe: rescues only") {
  guard = recipes::for_a_tuned_controller();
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

TEST_CASE_METHOD(AtDoorway, "recipe: an engine's own vectors") {
  const vec3 expected = unwedge::Guard(guard).step(world, in).velocity;
  const unwedge::Input rest = walking(vec3(0), vec3(0));
  const recipes::Vector got = recipes::guarded_velocity(guard, world, rest, {-0.68F, 1, 0.4F}, {5, 0, 0}, {5, 0, 0});
  CHECK(vec3(got.x, got.y, got.z) == expected);
  CHECK(got.z < 0);
}

TEST_CASE("recipe: a platform") {
  const MockWorld world;
  unwedge::EscapeMonitor monitor(player());
  unwedge::Input in = walking(vec3(0), {2, 0, 0});
  recipes::ride(in, {-2, 0, 0}, {2, 0, 0});
  monitor.update(world, in);
  CHECK(in.velocity == vec3(0));
  CHECK(monitor.stuck_frames() == 0);
}

TEST_CASE("recipe: crushers that kill") {
  MockWorld world = with_floor();
  add_crusher(world, {0.5F, 1, 0.5F});
  unwedge::Guard guard(player());
  CHECK_FALSE(recipes::dies(unwedge::Guard(guard).step(world, walking(vec3(0), vec3(0)))));
  recipes::make_crushers_deadly(guard.settings);
  CHECK(recipes::dies(guard.step(world, walking(vec3(0), vec3(0)))));
}

TEST_CASE("recipe: layers") {
  MockWorld world = with_floor();
  const auto layer = GENERATE(recipes::level, recipes::foliage, recipes::crates);
  world.set_layer(world.add_box({1.5F, 1, 0.7F}, {0.5F, 1, 0.5F}), layer);
  Settings settings = player();
  recipes::set_up_layers(settings);
  CHECK(Rig(world, vec3(0), settings).walk({5, 0, 0}, 0.2F).saw(flag::steered) == (layer == recipes::level));
}

TEST_CASE_METHOD(AtDoorway, "recipe: modes") {
  recipes::set_up_modes(guard.settings);
  const bool on_ladder = GENERATE(false, true);
  const bool on_wall = GENERATE(false, true);
  in.mode = recipes::mode_of(on_ladder, on_wall);
  CHECK((step().velocity == in.desired_velocity) == (on_ladder || on_wall));
}

TEST_CASE_METHOD(AtDoorway, "recipe: ladders, cutscenes, teleports and crouching") {
  recipes::play_cutscene(guard, [&] { CHECK(step().flags == flag::suspended); });
  recipes::on_leaving_ladder(guard, {-1, 0, 0});
  recipes::on_teleport(guard);
  recipes::on_wall_built(guard);
  CHECK(step().velocity == About(-5, 0, 0));
  recipes::on_crouch(guard, true);
  CHECK(guard.settings.height == 1.2F);
  recipes::on_vault(guard);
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
    recipes::set_aiming(guard.settings, aiming);
    CHECK((step().velocity == in.desired_velocity) == aiming);
  }
}

TEST_CASE("recipe: holding a lift door") {
  MockWorld world = with_closing_door(1);
  Settings settings = player();
  const bool holds = GENERATE(false, true);
  if (holds) recipes::let_doors_be_held(settings);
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
  recipes::float_on_a_spring(guard.settings, 0.5F);
  in.center.y += 0.45F;
  CHECK(step().velocity.z < 0);
}

TEST_CASE("recipe: a wall slide lasts for the whole fall") {
  MockWorld world = with_floor();
  add_wall(world, 0.51F);
  Rig rig(world, {0, 2, 0}, rigid(player()));
  for (int i = 0; i < 120; ++i) {
    const unwedge::Input in = rig.input({5, 0, 0});
    REQUIRE(recipes::slides_on_wall(rig.guard.settings, world, in) == !in.grounded);
    CHECK_FALSE(recipes::slides_on_wall(rig.guard.settings, world, rig.input({-5, 0, 0})));
    rig.step(in);
  }
  CHECK(rig.character.grounded());
}

TEST_CASE("recipe: animation") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  Rig rig(world, {-0.9F, 0, 0.4F});
  recipes::Pose pose;
  for (int i = 0; i < 8; ++i) recipes::animate(pose, rig.step(rig.input({5, 0, 0})), dt);
  CHECK(pose.chest == About(1, 0, 0));
  CHECK(pose.legs.z < -0.1F);
  CHECK(pose.brace > 0);
}

TEST_CASE_METHOD(AtDoorway, "recipe: rollback") {
  recipes::Snapshot now{{-2, 1, 0.4F}, {}};
  for (int i = 0; i < 16; ++i) recipes::simulate(player(), now, world, in);
  recipes::Snapshot saved = now;
  for (recipes::Snapshot* snapshot : {&now, &saved}) {
    for (int i = 0; i < 10; ++i) recipes::simulate(player(), *snapshot, world, in);
  }
  CHECK(saved.position == now.position);
  CHECK(now.position.z < 0.2F);
}

TEST_CASE("recipe: detail levels") {
  MockWorld world = with_floor();
  const auto queries_at = [&](float distance) {
    Rig rig(world, vec3(0));
    recipes::set_detail(rig.like, distance, 7);
    return rig.walk({5, 0, 0}, 5).queries;
  };
  CHECK(queries_at(90) < queries_at(5) / 3);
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
