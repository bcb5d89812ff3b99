// Where every agent is at the end of a traffic run, from above.
#pragma once

#include <string>
#include <vector>

#include "traffic/traffic.hpp"

namespace lab {

/// One plan a run, with x to the right and z downwards.
std::string traffic_svg(const std::vector<TrafficRun>& runs);

}  // namespace lab
