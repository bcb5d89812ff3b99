// Collide-and-slide for a velocity: turns the contacts that block a walk into planes, and clips against them.
#pragma once

#include <unwedge/detail/sense/contacts.hpp>

namespace unwedge::detail {

/// The horizontal way out of a surface; zero for one that is not in the way of any walk. Its length is how fast a walk
/// along it opens the gap.
inline Vec2 outward_of(const Config& config, const Contacts& contacts, const LocalContact& contact) {
  const bool roof = contact.surface == Surface::roof;
  const bool overhead = roof && !contacts.on_ground && -contact.normal.y > config.walkable_y;
  // Under a roof or in a crease, it is the room along the floor that counts.
  const Vec2 along_floor = roof || contacts.held_by_slopes ? contacts.gradient * contact.normal.y : Vec2{};
  const Vec2 outward = flat(contact.normal) + along_floor;
  return !is_obstacle(contact) || overhead || length(outward) < upright_y ? Vec2{} : outward;
}

/// The two sides of a passage must not close into a wedge by rounding.
inline Vec3 snap_to_parallel(const Planes& planes, Vec3 normal) {
  constexpr float opposite = -0.9998F;  // To about a degree.
  for (std::size_t i = 0; i < planes.count; ++i) {
    if (dot(planes.items[i].normal, normal) < opposite) return -planes.items[i].normal;
  }
  return normal;
}

/// What is left of a velocity between the surfaces. `closing_speed(contact)` says how fast each may be approached.
template <class ClosingSpeed>
Vec2 clip_to_surfaces(const Config& config, const Contacts& contacts, Vec2 velocity,
                      const ClosingSpeed& closing_speed) {
  Planes planes;
  planes.lock(config.locked);
  for (const LocalContact& contact : contacts.list) {
    const Vec2 outward = outward_of(config, contacts, contact);
    if (is_zero(outward)) continue;
    const float receding = max_of(-dot(contact.velocity, contact.normal), 0.0F);
    const float steepness = length(outward);
    planes.add(snap_to_parallel(planes, with_height(outward * (1.0F / steepness))),
               -(closing_speed(contact) + receding) / steepness);
  }
  return flat(solve(with_height(velocity), planes).vector);
}

/// What is left of a velocity between the surfaces that touch.
inline Vec2 unblocked_velocity(const Config& config, const Contacts& contacts, Vec2 velocity) {
  return clip_to_surfaces(config, contacts, velocity, [&](const LocalContact& contact) {
    return contact.gap <= config.touching ? 0.0F : unbounded;
  });
}

}  // namespace unwedge::detail
