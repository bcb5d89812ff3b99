// `unwedge-lab bench`: what the guard and the classic recipe cost, side by side in one run.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "levels/level.hpp"

namespace lab {

struct BenchOptions {
  std::vector<Level> levels;       ///< Not empty.
  std::vector<std::string> hosts;  ///< Empty means all.
  std::uint32_t seed = 1;
  double minutes = 2.0;  ///< Of roaming on each level.
  int repeats = 3;       ///< Each step's time is the least of this many runs.
  int crowd = 10'000;    ///< Compared with crowds a tenth as large. Below 10, the crowd is left out.
  bool json = false;
  /// Told how much is done, from 0 to 1. May be empty.
  std::function<void(double)> progress;
};

/// Prints the table or the JSON, and returns the exit code: 0, as a benchmark judges nothing.
int run_bench(const BenchOptions& options, std::ostream& out);

}  // namespace lab
