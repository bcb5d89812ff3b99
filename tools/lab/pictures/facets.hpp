// The surface of a shape as flat, convex faces: what the pictures and the testbed draw.
#pragma once

#include <array>
#include <vector>

#include "shape.hpp"

namespace lab {

using Polygon = std::vector<glm::vec3>;
using Segment = std::array<glm::vec3, 2>;

struct Facet {
  Polygon corners;  ///< Anticlockwise from outside.
  glm::vec3 normal{0.0F};
};

/// The shape as it is at this time, with the rest of its motion still to come.
Shape shape_at(const Shape& shape, float time);

/// Faces with no area are left out.
std::vector<Facet> facets_of(const Shape& shape);

/// The edges at which two faces meet at an angle. `with_borders` adds those of one face only, which in a level are
/// mostly seams between flush faces.
std::vector<Segment> creases_of(const std::vector<Facet>& facets, bool with_borders = true);

bool is_walkable(const Facet& facet);

/// The part of a convex polygon, or of a line of two points, in which dot(point, direction) <= limit.
Polygon clipped(const Polygon& polygon, glm::vec3 direction, float limit);

struct Contour {
  Polygon points;
  /// A loop round the inside of the shape. False for a hole, and where the surface is open.
  bool solid = false;
};

/// Where the plane dot(point, direction) == level cuts the surface.
std::vector<Contour> section_of(const std::vector<Facet>& facets, glm::vec3 direction, float level);

}  // namespace lab
