// Cuts a polygon, convex or not, into triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "shape.hpp"

namespace lab {

/// `corners` index the mesh's vertices. Keeps the winding, and leaves out triangles with no area.
void add_polygon(Shape& mesh, std::vector<std::uint32_t> corners);

}  // namespace lab
