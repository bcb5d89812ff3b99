// The level of the traffic measurement: three rows of three rooms, joined by doors and corridors.
#pragma once

#include <cstddef>
#include <vector>

#include "random.hpp"
#include "traffic/box.hpp"

namespace lab {

/// The floor comes first.
std::vector<navigation::Box> building();

/// Feet, spread evenly over the rooms, with no two in each other. There is room for `most_agents`.
std::vector<glm::vec3> starting_places(std::size_t count, Random& random);

/// A place well clear of the walls, in any room but the one that `last` is in.
glm::vec3 next_goal(glm::vec3 last, Random& random);

/// A floor, and a wall across x = 0 with a door about z = 0.
std::vector<navigation::Box> wall_with_door(float width);

/// Feet, in a loose crowd on the side of -x.
std::vector<glm::vec3> places_before_door(std::size_t count, Random& random);

inline constexpr std::size_t most_agents = 200;

}  // namespace lab
