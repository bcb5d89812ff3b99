// The built-in stage. Each station is built round its own origin, and entered from +z.
#include <array>
#include <cmath>

#include "plane.hpp"
#include "random.hpp"
#include "stage.hpp"

namespace testbed {
namespace {

using Shapes = std::vector<lab::Shape>;

constexpr float wall_height = 2.4F;

lab::Shape block(glm::vec3 low, glm::vec3 high) {
  lab::Shape box;
  box.center = (low + high) / 2.0F;
  box.half = (high - low) / 2.0F;
  return box;
}

/// Its face runs between the two points (x, z), and its body lies to the left of that way.
lab::Shape wall(glm::vec2 from, glm::vec2 to) {
  const glm::vec2 way = to - from;
  lab::Shape box;
  box.half = {glm::length(way) / 2.0F, wall_height / 2.0F, 0.15F};
  box.rotation = glm::angleAxis(-std::atan2(way.y, way.x), lab::upward(1.0F));
  box.center = lab::in_world((from + to) / 2.0F) + box.rotation * glm::vec3(0.0F, box.half.y, -box.half.z);
  return box;
}

/// Its top runs between the two points (z, y), of which the first has the lesser z.
lab::Shape slope(glm::vec2 from, glm::vec2 to, float width, float thickness) {
  const glm::vec2 way = to - from;
  const glm::vec2 middle = (from + to) / 2.0F;
  lab::Shape box;
  box.half = glm::vec3(width, thickness, glm::length(way)) / 2.0F;
  box.rotation = glm::angleAxis(-std::atan2(way.y, way.x), glm::vec3(1.0F, 0.0F, 0.0F));
  box.center = glm::vec3(0.0F, middle.y, middle.x) - box.rotation * lab::upward(box.half.y);
  return box;
}

Shapes corner(float degrees, float side) {
  const glm::vec2 apex(0.0F, -3.5F);
  const glm::vec2 arm = side * glm::vec2(std::sin(glm::radians(degrees / 2)), std::cos(glm::radians(degrees / 2)));
  return {wall(apex + glm::vec2(-arm.x, arm.y), apex), wall(apex, apex + arm)};
}

Shapes corridor() {
  constexpr float half_width = 0.55F;
  return {block({-3.0F, 0.0F, -3.5F}, {-half_width, wall_height, 1.0F}),
          block({half_width, 0.0F, -3.5F}, {3.0F, wall_height, 1.0F})};
}

Shapes uneven_steps() {
  Shapes steps;
  glm::vec2 edge(2.0F, 0.0F);  // z and y
  for (const glm::vec2 tread : {glm::vec2(0.7F, 0.12F),
                                {0.4F, 0.27F},
                                {0.9F, 0.06F},
                                {0.35F, 0.2F},
                                {0.8F, 0.29F},
                                {0.5F, 0.15F},
                                {1.8F, 0.24F}}) {
    steps.push_back(block({-2.0F, 0.0F, edge.x - tread.x}, {2.0F, edge.y + tread.y, edge.x}));
    edge += glm::vec2(-tread.x, tread.y);
  }
  return steps;
}

/// A ramp leads up to a groove between two slopes of 70 degrees.
Shapes crevice() {
  constexpr float top = 1.7F;
  constexpr float middle = -1.8F;
  const float half_gap = top / std::tan(glm::radians(70.0F));
  return {slope({-0.3F, top}, {3.4F, 0.0F}, 5.0F, 0.3F), block({-2.5F, 0.0F, middle + half_gap}, {2.5F, top, -0.3F}),
          slope({middle, 0.0F}, {middle + half_gap, top}, 4.98F, 0.6F),
          slope({middle - half_gap, top}, {middle, 0.0F}, 4.98F, 0.6F),
          block({-2.5F, 0.0F, -4.0F}, {2.5F, top, middle - half_gap})};
}

Shapes rubble() {
  lab::Random random(7);
  Shapes stones(18);
  for (std::size_t i = 0; i < stones.size(); ++i) {
    lab::Shape& stone = stones[i];
    stone.center = {random.between(-2.8F, 2.8F), random.between(0.0F, 0.4F), random.between(-3.5F, 1.5F)};
    if (i % 5 == 0) {
      stone.kind = lab::Shape::Kind::sphere;
      stone.radius = random.between(0.5F, 0.9F);
      continue;
    }
    stone.half = {random.between(0.5F, 1.1F), random.between(0.1F, 0.3F), random.between(0.3F, 0.7F)};
    stone.rotation = glm::vec3{random.between(-0.6F, 0.6F), random.between(-3.0F, 3.0F), random.between(-0.9F, 0.9F)};
  }
  return stones;
}

/// It closes on whoever stands at the place.
Shapes closing_door() {
  lab::Shape door = block({-5.4F, 0.02F, 3.7F}, {-2.4F, wall_height, 4.1F});
  door.velocity = {1.0F, 0.0F, 0.0F};
  door.seconds = 3.0F;
  return {door, block({0.6F, 0.0F, 0.0F}, {0.9F, wall_height, 6.0F})};
}

/// A door frame that stands a little in the way, and behind it a roof that slopes down.
Shapes doorway() {
  return {block({-3.0F, 0.0F, 0.7F}, {-0.25F, wall_height, 1.0F}),
          block({1.05F, 0.0F, 0.7F}, {3.0F, wall_height, 1.0F}), slope({-6.0F, 1.5F}, {-1.5F, 2.6F}, 4.0F, 0.2F)};
}

}  // namespace

Stage playground() {
  const std::array<std::pair<const char*, Shapes>, 8> stations{{{"Acute corner", corner(25.0F, 6.0F)},
                                                                {"Right angle", corner(90.0F, 4.0F)},
                                                                {"Narrow corridor", corridor()},
                                                                {"Uneven steps", uneven_steps()},
                                                                {"Crevice", crevice()},
                                                                {"Rubble", rubble()},
                                                                {"Closing door", closing_door()},
                                                                {"Door frame, roof", doorway()}}};
  const std::array<glm::vec2, 8> origins{{{-13.5F, 6.0F},
                                          {-4.5F, 6.0F},
                                          {4.5F, 6.0F},
                                          {13.5F, 6.0F},
                                          {-13.5F, -9.0F},
                                          {-4.5F, -9.0F},
                                          {5.5F, -9.0F},
                                          {13.5F, -9.0F}}};
  Stage stage;
  stage.labelled = true;
  stage.scene.name = "playground";
  stage.scene.about = "Each place faces a spot in which characters get wedged.";
  stage.scene.shapes = {block({-21, -1, -18}, {21, 0, 18}), block({-21, 0, -18}, {-20, 1.3F, 18}),
                        block({20, 0, -18}, {21, 1.3F, 18}), block({-20, 0, -18}, {20, 1.3F, -17}),
                        block({-20, 0, 17}, {20, 1.3F, 18})};
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const glm::vec3 origin = lab::in_world(origins[i]);
    for (lab::Shape shape : stations[i].second) {
      shape.center += origin;
      stage.scene.shapes.push_back(shape);
    }
    stage.places.push_back({stations[i].first, origin + glm::vec3(0.0F, 0.0F, 4.0F)});
  }
  stage.scene.character.start = stage.places.front().feet;
  return stage;
}

}  // namespace testbed
