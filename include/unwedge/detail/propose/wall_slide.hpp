// A rigid body's push at a surface that it cannot get over only makes friction. Without that push it slides as a
// controller does, and still has the friction to stand on slopes and ride platforms.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// A game may walk slopes that are steeper than `max_slope`. So one that friction would let the body up has its try,
/// until the game calls that flight.
inline bool may_be_ground(const Facts& facts, const LocalContact& face) {
  if (!facts.motion.grounded || facts.contacts.held_by_slopes || face.normal.y < rideable_y) return false;
  bool at_its_foot = false;
  for (const LocalContact& contact : facts.contacts.list)
    at_its_foot = at_its_foot || contact.surface == Surface::floor;
  return !(at_its_foot && facts.last.has(flag::clipped));
}

/// At an edge that it heads for, the body may work its way up. While it flies up towards the top, friction would only
/// stop it rising. Without friction, any slant lifts it.
inline bool push_is_wasted(const Facts& facts, const LocalContact& face, Vec2 heading, bool flies_up) {
  if (facts.motion.frictionless && face.normal.y > upright_y) return false;
  if (face.surface == Surface::wall && may_be_ground(facts, face)) return false;
  const bool at_an_edge = face.surface == Surface::step && dot(horizontal_normal(face), heading) < opposing;
  if (!at_an_edge || facts.contacts.held_by_slopes) return true;
  return flies_up && normal_y_on_touching(facts.config, facts.motion, face, facts.motion.velocity.y) < rideable_y;
}

/// A push that the surfaces take all of is a clean stop, and less would look like a released stick. But at one steep
/// slope the body would bob, and a surface that rises would carry it up.
inline bool is_leaning(const Facts& facts, Vec2 velocity) {
  const bool one_face = count_touching_obstacles(facts.config, facts.contacts.list) == 1;
  for (const LocalContact& contact : facts.contacts.list) {
    const bool lifts = (one_face && is_slope(contact)) || contact.velocity.y > least_obstacle_speed;
    if (lifts && is_obstacle(contact) && contact.gap <= facts.config.touching) return false;
  }
  return length(unblocked_velocity(facts.config, facts.contacts, velocity)) < facts.config.stuck_speed;
}

/// `hop` is the speed that this answer adds to the upward speed. `stepping` says that it takes the body over the low
/// edges.
inline Vec2 slide_along_walls(const Facts& facts, Vec2 velocity, float hop, bool stepping) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  // A push may drive the body up a gully that is too steep to count as support.
  if (facts.contacts.in_crease && !facts.contacts.held_by_slopes) return velocity;
  const bool jumps = starts_a_jump(motion, facts.contacts);
  const bool flies = motion.falls && (jumps || hop > 0.0F || !facts.contacts.on_ground ||
                                      (was_thrown_up(config, motion) && !motion.on_stairs));
  const float free_fall = config.gravity * motion.horizon;
  const float rise = flies ? max_of(motion.velocity.y + hop - free_fall, 0.0F) : 0.0F;
  const bool flies_up = jumps || rise > 0.0F;
  const float standing_off = flies_up && !motion.frictionless ? config.skin : 0.0F;
  const Vec2 left = clip_to_surfaces(config, facts.contacts, velocity, [&](const LocalContact& face) {
    const bool ceiling = flies && -face.normal.y > config.walkable_y;  // It ends a jump, and not the walk.
    if (ceiling || (stepping && face.surface == Surface::step)) return unbounded;
    // On the ground the first touch costs next to nothing. In the air it would cost the jump.
    if (!push_is_wasted(facts, face, unit(velocity), flies_up) || (!flies && face.gap > config.touching))
      return unbounded;
    const float closing = (face.gap - config.padding) / motion.horizon;
    // Rising opens room over a slope or an edge, and the body keeps the speed to take it.
    if (flies) return max_of(closing - standing_off / motion.horizon + rise * max_of(face.normal.y, 0.0F), 0.0F);
    return max_of(closing, 0.0F) + (facts.contacts.wall_is_remembered ? wall_press_speed : 0.0F);
  });
  return !flies && !stepping && is_leaning(facts, velocity) ? velocity : left;
}

}  // namespace unwedge::detail
