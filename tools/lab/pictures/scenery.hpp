// Geometry drawn as an architect would: dark where the view cuts through it, and pale behind the cut.
#pragma once

#include <vector>

#include "pictures/view.hpp"

namespace lab {

/// Loose shapes are dashed where they began.
/// Moving shapes are drawn where they are at `time`, and dashed where they began. From above, what hangs within
/// `headroom` over the cut is dashed too.
Svg draw_scenery(const View& view, const std::vector<Shape>& shapes, float time, float headroom);

/// A level from above: floors by height, and walls as lines.
Svg draw_map(const View& view, const Shape& mesh);

}  // namespace lab
