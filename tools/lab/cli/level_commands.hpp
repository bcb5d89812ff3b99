// The levels that a command names, and how its runs on them end.
#pragma once

#include <algorithm>
#include <vector>

#include "cli/commands.hpp"
#include "runs.hpp"

namespace lab {

/// Says on the error stream what it has read.
std::vector<Level> read_levels(const LevelOptions& options, const Console& console);

/// Falls, traps, failed errands and lost moves may be the level's doing. A foul is always the guard's.
template <class Result>
int exit_code_of(const std::vector<Run<Result>>& runs) {
  const auto guard_fouled = [](const Run<Result>& run) {
    return run.setup.assist == Assist::guard && run.result.tally.count(Incident::Kind::foul) > 0;
  };
  return std::any_of(runs.begin(), runs.end(), guard_fouled) ? exit_failed : exit_passed;
}

}  // namespace lab
