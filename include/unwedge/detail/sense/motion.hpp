// How the character moves: what is wanted now, and what came of the last answer. No queries.
#pragma once

#include <unwedge/detail/sense/state.hpp>
#include <unwedge/detail/world/answer.hpp>
#include <unwedge/detail/world/config.hpp>

namespace unwedge::detail {

/// Slower obstacles stand still. Metres a second.
inline constexpr float least_obstacle_speed = 0.02F;
/// A character slower than this is at rest. Metres a second.
inline constexpr float standstill = 0.005F;
/// A character that rises by this much faster than the ground explains has jumped or been thrown. Metres a second.
inline constexpr float least_launch = 1.0F;
/// Seconds. The small bounces of stairs and crests are not flight.
inline constexpr float longest_bounce = 0.3F;

struct Motion : Request {
  Vec3 moved;            ///< Over the ground, since the last update.
  float elapsed = 0.0F;  ///< Since the last update.
  float tick = 0.0F;     ///< The same, for timers.
  float airborne_time = 0.0F;
  Vec3 last_velocity;
  /// The input has begun, ended or swung by ten degrees since this was last set, however many steps that took.
  bool turned = false;
  float held_time = 0.0F;  ///< Since then.

  bool frictionless = false;  ///< The ground took nothing off its last steady walk.

  // Of the last answer.
  Vec2 asked;    ///< The velocity that the engine was given.
  Vec2 heading;  ///< Where the character is being sent: along a manoeuvre, or where it wants to go.
  bool was_led = false;
  bool was_steered = false;
  bool was_slowed = false;  ///< And is being watched for it.
  bool was_lifted = false;
  float bump = 0.0F;       ///< The most that running into an edge can have added to a rigid body's upward speed.
  bool on_stairs = false;  ///< It was taken up or down a step a moment ago.
  bool was_shifted = false;
  bool needs_contacts = false;
  bool starts_afresh = false;

  /// For the whole of the last step.
  [[nodiscard]] bool was_in_the_air() const { return falls && airborne_time > elapsed + dt / 2.0F; }
  [[nodiscard]] bool is_falling() const { return falls && !grounded && velocity.y < 0.0F; }
};

/// A stick that drifts is a stick at rest.
inline bool is_idle(const Config& config, const Request& request) {
  return request.speed < max_of(config.stuck_speed, tiny);
}

/// Whether the input has begun, ended, or swung from `since` by more than the angle with this cosine.
inline bool has_turned(const Config& config, const Request& request, PackedHeading since, float cosine_limit) {
  const bool idle = is_idle(config, request);
  if (idle || is_zero(since.get())) return idle != is_zero(since.get());
  return dot(since.get(), request.direction) < cosine_limit;
}

inline PackedHeading packed_heading_of(const Config& config, const Request& request) {
  return PackedHeading(is_idle(config, request) ? Vec2{} : request.direction);
}

inline bool is_under_way(const Config& config, const Request& request) {
  return !is_idle(config, request) &&
         dot(flat(request.velocity), flat(request.velocity)) > square(request.speed / 2.0F);
}

/// Escapes go at the wanted speed, so that they never raise it.
inline float escape_speed(const Config& config, const Request& request) {
  return is_idle(config, request) ? max_of(config.escape_speed, request.speed) : request.speed;
}

/// How far the character may get before its next update.
inline float step_reach(const Config& config, const Request& request) {
  return min_of(max_of(request.speed, length(request.velocity)) * request.horizon, config.radius);
}

/// Whether the upward speed has just grown, as it does with a jump or at a ramp.
inline bool was_thrown_up(const Config& config, const Motion& motion) {
  return motion.velocity.y - max_of(motion.last_velocity.y, 0.0F) > 2.0F * config.stuck_speed;
}

/// The frame of a character whose up may turn from step to step.
template <class T>
Frame<T> frame_for(const BasicWorld<T>& world, const BasicVec3<T>& center, MotionState& state) {
  state.frame_lead = PackedDirection(Frame<T>::lead_for(world.up, state.frame_lead.get()));
  return {world, center, state.frame_lead.get()};
}

/// Also moves `last` on to `center`.
template <class T>
Vec3 movement_since(T (&last)[3], const BasicVec3<T>& center, const Frame<T>& frame) {
  const Vec3 moved = -frame.local_point(BasicVec3<T>(last[0], last[1], last[2]));
  last[0] = center.x;
  last[1] = center.y;
  last[2] = center.z;
  constexpr float limit = 1000.0F;  // Metres. Its square must not overflow.
  return {clamp(moved.x, -limit, limit), clamp(moved.y, -limit, limit), clamp(moved.z, -limit, limit)};
}

/// Not even our own displacement explains such a jump: the game has teleported the character without telling us.
inline bool was_teleported(const Config& config, const Request& request, Vec3 moved_in_world, float elapsed) {
  const Vec3 unexplained = moved_in_world - (request.velocity + request.ground_velocity) * elapsed;
  return dot(unexplained, unexplained) > square(config.max_displacement + config.half_height);
}

inline void read_last_answer(const LastAnswer& last, Motion& motion) {
  motion.asked = last.velocity;
  motion.was_led = last.has(leading_flags);
  motion.heading = motion.was_led ? last.heading.get() : motion.direction;
  motion.was_steered = last.has(flag::steered);
  motion.needs_contacts = last.follow_up != FollowUp::none || last.was_refused;
  motion.was_slowed = last.has(flag::clipped) && motion.needs_contacts;
  motion.was_lifted = last.has(flag::hopped);
  motion.on_stairs = last.on_stairs.running();
  motion.was_shifted = last.has(flag::shifted);
  motion.starts_afresh = last.follow_up == FollowUp::starts_afresh;
}

/// On a steady walk, friction takes a little off each step: gravity times its coefficient.
inline void detect_friction(const Config& config, const Motion& motion, bool& frictionless) {
  constexpr float least_coefficient = 0.05F;
  const float full_grip = config.gravity * motion.dt;
  const float lost = length(motion.asked - flat(motion.velocity));
  const bool walks = motion.grounded && length(motion.asked) > config.stuck_wanted_speed && motion.held_time > 0.0F;
  const bool steady = length(motion.velocity - motion.last_velocity) < full_grip;
  if (walks && steady && lost < 2.0F * full_grip) frictionless = lost < least_coefficient * full_grip;
}

/// An edge throws a body up at the cost of its horizontal speed, which a jump does not.
inline float rise_from_bump(const Motion& motion, const LastAnswer& last) {
  constexpr float rise_for_each_loss = 3.0F;
  const bool follows_steps = last.on_step || last.step_rise() != 0.0F;
  if (!follows_steps && motion.last_velocity.y >= least_launch) return 0.0F;  // It was in a jump already.
  const float before = length(follows_steps ? motion.asked : flat(motion.last_velocity));
  return rise_for_each_loss * max_of(before - length(flat(motion.velocity)), 0.0F);
}

inline Motion sense_motion(const Config& config, const Request& request, Vec3 moved, float elapsed,
                           const LastAnswer& last, MotionState& state) {
  Motion motion;
  static_cast<Request&>(motion) = request;
  motion.moved = moved;
  motion.elapsed = elapsed;
  motion.tick = state.clock.advance(elapsed);
  motion.last_velocity = state.velocity;
  state.velocity = request.velocity;

  // The edge of a step that is being followed is ground, whatever the game makes of it.
  motion.grounded = request.grounded || last.on_step;
  state.airborne_time = Timer(motion.grounded ? 0.0F : state.airborne_time.seconds() + motion.tick);
  motion.airborne_time = state.airborne_time.seconds();
  motion.turned = has_turned(config, request, state.held, slight_turn);
  if (motion.turned) state.held = packed_heading_of(config, request);
  state.held_time = Timer(motion.turned ? 0.0F : state.held_time.seconds() + motion.tick);
  motion.held_time = state.held_time.seconds();
  read_last_answer(last, motion);
  if (config.is_dynamic()) motion.bump = rise_from_bump(motion, last);
  if (config.is_dynamic() && !motion.needs_contacts) detect_friction(config, motion, state.frictionless);
  motion.frictionless = state.frictionless;
  return motion;
}

}  // namespace unwedge::detail
