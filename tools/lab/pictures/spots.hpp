// Gathers the incidents of a level's runs into spots: a level designer's list of places to mend.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "assist.hpp"
#include "levels/level.hpp"
#include "levels/tally.hpp"

namespace lab {

struct Mishap {
  Assist assist = Assist::none;
  Incident::Kind kind = Incident::Kind::held_up;
  glm::vec3 feet{0.0F};
};

struct Spot {
  glm::vec3 feet{0.0F};  ///< Of its gravest mishap: a real place, which a mean need not be.
  std::array<int, all_assists.size()> counts{};
  std::set<Incident::Kind> kinds;
  bool at_plain_wall = false;

  int count(Assist assist) const { return counts[static_cast<std::size_t>(assist)]; }
  int total() const { return counts[0] + counts[1] + counts[2]; }
  /// With a trap, a fall or a foul.
  bool grave() const;
};

/// Mishaps within this many metres of a spot belong to it.
inline constexpr float spot_radius = 1.0F;

/// The grave ones first, then the most frequent. Escapes are left out: a hop over a step holds nobody up.
std::vector<Spot> find_spots(std::vector<Mishap> mishaps);

/// A random walker is often held up by walking straight into a wall, where there is nothing to mend. Marks those spots,
/// and moves them to the end.
void set_plain_walls_aside(std::vector<Spot>& spots, const Level& level);

}  // namespace lab
