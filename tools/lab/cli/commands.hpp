// The lab's commands. Each returns its exit code, or throws BadInput.
#pragma once

#include <iosfwd>

#include "cli/options.hpp"

namespace lab {

inline constexpr int exit_passed = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

struct Console {
  std::ostream& out;
  std::ostream& err;
  std::ostream* terminal = nullptr;  ///< For a progress bar, if `err` leads to one.
};

int play_command(const PlayOptions& options, const Console& console);
int roam_command(const RoamOptions& options, const Console& console);
int errands_command(const ErrandsOptions& options, const Console& console);
int moves_command(const MovesOptions& options, const Console& console);
int thumbs_command(const MovesOptions& options, const Console& console);
/// Only in a build with Jolt and Recast, which defines UNWEDGE_WITH_TRAFFIC.
int traffic_command(const TrafficOptions& options, const Console& console);
int hunt_command(const HuntOptions& options, const Console& console);
int traps_command(const TrapsOptions& options, const Console& console);
int stairs_command(const StairsOptions& options, const Console& console);
int bench_command(const BenchCommandOptions& options, const Console& console);
int variants_command(const VariantsOptions& options, const Console& console);

/// The whole program. `arguments` leaves out the program's name.
int run_command_line(std::vector<std::string> arguments, const Console& raw);

}  // namespace lab
