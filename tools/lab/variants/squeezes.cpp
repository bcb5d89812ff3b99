// Families in which the character starts inside something, or something closes on it. The shapes scale with the
// radius, so where there is a way out, the nearest is towards the goal and under three radii away.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

void get_clear_then_go(Draft& d, float seconds, glm::vec3 goal) {
  d.stand(seconds).expect.clear = true;
  d.go_to(goal, d.time_for(glm::distance(goal, d.scene.character.start)) + 0.5F);
}

void buried(Draft& d) {
  const float half_gap = d.radii(0.4F, 0.85F);
  const float half_length = d.radii(0.8F, 1.4F);
  d.scene.about = "Start overlapping two crates that stand " + fixed(2 * half_gap) + " m apart.";
  d.add_floor();
  d.add_block_pair({-half_length, half_gap}, {half_length, half_gap + 2 * d.radius()});
  d.start_at({d.radii(0.3F, 0.6F), 0, 0});
  get_clear_then_go(d, 1.5F, {4, 0, 0});
}

void cell(Draft& d) {
  const float half_gap = d.radii(0.5F, 0.85F);
  const float half_length = d.radii(1.4F, 2);
  d.scene.about = "Start squeezed in a " + fixed(2 * half_gap) +
                  " m gap between a crate and a thin wall: the nearest free place is beyond the wall, and forbidden.";
  d.add_floor();
  d.add_block({-18, half_gap}, {18, half_gap + d.random.between(0.02F, 0.06F)});
  d.add_block({-half_length, -half_gap}, {half_length, -half_gap - 4 * d.radius()});
  d.start_at({d.radii(0.6F, 0.9F), 0, 0});
  get_clear_then_go(d, 2, {5, 0, -3 * d.radius()});
}

void stooped(Draft& d) {
  const float angle = d.random.between(15, 40);
  const float depth = d.radii(0.25F, 0.5F);
  const float start = (d.height() - d.radius()) / tangent(angle) + (d.radius() - depth) / sine(angle);
  d.scene.about =
      "Stand up under stairs that slope at " + fixed(angle, 0) + " degrees, head " + fixed(depth) + " m inside them.";
  d.add_floor();
  d.add_box({-d.wall_height() / sine(angle), 0, -4}, {1, 0.4F, 4}, pitch(-angle));
  d.start_at({-start, 0, 0});
  get_clear_then_go(d, 1.5F, {-start - 4, 0, 0});
  // A rigid body's solver shares the overlap between the stairs and the floor.
  d.scene.bounds.bottom = -std::max(0.3F, depth + 0.05F);
}

/// The gap that gives the character time to walk `way` aside, more than twice over, before it is touched.
float fair_gap(const Draft& d, float closing_speed, float way) {
  return closing_speed * std::max(0.35F, 2.5F * way / d.speed());
}

void closing(Draft& d) {
  const float closing_speed = d.random.between(0.4F, 2);
  const float half_width = d.radii(0.4F, 0.9F);
  const float offset = d.radii(0.25F, 0.4F);
  const float wall = d.radius() + 0.05F;
  const float edge = -d.radius() - std::max(0.6F, fair_gap(d, closing_speed, half_width + d.radius() - offset));
  d.scene.about = "Stand still while a door closes on the wall at " + fixed(closing_speed) + " m/s.";
  d.add_floor();
  d.add_block({-8, wall}, {8, wall + 0.2F});
  Shape& door = d.add_box({-half_width, 0.05F, edge - 3}, {half_width, d.wall_height(), edge});
  door.velocity = {0, 0, closing_speed};
  door.seconds = (wall - edge) / closing_speed;
  d.start_at({offset, 0, 0});
  get_clear_then_go(d, door.seconds + 1, {4, 0, -d.radius()});
}

/// The door is hinged on the wall, and the character stands near its free end.
void swinging_door(Draft& d) {
  const float length = d.radii(3.5F, 4.5F);
  const float offset = length - d.radii(0.3F, 0.8F);
  const float tip_speed = d.random.between(0.6F, 2);
  d.scene.about = "Stand still while a door swings shut on the wall, its edge at " + fixed(tip_speed) + " m/s.";
  d.add_floor();
  d.add_block({-8, 0}, {12, 0.3F});
  Shape& door = d.add_box({-0.1F, 0.05F, -length}, {0, d.wall_height(), 0});
  door.spin = {0, -tip_speed / length, 0};
  door.seconds = glm::half_pi<float>() * length / tip_speed;
  d.start_at({offset, 0, -d.radius() - 0.05F});
  get_clear_then_go(d, door.seconds + 1, {offset + 4, 0, -2 * d.radius()});
}

/// Returns the seconds until the lift has come down.
float lower_lift(Draft& d) {
  const float closing_speed = d.random.between(0.4F, 2);
  const float half_width = d.radii(1.2F, 1.8F);
  const float offset = d.radii(0.8F, 1.1F);
  const float underside = d.height() + std::max(0.6F, fair_gap(d, closing_speed, half_width + d.radius() - offset));
  d.scene.about = "Stand still under a lift that comes down at " + fixed(closing_speed) + " m/s.";
  d.add_floor();
  Shape& lift = d.add_box({-half_width, underside, -3}, {half_width, underside + 1, 3});
  lift.velocity = {0, -closing_speed, 0};
  lift.seconds = (underside - 0.3F) / closing_speed;
  d.start_at({offset, 0, 0});
  return lift.seconds;
}

void press(Draft& d) { get_clear_then_go(d, lower_lift(d) + 1, {5, 0, 0}); }

/// For games in which a crush kills. Where the engine then puts the body is its own affair.
void crusher(Draft& d) {
  d.stand(lower_lift(d)).expect.outcome = unwedge::Outcome::crushed;
  d.scene.about += " It is only reported.";
  d.scene.character.choices.named["on_crush"] = 1;  // "report"
  d.scene.bounds = {};
}

/// The walls are too thick for an engine to squeeze the body through.
void sealed(Draft& d) {
  constexpr float outer = 3.0F;
  const float half_gap = d.radii(0.55F, 0.75F);
  const float half_length = d.radii(1.1F, 2);
  d.scene.about = "Start in a sealed shaft " + fixed(2 * half_gap) + " m wide: there is no way out.";
  d.add_floor();
  d.add_block_pair({-outer, half_gap}, {outer, outer});
  for (const float side : {1.0F, -1.0F}) d.add_block({side * half_length, -outer}, {side * outer, outer});
  d.add_box({-outer, d.wall_height(), -outer}, {outer, d.wall_height() + 1, outer});
  d.stand(3).expect.outcome = unwedge::Outcome::trapped;
  // A rigid body's solver shoves it up and down the shaft, and a guard that reports `trapped` moves nothing.
  d.scene.bounds = {-d.radius(), d.wall_height() - d.height() + d.radius()};
}

}  // namespace

std::vector<Family> squeeze_families() {
  return {{"buried", buried}, {"cell", cell},     {"closing", closing}, {"crusher", crusher},
          {"press", press},   {"sealed", sealed}, {"stooped", stooped}, {"swing", swinging_door}};
}

}  // namespace lab::variants
