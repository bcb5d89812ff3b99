// A rigid body's push at a face that it cannot get over only makes friction. Without that push it slides as a
// controller does, and still has the friction to stand on slopes and ride platforms.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

/// At an edge that it heads for, the body may work its way up. While it flies up towards the top, friction would only
/// end the rise. Without friction, any slant lifts it.
inline bool push_is_wasted(const Facts& facts, const LocalContact& face, Vec2 heading, bool flies_up) {
  if (facts.motion.frictionless && face.normal.y > upright_y) return false;
  const bool at_an_edge = face.surface == Surface::step && dot(level_normal(face), heading) < opposing;
  if (!at_an_edge || facts.contacts.held_by_slopes) return true;
  // Off a hop that clears the edge by itself, a push would throw the body higher than the hop may.
  const float clears_by =
      square(facts.motion.velocity.y) / (2.0F * facts.config.world.gravity) - (face.point.y - facts.config.feet);
  if (flies_up && is_near_last_hop(facts.last) && clears_by > facts.config.step_height / 2.0F) return true;
  return flies_up && normal_y_on_touching(facts.config, facts.motion, face, facts.motion.velocity.y) < rideable_y;
}

/// A push that is all taken by still walls or a roof is a clean stop. Less would look like a released stick.
inline bool is_leaning(const Facts& facts, Vec2 left) {
  for (const LocalContact& contact : facts.contacts.list) {
    const bool lifts =
        (contact.surface == Surface::wall && is_slope(contact)) || contact.velocity.y > least_mover_speed;
    if (lifts && is_obstacle(contact) && contact.gap <= facts.config.touching) return false;
  }
  return length(left) < facts.config.stuck_speed;
}

/// `hop` is the speed that this answer adds to the rise.
inline Vec2 slide_along_walls(const Facts& facts, Vec2 velocity, float hop) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool jumps = starts_a_jump(motion, facts.contacts);
  const bool flies =
      motion.falls && (jumps || hop > 0.0F || !facts.contacts.on_ground || was_thrown_up(config, motion));
  const float free_fall = config.world.gravity * motion.horizon;
  const float rise = flies ? greater(motion.velocity.y + hop - free_fall, 0.0F) : 0.0F;
  const bool flies_up = jumps || rise > 0.0F;
  const Vec2 left = clip_to_faces(config, facts.contacts, velocity, [&](const LocalContact& face) {
    // On the ground the first touch costs next to nothing. In the air it would cost the jump.
    if (!push_is_wasted(facts, face, unit(velocity), flies_up) || (!flies && face.gap > config.touching))
      return endless;
    const float closing = (face.gap - config.padding) / motion.horizon;
    // A rise opens room over a slope or an edge, and the body keeps the speed to take it.
    if (flies)
      return greater(closing + rise * greater(face.normal.y, 0.0F) -
                         (flies_up && !motion.frictionless ? config.skin / motion.horizon : 0.0F),
                     0.0F);
    return greater(closing, 0.0F) + (facts.contacts.wall_is_remembered ? feeler_speed : 0.0F);
  });
  return !flies && is_leaning(facts, free_play(config, facts.contacts, velocity)) ? velocity : left;
}

}  // namespace unwedge::detail
