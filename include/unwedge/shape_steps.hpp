// Steps for a controller whose collider is a cylinder or a box. Its flat foot meets a riser before a capsule would, and
// must be lifted by the whole step at once.
//
// Both calls need valid settings. Their `sweep(from, motion)` moves the real collider from the centre `from`, and gives
// an optional `Hit`.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <optional>
#include <unwedge/backend.hpp>
#include <unwedge/settings.hpp>

namespace unwedge {
namespace detail {

/// Rays about a character that stands upright.
template <class T, class Backend>
struct StepRays {
  const BasicSettings<T>& settings;
  const Backend& backend;
  BasicVec3<T> up = glm::normalize(settings.world.up);

  [[nodiscard]] bool is_blocked(const BasicVec3<T>& from, const BasicVec3<T>& direction, T distance) const {
    return backend.cast_ray(from, direction, distance, settings.obstacle_layers).has_value();
  }

  [[nodiscard]] std::optional<BasicHit<T>> walkable_under(const BasicVec3<T>& from, T distance) const {
    const std::optional<BasicHit<T>> hit = backend.cast_ray(from, -up, distance, settings.obstacle_layers);
    return hit && glm::dot(hit->normal, up) >= std::cos(settings.max_slope) ? hit : std::nullopt;
  }
};

}  // namespace detail

/// Whether the character at `center`, which stood a moment ago, is on its way down a stair and not in a fall. It is if
/// it would land within a step on walkable ground, or on an edge that has such ground a step below it and that its
/// `walk` does not lead into.
template <class T, class Backend, class Sweep>
bool is_over_a_step_down(const BasicSettings<T>& settings, const Backend& backend, const Sweep& sweep,
                         const BasicVec3<T>& center, const BasicVec3<T>& walk) {
  const detail::StepRays<T, Backend> rays{settings, backend};
  const T reach = settings.step_height + settings.skin;
  const std::optional<BasicHit<T>> landing = sweep(center, -rays.up * reach);
  if (!landing) return false;
  const T normal_y = glm::dot(landing->normal, rays.up);
  if (normal_y >= std::cos(settings.max_slope)) return true;
  const BasicVec3<T> outward = glm::normalize(landing->normal - rays.up * normal_y);
  return glm::dot(walk, outward) >= T(0) &&
         rays.walkable_under(landing->point + outward * (T(2) * settings.skin), reach).has_value();
}

/// How far to lift a character that stands at `center`, so that `motion` takes it onto the step that it has run into.
/// Nothing if that is a wall, a rib, a slope, a prop to push or more than `step_height`, or if there is no room.
///
/// `riser` is the normal of what stopped it.
template <class T, class Backend, class Sweep>
std::optional<T> step_up_height(const BasicSettings<T>& settings, const Backend& backend, const Sweep& sweep,
                                const BasicVec3<T>& center, const BasicVec3<T>& motion, const BasicVec3<T>& riser) {
  using Vec3 = BasicVec3<T>;
  const detail::StepRays<T, Backend> rays{settings, backend};
  const Vec3 up = rays.up;
  const auto horizontal = [&](const Vec3& v) { return v - up * glm::dot(v, up); };
  if (!(glm::dot(horizontal(motion), riser) < T(0))) return std::nullopt;
  const Vec3 inward = -glm::normalize(horizontal(riser));
  const Vec3 feet = center - up * (settings.height / T(2));
  const T highest = settings.step_height + settings.skin / T(2);
  // One ray settles the usual case, a wall.
  const T to_riser = settings.radius + glm::dot(motion, inward) + settings.skin;
  if (rays.is_blocked(feet + up * (highest + settings.skin), inward, to_riser)) return std::nullopt;

  const auto free_part = [&](const Vec3& from, const Vec3& way) {
    const std::optional<BasicHit<T>> hit = sweep(from, way);
    return hit ? glm::normalize(way) * hit->distance : way;
  };
  const Vec3 lift = free_part(center, up * highest);
  const Vec3 across = free_part(center + lift, horizontal(motion) + inward * settings.skin);
  const std::optional<BasicHit<T>> landing = sweep(center + lift + across, -lift);
  const T height = landing ? glm::length(lift) - landing->distance : T(0);
  if (!landing || height < settings.skin / T(4)) return std::nullopt;

  // Stairs go on no steeper than can be walked. Above a rib, the steep face that it is on goes on.
  const Vec3 edge = feet + horizontal(landing->point - feet) + up * height;
  const T walkable_rise = settings.step_height * std::tan(settings.max_slope) + settings.skin;
  const auto top = rays.walkable_under(edge + (inward / T(2) + up * T(2)) * settings.skin, T(4) * settings.skin);
  const bool has_tread = top && !(top->loose && settings.pushes_props) &&
                         !rays.is_blocked(edge + up * walkable_rise, inward, settings.step_height);
  return has_tread ? std::optional(std::fmin(height + settings.skin / T(4), glm::length(lift))) : std::nullopt;
}

}  // namespace unwedge
