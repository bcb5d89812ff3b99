// What only AI agents do: they queue for each other, and go round obstacles.
#pragma once

#include <unwedge/detail/agent/detour.hpp>
#include <unwedge/detail/agent/give_way.hpp>

namespace unwedge::detail {

/// Giving way to another character comes before a detour.
inline std::optional<Proposal> propose_agent_steering(const Facts& facts, Queries& queries, AnswerState& state) {
  if (!goes_round_obstacles(facts)) return std::nullopt;
  if (auto proposal = propose_give_way(facts, queries, state)) return proposal;
  return propose_detour(facts, queries, state);
}

}  // namespace unwedge::detail
