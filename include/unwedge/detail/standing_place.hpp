// A place where a character stood, and what the unstuck command asks the world about it.
#pragma once

#include <unwedge/detail/math/packed.hpp>
#include <unwedge/detail/world/config.hpp>
#include <unwedge/detail/world/world_queries.hpp>

namespace unwedge::detail {

/// A vector that is plain bytes under any of GLM's settings.
template <class T>
struct PlainVec3 {
  T x = T(0);
  T y = T(0);
  T z = T(0);

  static PlainVec3 of(const BasicVec3<T>& v) { return {v.x, v.y, v.z}; }
  [[nodiscard]] BasicVec3<T> get() const { return BasicVec3<T>(x, y, z); }
};

/// It keeps the feet, since the character may crouch, and up, since gravity may turn.
template <class T>
struct Waypoint {
  PlainVec3<T> feet;
  PackedDirection packed_up;
  bool can_stand = false;  ///< It was free, firm ground.
  bool was_open = false;   ///< There was a line to it from the waypoint before.

  static Waypoint of(const BasicVec3<T>& feet, const BasicVec3<T>& up) {
    return {PlainVec3<T>::of(feet), PackedDirection(in_float(up))};
  }

  [[nodiscard]] BasicVec3<T> up() const {
    const Vec3 direction = unit(packed_up.get());
    return BasicVec3<T>(static_cast<T>(direction.x), static_cast<T>(direction.y), static_cast<T>(direction.z));
  }
  [[nodiscard]] BasicVec3<T> center(T height) const { return feet.get() + up() * (height / T(2)); }
};

inline bool is_still(Vec3 velocity) {
  constexpr float creeping = 0.01F;  // Metres a second.
  return dot(velocity, velocity) < square(creeping);
}

/// Nothing overlaps the character, and no door or lift moves within a radius of it. Engines let it sink into floors.
inline bool has_room(const Config& config, Queries& queries) {
  ContactList contacts;
  queries.overlap(config.collider(), config.radius, contacts);
  for (const LocalContact& contact : contacts) {
    const float allowed = contact.normal.y >= config.walkable_y ? config.overlap_tolerance : config.slop;
    if (-contact.gap > allowed || (!contact.pushable && !is_still(contact.velocity))) return false;
  }
  return !contacts.incomplete;
}

/// Ground that will stay, under the middle and on every side to which the character can go.
inline bool has_firm_ground(const Config& config, Queries& queries) {
  const auto is_firm = [&](const LocalHit& hit) {
    return config.is_walkable(hit) && !hit.pushable && is_still(hit.velocity);
  };
  const float reach = max_of(config.step_height, config.radius / 2.0F) + config.skin - config.feet;
  const LocalHit middle = queries.ray({}, downward, reach);
  if (!is_firm(middle)) return false;
  const Vec2 along = is_zero(config.locked) ? Vec2{1.0F, 0.0F} : left_of(config.locked);
  const Vec2 sides[] = {along, -along, left_of(along), -left_of(along)};
  for (const Vec2 side : sides) {
    if (!config.is_in_plane(side)) continue;
    const LocalHit hit =
        queries.ray(with_height(side * (config.radius - config.skin)), downward, reach + config.radius);
    if (!is_firm(hit) || dot(middle.normal, middle.point - hit.point) > config.step_height + config.skin) return false;
  }
  return true;
}

/// The world as a character at the place would see it. For settings that have passed validation. It refers to its
/// arguments.
template <class T>
class Surroundings {
 public:
  Surroundings(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T>& place)
      : settings_(settings),
        world_(queries),
        frame_({place.up(), settings.world.units_per_metre, settings.world.gravity}, place.center(settings.height)),
        config_(make_config(settings, frame_, DetailLevel::full)) {}

  bool is_safe() {
    return has_firm_ground(config_, queries()) && has_room(config_, queries()) && queries().can_stand({});
  }

  bool has_straight_way_to(const BasicVec3<T>& center) {
    const Vec3 way = frame_.local_point(center);
    return !queries().sweep(config_.probe_above_steps({}, config_.radius * slim_share), unit(way), length(way)).hit;
  }

  /// With a ball that is too large for the gaps in a grating.
  LocalHit sweep_to(const BasicVec3<T>& center) {
    constexpr float radii = 0.6F;
    const Vec3 way = frame_.local_point(center);
    return queries().sweep({{}, 0.0F, config_.radius * radii}, unit(way), length(way));
  }

  /// Finds what presses on a character at this place, for the two calls below.
  void sense_pressure() { queries().overlap(config_.collider(), 0.0F, pressing_); }

  [[nodiscard]] bool is_pressed_by(const LocalHit& hit) const {
    for (const LocalContact& contact : pressing_) {
      if (-contact.gap > config_.overlap_tolerance && contact.body == folded(hit.body)) return true;
    }
    return false;
  }

  /// Whether this place is under or in something that moves and presses on the `character`. A mesh is hollow, so no
  /// overlap would show that.
  bool is_under_what_presses(const Surroundings& character) {
    constexpr float heights = 10.0F;
    const float reach = heights * config_.height;
    if (character.pressing_.depth() <= config_.overlap_tolerance) return false;
    const LocalHit from_below = queries().ray({}, upward, reach);
    const LocalHit from_above = queries().ray(upward * reach, downward, reach);
    const auto presses = [&](const LocalHit& hit) {
      return hit.hit && !is_still(hit.velocity) && character.is_pressed_by(hit);
    };
    return presses(from_below) || presses(from_above);
  }

 private:
  /// Several places share the one backend, so each question starts afresh from this place.
  Queries& queries() { return world_.start(settings_, frame_); }

  const BasicSettings<T>& settings_;
  WorldQueries<T>& world_;
  Frame<T> frame_;
  Config config_;
  ContactList pressing_;
};

}  // namespace unwedge::detail
