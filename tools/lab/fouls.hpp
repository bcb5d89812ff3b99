// Answers that no run may give. The judge sees only the answer and the geometry, never the guard's insides.
#pragma once

#include <optional>
#include <string>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <vector>

#include "ruler.hpp"
#include "scene.hpp"

namespace lab {

/// Metres of overlap that still count as clear.
inline constexpr float overlap_tolerance = 0.05F;

/// Two surfaces on opposite sides of a character that leave it too little room.
struct Squeeze {
  glm::vec3 axis{0.0F};       ///< Unit length, from one surface to the other.
  float lack = 0.0F;          ///< By how much the room is less than the character needs, in metres.
  bool presses_both = false;  ///< The character is well inside both, and does not just sit on them.
};

std::vector<Squeeze> squeezes_at(glm::vec3 center, CharacterSize size, const Ruler& ruler);

/// Whether the straight way between two centres leads through a gap that is a fifth too narrow for the character, and
/// tighter than it was squeezed along that axis `before`. A press from above is no excuse for passing between bars.
bool passes_new_squeeze(glm::vec3 from, glm::vec3 to, CharacterSize size, const Ruler& ruler,
                        const std::vector<Squeeze>& before);

bool is_finite(const unwedge::Output& answer);

/// Why a finite answer, given to a character whose top speed is `speed`, is a foul; nothing if it is fair.
std::optional<std::string> find_foul(const unwedge::Output& answer, const unwedge::Input& input,
                                     const Character& character, float speed, const Ruler& ruler);

}  // namespace lab
