// Whether a character is getting anywhere, and what is in its way if not.
#pragma once

#include <unwedge/detail/sense/contacts.hpp>

namespace unwedge::detail {

/// While a player is at the controls and in no danger, help waits for this many times the threshold of a jam.
inline constexpr float patience = 8.0F;

struct Stall {
  bool stuck = false;  ///< Movement has been wanted and not made for long enough.
  bool newly_stuck = false;
  bool progressed = false;  ///< The character has just got well away from where it was.
  float stuck_time = 0.0F;
};

/// Whether a counted time has reached the threshold of a jam, to the nearest step.
inline bool is_long_enough(const Config& config, const Request& request, float time) {
  constexpr float just_under_half = 0.49F;
  return time > 0.0F && time + request.dt * just_under_half >= config.stuck_time;
}

inline bool has_lasted(const Config& config, const Request& request, float time) {
  return is_long_enough(config, request, time / patience) || time >= Timer::longest;
}

/// Up while movement is wanted and none is made, down otherwise. Jitter has speed but never leaves its leash.
inline Stall count_stuck_time(const Config& config, const Motion& motion, MonitorState& state) {
  const float leash = config.radius / 4.0F;
  const bool trying = motion.speed > config.stuck_wanted_speed;
  Stall stall;
  state.anchor = state.anchor - flat(motion.moved);
  stall.progressed = dot(state.anchor, state.anchor) > square(leash);
  if (motion.turned_beyond(sharp_turn) || motion.last.sequel == Sequel::starts_afresh) {
    state.stuck_time = 0.0F;
    state.anchor_age = state.blocked_time = {};
  }
  if (stall.progressed || !trying) {
    state.anchor = {};
    state.anchor_age = {};
  }
  state.anchor_age.count_up(motion.elapsed);
  const Vec2 made = flat(motion.velocity);
  const bool slow =
      dot(made, made) < square(config.stuck_speed) || state.anchor_age.seconds() * config.stuck_speed > leash;
  const bool was_stuck = is_long_enough(config, motion, state.stuck_time);
  state.stuck_time =
      clamp(state.stuck_time + (trying && slow ? motion.elapsed : -motion.elapsed), 0.0F, config.stuck_time);
  stall.stuck_time = state.stuck_time;
  stall.stuck = is_long_enough(config, motion, state.stuck_time);
  stall.newly_stuck = stall.stuck && !was_stuck;
  return stall;
}

/// The contact that takes most of the character's progress, or null. Another character comes before a wall.
inline const LocalContact* blocker_of(const Config& config, const Motion& motion, const Contacts& contacts,
                                      bool stuck) {
  constexpr float poor_progress = 0.3F;  // Of the wanted speed: for an agent with a goal, and for a body at a step.
  const Vec2 heading = motion.heading();
  const float progress = dot(flat(motion.velocity), heading);
  // Without a goal, sliding along a wall is as good as any way.
  const bool agent_held_up = config.is_agent() && motion.goal_distance < endless && !motion.last.has(flag::steered) &&
                             (contacts.on_ground || contacts.held_by_slopes) && progress < poor_progress * motion.speed;
  const bool body_held_up = config.is_dynamic() && progress < poor_progress * dot(motion.last.velocity, heading);
  const LocalContact* blocker = nullptr;
  const LocalContact* gripping = nullptr;
  for (const LocalContact& contact : contacts.list) {
    // Some controllers stop a whole step's travel short of a wall, so any contact of this look counts.
    const bool ahead = dot(level_normal(contact), heading) < opposing;
    const bool touches = contact.gap <= config.touching;
    const bool at_a_step = contact.surface == Surface::step && touches;
    if (contact.surface == Surface::floor) continue;
    // Friction, or a seam, can hold a body on a face that it only slides along, or even leaves.
    if (stuck && touches && gripping == nullptr) gripping = &contact;
    const bool holds_up = ahead && (stuck || agent_held_up || (body_held_up && at_a_step));
    if (holds_up && (blocker == nullptr || contact.yields)) blocker = &contact;
  }
  return blocker != nullptr ? blocker : gripping;
}

}  // namespace unwedge::detail
