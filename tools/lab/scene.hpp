// A scene: a few shapes, one character, what it does and what must hold. docs/lab.md has the format.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <unwedge/output.hpp>
#include <vector>

#include "choices.hpp"
#include "host.hpp"
#include "shape.hpp"

namespace lab {

enum class Role { player, npc };

struct Character {
  CharacterSize size;
  float speed = 5.0F;
  Role role = Role::player;
  glm::vec3 start{0.0F};  ///< Feet.
  Choices choices;
  Abilities abilities{};
};

struct Expectations {
  std::optional<glm::vec3> reach;
  std::optional<glm::vec3> avoid;
  bool rest = false;
  bool clear = false;
  std::optional<float> below;
  bool untouched = false;
  bool calm = false;
  std::optional<unwedge::Outcome> outcome;
};

/// With neither `move` nor `toward`, the character stands still.
struct Phase {
  float seconds = 0.0F;
  std::optional<glm::vec2> move;    ///< A heading (x, z) of any length.
  std::optional<glm::vec2> toward;  ///< A target (x, z).
  std::optional<float> speed;       ///< In place of the character's, and not above it.
  bool jump = false;
  bool rooted = false;  ///< The game holds the character still, whatever the stick and the answer say.
  Expectations expect;
};

/// Heights that the feet never pass.
struct Bounds {
  float bottom = -std::numeric_limits<float>::infinity();
  float top = std::numeric_limits<float>::infinity();
};

struct Scene {
  std::string name;
  std::string family;
  std::string about;
  Character character;
  std::vector<Shape> shapes;
  std::vector<Phase> script;
  Bounds bounds;
};

}  // namespace lab
