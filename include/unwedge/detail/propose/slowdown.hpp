// Stops the push into surfaces at which the engine has just jittered, penetrated or hung. A clean stop is left alone.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// After a failure, surfaces are approached only down to the skin. A character that is thrown about has met all those
/// within a step's travel, and comes no nearer to them. Steps are the engine's, unless the character hangs on one.
inline float closing_speed_after(const Facts& facts, Failure failure, const LocalContact& contact) {
  const Config& config = facts.config;
  const bool step = contact.surface == Surface::step;
  const bool hangs = failure == Failure::hanging;
  const float met_within = config.touching + step_reach(config, facts.motion);
  if (!hangs && contact.surface == Surface::roof && !config.is_dynamic())
    return 0.0F;  // Controllers rise to take steps.
  if (step && (hangs ? contact.gap > met_within : !facts.contacts.held_by_slopes)) return unbounded;
  return max_of(contact.gap - (failure == Failure::jittering ? met_within : config.padding + config.skin), 0.0F) /
         facts.motion.horizon;
}

inline Vec2 slow_down(const Facts& facts, Vec2 velocity) {
  const Vec2 left = clip_to_surfaces(facts.config, facts.contacts, velocity, [&](const LocalContact& contact) {
    return closing_speed_after(facts, facts.trouble.failure, contact);
  });
  // With one contact for a whole mesh, the two surfaces of a crease show by turns, and slides along them would climb
  // it. What the last answer took off tells where the other surface is.
  const Motion& motion = facts.motion;
  const bool hangs_on_one = facts.config.is_dynamic() && facts.trouble.failure == Failure::hanging &&
                            motion.was_slowed && facts.contacts.list.count == 1;
  const bool into_the_other = dot(unit(left), unit(motion.asked - velocity)) < -upright_y;
  return hangs_on_one && into_the_other ? Vec2{} : left;
}

}  // namespace unwedge::detail
