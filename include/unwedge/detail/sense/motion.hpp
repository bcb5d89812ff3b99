// How the character moves: what is wanted now, and what came of the last answer. No queries.
#pragma once

#include <unwedge/detail/sense/state.hpp>
#include <unwedge/detail/world/answer.hpp>
#include <unwedge/detail/world/config.hpp>

namespace unwedge::detail {

/// Slower obstacles stand still. Metres a second.
inline constexpr float least_mover_speed = 0.02F;
/// A character slower than this is at rest. Metres a second.
inline constexpr float standstill = 0.005F;
/// Seconds. The small bounces of stairs and crests are not flight.
inline constexpr float longest_bounce = 0.3F;

struct Motion : Request {
  Vec3 moved;            ///< Over the ground, since the last turn.
  float elapsed = 0.0F;  ///< Since the last turn.
  float airborne_time = 0.0F;
  Vec2 last_wanted;
  Vec3 last_velocity;
  LastAnswer last;

  /// Whether the wanted direction has swung since the last turn by more than the angle with this cosine.
  [[nodiscard]] bool turned_beyond(float cosine_limit) const {
    if (is_zero(last_wanted) || !wants_to_move()) return is_zero(last_wanted) == wants_to_move();
    return dot(last_wanted, direction) < cosine_limit * length(last_wanted);
  }
  /// Where the character is being sent: along a manoeuvre, or where it wants to go.
  [[nodiscard]] Vec2 heading() const { return last.has(leading_flags) ? last.heading.get() : direction; }
  /// For the whole of the last step.
  [[nodiscard]] bool was_in_the_air() const { return falls && airborne_time > elapsed + dt / 2.0F; }
  [[nodiscard]] bool is_falling() const { return falls && !grounded && velocity.y < 0.0F; }
};

/// A stick that drifts is a stick at rest.
inline bool is_idle(const Config& config, const Request& request) {
  return request.speed < greater(config.stuck_speed, tiny);
}

inline bool is_under_way(const Config& config, const Request& request) {
  return !is_idle(config, request) &&
         dot(flat(request.velocity), flat(request.velocity)) > square(request.speed / 2.0F);
}

/// Escapes go at the wanted speed, so that they never raise it.
inline float escape_speed(const Config& config, const Request& request) {
  return is_idle(config, request) ? greater(config.escape_speed, request.speed) : request.speed;
}

/// How far the character may get before its next turn.
inline float step_reach(const Config& config, const Request& request) {
  return lesser(greater(request.speed, length(request.velocity)) * request.horizon, config.radius);
}

inline bool is_still_in_the_air(const Motion& motion) {
  return motion.falls && motion.airborne_time > longest_bounce && length(motion.velocity) < standstill &&
         length(motion.last_velocity) < standstill;
}

/// Whether the rise has just grown, as it does with a jump or at a ramp.
inline bool was_thrown_up(const Config& config, const Motion& motion) {
  return motion.velocity.y - greater(motion.last_velocity.y, 0.0F) > 2.0F * config.stuck_speed;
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

inline Motion sense_motion(const Request& request, Vec3 moved, float elapsed, const LastAnswer& last,
                           MotionState& state) {
  if (request.grounded) {
    state.airborne_time = {};
  } else {
    state.airborne_time.count_up(elapsed);
  }
  const Motion motion{request, moved, elapsed, state.airborne_time.seconds(), state.wanted, state.velocity, last};
  state.wanted = request.wanted;
  state.velocity = request.velocity;
  return motion;
}

}  // namespace unwedge::detail
