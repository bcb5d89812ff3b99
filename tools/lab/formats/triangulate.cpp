#include "formats/triangulate.hpp"

#include <algorithm>
#include <cstddef>

namespace lab {
namespace {

using Corners = std::vector<std::uint32_t>;

/// Twice the area long. In doubles, as levels may lie far from the origin.
glm::dvec3 area_vector(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) { return glm::cross(b - a, c - a); }

std::array<std::uint32_t, 3> triangle_at(const Corners& corners, std::size_t tip) {
  return {corners[tip - 1], corners[tip % corners.size()], corners[(tip + 1) % corners.size()]};
}

/// An ear is a convex corner whose triangle holds no other corner.
bool is_ear(const std::vector<glm::vec3>& points, const Corners& corners, std::size_t tip, glm::dvec3 normal) {
  const auto triangle = triangle_at(corners, tip);
  const glm::vec3 a = points[triangle[0]];
  const glm::vec3 b = points[triangle[1]];
  const glm::vec3 c = points[triangle[2]];
  const auto left_of = [&](glm::vec3 from, glm::vec3 to, glm::vec3 p) {
    return glm::dot(area_vector(from, to, p), normal) >= 0.0;
  };
  return left_of(a, b, c) && std::none_of(corners.begin(), corners.end(), [&](std::uint32_t corner) {
           const glm::vec3 p = points[corner];
           return p != a && p != b && p != c && left_of(a, b, p) && left_of(b, c, p) && left_of(c, a, p);
         });
}

}  // namespace

void add_polygon(Shape& mesh, std::vector<std::uint32_t> corners) {
  const std::vector<glm::vec3>& points = mesh.vertices;
  glm::dvec3 normal(0.0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += area_vector(points[corners[0]], points[corners[i - 1]], points[corners[i]]);
  }

  bool tangled = false;  // A polygon that crosses itself runs out of ears; the rest of it becomes a fan.
  std::size_t tip = 1;
  while (corners.size() >= 3) {
    // A cut makes ears only of its neighbours. To start afresh each time would take the cube of the corners.
    tip = tip > 1 ? tip - 1 : 1;
    for (std::size_t tries = 1; !tangled && !is_ear(points, corners, tip, normal); ++tries) {
      tip = tip % corners.size() + 1;
      tangled = tries == corners.size();
    }
    if (tangled) tip = 1;
    const auto triangle = triangle_at(corners, tip);
    if (area_vector(points[triangle[0]], points[triangle[1]], points[triangle[2]]) != glm::dvec3(0.0)) {
      mesh.triangles.push_back(triangle);
    }
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip % corners.size()));
  }
}

}  // namespace lab
