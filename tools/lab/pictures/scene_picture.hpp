// The picture of one scene: a column an assist, with the views from above and from the side, the speed and the verdict.
#pragma once

#include <string>
#include <vector>

#include "pictures/svg.hpp"
#include "pictures/track.hpp"

namespace lab {

/// `id` must differ between the pictures of one file.
Picture scene_picture(const Scene& scene, const std::vector<Track>& tracks, const std::string& id);

/// What sets these runs apart, but for the host and the assist: such as "60 Hz, inertia".
std::string conditions_of(const Setup& setup);

}  // namespace lab
