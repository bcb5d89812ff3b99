// The order of a step: sense, take the first proposal, add a slowdown if there is evidence for one, pass the gate.
#pragma once

#include <unwedge/detail/gate/gate.hpp>
#include <unwedge/detail/memory.hpp>
#include <unwedge/detail/propose/crevice.hpp>
#include <unwedge/detail/propose/detour.hpp>
#include <unwedge/detail/propose/dodge.hpp>
#include <unwedge/detail/propose/give_way.hpp>
#include <unwedge/detail/propose/jam.hpp>
#include <unwedge/detail/propose/overlap.hpp>
#include <unwedge/detail/propose/slip.hpp>
#include <unwedge/detail/propose/slope.hpp>
#include <unwedge/detail/propose/slowdown.hpp>
#include <unwedge/detail/propose/step_up.hpp>
#include <unwedge/detail/propose/wall_slide.hpp>

namespace unwedge::detail {

/// The lookahead, the monitor's senses and the corner analyzer, each feeding the next.
inline void sense(Facts& facts, Queries& queries, Memory& memory) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  MoverScan scan;
  follow_way(motion, memory.way);
  // Nobody who is under way is made to dodge, and the sweep and the contacts meet whatever is in their path.
  if (motion.parts.lookahead && !is_under_way(config, motion))
    scan = scan_for_movers(config, motion, queries, memory.since_scan);
  facts.mover = scan.mover;

  const bool alerted = scan.mover || is_about_to_touch(config, motion, memory.way);
  watch_engine(facts, queries, alerted, scan.saw_overlap, memory.watch.contacts, memory.watch.monitor);

  const bool held_up = facts.contacts.looked && length(flat(motion.velocity)) < motion.speed / 4.0F;
  if (motion.parts.lookahead && (motion.anticipates || held_up)) {
    facts.ahead = look_ahead(config, motion, facts.contacts, queries, memory.way);
  }
  sense_corner(facts, queries, memory.corner);
}

/// The escape monitor's answers, the most urgent first.
inline std::optional<Proposal> propose_escape(const Facts& facts, Queries& queries, AnswerState& state) {
  Manoeuvre& manoeuvre = state.manoeuvre;
  if (!facts.motion.parts.monitor) return propose_dodge(facts, queries, state.pauses.dodge, manoeuvre);
  const bool goes_round = facts.config.allow_steering && (facts.config.is_agent() || facts.config.turns_early());
  if (goes_round) follow_goal(facts, state);

  if (auto proposal = follow_dash(facts, Reason::slide_free, manoeuvre)) return proposal;
  if (auto proposal = propose_overlap(facts, queries, state)) return proposal;
  if (auto proposal = propose_dodge(facts, queries, state.pauses.dodge, manoeuvre)) return proposal;
  if (auto proposal = propose_slope_slide(facts)) return proposal;
  if (auto proposal = propose_jam(facts, queries, state)) return proposal;
  if (auto proposal = propose_crevice(facts, queries, state)) return proposal;
  if (!goes_round) return std::nullopt;
  if (auto proposal = propose_give_way(facts, queries, state)) return proposal;
  return propose_detour(facts, queries, state);
}

/// Takes off the push that the engine has handled badly, and that which would only make friction.
inline void clip_push(const Facts& facts, Proposal& proposal) {
  if (!facts.motion.parts.solver || facts.contacts.list.count == 0) return;
  const Vec2 full = full_velocity(facts, proposal);
  const float hop = proposal.hop_height > 0.0F ? hop_speed(facts, proposal.hop_height) : 0.0F;
  Vec2 left = facts.trouble.evidence ? slow_down(facts, *facts.trouble.evidence, full) : full;
  if (facts.config.is_dynamic() && !proposal.shift) left = slide_along_walls(facts, left, hop);
  if (length(left - full) >= standstill) proposal.clipped = left;
}

inline Answer decide(const Facts& facts, Queries& queries, WatchState& watch) {
  AnswerState& state = watch.answers;
  state.pauses.count_down(facts.motion.tick);
  state.manoeuvre.follow(flat(facts.motion.moved), facts.motion.tick);
  if (facts.last.sequel == Sequel::refused) state.manoeuvre.end();

  std::optional<Proposal> first = propose_escape(facts, queries, state);
  if (!first) first = propose_slip(facts, queries, state.manoeuvre);
  Proposal proposal = first.value_or(Proposal{});
  add_step_up(facts, queries, proposal);
  clip_push(facts, proposal);
  return pass_gate(facts, queries, proposal, watch.last);
}

}  // namespace unwedge::detail
