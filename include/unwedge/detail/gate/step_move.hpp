// Applies a step-up or a ground snap: as a displacement for a controller, and as vertical speed for a rigid body.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/world/answer.hpp>

namespace unwedge::detail {

/// By how much an upward speed must pass what was expected to be the game's doing. What a step gave a rigid body is
/// known well.
inline float launch_margin(const Facts& facts) {
  constexpr float while_following = 0.5F;  // Metres a second.
  return facts.last.step_rise() > 0.0F ? while_following : least_launch;
}

/// Whether the character jumps, or rises faster than the ground and the last step explain.
inline bool is_launched(const Facts& facts) {
  const Motion& motion = facts.motion;
  const float uphill = max_of(dot(facts.contacts.gradient, flat(motion.velocity)), 0.0F);
  const float expected = max_of(uphill, facts.last.step_rise()) + (motion.grounded ? motion.bump : 0.0F);
  return (motion.jump && motion.grounded) || motion.velocity.y >= expected + launch_margin(facts);
}

/// A rigid body gets the vertical speed that makes the height in this update. Should the game not call again, that
/// speed stays, so it has a limit.
inline void pass_step_as_speed(const Facts& facts, float height, Answer& answer) {
  constexpr float steepest_stairs = 1.5F;  // Rise for each metre.
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const float fastest_rise =
      max_of(safe_sqrt(2.0F * config.gravity * config.max_hop_height), steepest_stairs * motion.speed);
  answer.step_rise = clamp(height / motion.dt, -fastest_rise, fastest_rise);
  answer.impulse = upward * (answer.step_rise + config.gravity * motion.dt - motion.velocity.y);
  answer.flags |= flag::stepped;
}

/// What a rigid body still has of the speed that the last step gave it. In a jump or a launch its speed is the game's.
inline void take_back_step_speed(const Facts& facts, Answer& answer) {
  if (facts.motion.jump && facts.motion.grounded) return;
  const float given = facts.last.step_rise();
  const float rise = facts.motion.velocity.y;
  const float most =
      max_of(given, 0.0F) + (facts.last.on_step || given != 0.0F || (facts.motion.on_stairs && facts.motion.grounded)
                                 ? facts.motion.bump
                                 : 0.0F);
  const float left = clamp(rise, min_of(given, 0.0F), most);
  if (abs_of(left) < standstill || rise > most + launch_margin(facts) || (answer.flags & flag::hopped) != 0) return;
  answer.impulse = upward * -left;
  answer.flags |= flag::stepped;
}

/// A controller is moved straight up or down. Returns false if there is no room for that.
inline bool pass_step_as_displacement(const Facts& facts, Queries& queries, float height, Answer& answer) {
  const Config& config = facts.config;
  if (abs_of(height) < config.slop / 4.0F) return true;
  if (config.resolution > config.slop) return false;
  // The way down has been swept already.
  const Probe head{upward * config.half_axis, 0.0F, config.radius * slim_share};
  if (height > config.radius - head.radius && queries.sweep(head, upward, height).hit) return false;
  ContactList there;
  queries.overlap(config.collider(upward * height), 0.0F, there);
  if (there.incomplete || there.depth() > config.slop || !queries.can_stand(upward * height)) return false;
  answer.displacement = upward * height;
  answer.flags |= flag::stepped;
  return true;
}

/// The step was found along the proposed direction, so it is only taken if the character goes that way.
inline void pass_step(const Facts& facts, Queries& queries, const Proposal& proposal, Answer& answer) {
  const Config& config = facts.config;
  const bool goes_that_way = is_zero(proposal.direction) || !answer.velocity_refused;
  answer.supported = answer.supported || (facts.last.on_step && facts.motion.jump);  // It may jump from the edge.
  if (!proposal.step || !goes_that_way || proposal.step->height > remaining_lift_height(facts)) {
    return take_back_step_speed(facts, answer);
  }
  const StepMove& step = *proposal.step;
  if (config.is_dynamic()) {
    pass_step_as_speed(facts, step.height, answer);
    answer.on_step = true;
  } else if (config.allow_displacement && !are_shifts_ignored(facts.last)) {
    // On the way down, the side of the capsule may meet an edge that the slim probe has passed.
    answer.on_step = pass_step_as_displacement(facts, queries, step.height, answer) ||
                     (step.height < 0.0F && pass_step_as_displacement(facts, queries, step.height / 2.0F, answer));
  } else if (step.height > 0.0F && may_hop(facts)) {
    const float top = step.edge_height ? *step.edge_height - config.feet : step.height;
    answer.impulse = upward * hop_speed(facts, top + config.slop);
    answer.flags |= answer.impulse.y > 0.0F ? flag::hopped : 0U;
  }
  answer.supported = answer.supported || answer.on_step;
}

inline void remember_step(const Facts& facts, const Proposal& proposal, const Answer& answer, LastAnswer& last) {
  constexpr float between_stairs = 0.5F;  // Seconds.
  last.on_step = answer.on_step;
  last.step_rise_share = Fraction(answer.step_rise / LastAnswer::fastest_step_rise);
  last.on_stairs.count_down(facts.motion.tick);
  if (proposal.step) last.edge_height = Fraction(proposal.step->edge_height.value_or(0.0F) / facts.config.height);
  const bool moved = proposal.step && (answer.flags & (flag::stepped | flag::hopped)) != 0;
  if (moved || is_launched(facts)) last.on_stairs = Timer(moved ? between_stairs : 0.0F);
}

}  // namespace unwedge::detail
