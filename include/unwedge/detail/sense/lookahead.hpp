// The lookahead: a sweep along the way, remembered until it is used up, left or too old.
#pragma once

#include <optional>
#include <unwedge/detail/sense/contacts.hpp>

namespace unwedge::detail {

/// The probe's feet are drawn up, so a normal with more up component than this is rising ground, not an obstacle.
inline constexpr float rising_ground_y = 0.35F;
/// Hits that glance more than this cosine need no help: any engine slides off them.
inline constexpr float glancing = 0.3F;

struct LookaheadFacts {
  std::optional<Sweep> sweep;   ///< If one was made in this step.
  Vec3 start;                   ///< Of that sweep, as a centre.
  bool is_near = false;         ///< It met an obstacle that is near enough to act on.
  float clearance = unbounded;  ///< What is left of the way to such an obstacle.
};

inline bool is_obstacle(const Config& config, const LocalHit& hit) {
  const bool above_steps = hit.point.y > config.feet + config.step_height;
  return hit.hit && hit.normal.y < min_of(rising_ground_y, config.walkable_y) && (above_steps || !hit.trusted);
}

/// From 0 when an obstacle is a whole lookahead away, to 1 when it is touched head-on.
inline float risk_of(const Config& config, const Motion& motion, float distance, float closing_speed) {
  if (closing_speed <= tiny) return 0.0F;
  return saturate(1.0F - distance / (closing_speed * max_of(config.lookahead_time, motion.dt)));
}

/// How far the lookahead reaches at this speed.
inline float reach_at(const Config& config, const Motion& motion, float speed) {
  const float travel = speed * max_of(config.lookahead_time, motion.horizon);
  return min_of(max_of(travel, config.radius * (config.turns_early() ? 3.0F : 1.0F)), motion.goal_distance);
}

/// An obstacle beyond its layer's share of the lookahead ends the sweep without being a hit.
inline Sweep sweep_along(const Config& config, const Motion& motion, Queries& queries, Vec3 start, Vec2 velocity) {
  const float reach = reach_at(config, motion, length(velocity));
  // A character whose engine takes no steps has to see them coming.
  const float clearance = !config.engine_steps() && motion.parts.monitor ? 0.0F : config.step_height;
  Sweep sweep{config.probe_above(clearance, start, config.probe_radius()), with_height(unit(velocity)), {}};
  sweep.hit = queries.sweep(sweep.probe, sweep.direction, reach);
  if (sweep.hit.distance > reach * sweep.hit.share || sweep.hit.share <= 0.0F) sweep.hit.hit = false;
  return sweep;
}

/// What is left of the remembered way.
inline float clearance_left(const ClearWay& way) { return way.length + dot(flat(way.origin), way.direction.get()); }

/// Brings the remembered way up to date. Call it on every update, before anything else here.
inline void follow_way(const Motion& motion, ClearWay& way) {
  way.origin = way.origin - motion.moved;
  way.expires.count_down(motion.tick);
  if (motion.turned || motion.was_shifted) way = {};
  if (motion.was_led) {
    way.expires = {};
    way.along_wall = false;
  }
}

inline bool is_about_to_touch(const Config& config, const Motion& motion, const ClearWay& way) {
  if (way.end == WayEnd::open || !motion.wants_to_move() || !motion.anticipates) return false;
  // The probe's feet are drawn up, so the character meets a slope well before the probe does.
  const float early = way.end == WayEnd::slope ? config.step_height : 0.0F;
  const float left = clearance_left(way);
  const bool approaches = dot(flat(motion.velocity), way.direction.get()) > config.stuck_speed;
  return approaches && left < motion.speed * motion.horizon + config.touching + early && left > -config.touching;
}

/// Whether the remembered sweep no longer speaks for a walk along `direction`.
inline bool is_sweep_due(const Config& config, const Motion& motion, const ClearWay& way, Vec2 direction,
                         bool on_ground) {
  const float sideways = dot(flat(way.origin), left_of(way.direction.get()));
  const bool holds = way.expires.running() && dot(way.direction.get(), direction) > slight_turn &&
                     abs_of(sideways) < config.radius / 4.0F &&
                     abs_of(way.origin.y) < (on_ground ? config.radius : config.half_height);
  if (!holds) return true;
  const float left = clearance_left(way);
  if (way.end != WayEnd::open) return left < -config.radius / 2.0F;
  return left < min_of(motion.speed * motion.horizon, motion.goal_distance - config.slop);
}

/// The wanted velocity, less what the engine will take off it at the wall that it meets least head-on. What is
/// loose gives way instead.
inline Vec2 travel_along_wall(const Config& config, const Motion& motion, const ContactList& contacts) {
  Vec2 travel = motion.wanted;
  float least_push = unbounded;
  for (const LocalContact& contact : contacts) {
    if (!is_obstacle(contact) || contact.surface == Surface::step || contact.gap > config.touching) continue;
    const float push = -dot(motion.wanted, horizontal_normal(contact));
    if (push <= 0.0F || push >= least_push) continue;
    least_push = push;
    travel = motion.wanted + horizontal_normal(contact) * push;
  }
  return travel;
}

/// An obstacle is acted on from half a lookahead away. Most that are further are never reached. A turn
/// before a dead end needs a radius more.
inline float acting_distance(const Config& config, const Motion& motion, float closing_speed) {
  return closing_speed * (config.lookahead_time / 2.0F + motion.horizon) +
         config.radius * (config.turns_early() ? 1.5F : 0.5F);
}

/// Whether the sweep has met ground that the character just walks onto. The edge of a low step has a walkable normal
/// too, but would throw a rigid body into the air.
inline bool is_ramp(const Config& config, const Motion& motion, Queries& queries, const LocalHit& hit) {
  if (!config.is_walkable(hit)) return false;
  if (config.engine_steps() || !motion.parts.monitor || hit.normal.y >= flat_ground_y) return true;
  return is_same_surface(ground_behind_contact(config, queries, hit.point, hit.normal).normal, hit.normal);
}

inline void remember_sweep(const Config& config, const Motion& motion, Queries& queries, float speed,
                           const Sweep& sweep, LookaheadFacts& ahead, ClearWay& way) {
  ahead.sweep = sweep;
  const LocalHit& hit = sweep.hit;
  const Vec2 travel = flat(sweep.direction);
  const float closing = speed + max_of(-dot(flat(hit.velocity), travel), 0.0F);
  const float acting = min_of(acting_distance(config, motion, closing), reach_at(config, motion, speed));
  const bool obstacle = is_obstacle(config, hit);
  ahead.is_near = obstacle && hit.distance <= acting;

  way.origin = ahead.start;
  way.direction = PackedHeading(travel);
  way.length = hit.distance;
  way.along_wall = way.along_wall || ahead.is_near;
  way.end = ahead.is_near ? WayEnd::obstacle : WayEnd::open;
  if (hit.hit && !obstacle) {
    way.end = is_ramp(config, motion, queries, hit) ? WayEnd::open : WayEnd::slope;
    if (way.end == WayEnd::open) way.length = max_of(way.length, config.radius);
  } else if (!ahead.is_near) {
    // Come back when the obstacle, or whatever may stand just beyond the sweep, is well within acting distance.
    constexpr float well_within = 0.7F;
    way.length = max_of(hit.distance - acting * well_within, min_of(hit.distance, acting) / 2.0F);
  }
  // An obstacle at the top speed must not cross the remembered way unseen.
  const float crossing_time = max_of(way.length, 2.0F * config.radius) / max_of(config.max_obstacle_speed, tiny);
  way.expires = Timer(min_of(config.clearance_lifetime, crossing_time));
}

/// Sweeps if the remembered way has run out. The contacts, if any, tell which wall the character slides along.
inline LookaheadFacts look_ahead(const Config& config, const Motion& motion, const Contacts& contacts, Queries& queries,
                                 ClearWay& way) {
  LookaheadFacts ahead;
  // Beside a wall, only a contact query tells where the engine takes the character.
  const bool knows_travel = !way.along_wall || contacts.queried || is_zero(flat(motion.velocity)) ||
                            dot(unit(flat(motion.velocity)), motion.direction) > slight_turn;
  const Vec2 velocity = way.along_wall ? travel_along_wall(config, motion, contacts.list) : motion.wanted;
  const float speed = length(velocity);
  if (knows_travel && speed > glancing * motion.speed && !motion.was_led &&
      is_sweep_due(config, motion, way, unit(velocity), contacts.on_ground) && queries.afford(1)) {
    ahead.start = clear_start(config, contacts.list, config.probe_radius() - config.radius + config.slop);
    remember_sweep(config, motion, queries, speed, sweep_along(config, motion, queries, ahead.start, velocity), ahead,
                   way);
  }
  if (way.end == WayEnd::obstacle) ahead.clearance = clearance_left(way);
  return ahead;
}

}  // namespace unwedge::detail
