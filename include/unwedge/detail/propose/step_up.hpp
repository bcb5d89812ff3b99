// Lifting a rigid body over a step that a controller would take.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/search/landing.hpp>

namespace unwedge::detail {

/// The nearest step that is in the way by the next turn, or null.
inline const LocalContact* step_ahead(const Facts& facts, Vec2 heading) {
  const float reach = facts.config.touching + step_reach(facts.config, facts.motion);
  for (const LocalContact& contact : facts.contacts.list) {
    const bool in_the_way = dot(level_normal(contact), heading) < -upright_y && contact.gap <= reach;
    if (in_the_way && contact.surface == Surface::step && !contact.yields) return &contact;
  }
  return nullptr;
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
  const float distance = greater(length(flat(step.point)) - (1.0F - least_tread) * config.radius, config.skin);
  const Vec3 reached = up_and_across(config, queries, inward, height + config.slack, distance);
  const bool has_room = length(flat(reached)) >= distance - config.slack && queries.can_stand(reached);
  return has_room ? height + config.slack : 0.0F;
}

/// The lift to add to a proposal that leads along `heading`; zero for none.
inline float propose_step_up(const Facts& facts, Queries& queries, Vec2 heading) {
  const Config& config = facts.config;
  const bool wanted = config.is_dynamic() && config.allow_steering && facts.motion.parts.monitor && facts.motion.falls;
  if (!wanted || !facts.trouble.evidence || facts.contacts.held_by_slopes || !may_hop(facts)) return 0.0F;
  const LocalContact* step = step_ahead(facts, heading);
  if (step == nullptr) return 0.0F;
  const bool rides = normal_y_on_touching(config, facts.motion, *step, facts.motion.velocity.y) >= rideable_y;
  if (rides && facts.trouble.blocker == nullptr) return 0.0F;
  // A rise that will clear the edge needs no help, and no queries.
  const bool clears = hop_speed(facts, step->point.y - config.feet - config.skin) <= 0.0F;
  return !clears && queries.afford(landing_queries) ? lift_onto(facts, queries, *step) : 0.0F;
}

}  // namespace unwedge::detail
