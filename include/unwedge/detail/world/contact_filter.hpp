// Turns an engine's contacts, in any order and with ghosts and twins among them, into a short, ordered list.
#pragma once

#include <cstddef>
#include <unwedge/detail/math/angles.hpp>
#include <unwedge/detail/world/queries.hpp>

namespace unwedge::detail {

/// A total order, nearest first.
inline bool comes_before(const LocalContact& a, const LocalContact& b) {
  if (a.gap != b.gap) return a.gap < b.gap;
  const float left[] = {a.normal.y, a.normal.x, a.normal.z, a.point.y, a.point.x, a.point.z};
  const float right[] = {b.normal.y, b.normal.x, b.normal.z, b.point.y, b.point.x, b.point.z};
  for (std::size_t i = 0; i < sizeof left / sizeof left[0]; ++i) {
    if (left[i] != right[i]) return left[i] < right[i];
  }
  return a.layer != b.layer ? a.layer < b.layer : a.body < b.body;
}

/// The inner edges of a flat mesh give tilted contacts that look like a corner; their points lie in the plane of a
/// nearer contact. A contact that moves otherwise, or is on another layer, is news wherever it lies.
inline bool hides(const LocalContact& nearer, const LocalContact& other, float slop) {
  constexpr float same_side = 0.1F;  // Cosine. A wall that stands on the floor is not hidden by it.
  constexpr float same_speed = 0.01F;
  const Vec3 drift = nearer.velocity - other.velocity;
  return dot(nearer.normal, other.point - nearer.point) <= slop && dot(nearer.normal, other.normal) > same_side &&
         dot(drift, drift) < square(same_speed) && nearer.layer == other.layer && nearer.loose == other.loose;
}

/// A capsule whose axis passes through a surface of a hollow mesh also meets the other surfaces from the inside. They
/// are not in its way out.
inline bool is_inside_of(const LocalContact& pierced, const LocalContact& other, float radius, float slop) {
  return -pierced.gap > radius && pierced.body == other.body &&
         dot(pierced.normal, other.point - pierced.point) <= slop && dot(pierced.normal, other.normal) > -sharp_turn;
}

/// Sorts `raw` in place. `radius` is that of the capsule.
inline void filter_contacts(LocalContact* raw, std::size_t count, float radius, ContactList& out) {
  const float slop = radius * slop_share;
  for (std::size_t i = 1; i < count; ++i) {
    const LocalContact moved = raw[i];
    std::size_t slot = i;
    for (; slot > 0 && comes_before(moved, raw[slot - 1]); --slot) raw[slot] = raw[slot - 1];
    raw[slot] = moved;
  }
  out.count = 0;
  for (std::size_t i = 0; i < count && out.count < ContactList::capacity; ++i) {
    bool hidden = false;
    for (const LocalContact& kept : out)
      hidden = hidden || hides(kept, raw[i], slop) || is_inside_of(kept, raw[i], radius, slop);
    if (!hidden) out.items[out.count++] = raw[i];
  }
}

}  // namespace unwedge::detail
