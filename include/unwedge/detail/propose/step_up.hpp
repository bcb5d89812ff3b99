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

/// How many times the stuck time the engine gets to take a step by itself. A controller that slides along the step, or
/// is part of the way up, often does in the end. A player is in no hurry to be lifted, except from one stair to the
/// next.
inline float tries_at_a_step(const Facts& facts) {
  const bool on_stairs = facts.motion.near_last_hop && !last_hop_failed(facts.last);
  if (on_stairs || facts.config.is_agent() || facts.config.is_dynamic()) return 1.0F;
  if (is_swerving(facts.motion)) return endless;
  const bool below_it = floor_of(facts.config, facts.contacts.list) != nullptr;
  if (facts.motion.near_last_hop || (facts.trouble.stuck && below_it)) return patience / 2.0F;
  return facts.trouble.stuck || below_it ? 2.5F * patience : endless;
}

/// A hop that kept up with such a body would throw it far above the last stair, and so would the edges themselves.
inline bool is_too_fast_to_hop(const Facts& facts, float height) {
  return facts.config.is_dynamic() &&
         length(flat(facts.motion.velocity)) > root(2.0F * facts.config.world.gravity * height);
}

/// Whether the last stair is just behind, or the body heads up this one and another riser comes after it.
inline bool is_in_a_flight(const Facts& facts, Queries& queries, const LocalContact& step) {
  const Config& config = facts.config;
  const Vec2 inward = -level_normal(step);
  if (facts.motion.near_last_hop || dot(inward, facts.motion.heading) < sharp_turn) return facts.motion.near_last_hop;
  const LocalHit riser = queries.ray(step.point + upward * config.skin, raised(inward), 2.0F * config.step_height);
  return riser.trusted && -dot(riser.normal, raised(inward)) > slight_turn;
}

/// The engine has its try first. Only on stairs is that not waited for, as each would stop a rigid body.
inline bool needs_a_lift(const Facts& facts, Queries& queries, const LocalContact& step) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  // A rise that will clear the edge needs no help, and no queries.
  const float height = step.point.y - config.feet - config.skin;
  if (square(greater(motion.velocity.y, 0.0F)) >= 2.0F * config.world.gravity * height) return false;
  const float tried = facts.trouble.blocked_time / tries_at_a_step(facts);
  if (facts.trouble.blocker != nullptr && is_long_enough(config, motion, tried)) return true;
  const float rides_from = is_too_fast_to_hop(facts, config.step_height) ? config.walkable_y : rideable_y;
  return config.is_dynamic() && normal_y_on_touching(config, motion, step, motion.velocity.y) < rides_from &&
         is_in_a_flight(facts, queries, step);
}

inline void add_step_up(const Facts& facts, Queries& queries, Proposal& proposal) {
  constexpr std::uint32_t lift_queries = 5;
  const Config& config = facts.config;
  const bool allowed = config.allow_steering && facts.motion.parts.monitor && facts.motion.falls;
  if (!allowed || proposal.hop_height > 0.0F || proposal.shift || facts.contacts.held_by_slopes) return;
  const LocalContact* step = step_ahead(facts, unit(full_velocity(facts, proposal)));
  if (step == nullptr || !may_hop(facts) || !needs_a_lift(facts, queries, *step) || !queries.afford(lift_queries))
    return;
  const float height = lift_onto(facts, queries, *step);
  // Some controllers lose a hop to the wall beside them.
  const bool hop_is_no_use = is_too_fast_to_hop(facts, height) || (!config.is_dynamic() && last_hop_failed(facts.last));
  if (height > 0.0F && hop_is_no_use && proposal.outcome == Outcome::ok && !are_shifts_ignored(facts.last)) {
    proposal.shift = check_shift_by(facts, queries, lesser(height + config.skin, lift_left(facts)));
  }
  // After a shift, the hop only ends the fall, which would add up from stair to stair.
  proposal.hop_height = proposal.shift ? config.slack : height;
}

}  // namespace unwedge::detail
