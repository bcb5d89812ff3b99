// Sees a slide through: an escape on foot, which overrides the input for a moment.
#pragma once

#include <unwedge/detail/propose/search/free_place.hpp>

namespace unwedge::detail {

/// It ends early when the input leads the same way, or backs out.
inline std::optional<Proposal> propose_slide(const Facts& facts, Manoeuvre& manoeuvre) {
  const Slide* slide = manoeuvre.as<Slide>();
  if (slide == nullptr) return std::nullopt;
  const Motion& motion = facts.motion;
  const Vec2 direction = unit(slide->direction.get());
  const float left = dot(manoeuvre.target, direction);
  const bool input_takes_over =
      !is_idle(facts.config, motion) &&
      motion.turned_beyond(dot(motion.direction, direction) > 0.0F ? slight_turn : sharp_turn);
  if (left > 0.0F && !input_takes_over) return blend_towards(Reason::slide_free, motion, direction, 1.0F, left);
  manoeuvre.end();
  return std::nullopt;
}

}  // namespace unwedge::detail
