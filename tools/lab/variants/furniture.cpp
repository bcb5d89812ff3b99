// Families among furniture. Its heights are those of real furniture, so the character is the size of a person.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

constexpr float board = 0.05F;  // The thickness of tops, legs and backs.

void draw_person(Draft& d) {
  Character& character = d.scene.character;
  character.size.radius = d.random.between(0.28F, 0.45F);
  character.size.height = d.random.between(1.65F, 1.95F);
  character.speed = d.random.between(2.5F, 5);
}

/// A top on four legs, between two corners on the ground plane.
void add_table(Draft& d, glm::vec2 low, glm::vec2 high, float top) {
  d.add_box(in_world(low, top - board), in_world(high, top));
  for (const float x : {low.x, high.x - board}) {
    for (const float z : {low.y, high.y - board}) d.add_box({x, 0, z}, {x + board, top - board, z + board});
  }
}

/// The way leads along the desk and round either chair.
void chairs(Draft& d) {
  constexpr float back = 0.95F;
  constexpr float seconds_to_find_the_way = 5.0F;
  draw_person(d);
  const float half_gap = d.radii(0.15F, 0.6F);
  const float width = d.radii(1.1F, 1.4F);
  const float seat = d.random.between(0.44F, 0.5F);
  const float aisle = d.radii(2.6F, 3.4F);
  d.scene.about = "An agent between a desk and two chairs heads for a goal behind them. The chairs are " +
                  fixed(2 * half_gap) + " m apart, too close.";
  d.add_floor();
  add_table(d, {-aisle - 0.8F, -1}, {-aisle, 1}, 0.75F);
  for (const float z : {half_gap, -half_gap - width}) {
    add_table(d, {0, z}, {width, z + width}, seat);
    d.add_box({width - board, seat, z}, {width, back, z + width});
  }
  d.start_at({-aisle + 1.1F * d.radius(), 0, d.radii(0, 0.3F)}, Role::npc);
  const glm::vec3 goal(3, 0, d.random.spread(0.3F));
  d.go_to(goal, d.time_for(aisle + goal.x + 2 * (half_gap + width + d.radius())) + seconds_to_find_the_way);
  d.scene.bounds.top += back;
}

/// The chest runs along z, and its lid leans from the rim to a wall at +x.
void coffin(Draft& d) {
  constexpr float plank = 0.1F;
  draw_person(d);
  const float rim = d.random.between(0.5F, 0.65F);
  const float opening = d.radii(2.2F, 2.6F);
  const float inner = opening + d.radii(0.4F, 0.8F);
  const float half_length = d.random.between(0.9F, 1.2F);
  const float tilt = d.random.between(20, 40);
  const float wall = opening + 1.1F;
  d.scene.about = "Drop into a chest whose one-sided lid, tilted " + fixed(tilt, 0) + " degrees, leaves " +
                  fixed(opening) + " m open; push at the lid's edge, then jump out.";
  d.add_floor();
  d.add_block({wall, -5}, {wall + wall_thickness, 5});
  for (const float x : {-plank, inner}) d.add_box({x, 0, -half_length - plank}, {x + plank, rim, half_length + plank});
  for (const float z : {-half_length - plank, half_length}) d.add_box({0, 0, z}, {inner, rim, z + plank});
  const glm::vec3 edge(opening, rim + 0.02F, 0);
  const glm::vec3 hinge(wall, edge.y + (wall - opening) * tangent(tilt), 0);
  const glm::vec3 along(0, 0, half_length + plank);
  Shape& lid = d.scene.shapes.emplace_back();
  lid.kind = Shape::Kind::mesh;
  lid.vertices = {edge - along, edge + along, hinge + along, hinge - along};
  lid.triangles = {{0, 1, 2}, {0, 2, 3}};

  d.start_at({opening / 2, rim + 0.4F, d.random.spread(0.3F)});
  d.stand(1);
  d.walk(heading(0), 1.5F).expect.clear = true;
  d.go_to({-2.5F, 0, 0}, d.time_for(opening + 2.5F) + 3 * jump_time).jump = true;
  d.scene.bounds.top += rim + flight_height(jump_speed) + d.flight_over_edge(rim);
}

/// The top passes through the body below its centre. The nearest way out is towards the goal, under three radii away.
void in_table(Draft& d) {
  draw_person(d);
  const float top = d.random.between(0.68F, 0.78F);
  const float inset = d.radii(0.2F, 1.6F);
  const float depth = 2 * inset + d.radii(0.6F, 2);
  const float half_length = d.radii(2.8F, 3.5F);
  d.scene.about = "Start with a table's top " + fixed(inset + d.radius()) +
                  " m into the body: be set free near by, not thrown up, and walk off.";
  d.add_floor();
  add_table(d, {-depth, -half_length}, {0, half_length}, top);
  d.start_at({-inset, 0, 0});
  Expectations& expect = d.stand(2).expect;
  expect.rest = true;
  expect.clear = true;
  expect.below = top + 0.1F;
  d.go_to({3, 0, 0}, d.time_for(inset + 3) + fall_time(top));
  d.scene.bounds.top += top;
}

/// Neither the gap between the pipe and the wall nor that between the barrels and the wall lets the capsule through.
void pipe_under_roof(Draft& d) {
  constexpr int sides = 12;
  draw_person(d);
  const float barrel = d.radii(0.7F, 0.85F);
  const float barrel_top = d.random.between(0.5F, 0.7F);
  const float pipe = d.radii(0.4F, 0.6F);
  const float headroom = d.random.between(0.1F, 0.25F);
  const float wall = pipe + d.radii(1.6F, 1.8F);
  const float pipe_axis = barrel_top + d.height() + headroom + pipe;
  const float roof = pipe_axis + pipe + d.random.between(0.2F, 0.4F);
  d.scene.about = "From two barrels by a wall, jump at a pipe whose underside is " + fixed(headroom) +
                  " m above the head; then settle and leave.";
  d.add_floor();
  for (const float side : {1.0F, -1.0F}) d.add_column({0, 0, side * (barrel + 0.01F)}, barrel, sides, barrel_top);
  for (glm::vec3& vertex : d.add_column({0, -4, 0}, pipe, sides, 8).vertices) {
    vertex = roll(90) * vertex + upward(pipe_axis);
  }
  d.add_box({wall, 0, -4}, {wall + wall_thickness, roof, 4});
  // Bullet's controller clings to a roof while jump is held, so the goal is in the open.
  d.add_box({-1, roof, -4}, {wall + wall_thickness, roof + wall_thickness, 4});

  d.start_at({-d.radii(0.1F, 0.3F), barrel_top, 0.65F * barrel});
  d.walk(heading(0), 2).jump = true;
  Expectations& expect = d.stand(3).expect;
  expect.rest = true;
  expect.clear = true;
  d.go_to({-3, 0, 0}, d.time_for(wall + 3) + 5 * jump_time).jump = true;
  d.scene.bounds.top += barrel_top + flight_height(jump_speed) + step_height;
}

void inside_crate(Draft& d) {
  const float depth = d.radii(0.3F, 0.5F);
  const float half = d.random.between(0.3F, 0.45F);
  const float aside = d.random.spread(0.1F);
  d.scene.about =
      "Start with a wall behind and a loose crate " + fixed(depth) + " m into the body; walk off along the wall.";
  d.add_floor();
  d.add_block({-d.radius() - 0.2F, -8}, {-d.radius() - 0.05F, 8});
  d.add_box({d.radius() - depth, 0, aside - half}, {d.radius() - depth + 2 * half, d.height() * 0.6F, aside + half})
      .mass = 80;
  d.start_at({0, 0, 0});
  d.stand(0.5F);
  d.go_to({0.2F, 0, 4}, d.time_for(4) + 1).expect.clear = true;
  d.scene.bounds.top = d.height() * 0.6F + 0.1F;
}

void sloped_ceiling(Draft& d) {
  const float slope = d.random.between(25, 45);
  const float lowest = d.height() + d.random.between(0.15F, 0.4F);
  d.scene.character.speed = d.random.between(2, 4);
  d.scene.about = "Hop along under a ceiling that dips at " + fixed(slope, 0) + " degrees; then stand.";
  d.add_floor();
  d.add_box({-5, 0, -10}, {0, 0.5F, 10}, pitch(-slope), upward(lowest));
  d.add_box({0, 0, -10}, {5, 0.5F, 10}, pitch(slope), upward(lowest));
  d.start_at({-d.random.between(3, 4.5F), 0, 0});
  d.go_to({4, 0.4F, 0}, 2 * d.time_for(8.5F)).jump = true;
  Expectations& expect = d.stand(2.2F).expect;
  expect.rest = expect.clear = true;
  expect.below = 0.1F;
  d.scene.bounds = {-0.2F, flight_height(jump_speed) + step_height};
}

}  // namespace

std::vector<Family> furniture_families() {
  return {{"inside-crate", inside_crate}, {"sloped-ceiling", sloped_ceiling}, {"chairs", chairs}, {"coffin", coffin},
          {"in-table", in_table},         {"pipe-roof", pipe_under_roof}};
}

}  // namespace lab::variants
