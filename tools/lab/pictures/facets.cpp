#include "pictures/facets.hpp"

#include <cmath>
#include <glm/gtc/constants.hpp>
#include <map>
#include <optional>
#include <utility>

#include "host.hpp"

namespace lab {
namespace {

using Key = std::array<float, 3>;
Key key_of(glm::vec3 point) { return {point.x, point.y, point.z}; }

/// Along the normal, and twice the area long.
glm::vec3 area_of(const Polygon& polygon) {
  glm::vec3 sum(0.0F);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return sum;
}

void add_facet(std::vector<Facet>& facets, Polygon corners) {
  const glm::vec3 area = area_of(corners);
  if (glm::length(area) > 0.0F) facets.push_back({std::move(corners), glm::normalize(area)});
}

void add_box(std::vector<Facet>& facets, const Shape& box) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      const auto corner = [&](float u, float v) {
        glm::vec3 signs(side);
        signs[(axis + 1) % 3] = u * side;
        signs[(axis + 2) % 3] = v;
        return box.center + box.rotation * (signs * box.half);
      };
      add_facet(facets, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
    }
  }
}

void add_sphere(std::vector<Facet>& facets, const Shape& sphere) {
  constexpr int rings = 16;
  constexpr float step = glm::pi<float>() / rings;
  const auto point = [&](int ring, int sector) {
    const float down = step * static_cast<float>(ring);
    const float around = step * static_cast<float>(sector % (2 * rings));
    const float width = ring % rings == 0 ? 0.0F : std::sin(down);
    return sphere.center +
           sphere.radius * glm::vec3(width * std::cos(around), std::cos(down), width * std::sin(around));
  };
  for (int i = 0; i < rings; ++i) {
    for (int k = 0; k < 2 * rings; ++k) {
      add_facet(facets, {point(i, k), point(i, k + 1), point(i + 1, k + 1), point(i + 1, k)});
    }
  }
}

/// The same bits whichever end comes first, so that the two faces of an edge agree.
glm::vec3 crossing(glm::vec3 a, glm::vec3 b, glm::vec3 direction, float level) {
  if (key_of(b) < key_of(a)) std::swap(a, b);
  const float from = glm::dot(a, direction) - level;
  const float to = glm::dot(b, direction) - level;
  if (to == 0.0F) return b;
  return a + (b - a) * (from / (from - to));
}

/// Runs anticlockwise round the inside, seen from where `direction` points.
std::optional<Segment> cut_through(const Polygon& polygon, glm::vec3 direction, float level) {
  std::optional<Segment> cut;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec3 a = polygon[i];
    const glm::vec3 b = polygon[(i + 1) % polygon.size()];
    const bool starts_beyond = glm::dot(a, direction) > level;
    if (starts_beyond == (glm::dot(b, direction) > level)) continue;
    if (!cut) cut = Segment{a, a};
    (*cut)[starts_beyond ? 0 : 1] = crossing(a, b, direction, level);
  }
  return cut;
}

}  // namespace

Shape shape_at(const Shape& shape, float time) {
  Shape later = shape;
  if (!moves(shape) || time <= 0.0F) return later;
  const Pose pose = pose_at(shape, time);
  if (shape.kind == Shape::Kind::mesh) {
    for (glm::vec3& vertex : later.vertices) vertex = pose.position + pose.rotation * vertex;
  } else {
    later.center = pose.position;
    later.rotation = pose.rotation;
  }
  const float moved = std::min(time, shape.seconds);
  later.pivot += shape.velocity * moved;
  later.seconds -= moved;
  return later;
}

std::vector<Facet> facets_of(const Shape& shape) {
  std::vector<Facet> facets;
  if (shape.kind == Shape::Kind::box) add_box(facets, shape);
  if (shape.kind == Shape::Kind::sphere) add_sphere(facets, shape);
  for (const auto& [a, b, c] : shape.triangles) {
    add_facet(facets, {shape.vertices[a], shape.vertices[b], shape.vertices[c]});
  }
  return facets;
}

std::vector<Segment> creases_of(const std::vector<Facet>& facets, bool with_borders) {
  constexpr float smooth = 0.97F;  // The cosine of 14 degrees: a sphere's faces meet at 11.
  struct Edge {
    glm::vec3 first_normal;
    int faces = 0;
    bool bent = false;
  };
  std::map<std::pair<Key, Key>, Edge> edges;
  for (const Facet& facet : facets) {
    for (std::size_t i = 0; i < facet.corners.size(); ++i) {
      const Key a = key_of(facet.corners[i]);
      const Key b = key_of(facet.corners[(i + 1) % facet.corners.size()]);
      if (a == b) continue;
      Edge& edge = edges.try_emplace(std::minmax(a, b), Edge{facet.normal}).first->second;
      ++edge.faces;
      edge.bent = edge.bent || glm::dot(edge.first_normal, facet.normal) < smooth;
    }
  }
  std::vector<Segment> creases;
  for (const auto& [ends, edge] : edges) {
    const bool shows = edge.bent || (with_borders && edge.faces == 1);
    if (!shows) continue;
    const auto& [a, b] = ends;
    creases.push_back({glm::vec3(a[0], a[1], a[2]), glm::vec3(b[0], b[1], b[2])});
  }
  return creases;
}

bool is_walkable(const Facet& facet) { return facet.normal.y >= std::cos(glm::radians(slope_limit_degrees)); }

Polygon clipped(const Polygon& polygon, glm::vec3 direction, float limit) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec3 a = polygon[i];
    const glm::vec3 b = polygon[(i + 1) % polygon.size()];
    const bool inside = glm::dot(a, direction) <= limit;
    if (inside) kept.push_back(a);
    const bool closes_a_line = polygon.size() == 2 && i == 1;
    if (!closes_a_line && inside != (glm::dot(b, direction) <= limit)) kept.push_back(crossing(a, b, direction, limit));
  }
  return kept;
}

std::vector<Contour> section_of(const std::vector<Facet>& facets, glm::vec3 direction, float level) {
  std::multimap<Key, Segment> by_start;
  for (const Facet& facet : facets) {
    const auto cut = cut_through(facet.corners, direction, level);
    if (cut && (*cut)[0] != (*cut)[1]) by_start.emplace(key_of((*cut)[0]), *cut);
  }
  std::vector<Contour> contours;
  while (!by_start.empty()) {
    Polygon points{by_start.begin()->second[0]};
    for (auto next = by_start.begin(); next != by_start.end(); next = by_start.find(key_of(points.back()))) {
      points.push_back(next->second[1]);
      by_start.erase(next);
      if (points.back() == points.front()) break;
    }
    const bool solid = points.back() == points.front() && glm::dot(area_of(points), direction) > 0.0F;
    contours.push_back({std::move(points), solid});
  }
  return contours;
}

}  // namespace lab
