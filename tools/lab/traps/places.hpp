// The places where a character comes to rest, on a grid that is sized for that character.
#pragma once

#include <cmath>
#include <cstdint>
#include <set>
#include <tuple>

#include "scene.hpp"

namespace lab::traps {

enum class Footing : std::uint8_t {
  ground,
  sliding,  ///< Still on its way down a steep face.
  held,     ///< At rest off the ground, or unable to step back. These places are told apart more finely.
};

struct PlaceKey {
  glm::ivec3 cell{0};
  Footing footing = Footing::ground;

  auto fields() const { return std::tie(cell.x, cell.z, cell.y, footing); }
  bool operator<(const PlaceKey& other) const { return fields() < other.fields(); }
  bool operator==(const PlaceKey& other) const { return fields() == other.fields(); }
};

struct Place {
  glm::vec3 feet{0.0F};
  Footing footing = Footing::ground;
};

/// The lengths of the search, in metres.
struct Grid {
  explicit Grid(const Character& character)
      : radius(character.size.radius),
        jump_height(character.abilities.jump_height()),
        highest_climb(std::max(jump_height, character.abilities.step_height)),
        layer(std::max(0.75F * highest_climb, radius)),
        jump_length(character.speed * 2.0F * character.abilities.jump_speed / gravity),
        longest_move(std::max(jump_length + 2.0F * radius, 12.0F * radius)) {}

  float radius;
  float jump_height;
  float highest_climb;
  /// Its diagonal is less than the capsule's width, so the two sides of a thin wall never share a cell.
  float cell = 1.4F * radius;
  /// Less than any rise that the character cannot get up.
  float layer;
  float jump_length;
  /// Over the ground. A longer move is cut off there, and goes on as the next.
  float longest_move;
  /// Whoever gets this far from a wedge has left it.
  float clear = 4.3F * radius;

  PlaceKey key_of(const Place& place) const {
    const glm::vec3 size = place.footing == Footing::held ? glm::vec3(cell / 2.0F) : glm::vec3(cell, layer, cell);
    // Level floors lie at round heights, where rounding would put them in two layers.
    const glm::vec3 offset(0.0F, 0.37F, 0.0F);
    return {glm::ivec3(glm::floor(place.feet / size + offset)), place.footing};
  }
};

/// The places from which a spawn point can be reached.
using Home = std::set<PlaceKey>;

}  // namespace lab::traps
