// Whether the game reports the character's real movement, and applies the guard's answers.
#pragma once

#include <unwedge/detail/setup/sample.hpp>
#include <unwedge/detail/setup/suspicion.hpp>

namespace unwedge::detail::setup {

struct MovementEvidence {
  Suspicion velocity;
  Suspicion displacement;
  Suspicion steering;
  Suspicion impulse;
};

/// A rigid body's own velocity may differ from its movement, as the solver also corrects positions. So a difference
/// counts only while the reported velocity is one that the game had before the engine moved anything.
inline void judge_velocity(const Sample& sample, Suspicion& suspicion) {
  constexpr float time_to_prove = 0.25F;  // Seconds.
  constexpr float time_to_clear = 1.0F;
  if (!is_zero(sample.last.displacement)) return;
  const Vec3 reported = sample.reported_velocity;
  const Vec3 error = reported - (sample.velocity() + sample.ground_velocity);
  const auto repeats = [&](Vec3 asked) {
    return min_of(length(flat(reported - asked)), length(flat(reported - sample.ground_velocity - asked))) <
           resting_speed;
  };
  const bool copied = repeats(sample.now.wanted) || repeats(sample.last.wanted) || repeats(sample.last.answered);
  const bool misses_a_fall = !sample.now.grounded && reported.y == 0.0F && abs_of(error.y) > clear_speed;
  const bool undivided = length(reported - sample.travel) < length(sample.travel) / 4.0F;
  if ((copied || undivided || is_zero(reported)) && (length(flat(error)) > clear_speed || misses_a_fall)) {
    suspicion.raise(min_of(sample.last.dt / time_to_prove, most_from_one_step));
  } else if (length(error) < resting_speed) {
    suspicion.lower(sample.last.dt / time_to_clear);
  }
}

inline void judge_displacement(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float leeway = 0.25F;           // Of the displacement.
  constexpr float length_to_prove = 0.25F;  // Radii.
  const float size = length(sample.last.displacement);
  if (size < config.slop) return;
  const Vec3 applied = sample.travel - sample.reported_velocity * sample.last.dt;
  if (length(applied) < leeway * size) {
    suspicion.raise(size / (length_to_prove * config.radius));
  } else if (length(applied - sample.last.displacement) < leeway * size) {
    suspicion.lower(1.0F);
  }
}

/// With no wall to turn it, a character that is steered aside goes aside, however slowly it gathers speed.
inline void judge_steering(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float time_to_prove = 0.15F;  // Seconds.
  constexpr float least_turn = 0.2F;      // Metres a second, sideways.
  constexpr float none = 0.01F;           // Shares of the sideways speed that was asked for.
  constexpr float some = 0.1F;
  if (!sample.last.grounded || !sample.walks() || obstacles_within(sample, stand_off(config)) > 0) return;
  const Vec2 wanted = unit(flat(sample.last.wanted));
  const Vec2 aside = flat(sample.last.answered) - wanted * dot(flat(sample.last.answered), wanted);
  if (length(aside) < least_turn) return;
  const float made = dot(flat(sample.velocity()), aside) / dot(aside, aside);
  if (made > some) suspicion.lower(1.0F);
  if (abs_of(made) < none) suspicion.raise(min_of(sample.last.dt / time_to_prove, most_from_one_step));
}

/// A roof or a squeeze may swallow a hop that was applied.
inline void judge_impulse(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float share_of_one_hop = 0.34F;
  constexpr float some = 0.1F;  // Of the impulse.
  if (sample.last.impulse < clear_speed) return;
  if (sample.velocity().y - min_of(sample.last_rise, 0.0F) > some * sample.last.impulse) return suspicion.lower(2.0F);
  for (const LocalContact& contact : sample.contacts) {
    const bool is_roof = contact.normal.y < -upright_y && contact.gap <= stand_off(config);
    if (is_roof || contact.gap < -config.overlap_tolerance) return;
  }
  suspicion.raise(share_of_one_hop);
}

}  // namespace unwedge::detail::setup
