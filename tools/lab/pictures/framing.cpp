#include "pictures/framing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plane.hpp"

namespace lab {
namespace {

constexpr float huge = std::numeric_limits<float>::max();

/// The feet of every step, and the goals.
Polygon points_of_interest(const Scene& scene, const std::vector<Track>& tracks) {
  Polygon points{scene.character.start};
  for (const Track& track : tracks) {
    for (const Step& step : track.steps) {
      if (std::isfinite(glm::length(step.feet))) points.push_back(step.feet);
    }
  }
  for (const Phase& phase : scene.script) {
    if (phase.expect.reach) points.push_back(*phase.expect.reach);
    if (phase.expect.avoid) points.push_back(*phase.expect.avoid);
  }
  return points;
}

/// Towards the first goal or along the first heading, and along an axis of the world if that is nearly the same.
glm::vec3 main_direction(const Scene& scene) {
  constexpr float nearly_parallel = 0.98F;
  const glm::vec3 start = scene.character.start;
  for (const Phase& phase : scene.script) {
    const glm::vec3 way =
        phase.expect.reach ? horizontal(*phase.expect.reach - start) : intent_of(phase, scene.character, start).walk;
    if (glm::length(way) < 1e-3F) continue;
    const glm::vec3 along = glm::normalize(way);
    if (std::abs(along.x) > nearly_parallel) return {1.0F, 0.0F, 0.0F};
    if (std::abs(along.z) > nearly_parallel) return {0.0F, 0.0F, 1.0F};
    return along.x < 0.0F ? -along : along;
  }
  return {1.0F, 0.0F, 0.0F};
}

/// The highest that the feet get in the run that stays lowest: slopes are under that, and walls still reach it.
float top_of_lowest_track(const Scene& scene, const std::vector<Track>& tracks) {
  float lowest = tracks.empty() ? scene.character.start.y : huge;
  for (const Track& track : tracks) {
    float top = scene.character.start.y;
    for (const Step& step : track.steps) top = std::max(top, step.feet.y);
    lowest = std::min(lowest, top);
  }
  return lowest;
}

}  // namespace

Framing frame(const Scene& scene, const std::vector<Track>& tracks, float width) {
  const auto [radius, height] = scene.character.size;
  const glm::vec3 start = scene.character.start;
  const glm::vec3 along = main_direction(scene);
  const glm::vec3 across = glm::cross(upward(1.0F), along);

  // In a frame of (along, up, across) at the start.
  glm::vec3 low(huge);
  glm::vec3 high(-huge);
  for (const glm::vec3 point : points_of_interest(scene, tracks)) {
    const glm::vec3 local(glm::dot(point - start, along), point.y - start.y, glm::dot(point - start, across));
    low = glm::min(low, local);
    high = glm::max(high, local);
  }
  low -= glm::vec3(2.5F * radius, 0.3F * height, 3.0F * radius);
  high += glm::vec3(2.5F * radius, 1.45F * height, 3.0F * radius);
  const glm::vec3 size = high - low;
  const glm::vec3 middle = (low + high) / 2.0F;

  constexpr float shortest_view = 110.0F;
  const float tallest_view = 0.8F * width;
  const float scale = std::min({width / size.x, tallest_view / size.y, tallest_view / size.z});
  const glm::vec3 halfway = start + along * middle.x;

  Framing framing;
  const float cut = top_of_lowest_track(scene, tracks) + height / 2.0F;
  framing.above = {along,
                   across,
                   in_world(on_plane(halfway + across * middle.z), cut),
                   std::max(cut - (start.y + low.y), height),
                   scale,
                   {width, std::round(std::max(shortest_view, size.z * scale))}};
  framing.side = {along,         upward(1.0F), halfway + upward(middle.y),
                  8.0F * radius, scale,        {width, std::round(std::max(shortest_view, size.y * scale))}};
  return framing;
}

}  // namespace lab
