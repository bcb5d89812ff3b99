// Traffic runs as a table and as JSON. They stand apart from the other results, as not every build has traffic.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "traffic/traffic.hpp"

namespace lab {

/// Each row is the sum over the seeds, or with `each_seed` one run.
void print_table(std::ostream& out, const std::vector<TrafficRun>& runs, bool each_seed);
std::string results_json(const std::vector<TrafficRun>& runs, std::uint32_t seed);

}  // namespace lab
