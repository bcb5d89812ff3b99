// What holds a character, as far as the queries show. No rescue starts without such a cause: a character that the game
// has rooted, grabbed or hung on a ladder does not move either, and must be left alone.
#pragma once

#include <initializer_list>
#include <unwedge/detail/sense/stall.hpp>

namespace unwedge::detail {

/// Whether surfaces stop every horizontal direction. Upright ones may be a crowd, so they must hold the character up,
/// or one at least must be a slope.
inline bool is_enclosed(const Config& config, const Contacts& contacts) {
  Planes planes;
  planes.lock(config.locked);
  bool sloped = contacts.held_by_slopes;
  for (const LocalContact& contact : contacts.list) {
    if (contact.gap > config.touching || !is_obstacle(contact) || -contact.normal.y > config.walkable_y) continue;
    planes.add(with_height(horizontal_normal(contact)), 0.0F);
    sloped = sloped || is_slope(contact);
  }
  if (!sloped || planes.count < 3) return false;
  // If any direction is open, one along a surface is.
  for (std::size_t i = 0; i < planes.count; ++i) {
    const Vec3 along = with_height(left_of(flat(planes.items[i].normal)));
    for (const Vec3 direction : {along, -along}) {
      if (length(solve(direction, planes).vector) > 0.5F) return false;
    }
  }
  return true;
}

/// Whether two steep surfaces touch the character from opposite sides. The walls of a room's corner do not grip.
inline bool is_gripped(const Config& config, const Contacts& contacts) {
  const auto can_grip = [&](const LocalContact& face) {
    return face.gap <= config.touching && !face.pushable && abs_of(face.normal.y) < config.walkable_y;
  };
  for (const LocalContact& one : contacts.list) {
    for (const LocalContact& other : contacts.list) {
      if (!can_grip(one) || !can_grip(other)) continue;
      const bool bear_weight = !contacts.on_ground && one.normal.y + other.normal.y > -roof_y;
      const bool opposite = bear_weight ? dot(horizontal_normal(one), horizontal_normal(other)) < -upright_y
                                        : dot(one.normal, other.normal) < opposing;
      if (opposite) return true;
    }
  }
  return false;
}

/// Whether the character is pressed into both a roof and the floor. Under a shallow roof, friction locks it as soon as
/// there is no room to spare.
inline bool is_pinched_under_roof(const Config& config, const Contacts& contacts) {
  const float no_room = config.slop / (config.is_dynamic() ? 20.0F : -4.0F);  // A controller has no friction.
  const LocalContact* floor = floor_of(config, contacts.list);
  if (floor == nullptr) return false;
  for (const LocalContact& roof : contacts.list) {
    if (roof.pushable || roof.surface != Surface::roof) continue;
    const bool shallow = dot(roof.normal, floor->normal) < -rideable_y;
    if (shallow ? roof.gap + floor->gap < no_room : max_of(roof.gap, floor->gap) < -config.slop) return true;
  }
  return false;
}

inline Hold classify_hold(const Config& config, const Contacts& contacts) {
  if (solid_depth(contacts.list) > config.overlap_tolerance) return Hold::buried;
  if (contacts.held_by_slopes || is_enclosed(config, contacts)) return Hold::cradled;
  // A loose body that is well inside the capsule has failed to give way.
  const bool overlapped = contacts.list.depth() > config.overlap_tolerance || is_pinched_under_roof(config, contacts);
  return overlapped || is_gripped(config, contacts) ? Hold::gripped : Hold::none;
}

/// The way that the engine was sent along, if the contacts leave it open; else zero. Leaning on a wall, waiting behind
/// someone, and a crease that leads uphill leave none.
inline Vec2 open_way(const Config& config, const Motion& motion, const Contacts& contacts) {
  // Friction may hold a rigid body that pushes as much into a wall as along it.
  const float least_share = config.is_dynamic() ? sharp_turn : 0.25F;
  const Vec2 open = unblocked_velocity(config, contacts, motion.asked);
  const bool uphill = contacts.held_by_slopes && dot(contacts.gradient, unit(open)) > upright_y;
  const bool enough = length(open) > max_of(config.stuck_wanted_speed, least_share * length(motion.asked));
  for (const LocalContact& other : contacts.list) {
    // Others in a crowd will move in their own time. What is well inside the capsule has failed to.
    const bool in_the_way =
        dot(other.normal, with_height(unit(open))) < (-other.gap > config.overlap_tolerance ? opposing : -roof_y);
    if (other.pushable && other.surface != Surface::floor && in_the_way) return {};
  }
  return enough && !uphill ? unit(open) : Vec2{};
}

inline bool is_unsupported(const Motion& motion, const Contacts& contacts) {
  return motion.falls && !contacts.on_ground && !contacts.supported;
}

/// Whether nothing that the queries show explains a standstill: the character should fall, jump, or walk an open way.
inline bool should_be_moving(const Config& config, const Motion& motion, const Contacts& contacts, bool stuck) {
  return is_unsupported(motion, contacts) || starts_a_jump(motion, contacts) ||
         (stuck && !is_zero(open_way(config, motion, contacts)));
}

/// Whether the stuck timer runs. Leaning into a corner is not trying to get out, since the way back is open and was
/// never asked for. Between slopes there may be no way back, so there any push counts.
inline bool is_trying(const Config& config, const Motion& motion, Hold hold, bool should_move) {
  if (hold == Hold::none || hold == Hold::buried) return hold == Hold::buried;
  return should_move || (hold == Hold::cradled && motion.speed > config.stuck_wanted_speed);
}

}  // namespace unwedge::detail
