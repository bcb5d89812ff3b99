// Stops pushing into faces that the engine has just handled badly. Where it stops cleanly, it is left alone.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// A face that has failed is not approached any further. Steps are the engine's, unless the character hung on one. So
/// are other faces on the ground, and in the air they may be approached down to the skin.
inline float closing_speed_after(const Facts& facts, Failure failure, const LocalContact& contact) {
  const bool failed = is_among(facts.trouble.failed_faces, contact);
  const bool step = contact.surface == Surface::step;
  if (failure != Failure::hanging) return failed && (!step || facts.contacts.held_by_slopes) ? 0.0F : endless;
  if (step && !failed) return endless;
  return greater(contact.gap - facts.config.padding - facts.config.skin, 0.0F) / facts.motion.horizon;
}

inline Vec2 slow_down(const Facts& facts, const Evidence& evidence, Vec2 velocity) {
  if (evidence.failure() == Failure::blocked) return velocity;
  return clip_to_faces(facts.config, facts.contacts, velocity, [&](const LocalContact& contact) {
    return closing_speed_after(facts, evidence.failure(), contact);
  });
}

}  // namespace unwedge::detail
