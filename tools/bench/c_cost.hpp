// What the C interface adds to a step.
#pragma once

#include "bench.hpp"
#include "driver.hpp"

namespace lab {

/// The time of a step through C over that in C++. Both take every step of one roam, and must answer alike.
double c_over_cpp(const BenchOptions& options, const Setup& setup);

}  // namespace lab
