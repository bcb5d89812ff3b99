// What a game tells a Motor once a step, and what it gets back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>

namespace unwedge {

/// How the engine moves the character.
enum class Drive : std::uint8_t {
  /// A controller that takes `Move::motion` and knows no gravity, like those of PhysX, Unity and Rapier. The motor
  /// keeps it on the ground and slides it down steep slopes.
  displacement,
  /// A controller that takes `Move::velocity`, and keeps to the ground and slides by itself, like Jolt's and Godot's.
  velocity,
  /// A body with locked rotation, whose velocity is set to `Move::velocity`. The engine adds gravity.
  rigid_body,
};

/// What is under a character.
template <class T>
struct BasicGround {
  bool walkable = false;        ///< It can stand there, and jump from there.
  BasicVec3<T> normal{T(0)};    ///< Also of ground that is too steep to walk. Zero in the air.
  BasicVec3<T> velocity{T(0)};  ///< The ground's own velocity, which carries the character.
};

/// Lengths and speeds are in world units. Only the first three fields are needed.
template <class T>
struct BasicMoveInput {
  /// The middle of the capsule, not its feet.
  BasicVec3<T> center{T(0)};
  /// The walk that the player or the AI wants, relative to the ground. Its part along up counts only in a mode that
  /// does not fall.
  BasicVec3<T> wanted{T(0)};
  /// The length of this step, in seconds.
  T dt = T(0);
  /// Above zero, the character jumps at this speed if it stands.
  T jump_speed = T(0);

  /// A rigid body's linear velocity, as the last physics step left it. Without it, the velocity is measured, and what
  /// the solver did to end an overlap is taken for speed.
  std::optional<BasicVec3<T>> body_velocity{};
  /// For a game with its own gravity, jumps and acceleration: the velocity that it would move with, relative to the
  /// ground. The motor then only corrects it. Pass the same as `wanted` if the game has no separate target.
  std::optional<BasicVec3<T>> own_velocity{};
  /// The engine's own ground, in place of the motor's ground test. Pass it for a controller that keeps to the ground by
  /// itself, so that the two agree on when it stands. `walkable` must be false on a slope that is too steep.
  std::optional<BasicGround<T>> ground{};

  /// A change of velocity, such as from a blow. Pass it in one step only.
  BasicVec3<T> knock_back{T(0)};
  /// A horizontal velocity that is added for as long as it is passed, such as of wind or a current.
  BasicVec3<T> wind{T(0)};

  // These are as in `Input`.
  T distance_to_goal = std::numeric_limits<T>::infinity();
  Mode mode = Mode::automatic;
  DetailLevel detail_level = DetailLevel::full;
  std::uint32_t stagger = 0;
  const BasicContact<T>* contacts = nullptr;
  std::size_t contact_count = 0;
};

/// Put the character at `start`, and then move it by `motion` or with `velocity`.
template <class T>
struct BasicMove {
  /// Where the centre must be before the move. It is mostly where it was.
  BasicVec3<T> start{T(0)};
  /// The velocity to move with, in world space, with gravity and the platform underfoot.
  BasicVec3<T> velocity{T(0)};
  /// `velocity` times the step's length.
  BasicVec3<T> motion{T(0)};
  /// The horizontal part of `velocity` that is the character's own. A game that accelerates after the motor replaces
  /// it.
  BasicVec3<T> walk{T(0)};

  /// The character stands: on walkable ground, on the edge of a step, or between slopes that hold it up.
  bool grounded = false;
  /// The character jumps in this step.
  bool jumped = false;
  /// `start` is a teleport to a free place, so reset any interpolation. A step up or down is none.
  bool rescued = false;
  /// What is under the character.
  BasicGround<T> ground;
  std::uint32_t ground_queries = 0;  ///< Queries of the ground test, besides those in `output`.

  /// What the guard was asked and what it answered, for the outcome and the flags, `Unstuck` and `SetupCheck`.
  BasicInput<T> input;
  BasicOutput<T> output;
};

using Ground = BasicGround<float>;
using MoveInput = BasicMoveInput<float>;
using Move = BasicMove<float>;

}  // namespace unwedge
