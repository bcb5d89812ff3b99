// Recipes for the features of a game, and for tools. tests/core/recipes_test.cpp runs each of them.
#pragma once

#include <cmath>
#include <cstdio>
#include <glm/geometric.hpp>
#include <unwedge/debug_draw.hpp>
#include <unwedge/settings_check.hpp>
#include <unwedge/unwedge.hpp>

namespace recipes {

inline void ride(unwedge::Input& in, glm::vec3 platform_velocity_at_feet, glm::vec3 own_velocity) {
  in.ground_velocity = platform_velocity_at_feet;
  in.velocity = own_velocity + platform_velocity_at_feet;  // In the world; `desired_velocity` is on the platform.
}

// [crush]
inline void make_crushers_deadly(unwedge::Settings& settings) { settings.on_crush = unwedge::OnCrush::report; }

inline bool dies(const unwedge::Output& out) { return out.outcome == unwedge::Outcome::crushed; }
// [/crush]

// [layers]
enum Layer : std::uint8_t { level, foliage, crates, characters };

inline void set_up_layers(unwedge::Settings& settings) {
  using unwedge::layer_bit;
  settings.obstacle_layers = ~layer_bit(foliage);
  settings.yielding_layers = layer_bit(crates) | layer_bit(characters);
  settings.lookahead_cut[crates] = 1.0F;  // Walk straight into them: do not slip past.
  settings.lookahead_cut[characters] = 0.5F;
}
// [/layers]

inline constexpr unwedge::Mode wall_running = unwedge::Mode::custom_1;

inline void set_up_modes(unwedge::Settings& settings) {
  settings.parts(wall_running).solver = false;  // Or it is kept off the wall.
  settings.parts(wall_running).rays = false;
}

inline unwedge::Mode mode_of(bool on_ladder, bool on_wall) {
  if (on_ladder) return unwedge::Mode::climbing;
  return on_wall ? wall_running : unwedge::Mode::automatic;
}

template <class Cutscene>
void play_cutscene(unwedge::Guard& guard, Cutscene play) {
  const unwedge::ScopedSuspend hands_off(guard.state);
  play();
}

inline void on_vault(unwedge::Guard& guard) { guard.suspend(0.6F); }
inline void on_leaving_ladder(unwedge::Guard& guard, glm::vec3 onto_ledge) {
  guard.override_direction(onto_ledge, 0.3F);
}
inline void on_teleport(unwedge::Guard& guard) { guard.reset(); }
inline void on_crouch(unwedge::Guard& guard, bool down) { guard.resize(0.5F, down ? 1.2F : 2.0F); }
inline void on_wall_built(unwedge::Guard& guard) { guard.forget_clearance(); }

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

inline void set_aiming(unwedge::Settings& settings, bool aiming) { settings.allow_steering = !aiming; }

inline void let_doors_be_held(unwedge::Settings& settings) { settings.dodge_reach = 0.0F; }

inline void hide_shifts(glm::vec3& offset, const unwedge::Output& out, float dt) {
  // [camera]
  offset = (offset - out.displacement) * std::exp(-dt / 0.1F);
  // [/camera]
}

/// `motion` is this step's move from the animation, without gravity.
template <class Physics>
glm::vec3 guarded_motion(unwedge::Guard& guard, const Physics& physics, unwedge::Input in, glm::vec3 motion,
                         unwedge::Output& out) {
  if (in.dt > 0.0F) in.desired_velocity = motion / in.dt;
  out = guard.step(physics, in);
  return out.velocity == in.desired_velocity ? motion : out.velocity * in.dt;  // Untouched motion keeps its bits.
}

template <class Physics>
bool slides_on_wall(const unwedge::Settings& settings, const Physics& physics, const unwedge::Input& in) {
  if (in.grounded || in.desired_velocity == glm::vec3(0.0F)) return false;
  const glm::vec3 stick = glm::normalize(in.desired_velocity);
  return physics.cast_ray(in.center, stick, 1.5F * settings.radius, settings.obstacle_layers).has_value();
}

// [feedback]
struct Pose {
  glm::vec3 legs{1.0F, 0.0F, 0.0F};
  glm::vec3 chest{1.0F, 0.0F, 0.0F};
  float brace = 0.0F;
  bool grunt = false;
  bool needs_new_path = false;
};

inline void animate(Pose& pose, const unwedge::Output& out, float dt) {
  pose.legs = unwedge::turn_facing(pose.legs, out.corrected_direction, 0.1F, dt);
  pose.chest = unwedge::turn_facing(pose.chest, out.wanted_direction, 0.1F, dt);
  pose.brace = (out.flags & unwedge::flag::pushed) != 0 ? 1.0F : out.risk;
  pose.grunt = (out.flags & unwedge::flag::escape_started) != 0;
  pose.needs_new_path = (out.flags & unwedge::flag::gave_up) != 0;
}
// [/feedback]

// [rollback]
struct Snapshot {
  glm::vec3 position{0.0F};
  unwedge::State guard;  // Plain bytes. The settings are shared, and are not rolled back.
};

template <class Physics>
void simulate(const unwedge::Settings& settings, Snapshot& now, const Physics& physics, unwedge::Input in) {
  in.center = now.position;
  const unwedge::Output out = unwedge::step(settings, now.guard, physics, in);
  now.position += out.displacement + out.velocity * in.dt;
}
// [/rollback]

inline void set_detail(unwedge::Input& in, float distance_to_camera, std::uint32_t character_index) {
  in.detail_level = unwedge::DetailLevel::full;
  if (distance_to_camera > 20.0F) in.detail_level = unwedge::DetailLevel::medium;
  if (distance_to_camera > 50.0F) in.detail_level = unwedge::DetailLevel::low;
  in.stagger = character_index;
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

// [parts]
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
// [/parts]

}  // namespace recipes
