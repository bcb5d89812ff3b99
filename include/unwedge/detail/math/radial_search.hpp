// Trying horizontal directions all round the character. The searches in each `search/` folder share these orders.
#pragma once

#include <cstdint>
#include <unwedge/detail/math/angles.hpp>

namespace unwedge::detail {

/// 0, 1, -1, 2, -2 and so on.
constexpr float alternating(unsigned index) {
  const unsigned size = (index + 1) / 2;
  return index % 2 == 1 ? static_cast<float>(size) : -static_cast<float>(size);
}

/// The angle of one of `count` even directions: straight ahead first, then ever further to each side.
constexpr float angle_ahead_first(unsigned index, unsigned count) {
  return alternating(index) * full_turn / static_cast<float>(count);
}

/// The same, starting with the two sides. Given a wall's normal, those run along the wall, where a way out usually is.
constexpr float angle_sides_first(unsigned index, unsigned count) {
  if (index + 1 == count) return half_turn;
  const float angle = quarter_turn - angle_ahead_first(index / 2, count);
  return index % 2 == 0 ? angle : -angle;
}

/// How far a search has got. It is kept in the state, so that one which runs out of queries goes on in the next step.
struct RadialProgress {
  std::uint16_t closed = 0;  ///< A bit for each direction that is finished with.
  std::uint16_t direction = 0;
  std::uint16_t ring = 0;
};

/// What a search does after trying one place.
enum class Next : std::uint8_t { go_further, close_direction, finish, wait_for_queries };

/// Calls `visit(direction, ring)` for each open direction of a ring, and then for the next ring out. Returns false if
/// it has to wait for queries.
template <class Visit>
bool search_radially(RadialProgress& progress, std::uint16_t count, const Visit& visit) {
  for (; progress.closed != (1U << count) - 1U; ++progress.ring, progress.direction = 0) {
    for (; progress.direction < count; ++progress.direction) {
      const unsigned bit = 1U << progress.direction;
      if ((progress.closed & bit) != 0) continue;
      const Next next = visit(progress.direction, progress.ring);
      if (next == Next::finish || next == Next::wait_for_queries) return next == Next::finish;
      if (next == Next::close_direction) progress.closed = static_cast<std::uint16_t>(progress.closed | bit);
    }
  }
  return true;
}

}  // namespace unwedge::detail
