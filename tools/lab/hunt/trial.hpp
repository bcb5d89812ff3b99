// One of the hunt's scenes: two or three hazards, an input, and how the game runs it.
#pragma once

#include <cstdint>

#include "driver.hpp"
#include "scene.hpp"

namespace lab::hunt {

struct Trial {
  Scene parts;  ///< With each box still a shape of its own, so that it can be taken out.
  Setup setup;  ///< Without a host.
  bool one_mesh = false;

  /// The scene as it is played.
  Scene scene() const;
};

/// Named hunt-sSEED-NUMBER, and decided by those two alone.
Trial make_trial(std::uint32_t seed, std::uint32_t number);

}  // namespace lab::hunt
