// How high a character has to get to leave a trap, by the geometry alone.
#pragma once

#include <optional>
#include <vector>

#include "traps/places.hpp"

namespace lab::traps {

struct WayOut {
  float rise = 0.0F;  ///< Of its highest point over the start, in metres.
  glm::vec3 end{0.0F};
};

/// No way that rises more than this many metres is looked for.
float highest_way_out(const Grid& grid);

/// The lowest way for a slightly slim capsule from `feet` to a place that is home; nothing if there is none nearby.
std::optional<WayOut> find_way_out(const Physics& physics, CharacterSize size, const Grid& grid, const Home& home,
                                   glm::vec3 feet);

/// The place of a pit that lies least far below a place nearby that is home. The first if there is none.
Place nearest_to_the_rim(const std::vector<Place>& pit, const Grid& grid, const Home& home);

}  // namespace lab::traps
