#include "rig.hpp"

using namespace core;
using unwedge::layer_bit;

namespace {

constexpr std::uint32_t props = 3;

/// A corner of a wall and a crate.
MockWorld with_crate() {
  MockWorld world = with_floor();
  world.add_plane({0, 0, 0.5F}, {0, 0, -1});
  world.set_layer(world.add_box({3, 1, 0}, {0.5F, 1, 2}), props);
  return world;
}

/// A character that others can bump into.
Rig spawn(MockWorld& world, vec3 feet, const Settings& settings) {
  MockCharacterSettings body = body_for(settings);
  body.body = world.add_capsule({feet + vec3(0, 0.5F, 0), feet + vec3(0, 1.5F, 0), 0.5F});
  world.set_layer(body.body, props);
  return {world, feet, settings, body};
}

}  // namespace

TEST_CASE("a layer that is left out or yields makes no corner") {
  MockWorld world = with_crate();
  Settings settings = player();
  bool corner = false;
  SECTION("solid") { corner = true; }
  SECTION("left out") { settings.obstacle_layers = ~layer_bit(props); }
  SECTION("yielding") { settings.yielding_layers = layer_bit(props); }
  CHECK((Rig(world, vec3(0), settings, sinking_body(settings)).walk({4, 0, 0}, 2).touched > 0) == corner);
}

TEST_CASE("a layer's lookahead can be cut short") {
  const MockWorld world = with_crate();
  Settings settings = player();
  const auto sees_from = [&](float x) {
    return unwedge::Lookahead(settings).scan(world, walking({x, 0, 0}, {5, 0, 0})).hit.has_value();
  };
  CHECK(sees_from(0.5F));
  settings.lookahead_cut[props] = 0.75F;
  CHECK_FALSE(sees_from(0.5F));
  CHECK(sees_from(1.6F));
}

TEST_CASE("no shift ends in or passes a layer that yields") {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({0, 2, side * 1.3F}, {1, 2, 1});
  world.set_layer(world.add_box({1.3F, 1, 0}, {0.1F, 1, 3}), props);
  Settings settings = player();
  settings.yielding_layers = layer_bit(props);
  Rig rig(world, {0.4F, 0, 0}, settings, buried_body());
  rig.stand(1);
  CHECK(rig.feet().x < -1);
  CHECK(rig.depth() < 1e-4F);
}

TEST_CASE("an agent gives up on a crate that will not move") {
  MockWorld world = with_floor();
  add_doorway(world, 1.4F);
  world.set_layer(world.add_box({0, 1, 0}, {0.3F, 1, 0.7F}), props);
  Settings settings = agent();
  settings.yielding_layers = layer_bit(props);
  const float side = GENERATE(-1.0F, 1.0F);
  CHECK(Rig(world, {-3 * side, 0, 0}, settings).go_to({4 * side, 0, 0}, 30).last.outcome == unwedge::Outcome::gave_up);
}

TEST_CASE("two agents that meet in a doorway both get through") {
  const float width = GENERATE(1.1F, 1.2F, 1.4F, 1.8F);
  const float offset = GENERATE(0.0F, 0.15F, -0.3F, 0.6F, -1.0F);
  const float head_start = GENERATE(-1.0F, -0.3F, 0.0F, 0.2F, 0.4F, 1.0F);
  const auto body_kind = GENERATE(unwedge::Body::kinematic, unwedge::Body::dynamic);
  CAPTURE(width, offset, head_start, body_kind);
  MockWorld world = with_floor();
  add_doorway(world, width);
  Settings settings = agent();
  settings.body = body_kind;
  settings.yielding_layers = layer_bit(props);
  Rig rigs[] = {spawn(world, {-3 + head_start, 0, offset}, settings), spawn(world, {3, 0, 0}, settings)};
  const vec3 goals[] = {{5, 0, 0}, {-5, 0, 0}};
  for (int step = 0; step < 12 * 60; ++step) {
    for (int i = 0; i < 2; ++i) {
      rigs[i].step(rigs[i].input_toward(goals[i], 4));
      world.set_position(rigs[i].character.settings().body, rigs[i].character.center());
    }
  }
  CHECK(rigs[0].feet() == About(5, 0, 0, 0.3));
  CHECK(rigs[1].feet() == About(-5, 0, 0, 0.3));
}

TEST_CASE("of two agents that meet in a door, one gives way, whichever way the door faces") {
  const int degrees = GENERATE(range(2, 360, 5));
  const float aside = GENERATE(0.6F, -0.6F);
  Settings settings = GENERATE(agent(), rigid(agent()));
  settings.yielding_layers = layer_bit(props);
  CAPTURE(degrees, aside, settings.body);
  const glm::quat turn = glm::angleAxis(glm::radians(static_cast<float>(degrees)), vec3(0, -1, 0));
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box(turn * vec3(0, 2, side * 25.65F), {0.15F, 2, 25}, turn);
  Rig rigs[] = {spawn(world, turn * vec3(-3, 0, 0), settings), spawn(world, turn * vec3(3, 0, 0), settings)};
  const vec3 goals[] = {turn * vec3(5, 0, aside), turn * vec3(-5, 0, aside)};
  const auto arrived = [&](int i) { return glm::distance(rigs[i].feet(), goals[i]) < 0.3F; };
  for (int step = 0; step < 20 * 60 && !(arrived(0) && arrived(1)); ++step) {
    for (int i = 0; i < 2; ++i) {
      rigs[i].step(rigs[i].input_toward(goals[i], 4));
      world.set_position(rigs[i].character.settings().body, rigs[i].character.center());
    }
  }
  CHECK(arrived(0));
  CHECK(arrived(1));
}
