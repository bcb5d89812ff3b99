// One input, played from one place until the character has come to rest.
#pragma once

#include <functional>

#include "driver.hpp"
#include "traps/places.hpp"

namespace lab::traps {

struct Attempt {
  enum class Jump : std::uint8_t { never, once, held };
  float heading = 0.0F;  ///< Radians.
  Jump jump = Jump::never;
  /// The stick is released this far from the start, in metres, or after this many seconds, or when the character has
  /// not moved for `patience` seconds.
  float distance = 0.0F;
  float seconds = 0.0F;
  float patience = 0.0F;
};

struct Arrival {
  Place place;
  bool blocked = false;   ///< It did not get as far as it tried.
  bool fell_out = false;  ///< Of the level.
};

/// Puts the character where it came to rest, and gives the engine a moment to find what holds it there.
void start_at(Driver& driver, const Place& place);

/// Where a character that is spawned at `feet` comes to rest; nothing if it falls below `bottom`.
std::optional<Place> drop_from(Driver& driver, const Grid& grid, glm::vec3 feet, float bottom);

/// Whether a character that is left alone there for some seconds ends below `bottom`.
bool falls_out_when_left(Driver& driver, const Place& place, float bottom);

/// Where a walk of `way` ends, if two sweeps show gentle ground and nothing in between. That needs no playing.
std::optional<Place> plain_walk(const Driver& driver, glm::vec3 feet, glm::vec2 way);

/// The walk that just takes the capsule off the edge that it stands on. Zero if there is ground under its middle.
glm::vec2 way_off_ledge(const Driver& driver, glm::vec3 feet);

/// It ends early on ground for which `is_goal` holds. Below `bottom`, the character has left the level.
Arrival play_attempt(Driver& driver, const Grid& grid, const Place& from, const Attempt& attempt, float bottom,
                     const std::function<bool(const Place&)>& is_goal = {});

}  // namespace lab::traps
