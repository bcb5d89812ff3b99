// Stops pushing into faces that the engine has just handled badly. Where it stops cleanly, it is left alone.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// In the air, a face may be approached down to the skin. The push comes back at an edge that it can carry the
/// character over: one that is low, or any step at the top of the rise.
inline float closing_speed_in_the_air(const Facts& facts, const LocalContact& contact, float rise) {
  constexpr float last_moment = 0.05F;  // Seconds before the top.
  const Config& config = facts.config;
  const bool at_the_top = magnitude(rise) < config.world.gravity * greater(last_moment, facts.motion.horizon);
  const bool within_reach = contact.normal.y >= rideable_y || (at_the_top && contact.normal.y >= barely_rideable_y);
  if (contact.surface == Surface::step && !facts.contacts.held_by_slopes && (within_reach || !config.is_dynamic()))
    return endless;
  return greater(contact.gap - config.padding - config.skin, 0.0F) / facts.motion.horizon;
}

/// On the ground, a face that has failed is not approached any further. The others, and steps, are the engine's.
inline float closing_speed_on_the_ground(const Facts& facts, const LocalContact& contact) {
  const bool step = contact.surface == Surface::step && !facts.contacts.held_by_slopes;
  return !step && is_among(facts.trouble.failed_faces, contact) ? 0.0F : endless;
}

inline std::optional<Slowdown> slowdown_for(const Facts& facts, const Proposal& proposal) {
  const std::optional<Evidence>& evidence = facts.trouble.evidence;
  if (!evidence || !facts.motion.parts.solver || proposal.shift) return proposal.slowdown;
  // Friction at a wall would kill a hop as it does a jump.
  const bool hops = proposal.hop_height > 0.0F && facts.config.is_dynamic();
  if (evidence->failure() == Failure::blocked && !hops) return proposal.slowdown;

  const bool in_the_air = hops || evidence->failure() == Failure::hanging;
  const float rise = facts.motion.velocity.y + (hops ? hop_speed(facts, proposal.hop_height) : 0.0F);
  const Vec2 velocity = proposal.slowdown ? proposal.slowdown->velocity : full_velocity(facts, proposal);
  const Vec2 clipped = clip_to_faces(facts.config, facts.contacts, velocity, [&](const LocalContact& contact) {
    return in_the_air ? closing_speed_in_the_air(facts, contact, rise) : closing_speed_on_the_ground(facts, contact);
  });
  return length(clipped - velocity) < standstill ? proposal.slowdown : Slowdown{*evidence, clipped};
}

}  // namespace unwedge::detail
