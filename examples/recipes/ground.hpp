// The ground check of the manual's loops, as in C#'s Motor. An engine's own flag is often set on any slope, however
// steep, and only after a push down.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <unwedge/settings.hpp>

namespace recipes {

struct Ground {
  bool walkable = false;
  glm::vec3 normal{0.0F};  ///< Of what is under the character, however steep. Zero in the air.
  glm::vec3 velocity{0.0F};
  float gap = 0.0F;  ///< Down to it, beyond the padding.
};

inline constexpr float touching = 0.04F;

/// What a sweep down has met, if that touches or is at most `drop` lower. The swept capsule was slimmer by `inset`.
inline Ground ground_at(const std::optional<unwedge::Hit>& hit, float inset, float drop, float least_rise) {
  constexpr float rounding = 0.002F;
  if (!hit || hit->normal.y <= 0.0F) return {};
  const float gap = hit->distance - inset / hit->normal.y;
  if (gap > std::max(touching / hit->normal.y, drop)) return {};
  return {hit->normal.y >= least_rise, hit->normal, hit->velocity, gap < rounding ? 0.0F : gap};
}

/// Finds what touches the character from below, or is at most `drop` lower. In metres, with Y up.
template <class Physics>
Ground find_ground(const unwedge::Settings& settings, const Physics& physics, glm::vec3 center, float drop = 0.0F) {
  constexpr float upright = 0.05F;  // The most that a wall's normal rises.
  const float least_rise = std::cos(settings.max_slope);
  const glm::vec3 half(0.0F, std::max(settings.height / 2.0F - settings.radius, 0.0F), 0.0F);
  const glm::vec3 down(0.0F, -1.0F, 0.0F);
  const float padded = settings.radius + settings.padding;

  // One push-out for a whole mesh blends its faces, and makes a floor of a steep V. So a slim sweep goes first.
  const float slim = 0.95F * settings.radius;
  const float inset = padded - slim;
  const auto hit = physics.cast_capsule({center - half, center + half, slim}, down, 4.0F * (inset + touching) + drop,
                                        settings.obstacle_layers);
  Ground ground = ground_at(hit, inset, drop, least_rise);
  if (ground.walkable && ground.gap == 0.0F) return ground;

  // The sweep misses ground that the character has sunk into, and an edge that it rests on with its side.
  std::array<unwedge::Contact, 16> contacts;
  const std::size_t count = physics.overlap_capsule({center - half, center + half, padded + touching},
                                                    settings.obstacle_layers, contacts.data(), contacts.size());
  for (std::size_t i = 0; i < count; ++i) {
    const unwedge::Contact& contact = contacts[i];
    if (contact.normal.y >= least_rise) {
      const bool blended = hit && hit->normal.y < least_rise && hit->body == contact.body;
      if (!ground.walkable && !blended) return {true, contact.normal, contact.velocity};
    } else if (contact.normal.y > upright) {
      if (ground.walkable) ground.gap = 0.0F;
      if (ground.normal.y == 0.0F) ground.normal = contact.normal;
    }
  }
  if (ground.walkable || ground.normal.y == 0.0F) return ground;

  // A steep touch with a floor close under it is the edge of a stair.
  const auto floor = physics.cast_ray(center, down, half.y + padded + settings.step_height, settings.obstacle_layers);
  if (floor && floor->normal.y >= least_rise) return {true, floor->normal, floor->velocity, ground.gap};
  return {false, ground.normal, glm::vec3(0.0F), ground.gap};
}

}  // namespace recipes
