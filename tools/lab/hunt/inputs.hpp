// What players and agents do in the hunt's scenes.
#pragma once

#include "variants/draft.hpp"

namespace lab::hunt {

/// Gives the scene a script and a role, for a character that starts at or before `site`. Returns the input's name.
const char* add_input(variants::Draft& draft, glm::vec3 site);

}  // namespace lab::hunt
