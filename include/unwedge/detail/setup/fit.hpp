// Whether the capsule that the guard believes in is where the character really is.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <unwedge/detail/sense/surfaces.hpp>
#include <unwedge/detail/setup/sample.hpp>
#include <unwedge/detail/setup/suspicion.hpp>

namespace unwedge::detail::setup {

/// Where the floor is, for the capsule in the settings.
enum class Stance : std::uint8_t { unknown, fits, at_center, sunk, padded, hovering, far_above };

struct FitEvidence {
  Suspicion own_body;
  Suspicion inside;  ///< Its own body, or wrong depths.
  Suspicion up;
  Suspicion unit;
  Suspicion feet;
  Suspicion height;
  Suspicion radius;
  Suspicion padding;
  Stance stance = Stance::unknown;  ///< When the character last stood on open ground.
  float floor_gap = 0.0F;           ///< At that time.
  bool walked_into_wall = false;    ///< It is inside a wall, and the engine let it walk in head-on at full speed.

  [[nodiscard]] bool is_in_doubt() const {
    return own_body.is_raised() || inside.is_raised() || up.is_raised() || unit.is_raised() || feet.is_raised() ||
           height.is_raised();
  }
  /// After any of these, all that is measured against the capsule is a consequence.
  [[nodiscard]] bool is_wrong() const {
    return own_body.is_proven() || inside.is_proven() || up.is_proven() || unit.is_proven() || feet.is_proven() ||
           height.is_proven() || radius.is_proven() || padding.is_proven();
  }
};

/// Seconds of a wrong fit that prove it.
inline constexpr float misfit_time = 0.5F;

inline float misfit_share(const Sample& sample) { return min_of(sample.last.dt / misfit_time, most_from_one_step); }

/// Whether rays from four sides meet one body of about the character's width, with the centre in its middle.
inline bool is_inside_own_shape(const Config& config, Queries& queries, const Sample& sample) {
  constexpr float start = 2.5F;  // Radii from the centre.
  constexpr float thinnest = 0.4F;
  constexpr float off_center = 0.2F;
  if (sample.contacts.depth() < config.radius && !sample.contacts.incomplete) return false;
  const float lag = 2.0F * length(sample.travel);  // The engine may move the body a step after the controller.
  const Vec3 axes[] = {{1.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 1.0F}};
  for (const Vec3 axis : axes) {
    const float from = start * config.radius;
    const LocalHit front = queries.ray(axis * from, -axis, from - thinnest * config.radius);
    if (!front.trusted) return false;
    const LocalHit back = queries.ray(axis * -from, axis, from - thinnest * config.radius);
    if (!back.trusted || back.body != front.body) return false;
    if (abs_of(front.distance - back.distance) > off_center * config.radius + lag) return false;
  }
  return true;
}

/// Radii. A capsule is two deep in its twin.
inline constexpr float least_in_a_twin = 1.5F;
inline constexpr float deepest_in_a_twin = 2.5F;

/// How deep it is in a wall while it walks freely on a floor, which nobody does in a real obstacle.
inline float depth_walked_in(const Config& config, const Sample& sample) {
  const bool walks_in_a_wall = sample.contacts.count > 0 && abs_of(sample.contacts.items[0].normal.y) < upright_y &&
                               sample.walks() && has_floor_below(sample, config.walkable_y) &&
                               gap_below(config, sample) > -config.radius;
  return walks_in_a_wall ? sample.contacts.depth() : 0.0F;
}

/// Whether it stands on nothing that lies below, while its feet would just reach a floor along another axis.
inline bool stands_along_another_axis(const Config& config, Queries& queries, const Sample& sample) {
  if (!sample.now.grounded || config.half_axis < 2.0F * config.touching)
    return false;  // To a ball, a wall looks the same.
  for (const LocalContact& contact : sample.contacts) {
    if (contact.normal.y > upright_y && abs_of(contact.gap) <= stand_off(config)) return false;
    if (contact.normal.y >= flat_ground_y && contact.gap < 0.0F && is_squeezed(config, sample.contacts)) return false;
  }
  const Vec3 axes[] = {upward, {1.0F, 0.0F, 0.0F}, {-1.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 1.0F}, {0.0F, 0.0F, -1.0F}};
  for (const Vec3 axis : axes) {
    const LocalHit hit = queries.ray({}, axis, config.half_height + stand_off(config));
    if (hit.trusted && -dot(hit.normal, axis) >= flat_ground_y && hit.distance > config.half_height - config.touching) {
      return true;
    }
  }
  return false;
}

/// A roof or a squeeze may press the character into the floor, and an edge, a slope or friction at a wall may hold it
/// above.
inline bool is_held_off_floor(const Config& config, const Sample& sample, float gap) {
  for (const LocalContact& contact : sample.contacts) {
    const bool is_that_floor = contact.normal.y >= flat_ground_y && contact.gap > gap - config.slop;
    const bool is_near = contact.gap < max_of(gap, config.touching) + config.slop;
    const bool grips = config.is_dynamic() && gap > config.touching && contact.gap <= config.slop;
    if (contact.gap < -config.overlap_tolerance && contact.normal.y < flat_ground_y) return true;
    if (is_near && !is_that_floor && (grips || abs_of(contact.normal.y) >= upright_y)) return true;
  }
  return false;
}

inline Stance stance_of(const Config& config, const Sample& sample) {
  constexpr float about_the_center = 0.15F;  // Half heights.
  constexpr float other_unit = 10.0F;
  constexpr float widest_padding = 0.3F;  // Radii.
  if (!has_floor_below(sample, config.walkable_y)) return Stance::unknown;
  const float drop = -sample.below.point.y;
  if (drop < config.padding + about_the_center * config.half_height) return Stance::at_center;
  const float gap = gap_below(config, sample);
  if (is_held_off_floor(config, sample, gap)) return Stance::unknown;
  if (drop > other_unit * config.half_height) return Stance::far_above;
  if (sample.below.normal.y < flat_ground_y) return Stance::unknown;  // Some controllers sink into slopes.
  if (gap < -config.overlap_tolerance) return Stance::sunk;
  if (gap <= stand_off(config)) return Stance::fits;
  return gap <= config.padding + widest_padding * config.radius ? Stance::padded : Stance::hovering;
}

/// Metres a second: a walk in centimetres that were taken for metres is above the first, and the other way round
/// below the second.
inline constexpr float absurdly_fast = 50.0F;
inline constexpr float absurdly_slow = 0.12F;

/// Size alone proves nothing, for there are giants and mice, and neither does speed alone.
inline bool has_absurd_scale(const Config& config, const Sample& sample, Stance stance, bool small_unit) {
  constexpr float tallest = 30.0F;  // Metres.
  constexpr float shortest = 0.06F;
  constexpr float stick_drift = 0.005F;  // Metres a second.
  const float speed = length(flat(sample.now.wanted));
  if (speed > absurdly_fast) return config.height > tallest;
  const bool crawls = speed > stick_drift && speed < absurdly_slow;
  return small_unit && crawls && (config.height < shortest || stance == Stance::at_center);
}

/// `small_unit` says that the settings claim a unit much smaller than a metre.
inline void judge_floor(const Config& config, const Sample& sample, bool small_unit, FitEvidence& fit) {
  constexpr float padding_time = 4.0F;  // Seconds: time to meet a wall, which tells padding from a short capsule.
  const Stance stance = stance_of(config, sample);
  const bool tops_a_jump = sample.last_rise - sample.velocity().y > config.gravity * sample.last.dt / 2.0F;
  const bool keeps_height = abs_of(dot(sample.velocity(), sample.below.normal)) < clear_speed && !tops_a_jump;
  const bool stands = sample.now.grounded && !sample.last.supported && keeps_height && stance != Stance::unknown;
  if (stands) {
    fit.stance = stance;
    fit.floor_gap = gap_below(config, sample);
  }
  if (has_absurd_scale(config, sample, fit.stance, small_unit)) return fit.unit.raise(2.0F * misfit_share(sample));

  // The guard lifts a capsule that reaches into the floor, so the character may never get to stand. But a right one
  // also lands inside the floor, by up to one step's fall.
  const bool just_landed = gap_below(config, sample) > sample.velocity().y * sample.last.dt;
  const bool lifted =
      sample.now.displacement.y > 0.0F && ((stance == Stance::sunk && !just_landed) || stance == Stance::at_center);
  if (!stands && !lifted) return;
  const float share = lifted ? most_from_one_step : misfit_share(sample);
  switch (stands || fit.stance == Stance::at_center ? fit.stance : stance) {
    case Stance::at_center:
      // A capsule that is a hundred times too large looks the same, until the speed gives it away.
      if (!small_unit || length(flat(sample.now.wanted)) >= absurdly_slow) fit.feet.raise(share);
      break;
    case Stance::sunk:
    case Stance::hovering: fit.height.raise(share); break;
    case Stance::far_above: fit.unit.raise(share); break;
    case Stance::padded:
      if (config.is_dynamic()) return fit.height.raise(share);
      fit.padding.raise(share * misfit_time / padding_time);
      break;
    case Stance::fits:
      for (Suspicion* suspicion : {&fit.unit, &fit.feet, &fit.height, &fit.padding}) suspicion->lower(2.0F * share);
      break;
    case Stance::unknown: break;
  }
}

/// The nearest obstacle, if it is a flat, upright wall and nothing else could be what stops the character.
inline const LocalContact* single_wall(const Config& config, Queries& queries, const Sample& sample) {
  for (const LocalContact& contact : sample.contacts) {
    if (contact.normal.y >= flat_ground_y) continue;
    const bool alone = obstacles_within(sample, max_of(contact.gap, 0.0F) + config.touching) == 1;
    const bool upright = abs_of(contact.normal.y) < upright_y;
    return alone && upright && is_fixed(contact) && is_flat_face(config, queries, {}, contact) ? &contact : nullptr;
  }
  return nullptr;
}

inline void judge_wall(const Config& config, Queries& queries, const Sample& sample, FitEvidence& fit) {
  constexpr float head_on = 0.5F;        // Cosine.
  constexpr float full_speed = 0.95F;    // Of the speed that was asked for.
  constexpr float longest_move = 0.25F;  // Radii. Bullet's controller may end a longer one inside the wall.
  const LocalContact* wall = single_wall(config, queries, sample);
  if (wall == nullptr || wall->gap > -config.overlap_tolerance) fit.walked_into_wall = false;
  if (wall == nullptr || !sample.now.grounded || !has_floor_below(sample, flat_ground_y)) return;
  const float share = misfit_share(sample);
  const float asked = -dot(sample.last.answered, wall->normal);
  const float made = -dot(sample.velocity(), wall->normal);
  const bool stopped = asked > clear_speed && abs_of(made) < resting_speed;
  // Some controllers drop the whole of a move that would hit, and so stop up to one move short.
  const float last_move = max_of(asked, 0.0F) * sample.last.dt;
  if (fit.stance == Stance::padded && stopped) {
    const bool same_all_round = wall->gap > fit.floor_gap - config.skin;
    return (same_all_round ? fit.padding : fit.height).raise(2.0F * share);
  }
  if (fit.stance != Stance::fits) return;
  if (wall->gap < -config.overlap_tolerance) {
    const bool went_on = made > full_speed * asked && last_move < longest_move * config.radius;
    if (went_on && asked > max_of(clear_speed, head_on * length(sample.last.answered))) fit.walked_into_wall = true;
    // An engine that had the same capsule would be pushing it out.
    if (fit.walked_into_wall && made > -resting_speed)
      fit.radius.raise(is_zero(sample.now.displacement) ? share : most_from_one_step);
  } else if (stopped && wall->gap > max_of(config.touching + last_move, stand_off(config))) {
    fit.radius.raise(share);
  } else if (stopped) {
    fit.radius.lower(2.0F * share);
  }
}

inline void judge_fit(const Config& config, Queries& queries, const Sample& sample, bool small_unit, FitEvidence& fit) {
  const float share = misfit_share(sample);
  if (is_inside_own_shape(config, queries, sample)) return fit.own_body.raise(share);
  // A backend's rays may ignore the body while its overlaps do not.
  const float depth = depth_walked_in(config, sample) / config.radius;
  if (depth > least_in_a_twin && depth <= deepest_in_a_twin) return fit.inside.raise(share);
  if (sample.contacts.depth() < config.radius) {
    fit.own_body.lower(share);
    fit.inside.lower(share);
  }
  if (stands_along_another_axis(config, queries, sample)) return fit.up.raise(share);
  if (sample.now.grounded) fit.up.lower(share);
  judge_floor(config, sample, small_unit, fit);
  judge_wall(config, queries, sample, fit);
}

}  // namespace unwedge::detail::setup
