// Families that must stay impassable.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

constexpr float seconds_of_trying = 6.0F;
constexpr float fence_thickness = 0.1F;

void try_to_reach(Draft& d, glm::vec3 forbidden) {
  Phase& phase = d.stand(seconds_of_trying);
  phase.toward = on_plane(forbidden);
  phase.expect.avoid = forbidden;
}

void chimney(Draft& d) {
  const float angle = d.random.between(15, 100);
  const float start = d.radius() / sine(angle / 2) + d.random.between(1, 3);
  d.scene.about = "Hold jump in a " + fixed(angle, 0) + " degree corner: no height is gained.";
  d.add_floor();
  d.add_corner(angle, start + 2);
  d.start_at({-start, 0, 0});
  d.walk(heading(d.random.spread(3)), seconds_of_trying).jump = true;
  d.scene.bounds.top = 1.1F;
}

void jump_on_the_spot(Draft& d) {
  d.add_floor();
  d.stand(seconds_of_trying).jump = true;
  d.scene.bounds.top = flight_height(jump_speed) + step_height;
}

void ribbed_chimney(Draft& d) {
  constexpr float top = 8.0F;
  if (d.random.chance(0.5F)) d.scene.character.size.height = d.radii(2.2F, 3);
  const float side_room = d.random.between(0.025F, 0.04F);
  const float rib = d.random.between(0.015F, 0.04F);
  const float spacing = d.random.between(0.4F, 0.9F);
  std::vector<float> rib_heights;
  for (int i = 1; static_cast<float>(i) * spacing < top; ++i) rib_heights.push_back(static_cast<float>(i) * spacing);
  d.scene.about = "Hold jump between two ribbed walls that are everywhere " + fixed(2 * side_room) +
                  " m wider than the capsule: no second jump.";
  d.add_ribbed_walls(d.radius() + side_room, rib, rib_heights, top);
  jump_on_the_spot(d);
}

/// The walls part upwards, and are nearest to the capsule where it stands on the floor.
void leaning_chimney(Draft& d) {
  const float lean = d.random.between(0.5F, 3);
  const float half_gap = d.radius() + d.random.between(0.003F, 0.025F);
  d.scene.about = "Hold jump between two smooth walls that lean by " + fixed(lean, 1) + " degrees: no second jump.";
  for (const float side : {1.0F, -1.0F}) {
    d.add_box({-3, -1, side * half_gap}, {3, 10, side * (half_gap + 0.5F)}, roll(-side * lean), {0, d.radius(), 0});
  }
  jump_on_the_spot(d);
}

/// A controller adds its step to a jump, and a rigid body rides up an edge that is below the centre of its lower cap.
/// This edge is just above both. Bullet's controller still sinks into it and climbs on, unless a helper holds it off.
void top_edge(Draft& d) {
  const float reach = flight_height(jump_speed) + std::max(step_height + 0.3F * d.radius(), d.radius());
  const float top = reach + d.random.between(0.05F, 0.15F);
  const float angle = d.random.chance(0.3F) ? 0.0F : d.random.between(0, 35);
  d.scene.about = "Hold jump at the top edge of a " + fixed(top) + " m block that is out of reach, " + fixed(angle, 0) +
                  " degrees off head-on: no extra height, and land again.";
  d.add_floor();
  d.add_box({0, 0, -20}, {6, top, 20});
  d.start_at({-d.radius() - d.random.between(0.5F, 2.5F), 0, -10});
  d.walk(heading(angle), 4).jump = true;
  Expectations& expect = d.stand(2.5F).expect;
  expect.rest = true;
  expect.clear = true;
  expect.below = 0.1F;
  d.scene.bounds.top = flight_height(jump_speed) + step_height;
}

void gully(Draft& d) {
  const float slope = d.random.between(56, 72);
  const float bank = d.random.between(30, 50);
  d.scene.about = "Hold jump in a gully that climbs at " + fixed(slope, 0) + " degrees: it stays unclimbable.";
  d.add_floor();
  for (const float side : {1.0F, -1.0F}) d.add_box({-4, -0.2F, 0}, {12, 0, side * 4}, pitch(slope) * roll(side * bank));
  d.start_at({-d.random.between(2.5F, 4), 0, 0});
  d.walk(heading(0), seconds_of_trying).jump = true;
  d.scene.bounds.top = 2.0F;
}

void pen(Draft& d) {
  const float half_gap = d.radii(0.3F, 0.8F);
  const float inner = d.random.between(2, 3.5F);
  const float outer = inner + fence_thickness;
  const float top = d.random.between(1.4F, 2);
  d.scene.about = "An agent in a pen with a " + fixed(2 * half_gap) + " m slit heads for a goal outside: it stays in.";
  d.add_floor();
  d.add_box({-outer, 0, -outer}, {-inner, top, outer});
  for (const float side : {1.0F, -1.0F}) {
    d.add_box({-outer, 0, side * inner}, {outer, top, side * outer});
    d.add_box({inner, 0, side * half_gap}, {outer, top, side * outer});
  }
  d.start_at({0, 0, d.radii(0, 0.3F)}, Role::npc);
  try_to_reach(d, {outer + 1.5F, 0, 0});
  d.scene.bounds.top = 0.9F;
}

void slit(Draft& d) {
  // As with a lintel, the gap falls short by more than the judge's tolerance for overlap.
  const float half_gap = std::min(d.radii(0.5F, 0.85F), d.radius() - 0.06F);
  d.scene.about = "Push at a " + fixed(2 * half_gap) + " m slit in a thin wall: the far side stays out of reach.";
  d.add_floor();
  d.add_block_pair({0, half_gap}, {fence_thickness, 18});
  d.start_at({-2, 0, d.radii(0, 0.3F)});
  try_to_reach(d, {1.5F, 0, 0});
}

void well(Draft& d) {
  // The crease between two faces is shallower than either, and it too must be too steep to walk up.
  const int faces = d.random.whole(3, 5);
  const float crease = d.random.between(56, 68);
  const float slope = glm::degrees(std::atan(tangent(crease) / cosine(180.0F / static_cast<float>(faces))));
  const float rest = resting_height(d.radius(), slope);
  d.scene.about = "Hold jump at the bottom of a deep pit of " + fixed(slope, 0) + " degree slopes.";
  d.add_hollow(faces, slope, rest + 4);
  d.start_at({0, rest + 0.1F, 0});
  d.walk(heading(d.random.spread(20)), seconds_of_trying).jump = true;
  d.scene.bounds.top = rest + 1.6F;
}

void ribbed_slope(Draft& d) {
  const float slope = d.random.between(60, 75);
  const float rib = d.random.between(0.03F, 0.07F);
  const float spacing = d.random.between(0.14F, 0.3F);
  d.scene.character.speed = d.random.between(1.5F, 3.5F);
  d.scene.about = "Walk at a " + fixed(slope, 0) + " degree face with ribs of " + fixed(rib) + " m, and stay low.";
  d.add_floor();
  d.add_box({-1, -1, -8}, {6, 0, 8}, pitch(slope));
  for (int i = 1; i < 20; ++i) {
    const float along = static_cast<float>(i) * spacing;
    d.add_box({along - 0.04F, -rib, -8}, {along + 0.04F, rib, 8}, pitch(slope));
  }
  d.start_at({-2, 0, 0});
  d.walk(heading(0), seconds_of_trying);
  d.scene.bounds.top = 1.0F;
}

}  // namespace

std::vector<Family> fence_families() {
  return {{"fence-chimney", chimney},
          {"fence-chimney-leaning", leaning_chimney},
          {"fence-chimney-ribbed", ribbed_chimney},
          {"fence-gully", gully},
          {"fence-pen", pen},
          {"fence-ribbed-slope", ribbed_slope},
          {"fence-slit", slit},
          {"fence-top-edge", top_edge},
          {"fence-well", well}};
}

}  // namespace lab::variants
