// Which steps the guard skips: those that the game has suspended, and those between updates at a lower detail level.
#pragma once

#include <unwedge/detail/memory.hpp>
#include <unwedge/detail/world/request.hpp>

namespace unwedge::detail {

/// Counts down the game's suspension. Returns whether this step is left alone. The rays only serve the other parts.
inline bool is_suspended(const Request& request, ControlState& control) {
  const Parts& parts = request.parts;
  const bool timed = control.suspend_time > request.dt / 2.0F;
  control.suspend_time = timed ? control.suspend_time - request.dt : 0.0F;
  return timed || control.scoped_suspensions > 0 || !(parts.lookahead || parts.monitor || parts.solver);
}

/// Counts down the game's override. Returns whether it holds for this step.
inline bool is_overridden(const Request& request, ControlState& control) {
  const bool holds = control.override_time > request.dt / 2.0F;
  control.override_time = holds ? control.override_time - request.dt : 0.0F;
  return holds;
}

/// A fresh start, a world that has changed, or a step that is being followed does not wait for its update.
inline bool is_update_due(const Memory& memory, DetailLevel level, std::uint32_t stagger) {
  const std::uint32_t stride = update_interval(level);
  return memory.schedule.skipped + 1U >= stride || !memory.schedule.started ||
         memory.watch.contacts.must_query_contacts || memory.watch.last.on_step ||
         memory.watch.last.has(flag::stepped) || (memory.schedule.phase + stagger % stride) % stride == 0;
}

inline void count_step(bool updates, ScheduleState& schedule) {
  constexpr unsigned common_period = 6;  // Of all strides.
  schedule.phase = static_cast<std::uint8_t>((schedule.phase + 1U) % common_period);
  schedule.skipped = static_cast<std::uint8_t>(updates ? 0 : schedule.skipped + 1);
}

}  // namespace unwedge::detail
