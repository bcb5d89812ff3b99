// Families in which a player must keep moving past frames, seams and walls.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

void corridor(Draft& d) {
  const float side_room = std::max(d.radii(0.06F, 0.2F), least_side_room);
  const float half_width = d.radius() + side_room;
  const float length = d.random.between(3, 8);
  d.scene.about = "Walk a corridor " + fixed(2 * half_width) + " m wide.";
  d.add_floor();
  d.add_block_pair({0, half_width}, {length, half_width + 0.5F});
  d.start_at({-2, 0, d.random.between(0, side_room)});
  d.go_to({length + 2, 0, 0}, d.time_for(length + 4));
}

void doorway(Draft& d) {
  const float side_room = std::max(d.radii(0.1F, 0.3F), least_side_room);
  const float offset = side_room + d.radii(0.2F, 0.7F);
  const float half_width = d.radius() + side_room;
  const float depth = d.random.between(0.1F, 0.5F);
  const float run_up = d.random.between(2, 3.5F);
  d.scene.about = "Run at a " + fixed(2 * half_width) + " m doorway, " + fixed(offset) + " m off its middle.";
  d.add_floor();
  d.add_block_pair({0, half_width}, {depth, 7});
  d.start_at({-run_up, 0, offset});
  d.walk(heading(0), d.time_for(run_up + depth + 1.5F)).expect.reach = glm::vec3(depth + 1.5F, 0, 0);
}

/// The straight line runs through the middle of the door, and misses its frame by under 0.6 radii.
void doorway_at_angle(Draft& d) {
  const float half_width = d.radii(1.2F, 1.5F);
  const float half_depth = d.radii(0.1F, 0.4F);
  const float angle = d.random.between(15, 42);
  const glm::vec3 goal = in_world(heading(angle) * d.random.between(2.5F, 3.5F));
  d.scene.about = "Cut through a " + fixed(2 * half_width) + " m doorway at " + fixed(angle, 0) + " degrees.";
  d.add_floor();
  d.add_block_pair({-half_depth, half_width}, {half_depth, 7});
  d.start_at(-goal, d.random.chance(0.5F) ? Role::npc : Role::player);
  d.go_to(goal, d.time_for(2 * glm::length(goal)) + 0.5F);
}

/// Along a wall whose face is one radius towards +z.
void slide_along_wall(Draft& d, float pressing) {
  constexpr float half_way = 3.0F;
  d.add_floor();
  d.start_at({-half_way, 0, -0.01F});
  d.walk(heading(pressing), d.time_for(2 * half_way / sliding_share(pressing))).expect.reach =
      glm::vec3(half_way, 0, 0);
}

void lip(Draft& d) {
  const float stands_out = d.radii(0.08F, 0.6F);
  const float half_length = d.random.between(0.08F, 0.4F);
  d.scene.about = "Slide along a wall, past a pilaster that stands out " + fixed(stands_out) + " m.";
  slide_along_wall(d, d.random.between(10, 30));
  d.add_block({-12, d.radius()}, {12, d.radius() + 0.5F});
  d.add_block({-half_length, d.radius() - stands_out}, {half_length, d.radius() + 0.25F});
}

void seams(Draft& d) {
  const float pressing = d.random.between(15, 45);
  const float size = d.random.between(0.6F, 1.5F);
  d.scene.about = "Slide along a wall of flush pieces, pressing " + fixed(pressing, 0) + " degrees into it.";
  slide_along_wall(d, pressing);
  for (int i = 0; static_cast<float>(i) * size < 11.0F; ++i) {
    const float x = static_cast<float>(i) * size - 5.0F;
    d.add_block({x, d.radius()}, {x + size, d.radius() + 0.5F});
  }
}

/// The character holds one heading, and the wall bends across it.
void curved_wall(Draft& d) {
  const int facets = d.random.whole(3, 10);
  const float bend = d.random.between(20, 40);
  const float facet_length = d.random.between(0.5F, 1.2F);
  constexpr float straight = 2.0F;
  d.scene.about = "Slide along a wall that curves inwards by " + fixed(bend, 0) + " degrees.";
  d.add_floor();
  d.add_block({-straight - 2, d.radius()}, {0, d.radius() + wall_thickness});
  glm::vec3 joint(0, 0, d.radius());
  for (int facet = 1; facet <= facets; ++facet) {
    const glm::quat turn = yaw(-bend * static_cast<float>(facet) / static_cast<float>(facets));
    const float length = facet == facets ? 2 * straight : facet_length;
    d.add_box({0, 0, 0}, {length, d.wall_height(), wall_thickness}, turn, joint);
    if (facet < facets) joint += turn * glm::vec3(length, 0, 0);
  }
  d.start_at({-straight, 0, -0.05F});
  const float distance = straight + (static_cast<float>(facets) * facet_length + straight) / sliding_share(bend);
  d.walk(heading(0), d.time_for(distance)).expect.reach = joint + yaw(-bend) * glm::vec3(straight, 0, -d.radius());
}

void hang(Draft& d) {
  const float angle = d.random.chance(0.3F) ? 0.0F : d.random.between(0, 45);
  const float drop = d.random.between(2, 4);
  d.scene.about = "Hold against a wall in mid-air, " + fixed(angle, 0) + " degrees off head-on: the fall goes on.";
  d.add_floor();
  d.add_box({0, 0, -15}, {1, drop + d.wall_height(), 15});
  d.start_at({-d.radius() - d.random.between(0.03F, 0.15F), drop, 0});
  d.walk(heading(angle), 1.4F * fall_time(drop)).expect.below = 0.1F;
  d.scene.bounds.top = drop + 0.1F;
}

/// At 30 Hz the dash still ends more than a step before it would touch.
void dash(Draft& d) {
  // With inertia and against friction, a dash of this length still gets to its end in the doubled time.
  constexpr float least_seconds_per_speed = 1.0F / 22.0F;
  constexpr float longest_step = 1.0F / 30.0F;
  d.scene.character.speed = d.random.between(10, 19);
  const float seconds = d.speed() * least_seconds_per_speed * d.random.between(1, 1.1F);
  const float angle = d.random.between(60, 120);
  const float short_by = d.speed() * longest_step * d.random.between(1.6F, 2.5F);
  const float end = -d.radius() / sine(angle / 2) - short_by;
  d.scene.about = "Dash at " + fixed(d.speed(), 0) + " m/s towards a corner, and stop " + fixed(short_by) +
                  " m before touching it.";
  d.add_floor();
  d.add_corner(angle, 9);
  d.start_at({end - d.speed() * seconds, 0, 0});
  d.walk(heading(0), seconds).expect.reach = glm::vec3(end, 0, 0);
  d.scene.bounds.top += d.flight_over_edge(0.01F);  // A seam in the floor can throw so fast a body.
}

void shaft(Draft& d) {
  const float half_gap = d.radius() + d.random.between(0.022F, 0.05F);
  const float rib = d.random.between(0.015F, 0.04F);
  const float ribs_at = d.height() + d.random.between(0.5F, 1.5F);
  const float drop = ribs_at + d.random.between(0.1F, 1.5F);
  d.scene.about = "Drop down a shaft that is wider than the capsule, past a pair of " + fixed(rib, 3) + " m ribs.";
  d.add_floor();
  d.add_ribbed_walls(half_gap, rib, {ribs_at}, drop + d.wall_height());
  d.start_at({0, drop, 0});
  d.stand(1.4F * fall_time(drop)).expect.below = 0.1F;
  d.scene.bounds = {-0.5F, drop + 0.1F};
}

}  // namespace

std::vector<Family> snag_families() {
  return {{"corridor", corridor}, {"curve", curved_wall}, {"doorway", doorway}, {"doorway-angled", doorway_at_angle},
          {"hang", hang},         {"lip", lip},           {"seams", seams},     {"dash", dash},
          {"shaft", shaft}};
}

}  // namespace lab::variants
