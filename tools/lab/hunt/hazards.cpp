#include "hunt/hazards.hpp"

#include <algorithm>

namespace lab::hunt {
namespace {

using variants::Draft;
using variants::pitch;
using variants::yaw;

/// In degrees. Mostly across the way, since the character heads along +x.
float facing(Draft& d) { return d.random.chance(0.6F) ? d.random.spread(35) : d.random.spread(180); }

/// The level box that the character starts on, or null.
Shape* floor_under_start(Draft& d) {
  const glm::vec3 start = d.scene.character.start;
  for (Shape& shape : d.scene.shapes) {
    const glm::vec3 local = glm::inverse(shape.rotation) * (start - shape.center);
    const bool level = shape.kind == Shape::Kind::box && (shape.rotation * upward(1)).y > 0.9999F;
    const bool under = std::abs(local.x) < shape.half.x && std::abs(local.z) < shape.half.z;
    if (level && under && std::abs(local.y - shape.half.y) < 0.01F && !is_loose(shape)) return &shape;
  }
  return nullptr;
}

/// A wall, or a cart that an agent can go round.
void add_obstacle(Draft& d, glm::vec3 site) {
  const float near = d.radii(1.1F, 3);
  const float half_width = d.random.between(0.3F, 4);
  const float aside = d.random.spread(half_width);
  const float top = d.random.chance(0.3F) ? d.random.between(0.4F, 1.5F) : d.wall_height();
  const float depth = d.random.between(0.1F, 1.2F);
  d.add_box({near, 0, aside - half_width}, {near + depth, top, aside + half_width}, yaw(facing(d)), site);
}

/// A wall with a slit, bars or a low opening, all too small for the character. It may be one side of a closed cell,
/// whose ceiling may come down.
void add_slit(Draft& d, glm::vec3 site) {
  const glm::quat turn = yaw(facing(d));
  const bool cell = d.random.chance(0.6F);
  if (cell) site = d.scene.character.start;
  const float near = d.radii(1.1F, 3.5F);
  const float far = near + d.random.between(0.03F, 0.3F);
  const float side = cell ? d.radii(1.5F, 4) : 5.0F;
  const float half_gap = d.radii(0.15F, 0.75F);
  const float top = d.wall_height();
  const auto add_pair = [&](float from, float to) {
    for (const float sign : {1.0F, -1.0F}) d.add_box({near, 0, sign * from}, {far, top, sign * to}, turn, site);
  };
  const int kind = d.random.whole(0, 3);
  if (kind == 0) {
    const float bar = d.random.between(0.03F, 0.12F);
    for (int i = 0; i < 2; ++i) {
      const float from = half_gap + static_cast<float>(i) * (bar + 2 * half_gap);
      add_pair(from, i == 0 ? from + bar : std::max(side, from + bar));
    }
  } else if (kind == 1) {
    d.add_box({near, d.height() * d.random.between(0.3F, 0.8F), -side}, {far, top, side}, turn, site);
  } else {
    add_pair(half_gap, side);
  }
  if (!cell) return;
  const float back = -d.radii(1.2F, 4);
  d.add_box({back - 0.5F, 0, -side}, {back, top, side}, turn, site);
  for (const float sign : {1.0F, -1.0F}) {
    d.add_box({back - 0.5F, 0, sign * side}, {far, top, sign * (side + 0.5F)}, turn, site);
  }
  if (!d.random.chance(0.3F)) return;
  const float gap = d.random.between(0.5F, 1.5F);
  const float speed = d.random.between(0.8F, 2.5F);
  Shape& ceiling = d.add_box({back, d.height() + gap, -side}, {near, d.height() + gap + 2, side}, turn, site);
  ceiling.velocity = upward(-speed);
  ceiling.seconds = (gap + d.height() * d.random.between(0.3F, 1)) / speed;
}

void add_low_roof(Draft& d, glm::vec3 site) {
  const float underside = d.height() + d.random.between(0.04F, 0.4F);
  const float half = d.random.between(1.5F, 7);
  const float thickness = d.random.between(0.1F, 1);
  d.add_box({-half, underside, -half}, {half, underside + thickness, half}, yaw(facing(d)), site);
}

/// It comes down to the character's head a little beyond the site.
void add_sloping_roof(Draft& d, glm::vec3 site) {
  const float slope = d.random.chance(0.6F) ? d.random.between(1.5F, 8) : d.random.between(8, 40);
  const glm::quat turn = yaw(facing(d));
  const glm::vec3 at_head = site + turn * glm::vec3(d.radii(1, 4), d.height(), 0);
  d.add_box({-6, 0, -12}, {3, 0.2F, 12}, turn * pitch(-slope), at_head);
}

/// It comes down or sideways, and may stop short.
void add_press(Draft& d, glm::vec3 site) {
  if (d.random.chance(0.6F)) site = d.scene.character.start;
  const float speed = d.random.between(0.4F, 2.5F);
  const float gap = d.random.between(0.3F, 1.2F);
  const float half = d.radii(0.6F, 6);
  const glm::quat turn = yaw(d.random.spread(180));
  if (d.random.chance(0.55F)) {
    const float underside = d.height() + gap;
    const float aside = d.random.spread(half / 2);
    Shape& press = d.add_box({aside - half, underside, -half}, {aside + half, underside + 2, half}, turn, site);
    press.velocity = upward(-speed);
    press.seconds = (gap + d.height() * d.random.between(0.05F, 0.95F)) / speed;
    return;
  }
  const float face = -d.radius() - gap;
  const float wall = d.radii(1.1F, 2.5F);
  if (d.random.chance(0.7F)) d.add_box({wall, 0, -4}, {wall + 0.3F, d.wall_height(), 4}, turn, site);
  Shape& door = d.add_box({face - 2, 0.05F, -half}, {face, d.wall_height(), half}, turn, site);
  door.velocity = turn * glm::vec3(speed, 0, 0);
  door.seconds = (wall - face - d.radii(0, 2.2F)) / speed;
}

void add_swing_door(Draft& d, glm::vec3 site) {
  constexpr float clearance = 0.07F;  // Between the leaf and its frame.
  const glm::quat turn = yaw(d.random.spread(35));
  const float half_width = d.radii(1.5F, 2.6F);
  const float ahead = d.radii(1.5F, 4);
  const glm::vec3 middle = site + turn * glm::vec3(ahead, 0, d.random.spread(half_width));
  for (const float sign : {1.0F, -1.0F}) {
    d.add_box({-0.1F, 0, sign * half_width}, {0.1F, d.wall_height(), sign * 5}, turn, middle);
  }
  const float leaf = half_width - clearance;
  Shape& door = d.add_box({-0.03F, 0.05F, -leaf}, {0.03F, d.height(), leaf}, turn, middle);
  door.mass = d.random.between(8, 45);
  const float hinge_side = d.random.chance(0.5F) ? leaf : -leaf;
  door.hinge = Hinge{middle + turn * glm::vec3(0, 0, hinge_side), d.random.between(0, 30), d.random.between(2, 20)};
}

void add_props(Draft& d, glm::vec3 site) {
  for (int left = d.random.whole(1, 3); left > 0; --left) {
    const float size = d.random.between(0.08F, 0.45F);
    const glm::vec2 direction = variants::heading(facing(d));
    const glm::vec3 center = site + in_world(direction * d.random.between(0, 2), size);
    Shape& prop = d.random.chance(0.5F) ? d.add_sphere(center, size)
                                        : d.add_box(glm::vec3(-size), glm::vec3(size), yaw(facing(d)), center);
    prop.mass = d.random.chance(0.25F) ? 400.0F : d.random.between(2, 40);
  }
}

/// The floor ends near the site, or narrows to a walkway or a bridge along the way.
void add_drop(Draft& d, glm::vec3 site) {
  constexpr float far = 14.0F;
  const Shape* floor = floor_under_start(d);
  if (floor == nullptr) return;
  d.scene.shapes.erase(d.scene.shapes.begin() + (floor - d.scene.shapes.data()));
  const glm::vec3 start = d.scene.character.start;
  const glm::vec3 origin(site.x, start.y, start.z);
  const float half_width = d.radii(1.5F, 7);
  const int kind = d.random.whole(0, 2);
  if (kind == 0) {
    const float edge = d.radii(1, 5);
    d.add_box({-far, -1, -far}, {edge, 0, far}, yaw(d.random.spread(120)), origin);
  } else if (kind == 1) {
    d.add_box({-far, -1, -half_width}, {far, 0, half_width}, yaw(0), origin);
  } else {
    const float shore = d.random.between(1, 4);
    d.add_box({-far, -1, -far}, {shore, 0, far}, yaw(0), origin);
    d.add_box({shore, -1, -half_width / 2}, {far, 0, half_width / 2}, yaw(0), origin);
  }
}

/// A belt, a turntable or a slow lift, under walls that stay where they are.
void move_floor(Draft& d, glm::vec3 site) {
  Shape* floor = floor_under_start(d);
  if (floor == nullptr) return;
  floor->seconds = d.random.between(1, 4);
  const int kind = d.random.whole(0, 3);
  if (kind == 0) {
    floor->velocity = upward(d.random.spread(0.25F));
  } else if (kind == 1) {
    floor->spin = upward(d.random.spread(0.4F));
    floor->pivot = site + in_world(d.random.heading() * 2.0F);
  } else {
    const glm::vec2 direction = d.random.heading();
    floor->velocity = in_world(direction * d.random.between(0.2F, 1.5F));
  }
}

/// Tips the whole scene about the character's feet. A hinge is always upright, so a scene with one stays level.
void tilt_scene(Draft& d, glm::vec3 /*site*/) {
  std::vector<Shape>& shapes = d.scene.shapes;
  if (std::any_of(shapes.begin(), shapes.end(), [](const Shape& shape) { return shape.hinge.has_value(); })) return;
  const float degrees = d.random.between(2, 15);
  const glm::quat tilt = glm::angleAxis(glm::radians(degrees), in_world(d.random.heading()));
  glm::vec3& start = d.scene.character.start;
  const auto tipped = [&](glm::vec3 point) { return start + tilt * (point - start); };
  for (Shape& shape : shapes) {
    for (glm::vec3& vertex : shape.vertices) vertex = tipped(vertex);
    if (shape.kind != Shape::Kind::mesh) shape.center = tipped(shape.center);
    if (shape.kind == Shape::Kind::box) shape.rotation = glm::normalize(tilt * shape.rotation);
    if (shape.spin != glm::vec3(0.0F)) shape.pivot = tipped(shape.pivot);
    shape.velocity = tilt * shape.velocity;
    shape.spin = tilt * shape.spin;
  }
  start.y += variants::resting_height(d.radius(), degrees);
}

}  // namespace

std::vector<Hazard> all_hazards() {
  return {{"obstacle", add_obstacle},   {"slit", add_slit},
          {"low roof", add_low_roof},   {"sloping roof", add_sloping_roof},
          {"press", add_press},         {"swing door", add_swing_door},
          {"props", add_props},         {"drop", add_drop},
          {"moving floor", move_floor}, {"tilt", tilt_scene}};
}

}  // namespace lab::hunt
