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
#include <unwedge/detail/propose/slide.hpp>
#include <unwedge/detail/propose/slip.hpp>
#include <unwedge/detail/propose/slope.hpp>
#include <unwedge/detail/propose/slowdown.hpp>
#include <unwedge/detail/propose/step_up.hpp>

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
inline std::optional<Proposal> propose_escape(const Facts& facts, Queries& queries, WatchState& state) {
  Manoeuvre& manoeuvre = state.manoeuvre;
  manoeuvre.follow(flat(facts.motion.moved), facts.motion.elapsed);
  if (facts.motion.last.sequel == Sequel::refused) manoeuvre.end();
  if (!facts.motion.parts.monitor) return propose_dodge(facts, queries, state.dodge_pause, manoeuvre);
  const bool goes_round = facts.config.is_agent() && facts.config.allow_steering;
  if (goes_round) follow_goal(facts, state.detour, manoeuvre);
  const bool behind_someone = state.detour.stage == DetourState::Stage::behind_someone;

  if (auto proposal = propose_slide(facts, manoeuvre)) return proposal;
  if (auto proposal = propose_overlap(facts, queries, state.overlap, manoeuvre)) return proposal;
  if (auto proposal = propose_dodge(facts, queries, state.dodge_pause, manoeuvre)) return proposal;
  if (auto proposal = propose_slope_slide(facts)) return proposal;
  if (auto proposal = propose_jam(facts, queries, state.jam, manoeuvre)) return proposal;
  if (auto proposal = propose_crevice(facts, queries, state.crevice, manoeuvre)) return proposal;
  if (!goes_round) return std::nullopt;
  if (auto proposal = propose_give_way(facts, queries, behind_someone, manoeuvre)) return proposal;
  return propose_detour(facts, queries, state.detour, manoeuvre);
}

inline Answer decide(const Facts& facts, Queries& queries, WatchState& state) {
  std::optional<Proposal> first = propose_escape(facts, queries, state);
  if (!first) first = propose_slip(facts, queries, state.manoeuvre);
  Proposal proposal = first.value_or(Proposal{});

  if (facts.trouble.evidence) {
    const Vec2 heading = is_zero(proposal.direction) ? facts.motion.direction : proposal.direction;
    if (proposal.hop_height == 0.0F && !proposal.shift) proposal.hop_height = propose_step_up(facts, queries, heading);
    proposal.slowdown = slowdown_for(facts, proposal);
  }
  return pass_gate(facts, queries, proposal, state.last);
}

}  // namespace unwedge::detail
