// Families in which the character falls between faces that are too steep to stand on.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

/// Metres below the rim. A jump rises 0.8 m.
constexpr float deepest_for_a_jump = 0.55F;
constexpr float seconds_to_get_out = 2.5F;

/// Returns the height of the rim.
float fall_into_hollow(Draft& d, int faces, float slope, float depth, Role role) {
  const float rest = resting_height(d.radius(), slope);
  const float rim = rest + depth;
  d.add_hollow(faces, slope, rim);
  d.start_at({0, rim + 0.2F, 0}, role);
  d.stand(2).expect.rest = true;
  d.scene.bounds = {std::min(-0.15F, rest - 0.5F), rim + 1.3F + d.extra_flight()};
  return rim;
}

void jump_out(Draft& d, glm::vec3 goal) {
  d.go_to(goal, d.time_for(glm::length(on_plane(goal))) + seconds_to_get_out).jump = true;
}

void crevice(Draft& d) {
  const float slope = d.random.between(52, 80);
  const float depth = d.random.between(0.3F, deepest_for_a_jump);
  d.scene.about = "Fall into a groove between two " + fixed(slope, 0) + " degree slopes, then jump out.";
  const float rim = fall_into_hollow(d, 2, slope, depth, Role::player);
  jump_out(d, in_world(heading(d.random.spread(20)) * 4.0F, rim));
}

void pit(Draft& d) {
  const float slope = d.random.between(52, 75);
  const float depth = d.random.between(0.3F, deepest_for_a_jump);
  const int faces = d.random.whole(3, 5);
  d.scene.about =
      "Fall into a pit of " + std::to_string(faces) + " slopes of " + fixed(slope, 0) + " degrees, then jump out.";
  const float rim = fall_into_hollow(d, faces, slope, depth, Role::player);
  jump_out(d, in_world(heading(d.random.spread(20)) * 4.0F, rim));
}

void rut(Draft& d) {
  const float slope = d.random.between(52, 72);
  const float depth = d.random.between(0.2F, step_height);
  d.scene.about = "An agent that cannot jump falls into a shallow pit of " + fixed(slope, 0) + " degree slopes.";
  const float rim = fall_into_hollow(d, d.random.whole(2, 4), slope, depth, Role::npc);
  d.go_to({4, rim, 0}, d.time_for(4) + seconds_to_get_out);
  d.scene.bounds.top = rim + 0.6F + d.extra_flight();
}

void trench(Draft& d) {
  constexpr float length = 6.0F;
  const float slope = d.random.between(50, 65);
  d.scene.about = "Fall into a groove between two " + fixed(slope, 0) + " degree slopes, then walk along it.";
  fall_into_hollow(d, 2, slope, d.random.between(0.5F, 1.2F), Role::player);
  d.go_to({0, resting_height(d.radius(), slope), length}, d.time_for(length) + 1);
}

/// The banks are too steep to stand on, and the line between them is a gentle climb.
void fold(Draft& d) {
  constexpr float length = 6.0F;
  const float bank = d.random.between(47, 58);
  const float climb = d.random.between(4, 14);
  const float rest = d.radius() / (cosine(bank) * cosine(climb)) - d.radius();
  const glm::vec3 goal(length, rest + length * tangent(climb), 0);
  d.scene.about =
      "Walk along a fold between two " + fixed(bank, 0) + " degree banks that rises " + fixed(climb, 0) + " degrees.";
  for (const float side : {1.0F, -1.0F}) {
    d.add_box({-5, -0.5F, -side}, {length + 8, 0, side * 4}, pitch(climb) * roll(side * bank));
  }
  d.start_at({0, rest + 0.03F, 0});
  d.stand(0.5F);
  // Half the pace will do, as on stairs.
  d.go_to(goal, d.time_for(2 * length) + 1);
  d.scene.bounds = {rest - 0.4F, goal.y + 1};
}

/// The way out leads over the saddle between two rocks, under 0.45 m above the resting place.
void rocks(Draft& d) {
  const float size = d.radii(1.6F, 2.2F);
  const float spacing = (size + d.radius()) * d.random.between(0.8F, 0.9F);
  const float summit = 1.5F * size;
  d.scene.about = "Fall between three round rocks " + fixed(spacing) + " m from the middle, then jump out.";
  d.add_floor();
  for (const float angle : {60.0F, 180.0F, 300.0F}) d.add_sphere(in_world(heading(angle) * spacing, size / 2), size);
  d.start_at({0, summit + 0.3F, 0});
  d.stand(2).expect.rest = true;
  jump_out(d, {spacing + size + 2.5F, 0, 0});
  d.scene.bounds.top = summit + 1.1F + d.extra_flight();
}

}  // namespace

std::vector<Family> hollow_families() {
  return {{"crevice", crevice}, {"fold", fold}, {"pit", pit}, {"rocks", rocks}, {"rut", rut}, {"trench", trench}};
}

}  // namespace lab::variants
