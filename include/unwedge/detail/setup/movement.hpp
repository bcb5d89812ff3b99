// Whether the game reports the character's real movement, and applies the guard's displacements.
#pragma once

#include <unwedge/detail/setup/sample.hpp>
#include <unwedge/detail/setup/suspicion.hpp>

namespace unwedge::detail::setup {

struct MovementEvidence {
  Suspicion velocity;
  Suspicion displacement;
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
    return lesser(length(flat(reported - asked)), length(flat(reported - sample.ground_velocity - asked))) <
           resting_speed;
  };
  const bool copied = repeats(sample.now.wanted) || repeats(sample.last.wanted) || repeats(sample.last.answered);
  const bool misses_a_fall = !sample.now.grounded && reported.y == 0.0F && magnitude(error.y) > clear_speed;
  if ((copied || is_zero(reported)) && (length(flat(error)) > clear_speed || misses_a_fall)) {
    suspicion.raise(lesser(sample.last.dt / time_to_prove, most_from_one_step));
  } else if (length(error) < resting_speed) {
    suspicion.lower(sample.last.dt / time_to_clear);
  }
}

inline void judge_displacement(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float leeway = 0.25F;           // Of the displacement.
  constexpr float length_to_prove = 0.25F;  // Radii.
  const float size = length(sample.last.displacement);
  if (size < config.slack) return;
  const Vec3 applied = sample.travel - sample.reported_velocity * sample.last.dt;
  if (length(applied) < leeway * size) {
    suspicion.raise(size / (length_to_prove * config.radius));
  } else if (length(applied - sample.last.displacement) < leeway * size) {
    suspicion.lower(1.0F);
  }
}

}  // namespace unwedge::detail::setup
