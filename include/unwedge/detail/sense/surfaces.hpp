// Sorts contacts into floors, steps, walls and roofs, and answers simple questions about a list of them.
#pragma once

#include <unwedge/detail/math/solver.hpp>
#include <unwedge/detail/sense/motion.hpp>

namespace unwedge::detail {

static_assert(ContactList::capacity + 2 <= Planes::capacity);

// Up components of normals.
/// Below this, a surface overhangs and makes a wedge with the floor. Above its negative, a surface is a slope.
inline constexpr float roof_y = -0.1F;
/// Within this of zero, a surface is an upright wall.
inline constexpr float upright_y = 0.03F;
/// From this up, a rigid body that pushes at a surface rides up it, despite ordinary friction.
inline constexpr float rideable_y = 0.55F;
inline constexpr float flat_ground_y = 0.97F;

inline bool is_slope(const LocalContact& contact) { return contact.normal.y > -roof_y; }
inline bool is_approaching(const LocalContact& contact) {
  return dot(contact.velocity, contact.normal) > least_obstacle_speed;
}
/// Solid, and no floor.
inline bool is_obstacle(const LocalContact& contact) { return contact.surface != Surface::floor && !contact.pushable; }
inline Vec2 horizontal_normal(const LocalContact& contact) { return unit(flat(contact.normal)); }

inline float solid_depth(const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (!contact.pushable) return -contact.gap;
  }
  return -unbounded;
}

inline bool is_deep(const Config& config, const ContactList& contacts) {
  constexpr float radii = 0.6F;
  return solid_depth(contacts) > config.radius * radii;
}

inline int count_touching_obstacles(const Config& config, const ContactList& contacts) {
  int count = 0;
  for (const LocalContact& contact : contacts) count += is_obstacle(contact) && contact.gap <= config.touching ? 1 : 0;
  return count;
}

/// Whether another solid contact within `gap` presses against this one.
inline bool is_opposed(const ContactList& contacts, const LocalContact& one, float gap) {
  for (const LocalContact& other : contacts) {
    if (other.gap <= gap && !other.pushable && dot(one.normal, other.normal) < opposing) return true;
  }
  return false;
}

/// Whether any two solid contacts that touch press against each other.
inline bool is_squeezed(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    const bool touches = contact.gap <= config.touching && !contact.pushable;
    if (touches && is_opposed(contacts, contact, config.touching)) return true;
  }
  return false;
}

/// The up component that an edge's normal will have when a capsule with this upward speed touches it on its next
/// update.
inline float normal_y_on_touching(const Config& config, const Motion& motion, const LocalContact& edge, float rise) {
  return (rise * motion.horizon - config.half_axis - edge.point.y) / config.radius;
}

inline Surface surface_by_normal(const Config& config, Vec3 normal) {
  if (normal.y >= config.walkable_y) return Surface::floor;
  return normal.y < roof_y ? Surface::roof : Surface::wall;
}

/// The shortest horizontal move that leaves `needed_gap` to the walls that the character touches or has sunk into.
inline Vec3 clear_start(const Config& config, const ContactList& contacts, float needed_gap) {
  Planes planes;
  for (const LocalContact& contact : contacts) {
    if (contact.surface == Surface::wall) planes.add(with_height(horizontal_normal(contact)), needed_gap - contact.gap);
  }
  if (planes.count == 0) return {};
  const Vec3 offset = solve({}, planes).vector;
  return length(offset) < config.radius ? offset : Vec3{};
}

}  // namespace unwedge::detail
