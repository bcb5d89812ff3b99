// What becomes of a player who tries to get out of one trap.
#pragma once

#include <optional>

#include "driver.hpp"
#include "traps/places.hpp"

namespace lab::traps {

struct Escape {
  /// With the best of 32 held inputs, until the character is clear of the place. Nothing if none gets it home.
  std::optional<float> seconds;
  /// With a stick that takes a new heading every 0.2 to 0.8 s, for up to 30 s.
  std::optional<float> seconds_wiggling;
  /// When `trapped` was first said, under any of those inputs.
  std::optional<float> trapped_after;
  Phase input;  ///< The best held one, which expects to reach where it did.
};

Escape try_to_escape(Driver& driver, const Grid& grid, const Home& home, const Place& place, std::uint32_t seed);

}  // namespace lab::traps
