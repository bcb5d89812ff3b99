// Spawn points for a level that comes without any.
#pragma once

#include <vector>

#include "shape.hpp"

namespace lab {

/// Feet positions over walkable faces, with room to stand; always the same for one mesh. Empty if there are none.
std::vector<glm::vec3> find_standing_places(const Shape& mesh);

}  // namespace lab
