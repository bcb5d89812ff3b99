// The manual's recipe for other characters, taken from the manual's own code so that the two cannot drift apart.
#pragma once

#include "choices.hpp"

namespace lab {

void follow_layers_recipe(unwedge::BasicSettings<float>& settings);

}  // namespace lab
