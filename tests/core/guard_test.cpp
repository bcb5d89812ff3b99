#include <cstring>
#include <unwedge/testing/scripted_backend.hpp>
#include <vector>

#include "rig.hpp"

using namespace core;
namespace flag = unwedge::flag;

TEST_CASE("with no risk the velocity comes back bit for bit, for both presets and bodies") {
  Settings settings = GENERATE(player(), agent());
  settings.body = GENERATE(unwedge::Body::kinematic, unwedge::Body::dynamic);
  MockWorld world = with_floor();
  SECTION("in the open") {}
  SECTION("at a flat wall, where a rigid body slides only with the solver on") {
    add_wall(world, 2);
    settings.enabled.solver = settings.body == unwedge::Body::kinematic;
  }
  SECTION("on a ramp") { world.add_plane({2, 0, 0}, {-0.5F, 0.866F, 0}); }
  const vec3 wanted = GENERATE(vec3(5, 0, 0), vec3(4.1F, 0, 2.3F), vec3(0.7F, 0, -3.3F));
  CHECK(Rig(world, vec3(0), settings).walk(wanted, 4).touched == 0);
}

TEST_CASE("a player who sinks into a pinch is brought to rest there, and can back out on the next step") {
  const float degrees = GENERATE(10.0F, 45.0F, 120.0F);
  const float height = GENERATE(1.0F, 2.0F);  // 1 is a sphere.
  CAPTURE(degrees, height);
  MockWorld world = with_floor();
  add_corner(world, degrees);
  const float pinch = -0.5F / std::sin(glm::radians(degrees / 2));
  const Settings settings = Settings::player(0.5F, height);
  Rig rig(world, {pinch - 2, 0, 0.05F}, settings, sinking_body(settings));
  rig.walk({5, 0, 0}, 2);
  const Tally resting = rig.walk({5, 0, 0}, 2);
  CHECK(resting.last.velocity == vec3(0));
  CHECK(resting.last.risk > 0.9F);
  CHECK(resting.hops + resting.shifts == 0);
  CHECK(rig.feet().x == Approx(pinch).epsilon(0.07));
  CHECK(rig.step(rig.input({-5, 0, 0})).velocity == vec3(-5, 0, 0));
}

TEST_CASE("a groove that is level or rises gently is no dead end") {
  const float rise = GENERATE(0.0F, 0.002F, 0.2F);
  MockWorld world;
  for (const float side : {-1.0F, 1.0F}) world.add_plane(vec3(0), {-rise, 1, 2 * side});
  Rig rig(world, {0, 0.7F, 0});
  REQUIRE(rig.stand(0.5F).last.supported);
  CHECK(glm::length(rig.step(rig.input({3, 0, 0})).velocity) == Approx(3).margin(0.01));
  CHECK(rig.walk({3, 0, 0}, 1).last.velocity.x > 2.9F);
}

TEST_CASE("a player slips past a door frame only within the forgiveness") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  Settings settings = player();
  settings.body = unwedge::Body::dynamic;
  settings.enabled.solver = false;  // Or it slides off the frame by itself.
  float offset = 0.45F;
  bool gets_through = false;
  SECTION("near") { gets_through = true; }
  SECTION("far") { offset = 0.6F; }
  SECTION("turned off") { settings.edge_forgiveness = 0; }
  SECTION("with no blend") { settings.blend_strength = 0; }
  Rig rig(world, {-3, 0, offset}, settings);
  CHECK(rig.walk({5, 0, 0}, 2).saw(flag::steered) == gets_through);
  CHECK((rig.feet().x > 2) == gets_through);
}

TEST_CASE("the feedback gives both directions, the signed angle between them and a risk") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  const float side = GENERATE(-1.0F, 1.0F);
  Rig rig(world, {-5, 0, side * 0.4F});
  unwedge::Output out = rig.step(rig.input({5, 0, 0}));
  CHECK(out.risk == 0);
  CHECK(out.correction_angle == 0);
  CHECK(out.corrected_direction == About(1, 0, 0));
  for (int i = 0; i < 100 && (out.flags & flag::steered) == 0; ++i) out = rig.step(rig.input({5, 0, 0}));
  CHECK(out.wanted_direction == About(1, 0, 0));
  CHECK(glm::distance(out.corrected_direction * 5.0F, out.velocity) < 1e-4F);
  CHECK(out.correction_angle == Approx(std::atan2(-out.velocity.z, out.velocity.x)));
  CHECK(out.correction_angle * side > 0);
  CHECK(out.risk > 0);
}

TEST_CASE("a full buffer of contacts changes nothing") {
  unwedge::testing::ScriptedBackend backend;
  std::vector<unwedge::Contact>& contacts = backend.overlaps.otherwise;
  const float margin = 0.035F + 5 * dt;
  const float sunk = 0.03F;
  for (int i = 0; i < 100; ++i) {
    const vec3 normal = glm::normalize(vec3(-1, 0, i % 2 == 0 ? 1 : -1));
    contacts.push_back({vec3(0, 1, 0) - normal * (0.5F - sunk), normal, margin + sunk});
  }
  CHECK(unwedge::Guard(player()).step(backend, walking(vec3(0), {5, 0, 0})).velocity == vec3(0));
  CHECK(backend.overlaps.calls.at(0).capacity < contacts.size());
}

TEST_CASE("the engine's contacts save the overlap query") {
  MockWorld world = with_floor();
  add_wall(world, 0.5F);
  Settings settings = player();
  settings.max_obstacle_speed = 0;
  const auto overlaps_made = [&](bool hand_over) {
    Rig rig(world, vec3(0), settings);
    std::size_t made = 0;
    for (int i = 0; i < 60; ++i) {
      unwedge::Input in = rig.input({3, 0, 3 + static_cast<float>(i % 2)});
      const unwedge::Contact wall{in.center + vec3(0.5F, 0, 0), {-1, 0, 0}};
      in.contacts = hand_over ? &wall : nullptr;
      in.contact_count = hand_over ? 1 : 0;
      world.reset_queries();
      CHECK(rig.step(in).velocity == in.desired_velocity);
      made += world.queries().overlaps;
    }
    return made;
  };
  CHECK(overlaps_made(false) == 60);
  CHECK(overlaps_made(true) == 1);
}

TEST_CASE("little is asked in the open or standing still, and the count is honest") {
  MockWorld world = with_floor();
  const unsigned walking_queries = Rig(world, vec3(0)).walk({5, 0, 0}, 10).queries;
  CHECK(walking_queries == world.queries().total());
  CHECK(walking_queries <= 600 / 2);
  add_wall(world, 0.5F);
  CHECK(Rig(world, vec3(0)).stand(10).queries <= 600 / 4);
}

TEST_CASE("lower detail levels take turns by their stagger, and use fewer rays") {
  const auto level = GENERATE(unwedge::DetailLevel::medium, unwedge::DetailLevel::low);
  const unsigned stride = level == unwedge::DetailLevel::low ? 3 : 2;
  const unsigned stagger = GENERATE(0U, 1U, 2U);
  MockWorld world = with_floor();
  add_corner(world, 60);
  unwedge::Trace trace;
  Rig rig(world, {-4, 0, 0.3F}, player(), sinking_body());
  rig.like.detail_level = level;
  rig.like.stagger = stagger;
  Rig npc(world, {-4, 0, 0.3F}, agent());  // A player in a corner needs no rays.
  npc.like = rig.like;
  npc.trace = &trace;
  std::size_t most_rays = 0;
  for (unsigned step = 0; step < 120; ++step) {
    const unsigned queries = rig.step(rig.input({5, 0, 0})).queries;
    if (step > 0 && (step + stagger) % stride != 0) CHECK(queries == 0);
    npc.step(npc.input({5, 0, 0}));
    most_rays = std::max(most_rays, trace.ray_count);
  }
  CHECK(most_rays == (stride == 3 ? 4 : 6));
  CHECK(rig.walk({5, 0, 0}, 1).last.velocity == vec3(0));
  CHECK(rig.step(rig.input({-5, 0, 0})).velocity == vec3(-5, 0, 0));
}

TEST_CASE("restoring the state and replaying gives the same bits") {
  static_assert(std::is_trivially_copyable_v<unwedge::State> && sizeof(unwedge::State) <= 256);
  MockWorld world = with_floor();
  add_doorway(world, 0.8F);
  Rig rig(world, {-2, 0, 0.1F}, agent());
  rig.go_to({4, 0, 0}, 0.5F);
  unwedge::State saved = rig.guard.state;
  std::vector<std::pair<unwedge::Input, unwedge::Output>> steps;
  for (int i = 0; i < 120; ++i) {
    const unwedge::Input in = rig.input_toward({4, 0, 0});
    steps.emplace_back(in, rig.step(in));
  }
  unwedge::Flags flags = 0;
  for (const auto& [in, out] : steps) {
    const unwedge::Output again = unwedge::step(agent(), saved, world, in);
    CHECK((again.velocity == out.velocity && again.flags == out.flags && again.queries == out.queries));
    flags |= again.flags;
  }
  CHECK((flags & flag::detouring) != 0);
}
