// What unwedge answers once a step.
#pragma once

#include <cstdint>
#include <unwedge/types.hpp>

namespace unwedge {

/// A closed set: safe to switch over.
enum class Outcome : std::uint8_t {
  ok,
  trapped,        ///< Wedged, with no way out that can be shown safe. Nothing was moved.
  crushed,        ///< A moving obstacle squeezes the character, and it was not moved clear.
  gave_up,        ///< An agent found no way round. Plan again.
  invalid_input,  ///< `Output::cause` names the field. The state is unchanged.
};

constexpr const char* to_string(Outcome outcome) {
  switch (outcome) {
    case Outcome::ok: return "ok";
    case Outcome::trapped: return "trapped";
    case Outcome::crushed: return "crushed";
    case Outcome::gave_up: return "gave_up";
    case Outcome::invalid_input: return "invalid_input";
  }
  return "unknown";
}

/// What was done and why: bits from `flag`. More may be added.
using Flags = std::uint32_t;

namespace flag {
inline constexpr Flags steered = 1U << 0U;         ///< Turned, to get past an edge or before a dead end.
inline constexpr Flags clipped = 1U << 1U;         ///< The push into a wall is taken off, so that it slides.
inline constexpr Flags detouring = 1U << 2U;       ///< An agent is going round something.
inline constexpr Flags hopped = 1U << 3U;          ///< `impulse` is a hop out of a crevice.
inline constexpr Flags shifted = 1U << 4U;         ///< `displacement` is a teleport to a free place.
inline constexpr Flags pushed = 1U << 5U;          ///< A moving obstacle touches the character or drives it aside.
inline constexpr Flags input_locked = 1U << 6U;    ///< An escape overrides the wanted direction for a moment.
inline constexpr Flags escape_started = 1U << 7U;  ///< The first step of an escape.
inline constexpr Flags escape_ended = 1U << 8U;    ///< The first step after one.
inline constexpr Flags gave_up = 1U << 9U;         ///< The step on which an agent gave up; the outcome lasts longer.
inline constexpr Flags suspended = 1U << 10U;      ///< Suspended, or in a mode with every part off.
inline constexpr Flags overridden = 1U << 11U;     ///< The direction comes from `override_direction`.
inline constexpr Flags query_cap = 1U << 12U;      ///< The cap on queries cut work short; it goes on in the next step.
/// `displacement` or `impulse` takes the character up or down a step. It is no escape.
inline constexpr Flags stepped = 1U << 13U;
}  // namespace flag

/// The name of one bit of `flag`, for logs; empty for any other value.
constexpr const char* flag_name(Flags bit) {
  switch (bit) {
    case flag::steered: return "steered";
    case flag::clipped: return "clipped";
    case flag::detouring: return "detouring";
    case flag::hopped: return "hopped";
    case flag::shifted: return "shifted";
    case flag::pushed: return "pushed";
    case flag::input_locked: return "input_locked";
    case flag::escape_started: return "escape_started";
    case flag::escape_ended: return "escape_ended";
    case flag::gave_up: return "gave_up";
    case flag::suspended: return "suspended";
    case flag::overridden: return "overridden";
    case flag::query_cap: return "query_cap";
    case flag::stepped: return "stepped";
    default: return "";
  }
}

/// Apply `velocity`, `impulse`, `displacement` and `supported` on every step. Lengths and speeds are in world units.
template <class T>
struct BasicOutput {
  /// Use it, or accelerate towards it, in place of `desired_velocity`. All sideways help comes this way.
  BasicVec3<T> velocity{T(0)};
  /// A velocity change along up, to add once. Mostly zero.
  BasicVec3<T> impulse{T(0)};
  /// A checked change of position, to apply unswept before moving. Mostly zero.
  BasicVec3<T> displacement{T(0)};
  /// Steep slopes or the edge of a step hold the character up. Treat that as ground: stop falling, and allow a jump.
  bool supported = false;
  Outcome outcome = Outcome::ok;
  Flags flags = 0;
  /// With `invalid_input`, the field at fault, such as "input.dt" or "settings.radius"; else empty. Never null.
  const char* cause = "";

  /// Where the character wants to go, for the upper body. Unit length, or zero.
  BasicVec3<T> wanted_direction{T(0)};
  /// Where `velocity` leads, for the legs. Unit length, or zero.
  BasicVec3<T> corrected_direction{T(0)};
  /// From the wanted to the corrected direction: radians, positive anticlockwise about up.
  T correction_angle = T(0);
  /// 0 in the open, 1 when wedged or about to be.
  T risk = T(0);
  /// How many queries this step made. Each ray of a batch counts.
  std::uint32_t queries = 0;
};

using Output = BasicOutput<float>;

}  // namespace unwedge
