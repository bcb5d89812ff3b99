// What the game tells unwedge once a step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <unwedge/types.hpp>

namespace unwedge {

/// How the character moves just now. `Settings::parts(mode)` says which parts work in each.
enum class Mode : std::uint8_t {
  automatic,  ///< `grounded` or `airborne`, by `Input::grounded`.
  grounded,
  airborne,
  climbing,
  swimming,
  custom_1,  ///< The game's own.
  custom_2,
  custom_3,
};
inline constexpr std::size_t mode_count = 8;

/// How much attention a character gets.
enum class DetailLevel : std::uint8_t {
  full,    ///< Looks on every step that needs it.
  medium,  ///< Looks on every second step at most, with 6 rays at most.
  low,     ///< Looks on every third step at most, with 4 rays.
};

/// Lengths and speeds are in world units. Every number must be finite, except `distance_to_goal`.
template <class T>
struct BasicInput {
  /// The middle of the capsule, not its feet.
  BasicVec3<T> center{T(0)};
  /// The target walk before any acceleration, relative to the ground, without gravity.
  BasicVec3<T> desired_velocity{T(0)};
  /// The real movement in the world over the last step, without `Output::displacement`.
  BasicVec3<T> velocity{T(0)};
  /// The velocity of the platform underfoot, if any.
  BasicVec3<T> ground_velocity{T(0)};
  /// True if the character stands on walkable ground. It must be false on a slope steeper than `max_slope`.
  bool grounded = false;
  /// The length of this step, from a microsecond to 0.5 seconds.
  T dt = T(0);
  /// The distance to an agent's goal or next path corner. Obstacles beyond it are ignored. Infinity means no goal.
  T distance_to_goal = std::numeric_limits<T>::infinity();

  /// Chooses which parts of the guard work, as for a ladder or water.
  Mode mode = Mode::automatic;
  /// Lower it for distant characters, to save queries.
  DetailLevel detail_level = DetailLevel::full;
  /// Any number that differs between characters, such as an index: spreads their work over the steps.
  std::uint32_t stagger = 0;

  /// The contacts that the engine already has, with depths against the character's own capsule (negative for a gap).
  /// They save the overlap query. Null means unknown; a pointer with a count of zero means that nothing touches.
  const BasicContact<T>* contacts = nullptr;
  std::size_t contact_count = 0;

  /// The game makes a dynamic body jump in this step, if it stands. The push at a wall is then taken off before
  /// friction has eaten any of the jump. Without it, that happens a step later.
  bool jump = false;
};

using Input = BasicInput<float>;

}  // namespace unwedge
