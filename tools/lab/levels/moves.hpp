// Moves ask whether a player gets as far with help as without. docs/measuring.md has the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "driver.hpp"
#include "levels/level.hpp"
#include "levels/tally.hpp"

namespace lab {

inline constexpr CharacterSize mover_size{0.35F, 1.8F};
/// Metres of overlap from which a run counts as having gone wrong.
inline constexpr float too_deep = 0.05F;

/// The player who makes the moves.
Character mover(glm::vec3 feet);

/// One second of input from a standing start.
struct Move {
  glm::vec3 from{0.0F};  ///< Feet.
  float heading = 0.0F;  ///< At the start: radians from +x towards +z.
  float speed = 0.0F;
  float turn_rate = 0.0F;        ///< Radians a second.
  std::optional<float> jump_at;  ///< Seconds after the start.
};

/// Puts the character at the start of the move, and lets it find its ground.
void stand_ready(const Move& move, Driver& driver);

struct LostMove {
  std::size_t index = 0;
  Move move;
  float bare_progress = 0.0F;
  float helped_progress = 0.0F;
};

struct MovesResult {
  Tally tally;  ///< Of the helped runs.
  std::size_t moves = 0;
  std::size_t compared = 0;
  std::size_t gained = 0;
  std::vector<LostMove> lost;
  std::size_t rough_bare = 0;
  std::size_t rough_helped = 0;
  long altered_steps = 0;

  double altered_share() const;
};

/// The same for every host and assist, and a longer list starts with the shorter one. Returns fewer than `count` if
/// the scout finds no ground.
std::vector<Move> find_moves(const Level& level, std::uint32_t seed, std::size_t count);

/// Called for each step of the bare run and then of the helped one.
using MoveObserver = std::function<void(std::size_t move, Assist, const Step&)>;

/// Moves before `first_counted` are played but left out of the result: engines keep caches from one move to the next,
/// so only this repeats a later one exactly.
MovesResult run_moves(const Level& level, const std::vector<Move>& moves, const Setup& setup,
                      const MoveObserver& observer = {}, std::size_t first_counted = 0);
/// `helped_driver` must be fresh, and made from the level's mesh and a `mover`.
MovesResult run_moves(const Level& level, const std::vector<Move>& moves, Driver& helped_driver,
                      const MoveObserver& observer = {}, std::size_t first_counted = 0);

/// The part of the level that the move can reach, its input and the chosen settings. It expects the character to get
/// where it gets with no help on this host.
Scene scene_of(const Level& level, const Move& move, const std::string& name, const Setup& setup);

}  // namespace lab
