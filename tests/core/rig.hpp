// A guarded character in a mock world, and the few shapes that most tests need. Metres, Y up, 60 Hz.
#pragma once

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/unwedge.hpp>

#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace core {

using glm::vec3;
using unwedge::Settings;
using unwedge::testing::BodyId;
using unwedge::testing::MockCharacter;
using unwedge::testing::MockCharacterSettings;
using unwedge::testing::MockWorld;

inline constexpr float dt = 1.0F / 60;

inline Settings player() { return Settings::player(0.5F, 2); }
inline Settings agent() { return Settings::agent(0.5F, 2); }

inline Settings rigid(Settings settings) {
  settings.body = unwedge::Body::dynamic;
  return settings;
}

inline MockWorld with_floor() {
  MockWorld world;
  world.add_box({0, -1, 0}, {100, 1, 100});
  return world;
}

/// Its face is at `x`, and looks towards -x.
inline BodyId add_wall(MockWorld& world, float x) { return world.add_box({x + 0.5F, 2, 0}, {0.5F, 2, 50}); }

/// Two walls that meet at the origin and open towards -x.
inline void add_corner(MockWorld& world, float degrees) {
  const float half = glm::radians(degrees / 2);
  for (const float side : {-1.0F, 1.0F}) world.add_plane(vec3(0), {-std::sin(half), 0, side * std::cos(half)});
}

/// A wall across x = 0, 0.3 thick, with an opening about z = 0.
inline void add_doorway(MockWorld& world, float width) {
  for (const float side : {-1.0F, 1.0F}) world.add_box({0, 2, side * (width / 2 + 25)}, {0.15F, 2, 25});
}

/// Stairs that rise along +x from x = 0, with treads of 0.4 and a long landing.
inline void add_stairs(MockWorld& world, float rise, int count) {
  for (int i = 0; i < count; ++i) {
    const auto below = static_cast<float>(i);
    world.add_box({20 + 0.4F * below, 0, 0}, {20, rise * (below + 1), 20});
  }
}

/// A door 0.6 wide closes on a wall, where a character stands at the origin.
inline MockWorld with_closing_door(float speed) {
  MockWorld world = with_floor();
  world.add_plane({0, 0, 0.55F}, {0, 0, -1});
  world.set_velocity(world.add_box({-0.1F, 1.55F, -11.5F}, {0.3F, 1.5F, 10}), {0, 0, speed});
  return world;
}

/// Walls along x, `width` apart, that end at x = 1.
inline MockWorld passage(float width) {
  MockWorld world = with_floor();
  for (const float side : {-1.0F, 1.0F}) world.add_box({-9, 2, side * (width / 2 + 1)}, {10, 2, 1});
  return world;
}

/// A character that stands at `feet` and already moves as it wants.
inline unwedge::Input walking(vec3 feet, vec3 velocity) {
  unwedge::Input in;
  in.center = feet + vec3(0, 1, 0);
  in.desired_velocity = in.velocity = velocity;
  in.grounded = true;
  in.dt = dt;
  return in;
}

/// One that wants to move, and has not.
inline unwedge::Input held(vec3 feet, vec3 wanted) {
  unwedge::Input in = walking(feet, wanted);
  in.velocity = vec3(0);
  return in;
}

/// What a run of steps added up to.
struct Tally {
  int steps = 0;
  int touched = 0;
  int hops = 0;
  int shifts = 0;
  int stepped = 0;
  int trapped = 0;
  int crushed = 0;
  unsigned queries = 0;
  unsigned worst_queries = 0;
  unwedge::Flags flags = 0;
  unwedge::Output last;

  void add(const unwedge::Input& in, const unwedge::Output& out) {
    ++steps;
    const bool at_a_step = (out.flags & unwedge::flag::stepped) != 0;
    stepped += at_a_step ? 1 : 0;
    hops += out.impulse != vec3(0) && !at_a_step ? 1 : 0;
    shifts += out.displacement != vec3(0) && !at_a_step ? 1 : 0;
    trapped += out.outcome == unwedge::Outcome::trapped ? 1 : 0;
    crushed += out.outcome == unwedge::Outcome::crushed ? 1 : 0;
    touched += out.velocity != in.desired_velocity || out.impulse != vec3(0) || out.displacement != vec3(0) ? 1 : 0;
    queries += out.queries;
    worst_queries = out.queries > worst_queries ? out.queries : worst_queries;
    flags |= out.flags;
    last = out;
  }
  bool saw(unwedge::Flags flag) const { return (flags & flag) != 0; }
};

inline MockCharacterSettings body_for(const Settings& settings) {
  MockCharacterSettings body;
  body.radius = settings.radius;
  body.height = settings.height;
  body.rigid = settings.body == unwedge::Body::dynamic;
  body.mask = settings.obstacle_layers;
  body.padding = settings.padding;
  return body;
}

/// One that no engine pushes out of an overlap, so that only the guard can.
inline MockCharacterSettings buried_body() {
  MockCharacterSettings body;
  body.push_out_speed = 0;
  return body;
}

/// One whose engine lets it sink 3 cm into walls, which the guard has to stop.
inline MockCharacterSettings sinking_body(const Settings& settings = player()) {
  MockCharacterSettings body = body_for(settings);
  body.radius -= 0.03F;
  return body;
}

/// One whose engine takes no steps, so that only the guard can lift it.
inline MockCharacterSettings stepless_body() {
  MockCharacterSettings body = body_for(player());
  body.step_height = 0;
  return body;
}

struct Rig {
  MockWorld& world;
  MockCharacter character;
  unwedge::Guard guard;
  unwedge::Input like;  ///< Lends its mode, detail level and stagger to every step.
  unwedge::Trace* trace = nullptr;
  bool jumps = false;  ///< Holds the jump button.

  Rig(MockWorld& in, vec3 feet, const Settings& settings, const MockCharacterSettings& body)
      : world(in), character(in, feet, body), guard(settings) {}
  Rig(MockWorld& in, vec3 feet, const Settings& settings = player()) : Rig(in, feet, settings, body_for(settings)) {}

  unwedge::Input input(vec3 wanted) const {
    unwedge::Input in = character.input(wanted, dt);
    in.mode = like.mode;
    in.detail_level = like.detail_level;
    in.stagger = like.stagger;
    in.jump = jumps;
    return in;
  }

  unwedge::Input input_toward(vec3 goal, float speed = 5) const {
    const vec3 way = (goal - character.feet()) * vec3(1, 0, 1);
    unwedge::Input in = input(glm::length(way) < 0.1F ? vec3(0) : glm::normalize(way) * speed);
    in.distance_to_goal = glm::length(way);
    return in;
  }

  unwedge::Output step(const unwedge::Input& in) {
    const unwedge::Output out = guard.step(world.without(character.settings().body), in, trace);
    world.advance(dt);
    character.move(out, dt, jumps);
    return out;
  }

  template <class MakeInput>
  Tally run(float seconds, MakeInput make_input) {
    Tally tally;
    for (long left = std::lround(seconds / dt); left > 0; --left) {
      const unwedge::Input in = make_input();
      tally.add(in, step(in));
    }
    return tally;
  }

  Tally walk(vec3 wanted, float seconds) {
    return run(seconds, [&] { return input(wanted); });
  }
  Tally stand(float seconds) { return walk(vec3(0), seconds); }
  Tally go_to(vec3 goal, float seconds) {
    return run(seconds, [&] { return input_toward(goal); });
  }

  vec3 feet() const { return character.feet(); }
  float depth() const { return world.penetration(character.capsule()); }
};

}  // namespace core
