// Plays a scene's script and judges the run.
#pragma once

#include <string>
#include <vector>

#include "driver.hpp"
#include "scene.hpp"

namespace lab {

/// How near the feet must come to a point to reach it, in metres.
inline constexpr float reach_radius = 0.5F;

struct Verdict {
  /// Why the run failed, in the order in which it happened; empty if it passed.
  std::vector<std::string> failures;
  long steps = 0;
  long queries = 0;
  bool stopped = false;  ///< Once under way, the character fell below a tenth of the speed that it wanted.

  bool passed() const { return failures.empty(); }
};

/// What the phase wants of a character whose feet are here.
Intent intent_of(const Phase& phase, const Character& character, glm::vec3 feet);

/// Plays the whole script, also after a failure. `driver` must be fresh, and made from this scene.
Verdict play(const Scene& scene, Driver& driver);
Verdict play(const Scene& scene, const Setup& setup, const Observer& observer = {});

}  // namespace lab
