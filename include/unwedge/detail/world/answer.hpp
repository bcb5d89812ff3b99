// A step's answer in the local frame, and how it becomes the game's output.
#pragma once

#include <unwedge/detail/math/angles.hpp>
#include <unwedge/detail/world/request.hpp>
#include <unwedge/output.hpp>

namespace unwedge::detail {

/// The flags of an answer that leads the character somewhere else than it wants to go.
inline constexpr Flags leading_flags = flag::steered | flag::detouring | flag::input_locked;
inline constexpr Flags velocity_flags = leading_flags | flag::clipped;
inline constexpr Flags escape_flags = flag::hopped | flag::shifted | flag::input_locked;

struct Answer {
  Vec3 velocity;  ///< Counts only with one of `velocity_flags`; else the game gets its own bits back.
  Vec3 impulse;
  Vec3 displacement;
  bool supported = false;
  bool on_step = false;           ///< The character follows the edge of a step.
  float step_rise = 0.0F;         ///< The vertical speed that a rigid body was given for that.
  bool velocity_refused = false;  ///< The gate turned down the proposed velocity, so the wanted one stays.
  Outcome outcome = Outcome::ok;
  Flags flags = 0;
  float risk = 0.0F;

  // For the trace.
  Vec3 escape_direction;
  float blend_weight = 0.0F;
  const char* description = "clear";

  [[nodiscard]] bool changes_velocity() const { return (flags & velocity_flags) != 0; }
};

template <class T>
BasicOutput<T> world_output(const Answer& answer, const Request& request, const BasicInput<T>& input,
                            const Frame<T>& frame) {
  const bool changed = answer.changes_velocity();
  const Vec3 wanted = with_height(request.wanted, request.wanted_vertical);
  BasicOutput<T> out;
  out.velocity = input.desired_velocity;
  out.wanted_direction =
      frame.world_direction(request.wanted_vertical == 0.0F ? with_height(request.direction) : unit(wanted));
  out.corrected_direction = out.wanted_direction;
  if (changed) {
    out.velocity = frame.world_vector(answer.velocity);
    out.corrected_direction = frame.world_direction(unit(answer.velocity));
    out.correction_angle = static_cast<T>(angle_between(request.wanted, flat(answer.velocity)));
  } else if ((answer.flags & flag::overridden) != 0) {
    out.velocity = frame.world_vector(wanted);
  }
  if (!is_zero(answer.impulse)) out.impulse = frame.world_vector(answer.impulse);
  if (!is_zero(answer.displacement)) out.displacement = frame.world_vector(answer.displacement);
  out.supported = answer.supported;
  out.outcome = answer.outcome;
  out.flags = answer.flags;
  out.risk = static_cast<T>(answer.risk);
  return out;
}

}  // namespace unwedge::detail
