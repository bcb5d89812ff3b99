// Limits on upward impulses and teleports: how high the character may be raised above its last ground.
#pragma once

#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

/// How much higher than now any answer may take the character.
inline float remaining_lift_height(const Facts& facts) {
  return max_of(facts.contacts.ground_height + facts.config.max_hop_height, 0.0F);
}

inline float highest_hop(const Facts& facts) {
  return min_of(remaining_lift_height(facts), facts.config.max_hop_height);
}

inline bool last_hop_failed(const LastAnswer& last) {
  constexpr float least_gain = 0.33F / hop_reach;  // A third of a radius.
  return last.failed_hops > 0 && last.hop_progress.get() < least_gain;
}

/// Hops that gain no ground are not repeated for long.
inline bool may_hop(const Facts& facts) {
  constexpr std::uint8_t most_failures = 3;
  const LastAnswer& last = facts.last;
  return highest_hop(facts) > facts.config.skin && (last.failed_hops < most_failures || !last_hop_failed(last));
}

/// What must be added to the rise for it to end `height` higher. Zero if it will get there anyway.
inline float hop_speed(const Facts& facts, float height) {
  const float gravity = facts.config.gravity;
  // A controller that adds gravity after moving overshoots by half a step.
  const float needed =
      safe_sqrt(2.0F * gravity * min_of(height, highest_hop(facts))) - gravity * facts.motion.dt / 2.0F;
  // A rigid body's fall has to be ended first. A controller's loop ends it.
  const float rise = facts.motion.velocity.y;
  const bool keeps_falling = facts.config.is_dynamic() && !facts.contacts.supported;
  const float strongest = safe_sqrt(2.0F * gravity * facts.config.max_hop_height);
  return clamp(needed - (keeps_falling ? rise : max_of(rise, 0.0F)), 0.0F, strongest);
}

}  // namespace unwedge::detail
