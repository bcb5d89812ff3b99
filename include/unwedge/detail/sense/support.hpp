// Whether steep slopes hold a character up between them, as in a crevice, so that it may jump.
#pragma once

#include <unwedge/detail/sense/surfaces.hpp>

namespace unwedge::detail {

/// Rounding must not turn two upright walls into a crease.
inline Vec3 squared_normal(const LocalContact& contact) {
  return abs_of(contact.normal.y) < upright_y ? with_height(horizontal_normal(contact)) : contact.normal;
}

/// Surfaces that a `fall` of this length will reach count as touching: some controllers drop straight through steep
/// ones.
inline bool is_within_fall(const Config& config, const LocalContact& contact, float fall) {
  return contact.gap <= config.touching + fall * max_of(contact.normal.y, 0.0F);
}

/// Gravity, clipped by the solid surfaces that touch. What gives way, such as another character, is nothing to jump
/// from.
inline Solution slide_of_gravity(const Config& config, const ContactList& contacts, float fall) {
  Planes planes;
  planes.lock(config.locked);
  for (const LocalContact& contact : contacts) {
    if (!contact.pushable && is_within_fall(config, contact, fall)) planes.add(squared_normal(contact), 0.0F);
  }
  return solve(downward, planes);
}

/// Whether two or more surfaces leave only a gentle slide.
inline bool slopes_give_support(const Config& config, const Solution& slide) {
  // Well below the slope limit, or the creases of a pit would be stairs out of it.
  constexpr float share_of_slope_limit = 0.6F;
  return slide.binding_count > 1 &&
         dot(slide.vector, slide.vector) < square(share_of_slope_limit) * (1.0F - square(config.walkable_y));
}

inline bool slopes_give_support(const Config& config, const ContactList& contacts) {
  return slopes_give_support(config, slide_of_gravity(config, contacts, 0.0F));
}

/// Ribs and edges give tilted normals to a capsule that is only passing them. It passes if it is no wider than the room
/// that the points of contact leave, seen from above.
inline bool fits_between(const Config& config, const ContactList& contacts, float fall) {
  Planes planes;
  planes.lock(config.locked);
  for (const LocalContact& contact : contacts) {
    // Controllers keep their padding in different ways, so here only the fall that they end counts for it.
    const float padding = config.is_dynamic() ? config.padding : 0.0F;
    const bool in_reach = contact.gap - padding <= config.skin + config.slop + fall * contact.normal.y;
    if (!in_reach || -contact.normal.y >= config.walkable_y) continue;
    const float steepness =
        contact.surface == Surface::roof ? 1.0F : length(flat(contact.normal));  // An overhang is a wall.
    const float room = (config.radius + contact.gap) * steepness - config.radius - padding;
    if (steepness > tiny) planes.add(with_height(horizontal_normal(contact)), -room);
  }
  const Solution aside = solve({}, planes);
  return aside.found && length(aside.vector) < config.radius / 2.0F;
}

/// Whether surfaces that hold the character up carry it already, and are not just near. Either it cannot get past them
/// in its next `fall`, or its own controller has ended the fall. In a funnel, three surfaces leave no slide at all.
inline bool is_resting_on_slopes(const Config& config, const Motion& motion, const ContactList& contacts, float fall,
                                 bool is_funnel) {
  const float free_fall = config.gravity * motion.elapsed;
  const bool fall_ended = motion.last_velocity.y <= 0.0F &&
                          motion.velocity.y > max_of(motion.last_velocity.y - free_fall / 4.0F, -config.stuck_speed);
  // Its padding also ends a fall between walls that only just lean, where jumps would climb. Those in a funnel
  // only come back to its bottom.
  bool sloped = is_funnel;
  for (const LocalContact& contact : contacts)
    sloped = sloped || (is_slope(contact) && contact.normal.y < flat_ground_y);
  if (fall_ended && sloped && !config.is_dynamic() && motion.airborne_time > motion.elapsed) return true;
  return !fits_between(config, contacts, fall);
}

}  // namespace unwedge::detail
