// Thumbs ask whether help startles a player who is in no trouble. docs/measuring.md has the method.
#pragma once

#include "levels/moves.hpp"

namespace lab {

struct StartledPlay {
  std::size_t index = 0;
  Step step;  ///< The first with a hop, a shift or an input lock. Its time counts from the start of the play.
};

struct ThumbsResult {
  Tally tally;  ///< Of the helped runs.
  std::size_t plays = 0;
  std::vector<StartledPlay> startled;
};

/// The push on the stick, from 0 to 1 long, at each step of a play. It is the same curve at any rate.
std::vector<glm::vec2> thumb_on_stick(float heading, std::uint32_t seed, std::size_t play, int hz);

/// One play from the place of each move. `first_counted` is as for `run_moves`.
ThumbsResult run_thumbs(const Level& level, const std::vector<Move>& places, std::uint32_t seed, const Setup& setup,
                        const MoveObserver& observer = {}, std::size_t first_counted = 0);

}  // namespace lab
