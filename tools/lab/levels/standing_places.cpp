#include "levels/standing_places.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "levels/level.hpp"
#include "plane.hpp"
#include "random.hpp"
#include "ruler.hpp"

namespace lab {
namespace {

constexpr std::size_t most_places = 16;
constexpr int most_candidates = 1000;
constexpr float steepest_floor_cosine = 0.866F;  // 30 degrees, on which a rigid body does not slide.
constexpr float drop = 0.1F;                     // Clears the round foot of the capsule on such a slope.

struct Triangle {
  glm::vec3 a, b, c;
  /// Twice the area long.
  glm::vec3 normal() const { return glm::cross(b - a, c - a); }
};

Triangle triangle_at(const Shape& mesh, std::size_t index) {
  const auto& corners = mesh.triangles[index];
  return {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]};
}

/// For each triangle, the floor area of it and of all before it.
std::vector<double> running_floor_area(const Shape& mesh) {
  std::vector<double> areas;
  double sum = 0.0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::vec3 normal = triangle_at(mesh, i).normal();
    if (normal.y >= steepest_floor_cosine * glm::length(normal)) sum += normal.y;
    areas.push_back(sum);
  }
  return areas;
}

glm::vec3 random_floor_point(const Shape& mesh, const std::vector<double>& areas, Random& random) {
  const auto chosen = std::upper_bound(areas.begin(), areas.end(), areas.back() * random.unit());
  const Triangle triangle = triangle_at(mesh, static_cast<std::size_t>(chosen - areas.begin()));
  const float along = std::sqrt(random.unit());
  return glm::mix(triangle.a, glm::mix(triangle.b, triangle.c, random.unit()), along);
}

/// Meshes are hollow, so a capsule fits inside a block. There, the first face overhead is a floor seen from below.
bool is_buried(const Shape& mesh, glm::vec3 point) {
  float nearest_floor = std::numeric_limits<float>::infinity();
  float nearest_ceiling = nearest_floor;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle t = triangle_at(mesh, i);
    const glm::vec3 normal = t.normal();
    const auto inside = [&](glm::vec3 from, glm::vec3 to) {
      return glm::cross(to - from, point - from).y * normal.y >= 0.0F;
    };
    if (normal.y == 0.0F || !inside(t.a, t.b) || !inside(t.b, t.c) || !inside(t.c, t.a)) continue;
    const float rise = glm::dot(t.a - point, normal) / normal.y;
    float& nearest = normal.y > 0.0F ? nearest_floor : nearest_ceiling;
    if (rise > 0.0F) nearest = std::min(nearest, rise);
  }
  return std::isfinite(nearest_floor) && nearest_floor <= nearest_ceiling + drop;
}

/// True if rays all round, rising at this angle, all meet something.
bool is_surrounded(const Physics& physics, glm::vec3 center, float rise_degrees) {
  constexpr int rays = 24;
  constexpr float sight = 200.0F;
  const float rise = glm::radians(rise_degrees);
  for (int i = 0; i < rays; ++i) {
    const glm::vec2 heading = heading_at(glm::two_pi<float>() * static_cast<float>(i) / rays);
    const glm::vec3 direction = in_world(heading * std::cos(rise), std::sin(rise));
    if (!physics.cast_ray(center, direction, sight, unwedge::all_layers)) return false;
  }
  return true;
}

/// Tells rooms, and then yards, from roofs and the tops of walls.
enum Shelter : std::uint8_t { indoors, walled_in, exposed, kinds_of_shelter };

Shelter shelter_at(const Physics& physics, glm::vec3 center) {
  if (!is_surrounded(physics, center, 0.0F)) return exposed;
  return is_surrounded(physics, center, 60.0F) ? indoors : walled_in;
}

}  // namespace

std::vector<glm::vec3> find_standing_places(const Shape& mesh) {
  const std::vector<double> areas = running_floor_area(mesh);
  if (areas.empty() || areas.back() <= 0.0) return {};
  const auto host = make_host(reference_host(), {mesh}, level_character_size, mesh.vertices.front());

  std::array<std::vector<glm::vec3>, kinds_of_shelter> found;
  Random random(1);
  for (int i = 0; i < most_candidates && found[indoors].size() < most_places; ++i) {
    const glm::vec3 feet = random_floor_point(mesh, areas, random) + upward(drop);
    const glm::vec3 center = feet + upward(level_character_size.height / 2.0F);
    const unwedge::Capsule capsule = capsule_at(center, level_character_size);
    unwedge::Contact contact;
    if (host->physics().overlap_capsule(capsule, unwedge::all_layers, &contact, 1) > 0) continue;
    std::vector<glm::vec3>& places = found.at(shelter_at(host->physics(), center));
    if (places.size() < most_places && !is_buried(mesh, center)) places.push_back(feet);
  }
  // The best shelter among the commonest: a hut or a hollow does not stand for a landscape.
  return *std::max_element(found.begin(), found.end(),
                           [](const auto& a, const auto& b) { return a.size() < b.size(); });
}

}  // namespace lab
