// Whether the game and the settings agree on what can be stood on and climbed. It trusts the capsule.
#pragma once

#include <unwedge/detail/setup/sample.hpp>
#include <unwedge/detail/setup/suspicion.hpp>

namespace unwedge::detail::setup {

/// The way up from the last place where the character stood. Heights are from the centre.
struct Climb {
  bool on_foot = false;   ///< It has not left the ground since.
  float foothold = 0.0F;  ///< The highest point that has borne it.
  float rise = 0.0F;      ///< From the foothold before that one.
};

struct GroundEvidence {
  Suspicion flicker;
  Suspicion steep;
  Suspicion slope;
  Suspicion step;
  Climb climb;
};

inline void judge_flicker(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float time_to_prove = 0.2F;  // Seconds.
  constexpr float time_to_clear = 5.0F;  // Long, since a flag that drops on one step in ten is still wrong.
  const bool rests = has_floor_below(sample, level_y) && magnitude(gap_below(config, sample)) <= config.touching &&
                     obstacles_within(sample, config.touching) == 0 &&
                     magnitude(dot(sample.velocity(), sample.below.normal)) < resting_speed;
  if (!rests) return;
  if (sample.now.grounded) return suspicion.lower(sample.last.dt / time_to_clear);
  suspicion.raise(lesser(sample.last.dt / time_to_prove, most_from_one_step));
}

/// Whether one steep face is all that the character touches. Engines rightly count edges and creases as ground.
inline bool is_on_steep_face(const Config& config, const Sample& sample) {
  constexpr float clearly_steeper = 0.03F;  // In the normal's up component.
  constexpr float same_face = 0.995F;       // Cosine.
  const Vec3 normal = sample.below.normal;
  if (!has_floor_below(sample, upright_y) || normal.y > config.walkable_y - clearly_steeper) return false;
  if (magnitude(gap_below(config, sample)) > config.touching) return false;
  for (const LocalContact& contact : sample.near) {
    if (contact.gap <= 2.0F * config.touching && dot(contact.normal, normal) < same_face) return false;
  }
  return true;
}

/// What the character does on a steep face that the game calls ground tells which of the two is wrong.
inline void judge_slope(const Config& config, const Sample& sample, GroundEvidence& ground) {
  constexpr float time_to_prove = 0.3F;  // Seconds.
  if (!is_on_steep_face(config, sample)) return;
  const float share = lesser(sample.last.dt / time_to_prove, most_from_one_step);
  if (!sample.now.grounded) {
    ground.steep.lower(share);
    ground.slope.lower(share);
    return;
  }
  const Vec2 uphill = -unit(flat(sample.below.normal));
  const float asked = dot(flat(sample.last.answered), uphill);
  const float made = dot(flat(sample.velocity()), uphill);
  if (asked > clear_speed && made > resting_speed) {
    if (sample.last.grounded) ground.slope.raise(share);
    ground.steep.lower(share);
  } else if (asked > clear_speed || made < lesser(asked, 0.0F) - clear_speed) {
    ground.steep.raise(share);
  }
}

/// The highest contact that bears some weight; null in the air.
inline const LocalContact* highest_foothold(const Config& config, const Sample& sample) {
  const LocalContact* highest = nullptr;
  for (const LocalContact& contact : sample.near) {
    if (contact.gap > config.touching || contact.normal.y < upright_y) continue;
    if (highest == nullptr || contact.point.y > highest->point.y) highest = &contact;
  }
  return highest;
}

/// A step is the rise from one foothold to the next, so a flight of stairs is many small ones.
inline void judge_step(const Config& config, const Sample& sample, GroundEvidence& ground) {
  constexpr float share_of_one_climb = 0.5F;
  Climb& climb = ground.climb;
  const LocalContact* foothold = highest_foothold(config, sample);
  if (foothold == nullptr || !is_fixed(*foothold) || sample.last.hopped || !is_zero(sample.last.displacement)) {
    climb = {};
    return;
  }
  climb.foothold -= sample.travel.y - sample.ground_velocity.y * sample.last.dt;
  const float rise = foothold->point.y - climb.foothold;
  if (magnitude(rise) > config.touching) climb.rise = climb.on_foot ? rise : 0.0F;
  climb.foothold = foothold->point.y;
  if (!sample.now.grounded || foothold->normal.y < level_y) return;

  // Every controller gets a little more than its step height out of the capsule's round foot.
  const float round_foot = (config.radius + config.padding) * (1.0F - config.walkable_y);
  if (climb.rise > config.step_height + round_foot + config.touching) ground.step.raise(share_of_one_climb);
  climb = {true, foothold->point.y, 0.0F};
}

}  // namespace unwedge::detail::setup
