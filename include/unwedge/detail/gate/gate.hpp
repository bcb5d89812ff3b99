// The one gate. Only it turns a proposal into a velocity, an impulse, a displacement and support.
#pragma once

#include <unwedge/detail/gate/ledge.hpp>
#include <unwedge/detail/gate/step_move.hpp>

namespace unwedge::detail {

/// In the plane of a side-scroller, never faster than wanted, and never against a player's input unless it is gravity
/// that takes the character there.
inline Vec2 limit_velocity(const Config& config, const Request& request, Vec2 velocity, Flags flags, bool by_gravity) {
  constexpr float just_below = 0.999999F;
  constexpr float least_share_along = 1e-3F;  // Keeps the sign through the change of frame.
  const bool escapes = (flags & flag::input_locked) != 0;
  velocity = config.onto_plane(velocity);
  if (!config.is_agent() && !by_gravity && !(escapes && is_idle(config, request))) {
    const Vec2 forward = unit(config.onto_plane(request.direction));
    const float lack = least_share_along * length(velocity) - dot(velocity, forward);
    if (lack > 0.0F) velocity = velocity + forward * lack;
  }
  const float top = (escapes ? escape_speed(config, request) : request.speed) * just_below;
  const float speed = length(velocity);
  if (speed < standstill) return {};
  return speed > top ? velocity * (top / speed) : velocity;
}

/// Whether the wanted velocity is a safe thing to fall back on. Under a sloping roof that the engine has handled badly,
/// it would go on driving the character in, and along the roof to the very drop that was refused.
inline bool is_wanted_velocity_safe(const Facts& facts, const Proposal& proposal) {
  const bool wedges = facts.trouble.failure == Failure::jittering || facts.trouble.failure == Failure::penetrating;
  return !proposal.stops_if_refused &&
         !(proposal.clipped && wedges && walls_in_reach(facts.config, facts.motion, facts.contacts).roof);
}

/// Returns false if the proposed velocity would lead off the ground. The character then keeps the wanted one, or stops.
inline bool pass_velocity(const Facts& facts, Queries& queries, const Proposal& proposal, Answer& answer) {
  constexpr float margin_in_radii = 0.75F;
  const bool leads = !is_zero(proposal.direction) || proposal.top_speed < unbounded;
  if (!facts.config.allow_steering || !(leads || proposal.clipped)) return true;
  const Flags flags =
      (leads ? row_of(proposal.reason).flags & leading_flags : 0U) | (proposal.clipped ? flag::clipped : 0U);
  UNWEDGE_ASSERT(flags != 0);
  const Vec2 proposed = proposal.clipped.value_or(full_velocity(facts, proposal));
  const Vec2 velocity =
      limit_velocity(facts.config, facts.motion, proposed, flags, proposal.reason == Reason::slide_down_slope);
  if (!leads && facts.contacts.on_ground && is_hanging_on_ledge_edge(facts, queries)) {
    answer.description = "no ground without its push";
    return false;
  }
  const bool walks = facts.contacts.on_ground && !is_zero(velocity);
  if (walks &&
      !(leads ? has_ground_ahead(facts, queries, velocity, proposal.reach, margin_in_radii * facts.config.radius)
              : may_slide(facts, queries, velocity))) {
    if (!is_wanted_velocity_safe(facts, proposal)) answer.flags |= flags;
    answer.description = queries.ran_out() ? "waiting for queries" : "no ground that way";
    return queries.ran_out();
  }
  answer.velocity = with_height(velocity, facts.motion.wanted_vertical);
  answer.flags |= flags;
  return true;
}

inline void pass_shift(const Facts& facts, const Proposal& proposal, Answer& answer) {
  if (!proposal.shift || !facts.config.allow_displacement) return;
  UNWEDGE_ASSERT(proposal.outcome == Outcome::ok);
  answer.displacement = proposal.shift->offset();
  answer.flags |= flag::shifted;
}

/// A hop's landing was found along the proposed direction, so it is only made if the character goes that way.
inline void pass_hop(const Facts& facts, const Proposal& proposal, Answer& answer) {
  const bool goes_that_way = is_zero(proposal.direction) || !answer.velocity_refused;
  if (proposal.hop_height <= 0.0F || proposal.outcome != Outcome::ok || !goes_that_way || !may_hop(facts)) return;
  const float height = min_of(proposal.hop_height, remaining_lift_height(facts) - max_of(answer.displacement.y, 0.0F));
  answer.impulse = upward * hop_speed(facts, height);
  answer.flags |= answer.impulse.y > 0.0F ? flag::hopped : 0U;
}

inline float risk_in(const Facts& facts, const Proposal& proposal) {
  constexpr float fading_time = 0.5F;  // Seconds. What is seen only every few steps would make the risk flicker.
  constexpr float risk_of_a_wall = 0.25F;
  constexpr float risk_when_slowed = 0.5F;
  const Motion& motion = facts.motion;
  const bool wedged = facts.trouble.stuck && (facts.trouble.hold != Hold::none ||
                                              count_touching_obstacles(facts.config, facts.contacts.list) > 1);
  const float faded = facts.last.risk.get() - (facts.trouble.stuck ? 0.0F : motion.elapsed / fading_time);
  const float sensed =
      wedged ? 1.0F : risk_of_a_wall * risk_of(facts.config, motion, facts.ahead.clearance, motion.speed);
  const float proposed = max_of(row_of(proposal.reason).risk,
                                proposal.clipped && facts.trouble.has_failed() ? risk_when_slowed : proposal.risk);
  return saturate(max_of(max_of(faded, sensed), proposed));
}

inline const char* describe_proposal(const Facts& facts, const Proposal& proposal) {
  if (proposal.reason != Reason::none) return row_of(proposal.reason).description;
  if (proposal.step) return "following a step";
  if (!proposal.clipped) return "clear";
  switch (facts.trouble.failure) {
    case Failure::penetrating: return "kept from sinking in";
    case Failure::jittering: return "kept from rattling";
    case Failure::hanging: return "kept from hanging on a wall";
    default: return "sliding along a wall";
  }
}

/// Counts the hops that gain no ground, and the teleports that the game does not apply. Call it on every update, before
/// the senses read the last answer.
inline void follow_last_answer(const Config& config, const Request& request, Vec3 moved, float elapsed,
                               LastAnswer& last) {
  if (last.is_near_a_hop())
    last.hop_progress =
        Fraction(last.hop_progress.get() + dot(flat(moved), request.direction) / (hop_reach * config.radius));
  last.edge_height = Fraction(last.edge_height.get() - moved.y / config.height);
  if (last.shift_share.get() > 0.0F) {
    // The character may have been shifted, and have walked straight back.
    const float seen = max_of(length(moved), length(moved - request.velocity * elapsed));
    const bool ignored = seen < last.shift_share.get() * config.max_displacement / 2.0F;
    last.ignored_shifts = static_cast<std::uint8_t>(ignored ? last.ignored_shifts + 1 : 0);
  } else if (last.outcome == Outcome::ok && last.follow_up == FollowUp::none && length(moved) > config.slop) {
    last.ignored_shifts = 0;
  }
}

inline void remember_answer(const Facts& facts, const Proposal& proposal, const Answer& answer, LastAnswer& last) {
  const ReasonRow row = row_of(proposal.reason);
  if ((answer.flags & flag::hopped) != 0) {
    last.failed_hops = static_cast<std::uint8_t>(last_hop_failed(last) ? last.failed_hops + 1 : 1);
    last.hop_progress = {};
  }
  last.velocity = answer.changes_velocity() ? flat(answer.velocity) : facts.motion.wanted;
  last.heading = PackedHeading(is_zero(proposal.direction) ? facts.motion.direction : proposal.direction);
  // A small step is lost among the engine's own corrections, and so shows nothing about the game.
  const bool telling = (answer.flags & flag::shifted) != 0 || answer.displacement.y > 2.0F * facts.config.touching;
  last.shift_share =
      Fraction(telling ? length(answer.displacement) / max_of(facts.config.max_displacement, tiny) : 0.0F);
  last.risk = Fraction(answer.risk);
  last.flags = static_cast<std::uint16_t>(answer.flags);
  last.outcome = answer.outcome;
  last.was_refused = answer.velocity_refused;
  remember_step(facts, proposal, answer, last);
  const bool needs_no_query = facts.contacts.wall_is_remembered && !facts.trouble.has_failed();
  const bool acted =
      (answer.flags & (flag::shifted | flag::hopped | flag::stepped | (needs_no_query ? 0U : flag::clipped))) != 0;
  last.follow_up =
      (acted || answer.on_step) && row.follow_up == FollowUp::none ? FollowUp::keep_watching : row.follow_up;
}

/// The velocity, the teleport and the hop are each checked on their own.
inline Answer pass_gate(const Facts& facts, Queries& queries, const Proposal& proposal) {
  Answer answer;
  answer.description = describe_proposal(facts, proposal);
  answer.flags = row_of(proposal.reason).flags & ~velocity_flags;
  if (facts.mover && facts.mover->gap <= facts.config.touching) answer.flags |= flag::pushed;
  answer.velocity_refused = !pass_velocity(facts, queries, proposal, answer);
  pass_shift(facts, proposal, answer);
  pass_hop(facts, proposal, answer);
  answer.supported = facts.contacts.supported;
  pass_step(facts, queries, proposal, answer);
  answer.outcome = proposal.outcome;
  answer.risk = risk_in(facts, proposal);
  answer.escape_direction = unit(with_height(proposal.escape_direction) + answer.displacement);
  answer.blend_weight = proposal.blend_weight;
  return answer;
}

/// Between a character's turns at a lower detail level: the velocity that last passed the gate, while the same is
/// wanted.
inline Answer repeat_answer(const Config& config, const Request& request, PackedHeading held, const LastAnswer& last,
                            bool supported) {
  Answer answer;
  answer.description = "not its turn";
  answer.supported = supported;
  answer.outcome = last.outcome;
  answer.risk = last.risk.get();
  if (has_turned(config, request, held, slight_turn) || !config.allow_steering) return answer;
  answer.flags = last.flags & (velocity_flags | flag::pushed);
  answer.velocity =
      with_height(limit_velocity(config, request, last.velocity, answer.flags, false), request.wanted_vertical);
  return answer;
}

}  // namespace unwedge::detail
