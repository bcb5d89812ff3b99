// Stops pushing into faces that the engine has just handled badly. Where it stops cleanly, it is left alone.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// Whether pushing will carry a rising body over a face. At the top of a jump there is nothing left to lose, so an
/// edge that is at all within reach gets its try.
inline bool can_ride(const Facts& facts, const LocalContact& contact, float rise) {
  constexpr float last_moment = 0.05F;  // Seconds before the top.
  const Config& config = facts.config;
  if (facts.contacts.held_by_slopes) return false;
  if (contact.surface != Surface::step) return contact.normal.y >= rideable_y;
  const bool at_the_top = !starts_a_jump(facts.motion, facts.contacts) &&
                          rise < config.world.gravity * greater(last_moment, facts.motion.horizon);
  return normal_y_on_touching(config, facts.motion, contact, rise) >= (at_the_top ? barely_rideable_y : rideable_y);
}

/// In the air, a face may be approached down to the skin. A falling rigid body closes up until it just touches: across
/// any gap, the push that comes back on landing would be a crash.
inline float closing_speed_in_the_air(const Facts& facts, const LocalContact& contact, bool jumping, float rise) {
  const Config& config = facts.config;
  const bool hung_there = !jumping && is_among(facts.trouble.failed_faces, contact);
  const bool takes_it = config.is_dynamic() ? can_ride(facts, contact, rise) : contact.surface == Surface::step;
  if (takes_it && !hung_there) return endless;
  const bool touches_down = jumping && contact.surface != Surface::step && rise <= 0.0F;
  const float room = contact.gap - config.padding - (touches_down ? 0.0F : config.skin);
  return room > 0.0F ? room / facts.motion.horizon + (touches_down ? standstill : 0.0F) : 0.0F;
}

/// On the ground, a face that has failed is not approached any further. The others, and steps, are the engine's.
inline float closing_speed_on_the_ground(const Facts& facts, const LocalContact& contact) {
  const bool step = contact.surface == Surface::step && !facts.contacts.held_by_slopes;
  return !step && is_among(facts.trouble.failed_faces, contact) ? 0.0F : endless;
}

inline std::optional<Slowdown> slowdown_for(const Facts& facts, const Proposal& proposal) {
  const std::optional<Evidence>& evidence = facts.trouble.evidence;
  if (!evidence || !facts.motion.parts.solver || proposal.reason == Reason::shift) return proposal.slowdown;
  // Friction at a wall would kill a hop as it does a jump.
  const bool hops = proposal.hop_height > 0.0F && facts.config.is_dynamic();
  if (evidence->failure() == Failure::blocked && !hops) return proposal.slowdown;

  const bool jumping = hops || evidence->failure() == Failure::jumping;
  const bool in_the_air = jumping || evidence->failure() == Failure::hanging;
  const float rise = facts.motion.velocity.y + (hops ? hop_speed(facts, proposal.hop_height) : 0.0F);
  const Vec2 velocity = proposal.slowdown ? proposal.slowdown->velocity : full_velocity(facts, proposal);
  const Vec2 clipped = clip_to_faces(facts.config, facts.contacts, velocity, [&](const LocalContact& contact) {
    return in_the_air ? closing_speed_in_the_air(facts, contact, jumping, rise)
                      : closing_speed_on_the_ground(facts, contact);
  });
  return length(clipped - velocity) < standstill ? proposal.slowdown : Slowdown{*evidence, clipped};
}

}  // namespace unwedge::detail
