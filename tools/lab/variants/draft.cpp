#include "variants/draft.hpp"

#include <algorithm>

namespace lab::variants {

Draft::Draft(const Random& source) : random(source) {
  // At 30 Hz a step stays well under a radius, beyond which a body needs continuous collision detection.
  constexpr float most_radii_a_second = 18.0F;
  Character& character = scene.character;
  character.size.radius = random.between(0.25F, 0.7F);
  character.size.height = std::max(radii(3.0F, 4.6F), 1.0F);
  character.speed = random.between(2.5F, std::min(8.0F, most_radii_a_second * radius()));
  scene.bounds = {-0.15F, 0.35F};
}

float Draft::extra_flight() const { return std::max(flight_height(speed()) - flight_height(5.0F), 0.0F); }

float Draft::flight_over_edge(float rise) const {
  const float contact_angle = std::acos(std::max(1.0F - rise / radius(), cosine(slope_limit_degrees)));
  return flight_height(speed() * std::tan(contact_angle));
}

void Draft::start_at(glm::vec3 feet, Role role) {
  scene.character.start = feet;
  scene.character.role = role;
}

Shape& Draft::add_box(glm::vec3 low, glm::vec3 high, glm::quat turn, glm::vec3 origin) {
  Shape& box = scene.shapes.emplace_back();
  box.center = origin + turn * ((low + high) / 2.0F);
  box.half = glm::abs(high - low) / 2.0F;
  box.rotation = turn;
  return box;
}

Shape& Draft::add_sphere(glm::vec3 center, float sphere_radius) {
  Shape& sphere = scene.shapes.emplace_back();
  sphere.kind = Shape::Kind::sphere;
  sphere.center = center;
  sphere.radius = sphere_radius;
  return sphere;
}

Shape& Draft::add_column(glm::vec3 foot, float column_radius, int sides, float length) {
  const auto count = static_cast<std::uint32_t>(sides);
  const float first = random.between(0, 360);
  Shape& mesh = scene.shapes.emplace_back();
  mesh.kind = Shape::Kind::mesh;
  for (std::uint32_t side = 0; side < count; ++side) {
    const float angle = first + 360.0F * static_cast<float>(side) / static_cast<float>(count);
    mesh.vertices.push_back(foot + in_world(heading(angle) * column_radius));
    mesh.vertices.push_back(foot + in_world(heading(angle) * column_radius, length));
    const std::uint32_t low = 2 * side;
    const std::uint32_t next = 2 * ((side + 1) % count);
    mesh.triangles.push_back({low, low + 1, next});
    mesh.triangles.push_back({next, low + 1, next + 1});
    if (low == 0 || next == 0) continue;
    mesh.triangles.push_back({0, low, next});
    mesh.triangles.push_back({1, next + 1, low + 1});
  }
  return mesh;
}

Shape& Draft::add_block(glm::vec2 low, glm::vec2 high) { return add_box(in_world(low), in_world(high, wall_height())); }

void Draft::add_block_pair(glm::vec2 low, glm::vec2 high) {
  add_block(low, high);
  add_block({low.x, -low.y}, {high.x, -high.y});
}

void Draft::add_corner(float angle, float length, float spare) {
  for (const float side : {1.0F, -1.0F}) {
    add_box({-length, -spare, 0}, {wall_thickness, wall_height() + spare, side * wall_thickness},
            yaw(-side * angle / 2.0F));
  }
}

void Draft::add_ribbed_walls(float half_gap, float rib, const std::vector<float>& rib_heights, float top) {
  constexpr float half_length = 2.0F;
  for (const float side : {1.0F, -1.0F}) {
    add_box({-half_length, 0, side * (half_gap + rib)}, {half_length, top, side * (half_gap + rib + wall_thickness)});
    for (const float y : rib_heights) {
      add_box({-half_length, y - rib, side * half_gap}, {half_length, y + rib, side * (half_gap + 2 * rib)});
    }
  }
}

void Draft::add_hollow(int faces, float slope, float rim) {
  constexpr float reach = 10.0F;
  for (int face = 0; face < faces; ++face) {
    const glm::quat turn = yaw(360.0F * static_cast<float>(face) / static_cast<float>(faces));
    const float edge = rim / tangent(slope);
    add_box({-1, -0.2F, -reach}, {rim / sine(slope), 0, reach}, turn * pitch(slope));
    add_box({edge, rim - 0.1F, -reach}, {edge + reach, rim, reach}, turn);
  }
}

void Draft::add_floor() { add_box({-25, -1, -25}, {25, 0, 25}); }

Phase& Draft::stand(float seconds) {
  Phase& phase = scene.script.emplace_back();
  phase.seconds = seconds;
  return phase;
}

Phase& Draft::walk(glm::vec2 direction, float seconds) {
  Phase& phase = stand(seconds);
  phase.move = direction;
  return phase;
}

Phase& Draft::go_to(glm::vec3 point, float seconds) {
  Phase& phase = stand(seconds);
  phase.toward = on_plane(point);
  phase.expect.reach = point;
  return phase;
}

void Draft::push_and_back_out(glm::vec2 direction, float distance) {
  constexpr float seconds_to_settle_and_rest = 2.0F;
  Expectations& expect = walk(direction, time_for(distance) + seconds_to_settle_and_rest).expect;
  expect.rest = true;
  expect.clear = true;
  go_to(scene.character.start, time_for(distance) + 0.3F);
}

}  // namespace lab::variants
