// Where can a player get stuck on a level, and does the guard get them out?
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "traps/escape.hpp"
#include "traps/explorer.hpp"

namespace lab::traps {

enum class TrapKind : std::uint8_t {
  wedge,  ///< It holds the character, although there is a way out within its jump.
  pit,    ///< It has none.
};

constexpr const char* to_string(TrapKind kind) { return kind == TrapKind::wedge ? "wedge" : "pit"; }

struct Trap {
  TrapKind kind = TrapKind::wedge;
  Place place;
  float width = 0.0F;          ///< Of the box round the places in it, in metres.
  std::optional<float> rise;   ///< Needed to leave, in metres. Nothing if no way out was found.
  bool made_by_guard = false;  ///< The bare character gets out of it.
  bool freed = false;          ///< By the guard.
  Escape with_guard;           ///< A wide pit may be left without any one held input leading out.
  Scene scene;                 ///< The triangles nearby, and a try to get out.

  /// "freed", "trapped" or "silent".
  const char* result() const {
    if (freed) return "freed";
    return with_guard.trapped_after ? "trapped" : "silent";
  }
  bool is_the_guards_fault() const { return !freed && (kind == TrapKind::wedge || made_by_guard); }
};

/// A stretch of ground from which the character can fall out of the level.
struct Fall {
  glm::vec3 feet{0.0F};
  float width = 0.0F;
};

struct Survey {
  Setup setup;
  std::vector<Trap> traps;  ///< Wedges first, and then by place.
  std::vector<Fall> falls;
  std::vector<glm::vec3> places;  ///< On the ground and home, to show what was covered.
};

/// About how many places a level has for this character.
double expected_places(const Level& level, const Character& character);

/// Explores the level without help and with it. `on_progress` gets a share from 0 to 1. The setup's assist is ignored.
/// Throws std::invalid_argument if the character can stand at no spawn point.
Survey survey_traps(const Search& search, const std::function<void(double)>& on_progress = {});

}  // namespace lab::traps
