// Whether the game and the settings agree on what can be stood on and climbed. It trusts the capsule.
#pragma once

#include <unwedge/detail/setup/sample.hpp>
#include <unwedge/detail/setup/suspicion.hpp>

namespace unwedge::detail::setup {

/// The way up from the last place where the character stood. Heights are from the centre.
struct Climb {
  bool on_foot = false;    ///< It has not left the ground since.
  bool was_tread = false;  ///< The foothold was quite level.
  float foothold = 0.0F;   ///< The highest point that has borne it.
  float rise = 0.0F;       ///< From the foothold before that one.
};

struct GroundEvidence {
  Suspicion flicker;
  Suspicion steep;
  Suspicion slope;
  Suspicion step;
  Suspicion in_the_air;
  Suspicion gravity;
  Climb climb;
};

inline void judge_flicker(const Config& config, const Sample& sample, Suspicion& suspicion) {
  constexpr float time_to_prove = 0.2F;  // Seconds.
  constexpr float time_to_clear = 5.0F;  // Long, since a flag that drops on one step in ten is still wrong.
  const bool rests = has_floor_below(sample, flat_ground_y) && abs_of(gap_below(config, sample)) <= config.touching &&
                     obstacles_within(sample, config.touching) == 0 &&
                     abs_of(dot(sample.velocity(), sample.below.normal)) < resting_speed;
  if (!rests) return;
  if (sample.now.grounded) return suspicion.lower(sample.last.dt / time_to_clear);
  suspicion.raise(min_of(sample.last.dt / time_to_prove, most_from_one_step));
}

/// In free flight, the character shows the game's gravity, and must not be called grounded for long.
inline void judge_flight(const Config& config, const Sample& sample, GroundEvidence& ground) {
  constexpr float time_to_prove = 0.6F;  // Seconds: more than one jump rises, or than any game's grace after a ledge.
  constexpr float leeway = 1.5F;         // A factor.
  constexpr float least_pull = 0.1F;     // Of the gravity that is set. Less is a glide or a lift.
  if (!sample.now.grounded) ground.in_the_air.lower(1.0F);
  const float expected_loss = config.gravity * sample.last.dt;
  const float loss = sample.last_rise - sample.velocity().y;
  const bool is_clear = sample.contacts.depth() < -stand_off(config) && sample.last.impulse == 0.0F;
  if (!is_clear || loss <= least_pull * expected_loss + 2.0F * config.resolution / sample.last.dt) return;
  const float share = min_of(sample.last.dt / time_to_prove, most_from_one_step);
  if (sample.now.grounded) return ground.in_the_air.raise(share);
  // Many games fall faster than they rise, or cut a jump short. The guard's hops depend on the way up alone.
  if (sample.velocity().y < clear_speed) return;
  const bool agrees = loss < leeway * expected_loss && expected_loss < leeway * loss;
  agrees ? ground.gravity.lower(4.0F * share) : ground.gravity.raise(share);
}

/// The steep surface that is all that the character touches, or null. Engines rightly count edges and creases as
/// ground.
inline const LocalContact* lone_steep_face(const Config& config, Queries& queries, const Sample& sample) {
  constexpr float clearly_steeper = 0.03F;  // In the normal's up component.
  if (sample.contacts.count == 0) return nullptr;
  const LocalContact& face = sample.contacts.items[0];
  const bool steep = face.normal.y > upright_y && face.normal.y < config.walkable_y - clearly_steeper;
  if (!steep || face.gap > config.touching || !is_fixed(face)) return nullptr;
  for (const LocalContact& other : sample.contacts) {
    if (other.gap <= 2.0F * config.touching && dot(other.normal, face.normal) < same_face) return nullptr;
  }
  if (!is_flat_face(config, queries, downward * config.half_axis, face)) return nullptr;
  // With one contact for a whole mesh, the other side of a crease shows only as what would stop a slide.
  const Probe foot{downward * config.half_axis, 0.0F, config.radius + min_of(face.gap, 0.0F) - config.slop};
  const Vec3 downhill = unit(downward + face.normal * face.normal.y);
  return queries.sweep(foot, downhill, 2.0F * config.touching).hit ? nullptr : &face;
}

/// What the character does on a steep surface that the game calls ground tells which of the two is wrong.
inline void judge_slope(const Config& config, Queries& queries, const Sample& sample, GroundEvidence& ground) {
  constexpr float time_to_prove = 0.3F;  // Seconds.
  constexpr float steady = 0.25F;        // Of gravity. A jump along the surface loses speed faster.
  constexpr float creep = 0.1F;          // Of the push. A solver lets a body gain that much on a face it cannot walk.
  const float rise = sample.velocity().y;
  const float margin = steady * config.gravity * sample.last.dt;
  const bool keeps_rising = rise > sample.last_rise - margin;
  const bool keeps_sinking = rise < sample.last_rise + margin;
  const LocalContact* face = lone_steep_face(config, queries, sample);
  if (face == nullptr) return;
  const float share = min_of(sample.last.dt / time_to_prove, most_from_one_step);
  if (!sample.now.grounded) {
    ground.steep.lower(share);
    ground.slope.lower(share);
    return;
  }
  const Vec2 uphill = -unit(flat(face->normal));
  // What is left of a push that the guard has taken off is no walk uphill.
  const float answered = dot(flat(sample.last.answered), uphill);
  const float asked = answered < sharp_turn * dot(flat(sample.last.wanted), uphill) ? 0.0F : answered;
  const float made = dot(flat(sample.velocity()), uphill);
  const bool slides = keeps_sinking && made < min_of(dot(flat(sample.last.wanted), uphill), 0.0F) - resting_speed;
  if (slides || (asked > clear_speed && made < creep * asked)) {
    ground.steep.raise(share);
    ground.slope.lower(share);
  } else if (asked > clear_speed && keeps_rising && sample.last.grounded) {
    ground.slope.raise(share);
    ground.steep.lower(share);
  }
}

/// The highest contact that bears some weight; null in the air.
inline const LocalContact* highest_foothold(const Config& config, const Sample& sample) {
  const LocalContact* highest = nullptr;
  for (const LocalContact& contact : sample.contacts) {
    if (contact.gap > config.touching || contact.normal.y < upright_y) continue;
    if (highest == nullptr || contact.point.y > highest->point.y) highest = &contact;
  }
  return highest;
}

/// A step is the rise from one foothold to the next, so a flight of stairs is many small ones.
inline void judge_step(const Config& config, const Sample& sample, GroundEvidence& ground) {
  constexpr float share_of_one_climb = 0.5F;
  constexpr float tread_y = 0.999F;  // On anything tilted, controllers scramble up more than their limit.
  Climb& climb = ground.climb;
  const LocalContact* foothold = highest_foothold(config, sample);
  if (foothold == nullptr || !is_fixed(*foothold) || sample.last.impulse != 0.0F ||
      !is_zero(sample.last.displacement)) {
    climb = {};
    return;
  }
  climb.foothold -= sample.travel.y - sample.ground_velocity.y * sample.last.dt;
  const float rise = foothold->point.y - climb.foothold;
  if (abs_of(rise) > config.touching) climb.rise = climb.on_foot && climb.was_tread ? rise : 0.0F;
  climb.foothold = foothold->point.y;
  climb.was_tread = foothold->normal.y >= tread_y;
  if (!sample.now.grounded || !climb.was_tread) return;

  // Every controller gets a little more than its step height out of the capsule's round foot.
  const float round_foot = (config.radius + config.padding) * (1.0F - config.walkable_y);
  if (climb.rise > config.step_height + round_foot + config.skin) ground.step.raise(share_of_one_climb);
  climb = {true, true, foothold->point.y, 0.0F};
}

}  // namespace unwedge::detail::setup
