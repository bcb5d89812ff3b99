// What an answer asks the gate for. It has a direction and no speed: less speed takes evidence.
#pragma once

#include <optional>
#include <unwedge/detail/gate/reason.hpp>
#include <unwedge/detail/gate/shift.hpp>

namespace unwedge::detail {

/// A velocity in place of the full speed along the proposed direction.
struct Slowdown {
  Evidence evidence;
  Vec2 velocity;
};

struct Proposal {
  Reason reason = Reason::none;
  Vec2 direction{};       ///< Unit length, or zero for the wanted one.
  float reach = endless;  ///< How far that way it means to go.
  std::optional<Slowdown> slowdown{};
  float hop_height = 0.0F;
  std::optional<SafeShift> shift{};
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

/// The wanted direction, slerped towards a way out.
inline Proposal blend_towards(Reason reason, const Motion& motion, Vec2 way_out, float weight, float reach) {
  Proposal proposal{reason, slerp(motion.direction, way_out, weight), reach};
  proposal.escape_direction = way_out;
  proposal.blend_weight = weight;
  return proposal;
}

/// What a proposal comes to before any slowdown.
inline Vec2 full_velocity(const Facts& facts, const Proposal& proposal) {
  if (is_zero(proposal.direction)) return facts.motion.wanted;
  const bool escapes = (row_of(proposal.reason).flags & flag::input_locked) != 0;
  return proposal.direction * (escapes ? escape_speed(facts.config, facts.motion) : facts.motion.speed);
}

}  // namespace unwedge::detail
