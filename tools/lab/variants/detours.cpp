// Families in which an agent's straight line to its goal is blocked.
#include <algorithm>
#include <cstdint>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

/// The obstacle stands at the origin, reaches `depth` towards the start, and `half_width` to each side.
void go_round(Draft& d, float depth, float half_width) {
  constexpr float seconds_to_find_the_way = 2.5F;
  const float start = depth + d.radius() + d.random.between(2, 3.5F);
  const float goal = d.random.between(3.5F, 5);
  d.add_floor();
  d.start_at({-start, 0, d.radii(0, 0.4F)}, Role::npc);
  const float way_round = 2 * (depth + half_width + d.radius());
  d.go_to({goal, 0, 0}, d.time_for(start + goal + way_round) + seconds_to_find_the_way);
}

void pillars(Draft& d) {
  const float half_gap = d.radii(0.3F, 0.9F);
  const float size = d.random.between(0.3F, 0.9F);
  d.scene.about = "The line to the goal runs through a " + fixed(2 * half_gap) + " m gap between two posts.";
  d.add_block_pair({-size / 2, half_gap}, {size / 2, half_gap + size});
  go_round(d, size / 2, half_gap + size);
}

void pocket(Draft& d) {
  const float angle = d.random.between(40, 135);
  const float length = std::max(d.radius() / tangent(angle / 2) + 1.4F * d.radius(), d.radii(2.5F, 3.5F));
  d.scene.about = "The line to the goal runs into a shallow " + fixed(angle, 0) + " degree pocket.";
  d.add_corner(angle, length);
  go_round(d, length * cosine(angle / 2), length * sine(angle / 2) + wall_thickness);
}

void alcove(Draft& d) {
  const float half_width = d.radii(1.3F, 2.2F);
  const float depth = d.radii(1, 2.5F);
  d.scene.about = "The line to the goal runs into an alcove " + fixed(depth) + " m deep.";
  d.add_block({0, -half_width - wall_thickness}, {wall_thickness, half_width + wall_thickness});
  d.add_block_pair({-depth, half_width}, {0, half_width + wall_thickness});
  go_round(d, depth, half_width + wall_thickness);
}

void column(Draft& d) {
  const float radius = d.random.between(0.15F, 1);
  d.scene.about = "A round pillar " + fixed(2 * radius) + " m across stands on the line to the goal.";
  d.add_column(glm::vec3(0.0F), radius, d.random.whole(8, 24), d.wall_height());
  go_round(d, radius, radius);
}

void colonnade(Draft& d) {
  const float radius = d.random.between(0.15F, 0.5F);
  const float half_gap = d.radii(0.3F, 0.9F);
  const int sides = d.random.whole(8, 24);
  d.scene.about = "The line to the goal runs through a " + fixed(2 * half_gap) + " m gap between two round pillars.";
  for (const float side : {1.0F, -1.0F})
    d.add_column({0, 0, side * (half_gap + radius)}, radius, sides, d.wall_height());
  go_round(d, radius, half_gap + 2 * radius);
}

void loose_car(Draft& d) {
  const glm::vec3 half{d.random.between(0.7F, 1), 0.7F, d.random.between(1.2F, 2.4F)};
  d.scene.about = "An agent in the open meets a loose prop of 1200 kg, " + fixed(2 * half.z) + " m wide.";
  d.add_box(-half, half, yaw(d.random.spread(15)), upward(half.y)).mass = 1200;
  go_round(d, half.x + 0.6F, half.z + half.x);
  d.scene.bounds.top = 0.6F;
}

void kerb(Draft& d) {
  const float rise = d.random.between(0.12F, step_height - 0.02F);
  const glm::vec3 way = in_world(heading(d.random.between(0, 45)) * 3.0F);
  d.scene.about = "An agent that cannot jump meets a kerb of " + fixed(rise) + " m.";
  d.add_floor();
  d.add_box({0, 0, -12}, {10, rise, 12});
  d.start_at(-way, Role::npc);
  d.go_to(way + upward(rise), d.time_for(6) + 1.5F);
  // A rigid body that rolls over the edge is thrown up as by the steepest walkable ramp.
  d.scene.bounds.top = rise + 0.6F + flight_height(d.speed());
}

/// There is no way round and no way up, and the agent must say so.
void cliff(Draft& d) {
  constexpr float seconds_to_give_up = 12.0F;
  const float rise = d.random.between(1.2F, 3);
  const float half = d.random.between(2, 3.5F);
  d.scene.about = "An agent in a pit with sheer sides " + fixed(rise) + " m high gives up on a goal at the top.";
  d.add_floor();
  for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F}) d.add_box({half, 0, -9}, {9, rise, 9}, yaw(angle));
  d.start_at({0, 0, d.random.between(0, 1)}, Role::npc);
  Phase& phase = d.stand(seconds_to_give_up);
  phase.toward = glm::vec2(half + 3, 0);
  phase.expect.outcome = unwedge::Outcome::gave_up;
  d.scene.bounds.top = 0.9F;
}

}  // namespace

std::vector<Family> detour_families() {
  return {{"alcove", alcove}, {"cliff", cliff},         {"colonnade", colonnade}, {"column", column},
          {"kerb", kerb},     {"loose-car", loose_car}, {"pillars", pillars},     {"pocket", pocket}};
}

}  // namespace lab::variants
