// Hazards that the hunt adds to a scene, beside whatever is there already.
#pragma once

#include <vector>

#include "variants/draft.hpp"

namespace lab::hunt {

struct Hazard {
  const char* name;
  /// Adds the hazard near `site`, a place on the ground that the character starts at or heads for.
  void (*add)(variants::Draft& draft, glm::vec3 site);
};

/// In the order in which they must be added: the last ones change the floor or the whole scene.
std::vector<Hazard> all_hazards();

}  // namespace lab::hunt
