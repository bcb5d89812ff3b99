// The cost of one character's assist.
#pragma once

#include <cstdint>

#include "bench.hpp"
#include "driver.hpp"

namespace lab {

struct Cost {
  double steps = 0;
  double queries = 0;
  std::uint32_t worst_queries = 0;
  double assist_seconds = 0;
  double host_seconds = 0;  ///< In `Host::advance`, in the same run.

  double mean_queries() const { return queries / steps; }
};

/// Roaming all the levels.
Cost roam_cost(const BenchOptions& options, const Setup& setup);
/// Queries a step while walking about a bare floor.
double open_ground_queries(const BenchOptions& options, const Setup& setup);
/// Queries a step while standing at the levels' spawn points.
double standing_queries(const BenchOptions& options, const Setup& setup);

}  // namespace lab
