// Which steps a character sits out: those that the game has suspended, and those between its turns at a lower detail
// level.
#pragma once

#include <unwedge/detail/memory.hpp>
#include <unwedge/detail/world/answer.hpp>
#include <unwedge/detail/world/validate.hpp>
#include <unwedge/trace.hpp>

namespace unwedge::detail {

/// Counts down the game's suspension. Returns whether this step is left alone.
inline bool is_suspended(const Request& request, ControlState& control) {
  const Parts& parts = request.parts;
  const bool timed = control.suspend_time > request.dt / 2.0F;
  control.suspend_time = timed ? control.suspend_time - request.dt : 0.0F;
  return timed || control.scoped_suspensions > 0 || !(parts.lookahead || parts.rays || parts.monitor || parts.solver);
}

/// Counts down the game's override. Returns whether it holds for this step.
inline bool is_overridden(const Request& request, ControlState& control) {
  const bool holds = control.override_time > request.dt / 2.0F;
  control.override_time = holds ? control.override_time - request.dt : 0.0F;
  return holds;
}

/// A fresh start, a world that has changed, or a step that is being followed does not wait for its turn.
inline bool is_update_due(const Memory& memory, DetailLevel level, std::uint32_t stagger) {
  const std::uint32_t stride = update_interval(level);
  return memory.turn.skipped + 1U >= stride || !memory.turn.started || memory.watch.contacts.must_query_contacts ||
         memory.watch.last.on_step || memory.watch.last.has(flag::stepped) ||
         (memory.turn.phase + stagger % stride) % stride == 0;
}

inline void count_step(bool its_turn, TurnState& turn) {
  constexpr unsigned common_period = 6;  // Of all strides.
  turn.phase = static_cast<std::uint8_t>((turn.phase + 1U) % common_period);
  turn.skipped = static_cast<std::uint8_t>(its_turn ? 0 : turn.skipped + 1);
}

/// Between its turns, a character that is being left alone needs nothing worked out, so even the settings wait for
/// the next turn to be checked.
template <class T>
bool can_skip(const BasicSettings<T>& settings, const Memory& memory, const BasicInput<T>& input) {
  if (input.detail_level == DetailLevel::full || is_update_due(memory, input.detail_level, input.stagger)) return false;
  const ControlState& control = memory.control;
  const bool controlled = control.scoped_suspensions > 0 || control.suspend_time > 0.0F || control.override_time > 0.0F;
  return !controlled && !memory.watch.last.has(velocity_flags | flag::pushed) && !memory.turn.escaping &&
         input.mode == Mode::automatic && settings.role != Role::classic && world_fault(settings.world) == nullptr &&
         input_fault(input, settings.world.units_per_metre) == nullptr;
}

template <class T>
BasicOutput<T> skip(Memory& memory, const BasicInput<T>& input, BasicTrace<T>* trace) {
  count_step(false, memory.turn);
  const BasicVec3<T>& wanted = input.desired_velocity;
  const T speed = std::sqrt(wanted.x * wanted.x + wanted.y * wanted.y + wanted.z * wanted.z);
  BasicOutput<T> out;
  out.velocity = wanted;
  out.supported = memory.watch.contacts.supported;
  out.outcome = memory.watch.last.outcome;
  out.risk = static_cast<T>(memory.watch.last.risk.get());
  if (speed > static_cast<T>(tiny)) {
    out.wanted_direction = BasicVec3<T>(wanted.x / speed, wanted.y / speed, wanted.z / speed);
  }
  out.corrected_direction = out.wanted_direction;
  if (trace != nullptr) {
    trace->collider.a += input.center - trace->center;
    trace->collider.b += input.center - trace->center;
    trace->center = input.center;
    trace->desired_velocity = wanted;
    trace->output = out;
    trace->reason = "not its turn";
  }
  return out;
}

}  // namespace unwedge::detail
