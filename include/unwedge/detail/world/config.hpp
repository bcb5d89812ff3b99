// The settings as the logic sees them: in metres and in float, with what follows from them worked out once.
#pragma once

#include <type_traits>
#include <unwedge/detail/math/angles.hpp>
#include <unwedge/detail/world/frame.hpp>
#include <unwedge/detail/world/queries.hpp>
#include <unwedge/settings.hpp>

namespace unwedge::detail {

/// The radius of a slim capsule, over the real one. An opening that it does not fit could not have been walked through.
inline constexpr float slim_share = 0.82F;
inline constexpr float frames_a_second = 60.0F;

/// It offers only those settings that mean something in the local frame.
struct Config : private BasicSettings<float> {
  template <class T>
  friend Config make_config(const BasicSettings<T>&, const Frame<T>&, DetailLevel);

  using Settings::allow_displacement, Settings::max_displacement, Settings::escape_speed, Settings::input_lock_time;
  using Settings::lookahead_time, Settings::probe_scale, Settings::clearance_lifetime, Settings::max_obstacle_speed;
  using Settings::on_crush, Settings::dodge_reach, Settings::detour_range, Settings::detour_tries;
  using Settings::ray_count, Settings::ray_reach, Settings::corner_rays, Settings::blend_strength;
  using Settings::role, Settings::body, Settings::radius, Settings::height, Settings::padding, Settings::skin;
  using Settings::smoothing_time, Settings::edge_forgiveness, Settings::braking, Settings::allow_steering;
  using Settings::step_height, Settings::controller_takes_steps, Settings::pushes_props, Settings::max_slope,
      Settings::max_hop_height;
  using Settings::stuck_wanted_speed, Settings::stuck_speed, Settings::overlap_tolerance, Settings::cooldown;

  float gravity = 0.0F;
  float half_height = 0.0F;
  float half_axis = 0.0F;        ///< From the centre to the centre of a cap.
  float feet = 0.0F;             ///< The height of the ground under a standing character: negative.
  float walkable_y = 0.0F;       ///< The least up component of a normal that can be stood on.
  float slop = 0.0F;             ///< What an engine's geometry may be off by.
  float touching = 0.0F;         ///< A contact within this gap touches.
  float stuck_time = 0.0F;       ///< Seconds.
  float shallow_overlap = 0.0F;  ///< Up to this overlap, a teleport may only go where the character could have walked.
  float resolution = 0.0F;       ///< The step from one position that the game's scalar can hold to the next.
  Vec2 locked;                   ///< The unit axis along which nothing moves, or zero.
  Vec3 tie_breaker;              ///< One direction in the world, the same for all characters whatever their up.

  [[nodiscard]] bool is_agent() const { return role == Role::agent; }
  [[nodiscard]] bool is_dynamic() const { return body == Body::dynamic; }
  [[nodiscard]] bool engine_steps() const { return !is_dynamic() && controller_takes_steps; }
  [[nodiscard]] bool turns_early() const { return (is_agent() || turn_before_dead_ends) && detour_range > 0.0F; }
  [[nodiscard]] float probe_radius() const { return radius * probe_scale; }
  /// How much the steepest walkable slope rises over this horizontal distance.
  [[nodiscard]] float walkable_rise(float run) const { return run * safe_sqrt(1.0F - square(walkable_y)) / walkable_y; }
  [[nodiscard]] float braking_distance(float speed) const { return square(speed) / (2.0F * braking); }

  /// Whether a horizontal direction or offset keeps to the plane of a side-scroller.
  [[nodiscard]] bool is_in_plane(Vec2 way) const {
    constexpr float rounding = 1e-3F;
    return abs_of(dot(way, locked)) <= rounding;
  }
  [[nodiscard]] Vec2 onto_plane(Vec2 way) const { return way - locked * dot(way, locked); }

  [[nodiscard]] Probe collider(Vec3 center = {}) const { return {center, half_axis, radius}; }

  /// The collider at another radius, with its feet drawn up by `clearance` and its head where it was.
  [[nodiscard]] Probe probe_above(float clearance, Vec3 center, float width) const {
    const float top = half_axis - max_of(width - radius + slop, 0.0F);
    const float bottom = min_of(width - half_height + max_of(clearance, skin), top);
    return {center + upward * ((top + bottom) / 2.0F), (top - bottom) / 2.0F, width};
  }
  [[nodiscard]] Probe probe_above_steps(Vec3 center, float width) const {
    return probe_above(step_height, center, width);
  }
  [[nodiscard]] Probe probe_above_steps(Vec3 center = {}) const { return probe_above_steps(center, radius - slop); }

  /// Whether the character moves this out of its way by walking into it.
  template <class HitOrContact>
  [[nodiscard]] bool pushes(const HitOrContact& found) const {
    return found.pushable && pushes_props;
  }

  [[nodiscard]] bool is_walkable(const LocalHit& hit) const { return hit.trusted && hit.normal.y >= walkable_y; }
};

/// The ground under a centre, if it is at most `drop` below the feet.
inline LocalHit ground_under(const Config& config, Queries& queries, Vec3 center, float drop) {
  return queries.ray(center, downward, drop - config.feet);
}

constexpr std::uint32_t most_rays_at(DetailLevel level) {
  constexpr std::uint32_t at_medium = 6;
  if (level == DetailLevel::full) return most_rays;
  return level == DetailLevel::medium ? at_medium : fewest_rays;
}

/// For settings that have passed validation.
template <class T>
Config make_config(const BasicSettings<T>& settings, const Frame<T>& frame, DetailLevel level) {
  constexpr float slope_grace = 0.009F;   // Radians. A ramp at exactly the limit must not flicker.
  constexpr float shallow_share = 1.25F;  // Of the tolerance.
  constexpr std::uint32_t queries_beside_the_ring = 6;
  Config config;
  const auto convert = [&frame](const SettingRow<T>& row, const auto& from, auto& to) {
    if constexpr (std::is_same_v<decltype(to), float&>) {
      to = is_in_world_units(row.unit) ? frame.local_length(from) : static_cast<float>(from);
    } else {
      to = from;
    }
  };
  for_each_row(settings, convert, settings, static_cast<Settings&>(config));
  config.gravity = config.world.gravity;
  config.ray_count =
      min_count(min_count(config.ray_count, most_rays_at(level)), config.max_queries - queries_beside_the_ring);
  config.half_height = max_of(config.height / 2.0F, config.radius);
  config.half_axis = config.half_height - config.radius;
  config.feet = -config.half_height - config.padding;
  config.walkable_y = cosine(config.max_slope + slope_grace);
  config.slop = config.radius * slop_share;
  config.touching = config.padding + config.skin + config.slop;
  config.stuck_time = config.stuck_frames / frames_a_second;
  config.shallow_overlap = shallow_share * config.overlap_tolerance;
  // A thin character that is sunk so little fails that test on the spot, so it is left to the engine.
  if (config.shallow_overlap > (1.0F - slim_share) * config.radius) config.overlap_tolerance = config.shallow_overlap;
  // Off the axes, along which doorways tend to lie.
  config.tie_breaker = frame.local_direction(BasicVec3<T>(T(0.8), T(0.45), T(0.6)));
  config.resolution = frame.resolution();
  if (!bounded(settings.locked_axis, T(0))) config.locked = unit(flat(frame.local_direction(settings.locked_axis)));
  return config;
}

}  // namespace unwedge::detail
