// The benchmark's figures, as a table or as JSON.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "bench.hpp"

namespace lab {

inline constexpr int bench_format = 1;

struct Figure {
  std::string key;    ///< For programs.
  std::string label;  ///< For people.
  std::string host;   ///< Empty if it is the same on all.
  std::optional<double> classic;
  double guard = 0;
  int decimals = 2;
};

void print_figures(std::ostream& out, const std::vector<Figure>& figures, const BenchOptions& options);

}  // namespace lab
