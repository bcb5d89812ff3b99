// Stepping out of a door's or a lift's way before it crushes.
#pragma once

#include <unwedge/detail/propose/search/exit.hpp>
#include <unwedge/detail/propose/search/forced_walk.hpp>

namespace unwedge::detail {

/// Seconds until the obstacle pins the character against something; `unbounded` if it would only push.
inline float time_to_crush(const Facts& facts, Queries& queries, const MovingObstacle& mover, float horizon) {
  const Config& config = facts.config;
  const float closing = dot(mover.velocity, mover.normal);
  if (closing <= least_obstacle_speed) return unbounded;
  const float gap = max_of(mover.gap, 0.0F);
  if (mover.normal.y < opposing) return facts.contacts.on_ground ? gap / closing : unbounded;
  const Vec3 push = unit(with_height(flat(mover.normal)));
  const LocalHit backstop = queries.sweep(config.probe_above_steps(), push, closing * horizon);
  if (!backstop.hit || config.is_walkable(backstop) || backstop.pushable) return unbounded;
  const float pinching = closing - dot(backstop.velocity, push);
  const bool pins = dot(backstop.normal, push) < opposing && pinching > least_obstacle_speed;
  return pins ? (gap + backstop.distance) / pinching : unbounded;
}

/// A moving obstacle may stop short, so a player whom it does not touch yet is only walked to an exit that is near.
inline float dodge_reach(const Config& config, const MovingObstacle& mover) {
  const float furthest = config.max_displacement + config.radius;
  const bool certain = config.is_agent() || mover.gap <= config.touching;
  return certain ? furthest : min_of(config.dodge_reach * config.radius, furthest);
}

/// Seconds that a dodge keeps in hand: to get going, and for the next scan. A player's starts as late as can work.
inline float spare_time(const Config& config) {
  constexpr float for_agents = 0.4F;
  constexpr float for_players = 0.2F;
  return (config.is_agent() ? for_agents : for_players) + scan_interval;
}

/// `pause` holds off the next search for an exit.
inline std::optional<Proposal> propose_dodge(const Facts& facts, Queries& queries, Timer& pause, Manoeuvre& manoeuvre) {
  constexpr float longest_dodge = 2.0F;  // Seconds.
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  if (std::optional<Proposal> under_way = follow_forced_walk(facts, Reason::dodge, manoeuvre)) return under_way;
  if (!facts.mover || !queries.afford(1)) return std::nullopt;
  const MovingObstacle& mover = *facts.mover;
  const float speed = max_of(escape_speed(config, motion), least_obstacle_speed);
  const float horizon = min_of(config.max_displacement / speed, longest_dodge) + spare_time(config);
  const float time = time_to_crush(facts, queries, mover, horizon);
  // Someone who is under way, or is gathering speed, will most likely be gone in time.
  const bool sets_off =
      !is_idle(config, motion) && !facts.trouble.stuck &&
      (motion.turned || dot(flat(motion.velocity - motion.last_velocity), motion.direction) > standstill);
  if (time >= horizon || is_under_way(config, motion) || sets_off) return std::nullopt;

  Proposal warning{Reason::obstacle_coming};
  warning.risk = 1.0F - time / (2.0F * horizon);
  const bool may_dodge = config.on_crush == OnCrush::step_aside && config.allow_steering && motion.parts.monitor;
  if (!may_dodge || pause.running()) return warning;
  auto& search = manoeuvre.resume<ExitSearch>(motion.horizon);
  if (!search_exit(facts, queries, mover, dodge_reach(config, mover), search, manoeuvre.target)) return warning;
  const bool found = search.best_distance < unbounded;
  const Vec2 place = manoeuvre.target;
  manoeuvre.end();
  const float needed = length(place) / speed + spare_time(config);
  if (!found || time > needed) {  // It may yet stop by itself.
    pause = Timer(found ? min_of(time - needed, config.cooldown) : scan_interval);
    return warning;
  }
  return start_forced_walk(facts, Reason::dodge, place, 2.0F * needed, manoeuvre);
}

}  // namespace unwedge::detail
