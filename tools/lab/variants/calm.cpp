// Families that must be left alone.
#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

constexpr float calm_run_up = 2.0F;

void walk_untouched(Draft& d, glm::vec2 direction, float distance) {
  d.walk(direction, distance / d.speed()).expect.untouched = true;
}

void creep(Draft& d) {
  d.scene.character.speed = d.random.between(0.1F, 0.8F);
  const float gap = d.random.between(0.05F, 0.3F);
  d.scene.about = "Creep at " + fixed(d.speed()) + " m/s up to a wall and lean on it.";
  d.add_floor();
  d.add_block({0, -20}, {0.5F, 20});
  d.start_at({-d.radius() - gap, 0, 0});
  walk_untouched(d, heading(d.random.spread(15)), gap + 2.5F * d.speed());
}

void tiles(Draft& d) {
  const float rise = d.random.chance(0.3F) ? 0.0F : d.radii(0.01F, 0.05F);
  const float size = d.random.between(0.6F, 1.5F);
  d.scene.about = "Cross floor tiles that differ by " + fixed(rise, 3) + " m.";
  for (int i = -2; static_cast<float>(i) * size < 11.0F; ++i) {
    const float x = static_cast<float>(i) * size;
    d.add_box({x, -1, -6}, {x + size, i % 2 == 0 ? 0.0F : rise, 6});
  }
  d.start_at({0, rise, 0});
  walk_untouched(d, heading(d.random.spread(25)), 9.0F);
  d.scene.bounds.top += d.flight_over_edge(rise);
}

void passage(Draft& d) {
  const float half_width = d.radii(1.2F, 2.5F);
  const float length = d.random.between(4, 10);
  d.scene.about = "Walk down the middle of a passage " + fixed(2 * half_width) + " m wide.";
  d.add_floor();
  d.add_block_pair({0, half_width}, {length, half_width + 0.5F});
  d.start_at({-calm_run_up, 0, 0});
  walk_untouched(d, heading(0), length + 2 * calm_run_up);
}

void beam(Draft& d) {
  const float headroom = d.height() + d.radii(0.25F, 1.0F);
  const float length = d.random.between(0.2F, 3);
  d.scene.about = "Walk under a beam with " + fixed(headroom) + " m of headroom.";
  d.add_floor();
  d.add_box({0, headroom, -8}, {length, headroom + 0.5F, 8});
  d.start_at({-calm_run_up, 0, 0});
  walk_untouched(d, heading(d.random.spread(30)), length + 3 * calm_run_up);
}

void wall(Draft& d) {
  const float angle = d.random.chance(0.2F) ? 0.0F : d.random.between(0, 75);
  d.scene.about = "Push on one flat wall, " + fixed(angle, 0) + " degrees off head-on.";
  d.add_floor();
  d.add_block({0, -20}, {0.5F, 20});
  d.start_at({-d.radius() - d.random.between(0.5F, 2), 0, 0});
  walk_untouched(d, heading(angle), 15.0F);
}

/// The ramp is longer than the walk, so the character never meets its upper end.
void climb_ramp(Draft& d, float slope, float angle) {
  constexpr float distance = 7.5F;
  d.add_floor();
  d.add_box({0, -0.4F, -10}, {distance / cosine(slope), 0, 10}, pitch(slope));
  d.start_at({-calm_run_up, 0, 0});
  walk_untouched(d, heading(angle), distance);
  d.scene.bounds.top += distance * tangent(slope);
}

void ramp(Draft& d) {
  const float slope = d.random.between(8, 40);
  d.scene.about = "Walk up a " + fixed(slope, 0) + " degree ramp.";
  climb_ramp(d, slope, 0);
}

void ramp_at_angle(Draft& d) {
  const float slope = d.random.between(8, 38);
  const float angle = d.random.between(10, 55);
  d.scene.about = "Walk up a " + fixed(slope, 0) + " degree ramp, " + fixed(angle, 0) + " degrees off its fall line.";
  climb_ramp(d, slope, angle);
}

void ramp_by_wall(Draft& d) {
  const float slope = d.random.between(8, 30);
  const float pressing = d.random.chance(0.3F) ? 0.0F : d.random.between(5, 20);
  d.scene.about = "Walk up a " + fixed(slope, 0) + " degree ramp, pressing " + fixed(pressing, 0) +
                  " degrees into the wall beside it.";
  climb_ramp(d, slope, pressing);
  const float face = d.radii(1.1F, 1.5F);
  d.add_box({-8, 0, face}, {12, d.scene.bounds.top + d.wall_height(), face + 0.5F});
}

/// The steps are low enough to meet the capsule's foot at a walkable angle, so a rigid body climbs them unaided.
void climb_stairs(Draft& d, float half_width, float angle) {
  constexpr int steps = 10;
  constexpr float distance = 6.0F;
  const float rise = d.radii(0.12F, 0.26F);
  const float tread = d.random.between(0.28F, 0.5F);
  d.scene.about = "Walk up stairs of " + fixed(rise) + " m";
  d.add_floor();
  for (int i = 0; i < steps; ++i) {
    const auto step = static_cast<float>(i);
    d.add_box({step * tread, step * rise, -half_width}, {8, (step + 1) * rise, half_width});
  }
  d.start_at({-calm_run_up, 0, 0});
  walk_untouched(d, heading(angle), distance);
  d.scene.bounds.top += steps * rise + d.flight_over_edge(rise);
}

void stairs(Draft& d) {
  const float half_width = d.radii(1.5F, 3.0F);
  climb_stairs(d, half_width, 0);
  d.scene.about += " between two walls.";
  for (const float side : {1.0F, -1.0F}) {
    d.add_box({0, 0, side * half_width}, {8, d.scene.bounds.top + d.height(), side * (half_width + 0.2F)});
  }
}

void calm_stairs_at_angle(Draft& d) {
  const float angle = d.random.between(10, 50);
  climb_stairs(d, 8, angle);
  d.scene.about += ", " + fixed(angle, 0) + " degrees off straight.";
}

void calm_stairs_by_wall(Draft& d) {
  const float face = d.radii(1.1F, 1.6F);
  climb_stairs(d, 4, 0);
  d.scene.about += " close beside a wall.";
  d.add_box({-8, 0, face}, {8, d.scene.bounds.top + d.height(), face + 0.5F});
}

void platform(Draft& d) {
  constexpr float distance = 4.0F;
  const float platform_speed = d.random.between(0.5F, 3);
  d.scene.about = "Stand on a platform that moves at " + fixed(platform_speed) + " m/s, then walk across it.";
  Shape& deck = d.add_box({-12, -0.5F, -12}, {12, 0, 12});
  deck.velocity = in_world(d.random.heading() * platform_speed);
  deck.seconds = 10;
  d.stand(1.5F).expect.untouched = true;
  walk_untouched(d, heading(0), distance);
}

/// The ferry is so wide that the way round it is longer than the character is wide, so a dodge is not called for.
void ferry(Draft& d) {
  const float half_width = d.radii(2, 4);
  const float gap = d.random.between(0.3F, 0.8F);
  const float ferry_speed = d.random.between(0.5F, 2);
  const float seconds = d.random.between(2, 4);
  const float bow = d.radius() + gap + ferry_speed * seconds;
  const float wall = -d.radius() - d.random.between(0.05F, 0.3F);
  d.scene.about = "Stand still before a wall. A ferry docks " + fixed(gap) + " m away and never touches.";
  d.add_floor();
  d.add_block({wall - 0.5F, -6}, {wall, 6});
  Shape& hull = d.add_box({bow, 0, -half_width}, {bow + 2, d.height() * d.random.between(0.6F, 1.2F), half_width});
  hull.velocity = {-ferry_speed, 0, 0};
  hull.seconds = seconds;
  d.stand(seconds + 1.5F).expect.untouched = true;
}

}  // namespace

std::vector<Family> calm_families() {
  return {{"calm-beam", beam},
          {"calm-creep", creep},
          {"calm-ferry", ferry},
          {"calm-floor", tiles},
          {"calm-passage", passage},
          {"calm-platform", platform},
          {"calm-ramp", ramp},
          {"calm-ramp-angled", ramp_at_angle},
          {"calm-ramp-walled", ramp_by_wall},
          {"calm-stairs", stairs},
          {"calm-stairs-angled", calm_stairs_at_angle},
          {"calm-stairs-walled", calm_stairs_by_wall},
          {"calm-wall", wall}};
}

}  // namespace lab::variants
