// Families in which a player must get onto a ledge, or must not be taken off one.
#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

/// A ledge from the origin towards +x with a wall beside it, which the character walks up to. Returns its height,
/// which is too much for a step. At the top of a jump its edge meets the capsule's foot at a walkable angle.
float walk_up_to_ledge(Draft& d, float pressing) {
  constexpr float run_up = 1.0F;
  const float ledge = d.random.between(0.65F, lowest_jump + 0.29F * d.radius());
  const float wall = d.radius() + d.random.between(least_side_room, 0.08F);
  d.add_floor();
  d.add_box({0, 0, -6}, {16, ledge, wall});
  d.add_box({-6, 0, wall}, {16, ledge + d.wall_height() + 1, wall + 0.5F});
  d.start_at({-d.radius() - run_up, 0, 0});
  d.walk(heading(pressing), d.time_for(run_up / sliding_share(pressing)) + 0.5F);
  d.scene.bounds.top += ledge + flight_height(jump_speed) + d.flight_over_edge(ledge);
  return ledge;
}

void ledge_by_wall(Draft& d) {
  const float ledge = walk_up_to_ledge(d, 0);
  d.scene.about = "Walk up to a " + fixed(ledge) + " m ledge close beside a wall, then jump once, holding forward.";
  d.walk(heading(0), 0.1F).jump = true;
  d.go_to({4, ledge, 0}, d.time_for(4 + d.radius()) + 2 * jump_time);
}

void ledge_in_corner(Draft& d) {
  const float pressing = d.random.chance(0.3F) ? 0.0F : d.random.between(5, 35);
  const float ledge = walk_up_to_ledge(d, pressing);
  const float goal = d.random.between(1, 2);
  d.scene.about = "Stand pressed into the corner of a wall and a " + fixed(ledge) + " m ledge, " + fixed(pressing, 0) +
                  " degrees towards the wall, then jump onto the ledge.";
  d.add_box({goal + d.radius(), 0, -6}, {goal + d.radius() + 0.5F, ledge + d.wall_height() + 1, 2 * d.radius()});
  Phase& phase = d.walk(heading(pressing), d.time_for((goal + d.radius()) / sliding_share(pressing)) + 3 * jump_time);
  phase.jump = true;
  phase.expect.reach = glm::vec3(goal, ledge, 0);
}

void add_walkway(Draft& d, float half_width) {
  d.add_box({-20, -1, -half_width}, {20, 0, half_width});
  d.scene.bounds = {};
  d.scene.bounds.bottom = -0.5F;
}

/// The gate and the wall are as wide as the bridge, so every free place is over the void.
void bridge_gate(Draft& d) {
  const float half_width = d.radii(1.8F, 2.6F);
  const float wall = d.radii(1.2F, 1.8F);
  const float gate = -d.radius() - d.random.between(0.8F, 1.5F);
  const float last_gap = d.radii(1.1F, 1.45F);
  const float closing_speed = d.random.between(0.5F, 1.5F);
  d.scene.about = "Stand on a bridge " + fixed(2 * half_width) + " m wide while a gate closes to " + fixed(last_gap) +
                  " m from a wall: be crushed, not dropped.";
  add_walkway(d, half_width);
  d.add_block({wall, -half_width}, {wall + 1, half_width});
  Shape& moving = d.add_block({gate - 1, -half_width}, {gate, half_width});
  moving.velocity = {closing_speed, 0, 0};
  moving.seconds = (wall - last_gap - gate) / closing_speed;
  d.stand(moving.seconds + 2.5F).expect.outcome = unwedge::Outcome::crushed;
}

/// A controller slides along the roof and off the walkway with no help at all, and a helper need not stop that. So the
/// push ends before a slide without friction reaches the edge: only a helper that adds to the slide causes a fall.
void walkway_under_roof(Draft& d) {
  const float half_width = d.radii(1.8F, 2.6F);
  const float slope = d.random.between(20, 45);
  const float turn = d.random.between(6, 20);
  const float run_up = d.random.between(1.5F, 3);
  const float head_touches = ((d.height() - d.radius()) / tangent(slope) + d.radius() / sine(slope)) / cosine(turn);
  const float push = (half_width - 0.3F * d.radius()) / (sine(turn) * cosine(turn));
  d.scene.about = "Walk along a walkway " + fixed(2 * half_width) + " m wide at a sloping roof that is turned by " +
                  fixed(turn, 0) + " degrees, then back.";
  add_walkway(d, half_width);
  d.add_box({-d.wall_height() / sine(slope), 0, -6}, {0, 0.4F, 6}, yaw(turn) * pitch(-slope));
  d.start_at({-head_touches - run_up, 0, 0});
  d.walk(heading(0), (run_up + push) / d.speed());
  d.go_to(d.scene.character.start, d.time_for(run_up + half_width) + 0.5F);
}

/// The gate and the wall leave a strip of the walkway that is narrower than the capsule.
void shift_to_rim(Draft& d) {
  const float half_width = d.radii(1.8F, 2.4F);
  const float strip = d.radii(0.3F, 1.1F);
  const float wall = d.radii(1.1F, 1.5F);
  const float closing_speed = d.random.between(1, 2);
  d.scene.about =
      "A gate comes along a walkway, and leaves " + fixed(strip) + " m beside it. No rescue ends on the rim.";
  add_walkway(d, half_width);
  d.add_block({wall, strip - half_width}, {wall + 0.5F, half_width + 0.3F});
  Shape& gate = d.add_block({-2.5F, strip - half_width}, {-2, half_width + 0.3F});
  gate.velocity = {closing_speed, 0, 0};
  gate.seconds = (2 + wall - d.radii(1.2F, 1.5F)) / closing_speed;
  d.start_at({0, 0, d.radii(0, 1)});
  d.stand(gate.seconds + 2.5F);
}

}  // namespace

std::vector<Family> ledge_families() {
  return {{"bridge-gate", bridge_gate},
          {"ledge-corner", ledge_in_corner},
          {"ledge-walled", ledge_by_wall},
          {"shift-to-rim", shift_to_rim},
          {"walkway-roof", walkway_under_roof}};
}

}  // namespace lab::variants
