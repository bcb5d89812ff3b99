// A proposed correction, before the gate has checked it.
#pragma once

#include <optional>
#include <unwedge/detail/gate/reason.hpp>
#include <unwedge/detail/gate/shift.hpp>

namespace unwedge::detail {

/// A change of height that keeps the character on the ground at a step.
struct StepMove {
  float height = 0.0F;               ///< Negative going down.
  std::optional<float> edge_height;  ///< Over the centre, if the move ends on the step's edge and not on a floor.
};

struct Proposal {
  Reason reason = Reason::none;
  Vec2 direction{};         ///< Unit length, or zero for the wanted one.
  float reach = unbounded;  ///< How far that way it means to go.
  /// Only two kinds of answer set it: a blocked agent's, for its own turns and waits, and the slide down a slope.
  float top_speed = unbounded;
  std::optional<Vec2> clipped{};  ///< What is left of that velocity without its push at surfaces.
  bool stops_if_refused = false;  ///< The character is off its way, where the wanted velocity is no safe fallback.
  float hop_height = 0.0F;
  std::optional<SafeShift> shift{};
  std::optional<StepMove> step{};
  Outcome outcome = Outcome::ok;
  float risk = 0.0F;  ///< Beyond that of the reason.

  // For the trace.
  Vec2 escape_direction{};
  float blend_weight = 0.0F;
};

inline Proposal verdict(Reason reason, Outcome outcome) {
  Proposal proposal{reason};
  proposal.outcome = outcome;
  return proposal;
}

inline Proposal shift_by(const SafeShift& shift) {
  Proposal proposal{Reason::shift};
  proposal.shift = shift;
  return proposal;
}

/// The wanted direction, slerped towards a way out.
inline Proposal blend_towards(Reason reason, const Motion& motion, Vec2 way_out, float weight, float reach) {
  Proposal proposal{reason, slerp(motion.direction, way_out, weight), reach};
  proposal.escape_direction = way_out;
  proposal.blend_weight = weight;
  return proposal;
}

/// What a proposal comes to before it is clipped.
inline Vec2 full_velocity(const Facts& facts, const Proposal& proposal) {
  if (is_zero(proposal.direction)) return facts.motion.direction * min_of(facts.motion.speed, proposal.top_speed);
  const bool escapes = (row_of(proposal.reason).flags & flag::input_locked) != 0;
  const float speed = escapes ? escape_speed(facts.config, facts.motion) : facts.motion.speed;
  return proposal.direction * min_of(speed, proposal.top_speed);
}

}  // namespace unwedge::detail
