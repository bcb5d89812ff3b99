// What is drawn over the scenery: the character, its path, the goals and the marks where the assist acted.
#pragma once

#include <vector>

#include "pictures/track.hpp"
#include "pictures/view.hpp"

namespace lab {

void draw_goals(Svg& svg, const View& view, const Scene& scene);
void draw_track(Svg& svg, const View& view, const Scene& scene, const Track& track);

/// The real speed over time, with the wanted speed behind it. `seconds` is the whole width.
Svg draw_speed(glm::vec2 size, const Track& track, float top_speed, float seconds);

/// One line, which starts at `at`.
void draw_legend(Svg& svg, glm::vec2 at);

}  // namespace lab
