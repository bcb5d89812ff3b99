// The order of a step: sense, take the first proposal, follow steps, clip a wasted push, and pass the gate.
#pragma once

#include <unwedge/detail/agent/steering.hpp>
#include <unwedge/detail/gate/gate.hpp>
#include <unwedge/detail/memory.hpp>
#include <unwedge/detail/propose/corner_correction.hpp>
#include <unwedge/detail/propose/dodge.hpp>
#include <unwedge/detail/propose/rescue.hpp>
#include <unwedge/detail/propose/slope_slide.hpp>
#include <unwedge/detail/propose/slowdown.hpp>
#include <unwedge/detail/propose/stairs.hpp>
#include <unwedge/detail/propose/wall_slide.hpp>

namespace unwedge::detail {

/// The lookahead, the monitor's senses and the corner analyzer, each feeding the next.
inline void sense(Facts& facts, Queries& queries, Memory& memory) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  ObstacleScan scan;
  follow_way(motion, memory.way);
  // Nobody who is under way is made to dodge, and the sweep and the contacts meet whatever is in their path.
  if (motion.parts.lookahead && !is_under_way(config, motion))
    scan = scan_for_moving_obstacles(config, motion, queries, memory.since_scan);
  facts.mover = scan.mover;

  const bool alerted = scan.mover || is_about_to_touch(config, motion, memory.way);
  sense_contacts_and_failures(facts, queries, alerted, scan.saw_overlap, memory.watch.contacts, memory.watch.monitor);

  const bool is_blocked = facts.contacts.queried && length(flat(motion.velocity)) < motion.speed / 4.0F;
  if (motion.parts.lookahead && (motion.anticipates || is_blocked)) {
    facts.ahead = look_ahead(config, motion, facts.contacts, queries, memory.way);
  }
  sense_corner(facts, queries, memory.corner);
}

/// The answers that change where the character goes, the most urgent first.
inline std::optional<Proposal> propose_steering(const Facts& facts, Queries& queries, AnswerState& state) {
  if (auto proposal = propose_dodge(facts, queries, state.pauses.dodge, state.manoeuvre)) return proposal;
  if (auto proposal = propose_slope_slide(facts)) return proposal;
  std::optional<Proposal> proposal = propose_agent_steering(facts, queries, state);
  if (!proposal) proposal = propose_corner_correction(facts, queries, state.manoeuvre);
  if (has_wait_timed_out(facts.config, state.detour)) {
    proposal = proposal.value_or(Proposal{Reason::has_given_up});
    proposal->outcome = Outcome::gave_up;
  }
  return proposal;
}

/// Takes off the push that the engine has handled badly, and that which would only make friction.
inline void clip_push(const Facts& facts, Proposal& proposal) {
  if (!facts.motion.parts.solver || facts.contacts.list.count == 0) return;
  const Vec2 full = full_velocity(facts, proposal);
  const float hop = proposal.hop_height > 0.0F ? hop_speed(facts, proposal.hop_height) : 0.0F;
  Vec2 left = facts.trouble.has_failed() ? slow_down(facts, full) : full;
  if (facts.config.is_dynamic() && !proposal.shift)
    left = slide_along_walls(facts, left, hop, proposal.step.has_value());
  if (length(left - full) >= standstill) proposal.clipped = left;
}

inline Answer decide(const Facts& facts, Queries& queries, MonitorMemory& watch) {
  AnswerState& state = watch.answers;
  state.pauses.count_down(facts.motion.tick);
  state.manoeuvre.follow(flat(facts.motion.moved), facts.motion.tick);

  if (goes_round_obstacles(facts)) follow_goal(facts, state);

  const Proposal rescue = propose_rescue(facts, queries, state.rescue, state.manoeuvre).value_or(Proposal{});
  Proposal proposal = takes_over(rescue) ? rescue : propose_steering(facts, queries, state).value_or(Proposal{});
  add_step(facts, queries, proposal);
  // Where no rescue can be made, the engine may yet work the character out of an overlap, so it keeps its whole push.
  const bool left_to_engine =
      facts.trouble.hold == Hold::buried && is_on_last_rung(facts, state.rescue) && !rescue.shift;
  if (!left_to_engine) clip_push(facts, proposal);
  const Answer answer = pass_gate(facts, queries, proposal);

  remember_answer(facts, proposal, answer, watch.last);
  remember_rescue(facts, rescue, answer, state.rescue);
  if (answer.velocity_refused && !is_zero(proposal.direction)) state.manoeuvre.end();
  return answer;
}

}  // namespace unwedge::detail
