// Stuck detection: whether a character makes progress, and which contact blocks it if not.
#pragma once

#include <unwedge/detail/sense/wall_planes.hpp>

namespace unwedge::detail {

/// While a player is at the controls and in no danger, help waits for this many times the stuck time.
inline constexpr float patience = 8.0F;

/// How long a rescue waits, in seconds beyond the stuck time.
namespace wait {
inline constexpr float buried = 0.17F;              ///< For the engine to push the character out.
inline constexpr float buried_and_walking = 0.58F;  ///< It may walk out of a shallow overlap.
inline constexpr float frozen = 0.25F;              ///< Its way is open, and yet it does not move.
inline constexpr float to_jump = 0.92F;             ///< For a player between slopes to jump out.
inline constexpr float to_go_round = 1.92F;         ///< For an agent on the ground to try a detour.
inline constexpr float to_report = 0.42F;           ///< Before `trapped`, so that the engine has had its turn.
inline constexpr float to_try_all_round = 2.42F;    ///< The same, for one that is not buried.
}  // namespace wait

struct Stall {
  bool stuck = false;  ///< Movement has been wanted and not made for long enough.
  bool newly_stuck = false;
  bool new_try = false;    ///< What was counted for the old heading says nothing of this one.
  bool moved_on = false;   ///< The character has just got well away from where it was, if only up or down.
  bool walked_on = false;  ///< The same, over the ground.
  float stuck_time = 0.0F;
};

/// Whether a counted time has reached the stuck time, to the nearest step.
inline bool is_long_enough(const Config& config, const Request& request, float time) {
  constexpr float just_under_half = 0.49F;
  return time > 0.0F && time + request.dt * just_under_half >= config.stuck_time;
}

inline bool has_lasted(const Config& config, const Request& request, float time) {
  return is_long_enough(config, request, time / patience) || time >= Timer::longest;
}

/// Up while movement is wanted and none is made, down otherwise. Jitter has speed but never leaves its leash.
inline Stall count_stuck_time(const Config& config, const Motion& motion, StallState& state) {
  constexpr float leash_in_radii = 0.25F;
  // Cosines. A thumb that rolls by 30 degrees means it, but an agent's heading swings as it is jostled.
  const float new_heading = config.is_agent() ? sharp_turn : 0.87F;
  const float leash = leash_in_radii * config.radius;
  const bool trying = motion.speed > config.stuck_wanted_speed;
  Stall stall;
  const Vec3 moved = motion.was_shifted ? Vec3{} : motion.moved;
  const Vec2 anchor = state.anchor.get() - flat(moved) * (1.0F / config.radius);
  state.anchor_height = Fraction(state.anchor_height.get() - moved.y / config.radius);
  const bool progressed = dot(anchor, anchor) > square(leash_in_radii);
  stall.walked_on = progressed;
  stall.moved_on = progressed || abs_of(state.anchor_height.get()) > leash_in_radii;
  state.anchor = PackedHeading(progressed ? Vec2{} : anchor);
  if (stall.moved_on) state.anchor_height = {};

  stall.new_try = motion.starts_afresh || motion.was_lifted || has_turned(config, motion, state.heading, new_heading);
  if (stall.new_try) state.stuck_time = 0.0F;
  if (stall.new_try || progressed) state.heading = packed_heading_of(config, motion);
  if (stall.new_try || progressed || !trying) state.anchor_age = {};
  state.anchor_age.count_up(motion.tick);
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
  constexpr float poor_progress = 0.3F;  // Of the wanted speed: for an agent with a goal, and at a step.
  const Vec2 heading = motion.heading;
  const float progress = dot(flat(motion.velocity), heading);
  // Without a goal, sliding along a wall is as good as any way.
  const bool agent_held_up = config.is_agent() && motion.goal_distance < unbounded && !motion.was_steered &&
                             (contacts.on_ground || contacts.held_by_slopes) && progress < poor_progress * motion.speed;
  const LocalContact* blocker = nullptr;
  const LocalContact* gripping = nullptr;
  for (const LocalContact& contact : contacts.list) {
    // Some controllers stop a whole step's travel short of a wall, so contacts that do not touch count too.
    const bool ahead = dot(horizontal_normal(contact), heading) < opposing;
    const bool touches = contact.gap <= config.touching;
    const Vec2 inward = -horizontal_normal(contact);
    const bool misses_a_step = contact.surface == Surface::step && touches && dot(heading, inward) > 0.5F &&
                               dot(flat(motion.velocity), inward) < poor_progress * dot(motion.asked, inward);
    if (contact.surface == Surface::floor) continue;
    // Friction, or a seam, can hold a body on a surface that it only slides along, or even leaves.
    if (stuck && touches && gripping == nullptr) gripping = &contact;
    const bool blocks = ahead && (stuck || agent_held_up || misses_a_step);
    if (blocks && (blocker == nullptr || contact.pushable)) blocker = &contact;
  }
  return blocker != nullptr ? blocker : gripping;
}

}  // namespace unwedge::detail
