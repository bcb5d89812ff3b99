// Detects moving obstacles, such as doors and lifts, that come at the character from any side.
#pragma once

#include <optional>
#include <unwedge/detail/sense/surfaces.hpp>

namespace unwedge::detail {

/// Seconds between two scans round a character that stands still.
inline constexpr float scan_interval = 0.1F;

/// Something solid that moves towards the character.
struct MovingObstacle {
  Vec3 velocity;
  Vec3 normal;
  float gap = 0.0F;
};

struct ObstacleScan {
  std::optional<MovingObstacle> mover;  ///< The nearest.
  LocalHit met;                         ///< Where a sweep against its motion meets it.
  bool saw_overlap = false;             ///< Something is inside the collider.
};

inline std::optional<MovingObstacle> nearest_moving_obstacle(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (is_approaching(contact) && !contact.pushable && contact.normal.y < config.walkable_y) {
      return MovingObstacle{contact.velocity, contact.normal, contact.gap};
    }
  }
  return std::nullopt;
}

/// A character under way meets moving obstacles with its sweeps and contacts, and is scanned round less often.
inline bool is_scan_due(const Config& config, const Motion& motion, Timer since_scan) {
  constexpr float longer_under_way = 4.0F;
  const bool idle = is_idle(config, motion);
  if (config.max_obstacle_speed <= 0.0F || !(idle || motion.anticipates)) return false;
  const float interval = scan_interval * (motion.horizon / motion.dt) * (idle ? 1.0F : longer_under_way);
  return since_scan.seconds() + motion.dt / 2.0F > interval;
}

/// One wide overlap when it is due, raised off the floor so that the floor's triangles cost nothing and crowd out
/// nothing.
inline ObstacleScan scan_for_moving_obstacles(const Config& config, const Motion& motion, Queries& queries,
                                              Timer& since_scan) {
  constexpr float warning_time = 0.35F;  // Seconds, at the top speed.
  ObstacleScan scan;
  since_scan.count_up(motion.tick);
  if (!is_scan_due(config, motion, since_scan)) return scan;
  const float margin = config.max_obstacle_speed * warning_time;
  const Probe wide{upward * (margin + config.touching - min_of(margin / 2.0F, config.half_axis)),
                   max_of(config.half_axis - margin / 2.0F, 0.0F), config.radius + margin};
  ContactList contacts;
  queries.overlap(wide, 0.0F, contacts);
  for (const LocalContact& contact : contacts) {
    const float from_axis = length(contact.point - config.collider().axis_near(contact.point));
    scan.saw_overlap =
        scan.saw_overlap || from_axis < config.radius - config.overlap_tolerance || contact.gap < -wide.radius;
  }
  if (const std::optional<MovingObstacle> mover = nearest_moving_obstacle(config, contacts)) {
    const Vec3 against = -unit(mover->velocity);
    scan.met = queries.sweep(config.probe_above_steps(), against, 2.0F * margin);
    const Vec3 normal = scan.met.trusted ? scan.met.normal : mover->normal;
    if (scan.met.hit && dot(scan.met.velocity, scan.met.normal) > least_obstacle_speed) {
      scan.mover = MovingObstacle{mover->velocity, normal, scan.met.distance * -dot(normal, against)};
    }
  }
  since_scan = Timer(scan.mover ? Timer::longest : 0.0F);  // A moving obstacle is followed on every update.
  return scan;
}

}  // namespace unwedge::detail
