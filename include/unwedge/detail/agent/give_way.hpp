// Agents that block each other, in a doorway or a crowd: some step back and wait, so that one can pass. They share no
// state, and tell who is to yield from the contact alone.
#pragma once

#include <initializer_list>
#include <unwedge/detail/agent/other_characters.hpp>
#include <unwedge/detail/agent/search/way_round.hpp>
#include <unwedge/detail/gate/ledge.hpp>
#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct GivingWay {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::giving_way;
  PackedHeading direction;
};

/// The loose body that is most squarely in the way, of those that are nearer to the goal; or null. Of two agents with
/// one goal, only one finds the other so.
inline const LocalContact* nearer_to_goal(const Facts& facts) {
  const LocalContact* nearer = nullptr;
  float most_ahead = min_of(facts.config.radius / facts.motion.goal_distance, sharp_turn);
  for (const LocalContact& contact : facts.contacts.list) {
    const float ahead = -dot(horizontal_normal(contact), facts.motion.direction);
    if (!contact.pushable || contact.surface == Surface::floor || ahead <= most_ahead) continue;
    nearer = &contact;
    most_ahead = ahead;
  }
  return nearer;
}

/// Back and aside, where there is most room. Those behind make room in their turn.
inline Proposal start_giving_way(const Facts& facts, Queries& queries, Manoeuvre& manoeuvre) {
  constexpr float aside = 0.7F;  // Radians from straight back.
  const Config& config = facts.config;
  const float furthest = 2.0F * config.radius;
  const Vec2 back = -facts.motion.direction;
  const float overshoot = config.radius / 2.0F + min_of(config.braking_distance(facts.motion.speed), furthest);
  Vec2 spot = back * (furthest / 4.0F);
  for (const float angle : {aside, -aside, aside / 2.0F, -aside / 2.0F, 0.0F}) {
    const Vec2 direction = turned(back, angle);
    if (!config.is_in_plane(direction)) continue;
    const float room = queries.sweep(config.probe_above_steps(), with_height(direction), furthest).distance;
    if (room > length(spot) + furthest / 4.0F && has_ground_at(facts, queries, direction, room + overshoot))
      spot = direction * room;
  }
  manoeuvre.start(GivingWay{PackedHeading(unit(spot))}, spot, 2.0F * furthest / facts.motion.speed);
  return {Reason::start_giving_way, unit(spot), length(spot)};
}

/// In the open there is a way round one other agent. Whoever has the right of way holds out longer, so that of two who
/// meet head-on, one yields first.
inline bool is_time_to_give_way(const Facts& facts, const LocalContact& other) {
  int around = 0;
  for (const LocalContact& contact : facts.contacts.list) around += contact.surface != Surface::floor ? 1 : 0;
  const float tries = has_right_of_way(facts.config, other) ? patience / 2.0F : 1.0F;
  return around > 1 && facts.trouble.blocker != nullptr &&
         is_long_enough(facts.config, facts.motion, facts.trouble.blocked_time / tries);
}

/// A queue moves on. An agent that has given way this often and come no nearer waits for someone who stands still.
inline constexpr std::uint16_t most_waits = 12;

/// A crowd is no dead end, so the detours start afresh. Those that have led back here count as waits.
inline void count_wait(const Config& config, DetourState& state) {
  const float distance = length(state.goal) / furthest_dead_end(config);
  const bool came_nearer = distance < state.waits_from.get() - config.radius / furthest_dead_end(config);
  const unsigned failed_detours = state.waits == 0 || came_nearer ? 0U : state.tries;
  if (state.waits == 0 || came_nearer) {
    state.waits = 0;
    state.waits_from = Fraction(distance);
  }
  state.waits = static_cast<std::uint16_t>(min_count(state.waits + 1U + failed_detours, most_waits));
  state.tries = state.dead_end_count = 0;
  state.given_up = state.at_a_drop = false;
  state.strayed = true;
}

/// Whether it has waited in vain, and is still where it began to.
inline bool has_wait_timed_out(const Config& config, const DetourState& state) {
  return state.waits >= most_waits &&
         length(state.goal) > state.waits_from.get() * furthest_dead_end(config) - config.radius;
}

inline std::optional<Proposal> propose_give_way(const Facts& facts, Queries& queries, AnswerState& state) {
  if (const auto* giving = state.manoeuvre.as<GivingWay>()) {
    const Vec2 direction = unit(giving->direction.get());
    const float left = dot(state.manoeuvre.target, direction);
    Proposal proposal{Reason::give_way, direction, max_of(left, 0.0F)};
    if (left <= 0.0F) proposal.top_speed = 0.0F;
    return proposal;
  }
  const LocalContact* other = facts.config.is_agent() && state.manoeuvre.is_idle() ? nearer_to_goal(facts) : nullptr;
  if (other == nullptr || !is_time_to_give_way(facts, *other) || !is_another_character(facts.config, queries, *other))
    return std::nullopt;
  const bool had_given_up = state.detour.waits == most_waits;
  count_wait(facts.config, state.detour);
  Proposal proposal = start_giving_way(facts, queries, state.manoeuvre);
  if (state.detour.waits == most_waits && !had_given_up) proposal.reason = Reason::give_up;
  return proposal;
}

}  // namespace unwedge::detail
