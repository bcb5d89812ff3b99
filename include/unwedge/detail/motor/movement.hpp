// The motor's rules for walking, riding, jumping and falling, in the local frame.
#pragma once

#include <unwedge/detail/motor/ground.hpp>
#include <unwedge/move.hpp>

namespace unwedge::detail {

/// What the motor carries from one step to the next. Velocities are in metres a second.
struct Momentum {
  Vec2 walk;          ///< The character's own, as it was sent.
  Vec2 knock;         ///< What is left of knock-backs.
  Vec3 platform;      ///< The velocity of the last ground. A jump keeps it until the landing.
  float rise = 0.0F;  ///< A controller's vertical speed through the air.
  bool stood = false;
  bool stays_down = false;  ///< It stood and did not leave the ground, so ground a step lower is still its own.
};

inline Vec2 move_towards(Vec2 from, Vec2 to, float most) {
  const float distance = length(to - from);
  return distance <= most ? to : from + (to - from) * (most / distance);
}

inline Vec2 at_most(Vec2 velocity, float speed) { return move_towards({}, velocity, speed); }

/// An edge or a ceiling that stops a controller must not let it store up speed. But a jump that only grazes an edge
/// goes on, and an engine that slides by itself needs some fall to do it with.
inline float rise_after(float rise, float real_rise, float dt, Drive drive) {
  constexpr float spare_speed = 0.5F;
  constexpr float sliding_speed = 3.0F;
  constexpr float ceiling_braking = 40.0F;  // Metres a second squared.
  const float fastest_fall = min_of(real_rise, 0.0F) - (drive == Drive::velocity ? sliding_speed : spare_speed);
  const bool stopped = real_rise < spare_speed && rise > spare_speed;
  return stopped ? max_of(rise - ceiling_braking * dt, 0.0F) : max_of(rise, fastest_fall);
}

/// The velocity at which the ground carries the character.
inline Vec3 carried_by(const Config& config, Queries& queries, const LocalGround& ground, const Momentum& before,
                       float dt) {
  constexpr float steady = 0.2F;  // The share of its velocity by which a turning platform changes in a step, at most.
  if (!ground.walkable || is_zero(ground.velocity)) return {};
  const Vec2 last = flat(before.platform);
  const Vec2 now = flat(ground.velocity);
  if (ground.loose) {
    // Whatever the character kicks away under its feet must not throw it.
    if (!is_flat_platform(config, queries, ground)) return {};
    const float grip = config.gravity * dt;
    return with_height(move_towards(last, now, grip),
                       clamp(ground.velocity.y, before.platform.y - grip, before.platform.y + grip));
  }
  // Along the tangent, a character would drift off a turntable. So the velocity is turned on by half a step.
  const bool turns = before.stood && length(now - last) < steady * length(now);
  return with_height(turns ? unit(now + (now - last)) * length(now) : now, ground.velocity.y);
}

/// The horizontal velocity that keeps a fall at `fall_speed` out of a slope that is too steep to stand on.
inline Vec2 slide_down(const LocalGround& ground, float fall_speed) {
  const Vec2 downhill = flat(ground.normal);
  if (ground.walkable || fall_speed <= 0.0F || dot(downhill, downhill) < tiny) return {};
  return downhill * (fall_speed * ground.normal.y / dot(downhill, downhill));
}

/// The vertical speed at which a controller that knows no gravity keeps to the ground.
inline float follow_ground_down(const LocalGround& ground, Vec2 walk, float dt) {
  return -ground.gap / dt - max_of(dot(walk, flat(ground.normal)), 0.0F) / ground.normal.y;
}

}  // namespace unwedge::detail
