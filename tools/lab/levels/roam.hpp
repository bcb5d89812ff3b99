// Roam asks whether an assist does harm: a seeded player walks and jumps about a level. docs/measuring.md has the
// method.
#pragma once

#include <cstdint>

#include "driver.hpp"
#include "levels/level.hpp"
#include "levels/tally.hpp"

namespace lab {

struct RoamResult {
  Tally tally;
  double distance_made = 0.0;  ///< Net and horizontal, summed over the legs.
  double distance_wanted = 0.0;

  double pace() const { return distance_wanted > 0.0 ? distance_made / distance_wanted : 0.0; }
};

/// `driver` must be fresh, and made from the level's mesh and `level_character(level, Role::player)`.
RoamResult roam(const Level& level, Driver& driver, std::uint32_t seed, double minutes);
RoamResult roam(const Level& level, const Setup& setup, std::uint32_t seed, double minutes,
                const Observer& observer = {});

}  // namespace lab
