// All that is known in a step, and the order in which it is found out. It describes, and decides nothing.
#pragma once

#include <optional>
#include <unwedge/detail/sense/attention.hpp>
#include <unwedge/detail/sense/corner.hpp>
#include <unwedge/detail/sense/lookahead.hpp>
#include <unwedge/detail/sense/monitor.hpp>
#include <unwedge/detail/sense/movers.hpp>

namespace unwedge::detail {

/// The last reading of a corner, for as long as the character is at it.
struct CornerFacts {
  std::optional<CornerReading> reading;  ///< If it was made in this step.
  CornerKind kind = CornerKind::none;
  Vec2 way_out;  ///< Zero if the rays saw none.
  float weight = 0.0F;
};

struct Facts {
  Facts(const Config& in_config, const Motion& in_motion) : config(in_config), motion(in_motion) {}
  Facts(const Facts&) = delete;  // `trouble` points into `contacts`.
  Facts& operator=(const Facts&) = delete;

  const Config& config;
  const Motion& motion;
  Contacts contacts;
  Ahead ahead;
  std::optional<Mover> mover;
  Trouble trouble;
  CornerFacts corner;
};

/// The escape monitor's senses. `alerted` and `doubted` are the lookahead's news: something is about to touch, or is
/// inside the collider.
inline void watch_engine(Facts& facts, Queries& queries, bool alerted, bool doubted, ContactState& contacts,
                         MonitorState& monitor) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  static_cast<Stall&>(facts.trouble) = count_stuck_time(config, motion, monitor);
  follow_ground(config, motion, contacts);
  // On stairs, a body that has been lifted over one step meets the next while it is still rising.
  const bool lifted = monitor.launched && motion.velocity.y > 0.0F && -contacts.ground_height < config.step_height;
  const bool troubled = monitor.failure != Failure::none || facts.trouble.newly_stuck || lifted;
  const bool due = is_look_due(config, motion, contacts, alerted || troubled);
  sense_contacts(config, motion, queries, due, doubted, contacts, facts.contacts);
  if (const std::optional<Mover> touching = nearest_mover(config, facts.contacts.list)) facts.mover = touching;
  weigh_evidence(config, motion, facts.contacts, queries, monitor, facts.trouble);
}

/// An agent whose own steering is at work, as in a crowd, is avoiding something already.
inline bool is_swerving(const Motion& motion) {
  constexpr float steady_change = 1.0F;  // Of the wanted speed, in a second.
  return length(motion.wanted - motion.last_wanted) > steady_change * motion.speed * motion.elapsed;
}

/// An edge that would catch the character and is within the forgiveness, if the sweep has just met one. What gives way
/// is there to be pushed.
inline std::optional<Encounter> snag_ahead(const Facts& facts) {
  const Config& config = facts.config;
  if (!facts.ahead.is_near || !facts.contacts.on_ground || !config.allow_steering) return std::nullopt;
  if (config.is_agent() && is_swerving(facts.motion)) return std::nullopt;
  const LocalHit& hit = facts.ahead.sweep->hit;
  const Vec2 travel = flat(facts.ahead.sweep->direction);
  const float overhang = config.radius - magnitude(dot(flat(hit.point - facts.ahead.start), left_of(travel)));
  const bool catches = -dot(unit(flat(hit.normal)), facts.motion.direction) > glancing;
  if (!hit.trusted || hit.yields || !catches || overhang > config.edge_forgiveness * config.radius) return std::nullopt;
  return Encounter{facts.ahead.start + raised(travel * hit.distance), hit.point, hit.normal, travel};
}

/// The face that a blocked character is up against, if a way out of there is of any use. A player who leans on one
/// wall needs none.
inline std::optional<Encounter> obstacle_at_hand(const Facts& facts) {
  const LocalContact* blocker = facts.trouble.blocker;
  if (blocker == nullptr || !is_long_enough(facts.config, facts.motion, facts.trouble.blocked_time))
    return std::nullopt;
  const ContactList& contacts = facts.contacts.list;
  const bool wedged = count_touching_obstacles(facts.config, contacts) > 1 || is_squeezed(facts.config, contacts);
  if (!wedged && !facts.config.is_agent()) return std::nullopt;
  return Encounter{{}, blocker->point, blocker->normal, facts.motion.heading()};
}

/// Casts the ring once for each edge that may snag, and once for each place where the character is held up.
inline void sense_corner(Facts& facts, Queries& queries, CornerState& state) {
  constexpr std::uint32_t queries_beside_the_ring = 2;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool still_there = motion.last.has(flag::steered) || facts.trouble.blocked_time > 0.0F;
  if (!still_there || motion.last.sequel == Sequel::starts_afresh) leave_corner(state);
  if (!motion.parts.rays) return;

  const std::optional<Encounter> snag = snag_ahead(facts);
  const std::optional<Encounter> met = snag || state.kind != CornerKind::none ? snag : obstacle_at_hand(facts);
  if (met && queries.afford(config.ray_count + queries_beside_the_ring)) {
    const bool edge = is_outer_edge(config, queries, *met, state);
    if (edge || !snag) facts.corner.reading = read_corner(config, queries, *met, edge, motion.speed, state);
  }
  if (state.kind == CornerKind::none) return;
  facts.corner.kind = state.kind;
  facts.corner.way_out = unit(state.way_out.get());
  facts.corner.weight =
      smooth_weight(config, motion.elapsed, facts.trouble.stuck ? 0.0F : facts.ahead.clearance, state);
}

}  // namespace unwedge::detail
