#include "traffic/recipe.hpp"

#include "recipes/recipes.hpp"
#include "traffic/shared_world.hpp"

namespace lab {

static_assert(recipes::level == 0 && recipes::characters == characters_layer);

void follow_layers_recipe(unwedge::Settings& settings) { recipes::set_up_layers(settings); }

}  // namespace lab
