// Detects penetration, jitter and hanging on a wall, from the motion and the contacts of one update.
#pragma once

#include <cstdint>
#include <unwedge/detail/sense/wall_planes.hpp>

namespace unwedge::detail {

/// The solid surfaces within a step's reach, and which of them the heading leads into.
struct WallsInReach {
  std::uint8_t walls = 0;                ///< Those that are no steps.
  bool roof = false;                     ///< One overhangs.
  const LocalContact* pushed = nullptr;  ///< The nearest that the heading leads into.

  /// Against one wall on the ground, whatever the engine does is its own way of sliding.
  [[nodiscard]] bool form_wedge() const { return roof || walls > 1; }
};

inline WallsInReach walls_in_reach(const Config& config, const Motion& motion, const Contacts& contacts) {
  WallsInReach faces;
  for (const LocalContact& contact : contacts.list) {
    const Vec2 outward = unit(outward_of(config, contacts, contact));
    if (is_zero(outward) || contact.gap > config.touching + step_reach(config, motion)) continue;
    if (contact.surface != Surface::step || contacts.held_by_slopes) ++faces.walls;
    faces.roof = faces.roof || contact.surface == Surface::roof;
    if (faces.pushed == nullptr && dot(outward, motion.heading) < -upright_y) faces.pushed = &contact;
  }
  return faces;
}

/// A solver throws a rigid body out of one surface by itself, and some controllers sink into a step on their way up it.
inline bool is_penetrating(const Config& config, const Contacts& contacts, const WallsInReach& faces, bool stuck) {
  const LocalContact& face = *faces.pushed;
  // A soft solver lets a body that is stuck in a wedge creep ever deeper.
  const float depth = stuck && faces.form_wedge() ? config.slop : penetration_limit(config);
  if (-face.gap <= depth || (face.surface == Surface::step && !contacts.held_by_slopes)) return false;
  return faces.form_wedge() || !config.is_dynamic();
}

/// Once that has begun, it lasts until the character is out of the slope.
inline bool is_falling_into_slope(const Config& config, const Motion& motion, const Contacts& contacts) {
  if (config.is_dynamic() || !motion.is_falling() || contacts.held_by_slopes || motion.airborne_time < longest_bounce) {
    return false;
  }
  const float depth = motion.was_led ? 0.0F : config.slop;
  for (const LocalContact& contact : contacts.list) {
    if (contact.surface == Surface::wall && !contact.pushable && is_slope(contact) && -contact.gap > depth) return true;
  }
  return false;
}

inline bool is_jittering(const Config& config, const Motion& motion, const WallsInReach& faces, bool stuck) {
  // In the air, only gravity turns a rise into a fall.
  const Vec3 velocity = motion.grounded ? motion.velocity : with_height(flat(motion.velocity));
  const bool reversed = dot(velocity, motion.last_velocity) < -square(least_obstacle_speed);
  const bool thrown_back = dot(flat(motion.velocity), motion.heading) < -config.stuck_speed &&
                           dot(flat(motion.velocity - motion.last_velocity), motion.heading) < -least_obstacle_speed;
  return faces.form_wedge() && ((reversed && stuck) || thrown_back);
}

/// In the air, and falling more slowly than gravity would have it. On an edge or a slope the engine works its way up or
/// down at its own pace, so there it takes a standstill.
inline bool is_hanging(const Config& config, const Motion& motion, const Contacts& contacts, const LocalContact& face,
                       bool stuck) {
  const float free_fall = config.gravity * motion.elapsed;
  constexpr float steps_too_high = 3.0F;  // More than a jump explains.
  if (!motion.falls || motion.velocity.y <= motion.last_velocity.y - free_fall / 2.0F) return false;
  const bool climbs = face.surface == Surface::wall && -contacts.ground_height > steps_too_high * config.step_height;
  if (motion.velocity.y > free_fall) return climbs && !contacts.on_ground;
  if (face.gap > config.touching) return false;
  if (contacts.held_by_slopes) return stuck && !motion.jump;  // A jump may need the push to get out.
  if (contacts.on_ground || !motion.was_in_the_air()) return false;
  return !is_slope(face) || (stuck && abs_of(motion.velocity.y) < standstill);
}

inline Failure new_failure(const Config& config, const Motion& motion, const Contacts& contacts,
                           const WallsInReach& faces, bool stuck) {
  if (is_jittering(config, motion, faces, stuck)) return Failure::jittering;
  return is_hanging(config, motion, contacts, *faces.pushed, stuck) ? Failure::hanging : Failure::none;
}

}  // namespace unwedge::detail
