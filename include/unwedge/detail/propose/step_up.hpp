// Lifting a character over a step that its engine does not take.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/search/landing.hpp>

namespace unwedge::detail {

/// The nearest step that is in the way by the next turn, or null.
inline const LocalContact* step_ahead(const Facts& facts, Vec2 heading) {
  const float reach = facts.config.touching + step_reach(facts.config, facts.motion);
  for (const LocalContact& contact : facts.contacts.list) {
    const bool in_the_way = dot(level_normal(contact), heading) < opposing && contact.gap <= reach;
    if (in_the_way && contact.surface == Surface::step && !contact.yields) return &contact;
  }
  return nullptr;
}

/// Stairs go on no steeper than can be walked. Above a rib, the steep face that it is on goes on.
inline bool has_tread(const Config& config, Queries& queries, Vec3 edge, Vec2 inward) {
  const float walkable_rise = config.step_height * root(1.0F - square(config.walkable_y)) / config.walkable_y;
  const Vec3 above = edge + raised(inward * -config.slack, walkable_rise + config.slack);
  return !queries.ray(above, raised(inward), config.step_height + config.slack).hit;
}

/// The height of a lift onto the step, or zero. It is a step only if it is within the step height of the ground
/// before it, so the top of a wall is none, however high a jump has come.
inline float lift_onto(const Facts& facts, Queries& queries, const LocalContact& step) {
  constexpr float least_tread = 0.5F;  // Radii.
  const Config& config = facts.config;
  const Vec2 inward = -level_normal(step);
  const float inset = config.skin + config.slack;
  // On a face rather than its edge, the contact is lower than the top.
  const LocalHit tread = ground_under(config, queries, raised(flat(step.point) + inward * inset), 0.0F);
  if (!config.is_walkable(tread)) return 0.0F;
  const float height = greater(-tread.distance, step.point.y) - config.feet;
  // On the edge of one stair, the feet hang below it.
  const LocalContact* floor = floor_of(config, facts.contacts.list);
  const float stood_on = floor != nullptr ? greater(floor->point.y - config.feet, 0.0F) : 0.0F;
  if (height - stood_on > config.step_height + config.slack || height > highest_hop(facts)) return 0.0F;
  const float above_last_ground = height - facts.contacts.ground_height;
  if (above_last_ground > config.step_height + config.slack) {
    const Vec3 top = raised(flat(step.point) - inward * inset, height + config.feet);
    if (!config.is_walkable(queries.ray(top, downward, config.step_height + config.slack))) return 0.0F;
  }
  if (!has_tread(config, queries, raised(flat(step.point), height + config.feet), inward)) return 0.0F;
  const float distance = greater(length(flat(step.point)) - (1.0F - least_tread) * config.radius, config.skin);
  const Vec3 reached = up_and_across(config, queries, inward, height + config.slack, distance);
  const bool has_room = length(flat(reached)) >= distance - config.slack && queries.can_stand(reached);
  return has_room ? height + config.slack : 0.0F;
}

/// How many times the stuck time a controller gets to take a step by itself. One that slides along the step, or is part
/// of the way up, often does in the end. A player is in no hurry to be lifted, except from one stair to the next.
inline float tries_at_a_step(const Facts& facts) {
  const bool on_stairs = is_near_last_hop(facts.last) && !last_hop_failed(facts.last);
  if (on_stairs || facts.config.is_agent()) return 1.0F;
  const bool below_it = floor_of(facts.config, facts.contacts.list) != nullptr;
  if (facts.trouble.stuck) return below_it ? patience / 2.0F : 2.0F * patience;
  return below_it ? 1.5F * patience : endless;
}

/// A controller has its try first. A rigid body only rides over a low edge.
inline bool needs_a_lift(const Facts& facts, const LocalContact& step) {
  const Config& config = facts.config;
  const bool blocked = facts.trouble.blocker != nullptr;
  // A rise that will clear the edge needs no help, and no queries.
  const float rise = greater(facts.motion.velocity.y, 0.0F);
  if (square(rise) >= 2.0F * config.world.gravity * (step.point.y - config.feet - config.skin)) return false;
  if (!config.is_dynamic())
    return blocked && is_long_enough(config, facts.motion, facts.trouble.blocked_time / tries_at_a_step(facts));
  return blocked || normal_y_on_touching(config, facts.motion, step, facts.motion.velocity.y) < rideable_y;
}

/// A hop that kept up with a fast body would throw it far above the last stair. So that is set on the step's level.
inline std::optional<SafeShift> set_on_step(const Facts& facts, Queries& queries, float height) {
  const Config& config = facts.config;
  const bool fast =
      config.is_dynamic() && length(flat(facts.motion.velocity)) > root(2.0F * config.world.gravity * height);
  if (!fast || are_shifts_ignored(facts.last)) return std::nullopt;
  return check_shift_by(facts, queries, lesser(height + config.skin, lift_left(facts)));
}

inline void add_step_up(const Facts& facts, Queries& queries, Proposal& proposal) {
  constexpr std::uint32_t lift_queries = 5;
  const Config& config = facts.config;
  const bool allowed = config.allow_steering && facts.motion.parts.monitor && facts.motion.falls;
  if (!allowed || proposal.hop_height > 0.0F || proposal.shift || facts.contacts.held_by_slopes) return;
  const LocalContact* step = step_ahead(facts, unit(full_velocity(facts, proposal)));
  if (step == nullptr || !may_hop(facts) || !needs_a_lift(facts, *step) || !queries.afford(lift_queries)) return;
  const float height = lift_onto(facts, queries, *step);
  if (height > 0.0F && proposal.outcome == Outcome::ok) proposal.shift = set_on_step(facts, queries, height);
  // From stair to stair, the fall would add up.
  proposal.hop_height = !proposal.shift ? height : facts.motion.velocity.y < 0.0F ? config.slack : 0.0F;
}

}  // namespace unwedge::detail
