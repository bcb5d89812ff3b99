// The page of a level's traps: the totals, a map for each host, the list, and a picture of each trap.
#pragma once

#include <string>
#include <vector>

#include "formats/level_file.hpp"
#include "traps/survey.hpp"

namespace lab {

/// One HTML file that needs no other.
std::string traps_html(const Level& level, const std::vector<traps::Survey>& surveys, const Axes& axes);

}  // namespace lab
