#include "pictures/view.hpp"

#include "pictures/palette.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab {

glm::vec2 View::pixel(glm::vec3 point) const {
  return size / 2.0F + scale * glm::vec2(glm::dot(point - center, right), -glm::dot(point - center, up));
}

Outline View::pixels(const Polygon& points) const {
  Outline outline;
  for (const glm::vec3 point : points) outline.push_back(pixel(point));
  return outline;
}

Polygon View::cropped(const Polygon& polygon) const {
  constexpr float bleed = 4.0F;
  const glm::vec2 reach = (size / 2.0F + bleed) / scale;
  Polygon part = polygon;
  for (const float side : {-1.0F, 1.0F}) {
    part = clipped(part, side * right, glm::dot(center, side * right) + reach.x);
    part = clipped(part, side * up, glm::dot(center, side * up) + reach.y);
  }
  return part;
}

glm::vec2 badge_place(glm::vec2 spot, const Outline& taken, glm::vec2 window) {
  constexpr float clearance = 19.0F;
  for (int i = 0; i < 32; ++i) {
    const auto turn = static_cast<float>(i);
    const glm::vec2 at = spot + (17.0F + 1.2F * turn) * heading_at(turn - 0.8F);
    const bool shows = at == glm::clamp(at, glm::vec2(10.0F), window - 10.0F);
    const auto collides = [&](glm::vec2 other) { return glm::distance(at, other) < clearance; };
    if (shows && std::none_of(taken.begin(), taken.end(), collides)) return at;
  }
  return spot;
}

void draw_scale(Svg& svg, glm::vec2 right_end, float pixels_in_a_metre) {
  constexpr float longest = 80.0F;
  const float metres = round_step(longest / pixels_in_a_metre);
  const glm::vec2 left_end = right_end - glm::vec2(metres * pixels_in_a_metre, 0.0F);
  const glm::vec2 tick(0.0F, -5.0F);
  Svg bar;
  bar.line({left_end + tick, left_end, right_end, right_end + tick}, stroked(palette::ink, 1.5F));
  bar.text(left_end - glm::vec2(6.0F, -1.0F), brief(metres) + " m", {12.0F, palette::ink, Font::Align::end});
  svg.group("scale", bar);
}

}  // namespace lab
