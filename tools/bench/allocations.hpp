// Counts heap allocations. Linking this replaces the program's `operator new`.
#pragma once

#include <cstddef>

#include "bench.hpp"
#include "driver.hpp"

namespace lab {

/// How often this thread has called `operator new`, and Jolt's allocators since the first call of this.
std::size_t allocations_so_far();

/// Inside the assist's steps, queries included, while roaming all the levels.
std::size_t roam_allocations(const BenchOptions& options, const Setup& setup);

}  // namespace lab
