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
};

struct Event {
  std::size_t step = 0;
  std::string what;
};

struct Record {
  std::vector<Sample> samples;
  float lowest = std::numeric_limits<float>::infinity();  ///< Of the feet.
  float highest = -std::numeric_limits<float>::infinity();
  float progress = 0.0F;  ///< The most that it had made along its input, in metres.
  float way_out = 0.0F;   ///< How far it could walk afterwards, in radii. The test ends at `walked_out`.
  std::optional<Event> foul;
  std::optional<Event> needless_teleport;
  std::optional<Event> squeezed_through;  ///< The engine moved it into a gap that it does not fit, or through a wall.
  std::vector<std::size_t> trapped_reports;  ///< The steps on which `trapped` began.

  bool was_helped() const;
};

/// Radii.
inline constexpr float walked_out = 1.5F;

/// Plays the whole script, and then tries to walk out in eight directions. `replay` must be fresh.
Record record(const Scene& scene, Replay& replay);

}  // namespace lab::hunt
