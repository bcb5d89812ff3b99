// An escape on foot, in a straight line to a place that a search has found: out of an overlap, a moving obstacle's way
// or a crevice.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct ForcedWalk {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::forced_walk;
  PackedHeading direction;
  PackedHeading input;  ///< When it began.
  Timer locked;         ///< While it runs, only input that turns the same way takes over.
  Reason reason = Reason::none;
  std::uint8_t padding = 0;  ///< Named, so that its bits are defined.
};

inline Proposal start_forced_walk(const Facts& facts, Reason reason, Vec2 place, float seconds, Manoeuvre& manoeuvre) {
  const ForcedWalk forced_walk{PackedHeading(unit(place)), packed_heading_of(facts.config, facts.motion),
                               Timer(reason == Reason::dodge ? facts.config.input_lock_time : 0.0F), reason};
  manoeuvre.start(forced_walk, place, seconds);
  return blend_towards(reason, facts.motion, unit(place), 1.0F, length(place));
}

/// It overrides the input until it is done, or until the input turns the same way or backs out.
inline std::optional<Proposal> follow_forced_walk(const Facts& facts, Reason reason, Manoeuvre& manoeuvre) {
  auto* forced_walk = manoeuvre.as<ForcedWalk>();
  if (forced_walk == nullptr || forced_walk->reason != reason) return std::nullopt;
  const Motion& motion = facts.motion;
  forced_walk->locked.count_down(motion.tick);
  const Vec2 direction = unit(forced_walk->direction.get());
  const float left = dot(manoeuvre.target, direction);
  const bool same_way = dot(motion.direction, direction) > 0.0F;
  const bool input_takes_over =
      !is_idle(facts.config, motion) && (same_way || !forced_walk->locked.running()) &&
      has_turned(facts.config, motion, forced_walk->input, same_way ? slight_turn : sharp_turn);
  if (left > 0.0F && !input_takes_over) return blend_towards(reason, motion, direction, 1.0F, left);
  manoeuvre.end();
  return std::nullopt;
}

}  // namespace unwedge::detail
