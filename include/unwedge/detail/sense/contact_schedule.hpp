// Decides when the contacts are worth an overlap query. Most steps are like the one before, and the real velocity tells
// when one is not.
#pragma once

#include <unwedge/detail/sense/contacts.hpp>

namespace unwedge::detail {

/// Seconds for which a contact query near walls holds while nothing changes.
inline constexpr float wall_query_interval = 0.15F;
/// The same, where the query found no wall.
inline constexpr float idle_query_interval = 1.0F;

/// Metres a second at which a rigid body that slides along a wall goes on pressing it. Its real velocity then tells
/// when the wall ends, at no query.
inline constexpr float wall_press_speed = 0.05F;

/// Friction on the floor takes a little off every step.
inline float velocity_noise(const Motion& motion) {
  constexpr float share_of_speed = 0.02F;
  return share_of_speed * motion.speed + least_obstacle_speed;
}

/// Whether the last step went worse than an unhindered one would have: something was in the way.
inline bool was_disturbed(const Config& config, const Motion& motion, const ContactState& state) {
  const float free_fall = config.gravity * motion.horizon;
  if (motion.was_in_the_air() && motion.velocity.y > motion.last_velocity.y - free_fall / 4.0F) return true;
  const float error = length(flat(motion.velocity) - motion.asked);
  const float floor_friction = config.is_dynamic() ? free_fall : 0.0F;
  if (error <= velocity_noise(motion) + floor_friction) return false;
  // A character with momentum takes time to follow an answer, but it keeps getting closer.
  const float growth = error - length(flat(motion.last_velocity) - motion.asked);
  return growth > velocity_noise(motion) ||
         (growth > -least_obstacle_speed && state.since_query.seconds() > wall_query_interval / 2.0F);
}

/// Along upright walls, at the velocity of the step before, or a controller that falls freely.
inline bool slides_steadily(const Config& config, const Motion& motion, const ContactState& state) {
  if (state.nearby != Nearby::upright_walls || (config.is_dynamic() && !motion.grounded)) return false;
  const float free_fall = motion.grounded || !motion.falls ? 0.0F : config.gravity * motion.elapsed;
  const Vec3 change = motion.velocity - motion.last_velocity + upward * free_fall;
  return dot(change, change) < square(velocity_noise(motion)) &&
         (motion.grounded || abs_of(change.y) <= free_fall / 2.0F);
}

inline bool is_query_due_near_walls(const Config& config, const Motion& motion, const ContactState& state, bool moved) {
  const bool unsettled = motion.wants_to_move() || moved || !(state.on_ground || state.supported || !motion.falls);
  const float interval = unsettled ? wall_query_interval : idle_query_interval;
  const bool fall_ended = motion.velocity.y == 0.0F && motion.last_velocity.y < -config.stuck_speed;
  const bool wall_ended = dot(flat(motion.velocity), state.wall.get()) < -wall_press_speed / 2.0F;
  return fall_ended || wall_ended || state.since_query.seconds() > interval * motion.horizon / motion.dt ||
         motion.turned || (moved && !slides_steadily(config, motion, state));
}

inline bool is_query_due_in_the_open(const Config& config, const Motion& motion, const ContactState& state,
                                     bool moved) {
  const float next_step = length(motion.velocity) * motion.horizon;
  // A rigid body needs no warning of a landing: it cannot fall through what it lands on.
  const bool beyond_last_query = travelled(config, state) + next_step > wide_margin(config);
  if (motion.is_falling() && !config.is_dynamic() && beyond_last_query) return true;
  const bool came_to_rest = moved && !motion.wants_to_move() && length(motion.velocity) < config.stuck_speed;
  return state.since_query.seconds() > idle_query_interval * motion.horizon / motion.dt || came_to_rest ||
         was_disturbed(config, motion, state);
}

/// `alerted` says that another sense has news: something is about to touch, or the character is newly stuck.
inline bool is_contact_query_due(const Config& config, const Motion& motion, const ContactState& state, bool alerted) {
  if (motion.needs_contacts || state.sunk || state.nearby == Nearby::moving_obstacles) return true;
  // At the lowest detail level, a character that was just left alone misses its next update.
  const bool just_looked = state.since_query.seconds() < motion.horizon + motion.dt;
  if (!motion.anticipates && just_looked && motion.wants_to_move()) return false;
  // Without the lookahead, nothing warns of a surface that the engine lets the character into at full speed.
  if (alerted || (motion.wants_to_move() && !motion.parts.lookahead)) return true;
  const bool jumps = motion.jump && (motion.grounded || state.supported);
  if (config.is_dynamic() && motion.wants_to_move() && (jumps || was_thrown_up(config, motion))) return true;
  const bool moved = travelled(config, state) > config.slop / 4.0F ||
                     dot(motion.velocity, motion.velocity) > square(config.stuck_speed);
  return state.nearby == Nearby::floor_alone ? is_query_due_in_the_open(config, motion, state, moved)
                                             : is_query_due_near_walls(config, motion, state, moved);
}

}  // namespace unwedge::detail
