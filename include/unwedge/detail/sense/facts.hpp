// Everything that the senses have found in a step. They only describe; `propose/` decides.
#pragma once

#include <optional>
#include <unwedge/detail/sense/contact_schedule.hpp>
#include <unwedge/detail/sense/corner.hpp>
#include <unwedge/detail/sense/lookahead.hpp>
#include <unwedge/detail/sense/monitor.hpp>
#include <unwedge/detail/sense/moving_obstacles.hpp>

namespace unwedge::detail {

/// The last reading of a corner, for as long as the character is at it.
struct CornerFacts {
  std::optional<CornerReading> reading;  ///< If it was made in this step.
  std::optional<Impact> ahead;           ///< Where that was, if the sweep led to it.
  CornerKind kind = CornerKind::none;
  Vec2 way_out;  ///< Zero if the rays saw none.
  float weight = 0.0F;
};

struct Facts {
  Facts(const Config& in_config, const Motion& in_motion, const LastAnswer& in_last)
      : config(in_config), motion(in_motion), last(in_last) {}
  Facts(const Facts&) = delete;  // `trouble` points into `contacts`.
  Facts& operator=(const Facts&) = delete;

  const Config& config;
  const Motion& motion;
  const LastAnswer last;  ///< For the gate and the answers. The senses have `motion`.
  Contacts contacts;
  LookaheadFacts ahead;
  std::optional<MovingObstacle> mover;
  MonitorFacts trouble;
  CornerFacts corner;
};

/// The escape monitor's senses. `alerted` and `doubted` are the lookahead's news: something is about to touch, or is
/// inside the collider.
inline void sense_contacts_and_failures(Facts& facts, Queries& queries, bool alerted, bool doubted,
                                        ContactState& contacts, MonitorState& monitor) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  static_cast<Stall&>(facts.trouble) = count_stuck_time(config, motion, monitor.stall);
  follow_ground(config, motion, contacts);
  const bool troubled = monitor.failure != Failure::none || monitor.should_move || facts.trouble.newly_stuck;
  const bool due = is_contact_query_due(config, motion, contacts, alerted || troubled);
  sense_contacts(config, motion, queries, due, doubted, contacts, facts.contacts);
  if (const std::optional<MovingObstacle> touching = nearest_moving_obstacle(config, facts.contacts.list))
    facts.mover = touching;
  watch_engine(config, motion, facts.contacts, monitor, facts.trouble);
}

/// Where the sweep has just met something solid near by. What gives way is there to be pushed.
inline std::optional<Impact> obstacle_ahead(const Facts& facts) {
  const std::optional<Sweep>& sweep = facts.ahead.sweep;
  if (!sweep || !facts.ahead.is_near || !facts.contacts.on_ground || !facts.config.allow_steering) return std::nullopt;
  const LocalHit& hit = sweep->hit;
  if (!hit.trusted || facts.config.pushes(hit)) return std::nullopt;
  const Vec2 travel = flat(sweep->direction);
  return Impact{facts.ahead.start + with_height(travel * hit.distance), hit.point, hit.normal, travel};
}

/// Whether it would catch the character, and stands within the forgiveness if it is an edge.
inline bool may_catch_on_edge(const Facts& facts, const Impact& met) {
  const Config& config = facts.config;
  const float overhang = config.radius - abs_of(dot(flat(met.point - met.center), left_of(met.travel)));
  const bool catches = -dot(unit(flat(met.normal)), facts.motion.direction) > glancing;
  return catches && overhang <= config.edge_forgiveness * config.radius;
}

/// The surface that a blocked agent is up against.
inline std::optional<Impact> blocking_obstacle(const Facts& facts) {
  const LocalContact* blocker = facts.trouble.blocker;
  const bool is_blocked = blocker != nullptr && is_long_enough(facts.config, facts.motion, facts.trouble.blocked_time);
  if (!is_blocked || !facts.config.is_agent()) return std::nullopt;
  return Impact{{}, blocker->point, blocker->normal, facts.motion.heading};
}

/// Casts the ring once for each edge that may snag, for each obstacle that may be a dead end to turn before, and for
/// each place where an agent is held up.
inline void sense_corner(Facts& facts, Queries& queries, CornerState& state) {
  constexpr std::uint32_t queries_beside_the_ring = 2;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool still_there = motion.was_steered || facts.ahead.clearance < unbounded || facts.trouble.blocked_time > 0.0F;
  if (!still_there || motion.starts_afresh || facts.ahead.sweep) leave_corner(state);
  if (!motion.parts.rays) return;

  const std::optional<Impact> ahead = obstacle_ahead(facts);
  const std::optional<Impact> met = ahead || state.kind != CornerKind::none ? ahead : blocking_obstacle(facts);
  const bool any_shape = !ahead || (config.turns_early() && facts.ahead.clearance > step_reach(config, motion));
  if (met && (any_shape || may_catch_on_edge(facts, *met)) &&
      queries.afford(config.ray_count + queries_beside_the_ring)) {
    const bool edge = is_outer_edge(config, queries, *met, state);
    if (edge || any_shape) facts.corner.reading = read_corner(config, queries, *met, edge, motion.speed, state);
    if (ahead) facts.corner.ahead = met;
  }
  if (state.kind == CornerKind::none) return;
  facts.corner.kind = state.kind;
  facts.corner.way_out = unit(state.way_out.get());
  facts.corner.weight =
      smooth_weight(config, motion.elapsed, facts.trouble.stuck ? 0.0F : facts.ahead.clearance, state);
}

}  // namespace unwedge::detail
