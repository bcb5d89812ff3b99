// Recipes for the features of a game, and for tools. tests/core/recipes_test.cpp runs each of them.
#pragma once

#include <cmath>
#include <cstdio>
#include <glm/geometric.hpp>
#include <unwedge/debug_draw.hpp>
#include <unwedge/settings_check.hpp>
#include <unwedge/unwedge.hpp>

namespace recipes {

/// For each `Hit` and `Contact` of a backend of your own.
template <class HitOrContact, class EngineBody>
void mark_loose(HitOrContact& found, const EngineBody& body) {
  // [loose]
  found.loose = body.is_dynamic() || body.is_character();
  // [/loose]
}

template <class Physics, class Character>
void offer_a_way_out(unwedge::Motor& motor, unwedge::Unstuck& unstuck, const Physics& physics, Character& character,
                     const unwedge::Move& move, bool player_asks) {
  // [unstuck]
  unstuck.watch(motor.guard.settings, physics, move.input, move.output);
  const unwedge::Outcome outcome = move.output.outcome;
  if (player_asks || outcome == unwedge::Outcome::trapped || outcome == unwedge::Outcome::crushed) {
    if (const auto place = unstuck.request(motor.guard.settings, physics, character.center())) {
      character.set_center(*place);
      motor.reset();
    }
  }
  // [/unstuck]
}

inline void hide_shifts(glm::vec3& offset, const unwedge::Output& out, float dt) {
  // [camera]
  offset = (offset - out.displacement) * std::exp(-dt / 0.1F);
  // [/camera]
}

// [draw]
template <class Physics, class Renderer>
unwedge::Output step_and_show(unwedge::Guard& guard, unwedge::Trace& trace, const Physics& physics,
                              const unwedge::Input& in, Renderer& renderer) {
  const unwedge::Output out = guard.step(physics, in, &trace);
  unwedge::draw(trace, renderer);  // Calls renderer.line(from, to, unwedge::Color).
  if (out.flags != 0) renderer.log(unwedge::describe(trace).c_str());
  return out;
}
// [/draw]

// [check]
inline bool settings_are_sound(const unwedge::Settings& settings, float dt, std::FILE* log) {
  const unwedge::Findings findings = unwedge::check_settings(settings, dt);
  for (const unwedge::Finding& found : findings) {
    std::fprintf(log, "%s is %g; %g to %g works. %s\n", found.field, found.value, found.low, found.high, found.advice);
  }
  return findings.empty();
}
// [/check]

// [world]
inline unwedge::BasicSettings<double> z_up_in_centimetres() {
  unwedge::BasicWorld<double> world;
  world.up = {0.0, 0.0, 1.0};
  world.units_per_metre = 100.0;
  world.gravity = 980.0;
  return unwedge::BasicSettings<double>::player(34.0, 176.0, world);
}
// [/world]

template <class Physics>
glm::vec3 own_steering(unwedge::Lookahead& lookahead, unwedge::CornerAnalyzer& analyzer, const Physics& physics,
                       const unwedge::Input& in) {
  const unwedge::LookaheadResult ahead = lookahead.scan(physics, in);
  if (!ahead.hit) {
    analyzer.forget();
    return in.desired_velocity;
  }
  const unwedge::Corner corner = analyzer.analyze(physics, in, *ahead.hit);
  const bool slip = corner.kind == unwedge::CornerKind::outer_edge;
  return slip ? corner.direction * glm::length(in.desired_velocity) : in.desired_velocity;
}

}  // namespace recipes
