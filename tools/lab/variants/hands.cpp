// Families in which a player does what comes naturally, and must notice no help.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

void corner_roll(Draft& d) {
  constexpr float sixtieth = 1.0F / 60.0F;
  const float angle = d.random.between(70, 120);
  const float lean = d.random.spread(0.2F * angle);
  const float out = 90 - angle / 2 + d.random.between(15, 50);  // Beyond square to the wall that it leaves by.
  const int steps = d.random.whole(1, 18);
  d.scene.about = "Lean into a " + fixed(angle, 0) + " degree corner, then roll the stick out along a wall.";
  d.add_floor();
  d.add_corner(angle, 12);
  d.start_at({-d.radius() / sine(angle / 2) - 1, 0, 0});
  d.walk(heading(lean), d.random.between(1.5F, 2.5F));
  for (int i = 1; i <= steps; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(steps);
    d.walk(heading(glm::mix(lean, out, share)), i == steps ? 0.6F : sixtieth).expect.calm = true;
  }
}

void along_wall(Draft& d) {
  const float pressing = d.random.between(20, 70);
  const float goal = 1.5F * d.speed() * cosine(pressing) + 0.5F;
  d.scene.about = "Run along a wall while pushing " + fixed(pressing, 0) + " degrees into it, as fast as a controller.";
  d.add_floor();
  d.add_block({-5, d.radius() + least_side_room}, {20, d.radius() + 0.5F});
  d.start_at({0, 0, 0});
  d.walk(heading(pressing), 1.7F).expect.reach = glm::vec3(goal, 0, 0);
}

/// The round foot meets the edge at an angle that any body rides up.
void corner_landing(Draft& d) {
  const float under = d.radii(0.1F, 0.3F);
  const float top = d.random.between(0.2F, 0.4F);
  const float flight = jump_time / 2 + fall_time(flight_height(jump_speed) - top + under);
  const float edge = d.speed() * flight + std::sqrt(under * (2 * d.radius() - under));
  d.scene.about = "Jump a gap and meet the far corner with the feet about " + fixed(under) + " m under its top.";
  d.add_box({-3, -1, -10}, {0.1F, 0, 10});
  d.add_box({edge, -1, -10}, {edge + 20, top, 10});
  d.start_at({0, 0, 0});
  d.stand(0.3F);
  d.walk(heading(0), 0.05F).jump = true;
  d.go_to({edge + 2, top, 0}, flight + d.time_for(2) + 2 * jump_time);
  d.scene.bounds = {-0.6F, top + flight_height(jump_speed) + d.flight_over_edge(under)};
}

void hillside(Draft& d) {
  const float slope = d.random.between(52, 75);
  d.scene.about = "Push at a plain " + fixed(slope, 0) + " degree hillside without bobbing or sinking; let go.";
  d.add_floor();
  d.add_box({-1, -1, -15}, {8, 0, 15}, pitch(slope));
  d.start_at({-d.random.between(1.5F, 3), 0, 0});
  d.walk(heading(0), 8);
  d.stand(3);
  for (Phase& phase : d.scene.script) phase.expect.rest = phase.expect.clear = true;
  d.scene.bounds.top = 1.2F;
}

void rising_gate(Draft& d) {
  const float half_width = d.radii(2, 4);
  const float seconds = d.random.between(1.5F, 3.5F);
  const float top = d.height() + 0.5F;
  d.scene.about = "Press at a gate that rises in " + fixed(seconds) + " s, and walk through without being lifted.";
  d.add_floor();
  d.add_block_pair({-3, half_width}, {5, half_width + wall_thickness});
  Shape& gate = d.add_box({0, 0, -half_width}, {0.1F, top, half_width});
  gate.velocity = upward(top / seconds);
  gate.seconds = seconds;
  d.start_at({-d.radius() - 0.05F, 0, d.radii(0, 0.8F)});
  d.go_to({3.5F, 0, 0}, seconds + d.time_for(4)).expect.clear = true;
}

}  // namespace

std::vector<Family> hand_families() {
  return {{"along-wall", along_wall},
          {"corner-landing", corner_landing},
          {"corner-roll", corner_roll},
          {"hillside", hillside},
          {"rising-gate", rising_gate}};
}

}  // namespace lab::variants
