// What happened in one run of a hunted scene, measured with the judge's own geometry.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "hunt/replay.hpp"

namespace lab::hunt {

/// One step.
struct Sample {
  glm::vec3 feet{0.0F};   ///< After it.
  bool grounded = false;  ///< Before it.
  bool helped = false;    ///< The answer was not just the wanted velocity.
  bool led = false;       ///< Nor was it what a wall leaves of that.
};

struct Event {
  std::size_t step = 0;
  std::string what;
};

struct Record {
  std::vector<Sample> samples;
  float lowest = std::numeric_limits<float>::infinity();  ///< Of the feet.
  float highest = -std::numeric_limits<float>::infinity();
  float progress = 0.0F;  ///< The most that it had made along its input and over the ground, in metres.
  float way_out = 0.0F;   ///< How far it could walk afterwards, in radii. The test ends at `walked_out`.
  /// The run ends there, as it would in a game: no engine does anything sensible with a body that it goes on crushing.
  bool crushed = false;
  bool was_squeezed = false;  ///< It had no help, and was well inside something.
  bool sank = false;          ///< That, and it is a controller, which no solver brings back.
  std::optional<Event> foul;
  std::optional<Event> needless_teleport;
  std::optional<Event> squeezed_through;  ///< The engine moved it into a gap that it does not fit, or through a wall.
  /// The steps on which `trapped` began for a character that nothing overlapped.
  std::vector<std::size_t> trapped_reports;
};

/// Radii.
inline constexpr float walked_out = 1.5F;

/// Plays the whole script, and then tries to walk out in eight directions. `replay` must be fresh.
Record record(const Scene& scene, Replay& replay);

}  // namespace lab::hunt
