// The cost of a crowd's guards on Jolt's job system.
#pragma once

#include "assist.hpp"
#include "bench.hpp"

namespace lab {

/// All of the same work.
struct CrowdCost {
  /// Processor seconds for one character's step, in ten crowds one after the other, and in one.
  double in_small_crowds = 0;
  double in_one_crowd = 0;
  /// On two threads over one, by the wall clock.
  double speed_up = 0;
};

/// Each character replays a second of a roam on the first level, from a moment of its own, so that only the guards
/// are timed and not the controllers. Throws std::logic_error if an answer differs from the roam's.
CrowdCost crowd_cost(const BenchOptions& options, Assist assist);

}  // namespace lab
