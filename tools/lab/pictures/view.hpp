// A window on the world, without perspective.
#pragma once

#include "pictures/facets.hpp"
#include "pictures/svg.hpp"

namespace lab {

struct View {
  glm::vec3 right{1.0F, 0.0F, 0.0F};
  glm::vec3 up{0.0F, 0.0F, -1.0F};
  /// Shows in the middle. What is nearer to the viewer than this point is cut away.
  glm::vec3 center{0.0F};
  /// Metres behind the cut over which tones are spread.
  float depth = 1.0F;
  float scale = 1.0F;  ///< Pixels in a metre.
  glm::vec2 size{0.0F};

  glm::vec3 toward_viewer() const { return glm::cross(right, up); }
  float cut() const { return glm::dot(center, toward_viewer()); }
  bool from_above() const { return up.y == 0.0F; }

  glm::vec2 pixel(glm::vec3 point) const;
  Outline pixels(const Polygon& points) const;
  /// The part of a convex polygon or a line that is in the window, or a few pixels outside it.
  Polygon cropped(const Polygon& polygon) const;
};

/// Where a numbered badge goes: beside its spot, and clear of the badges before it if it can be.
glm::vec2 badge_place(glm::vec2 spot, const Outline& taken, glm::vec2 window);

/// A bar of a round length, which ends at `right_end`.
void draw_scale(Svg& svg, glm::vec2 right_end, float pixels_in_a_metre);

}  // namespace lab
