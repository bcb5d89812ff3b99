// Answers that no run may give. The judge sees only the answer and the geometry, never the guard's insides.
#pragma once

#include <optional>
#include <string>
#include <unwedge/output.hpp>

#include "ruler.hpp"

namespace lab {

/// Metres of overlap that still count as clear.
inline constexpr float overlap_tolerance = 0.05F;

bool is_finite(const unwedge::Output& answer);

/// Why a finite answer, given to a character at `center` whose top speed is `speed`, is a foul; nothing if it is fair.
std::optional<std::string> find_foul(const unwedge::Output& answer, glm::vec3 center, CharacterSize size, float speed,
                                     const Ruler& ruler);

}  // namespace lab
