// Chooses the two views of a scene: where they look, where they cut and at what scale.
#pragma once

#include <vector>

#include "pictures/track.hpp"
#include "pictures/view.hpp"

namespace lab {

/// Both have the same scale, and the same direction runs to the right in them.
struct Framing {
  View above;
  View side;
};

/// Fits the tracks and the scene's goals into views of this width, in pixels.
Framing frame(const Scene& scene, const std::vector<Track>& tracks, float width);

}  // namespace lab
