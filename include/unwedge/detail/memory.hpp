// All that a character remembers, grouped by the part that it belongs to.
#pragma once

#include <cstdint>
#include <unwedge/detail/propose/state.hpp>
#include <unwedge/detail/sense/state.hpp>

namespace unwedge::detail {

/// What the game has asked for. control.hpp sets it, and run.hpp counts it down.
struct ControlState {
  float override_time = 0.0F;
  float suspend_time = 0.0F;
  PackedDirection override_direction;  ///< In world axes.
  std::uint16_t scoped_suspensions = 0;
};

/// run.hpp
struct ScheduleState {
  std::uint8_t phase = 0;    ///< Of the steps, for spreading updates at a lower detail level.
  std::uint8_t skipped = 0;  ///< Steps since the last update.
  bool started = false;      ///< Until then the rest means nothing, so all zeros is a fresh start.
  bool escaping = false;     ///< In the last step.
};

/// The escape monitor's senses and answers.
struct MonitorMemory {
  LastAnswer last;
  ContactState contacts;
  MonitorState monitor;
  AnswerState answers;
};

struct Memory {
  ControlState control;
  ScheduleState schedule;
  MotionState motion;
  MonitorMemory watch;
  ClearWay way;
  Timer since_scan{Timer::longest};  ///< sense/moving_obstacles.hpp
  CornerState corner;
};

inline void forget_way(Memory& memory) {
  memory.way = {};
  memory.since_scan = Timer(Timer::longest);
}

/// Forgets the world, but not what the game has asked for.
inline void forget_world(Memory& memory) {
  memory.motion = {{}, {}, memory.motion.frame_lead, {}, {}, {}, memory.motion.frictionless};
  memory.watch = {};
  forget_way(memory);
  memory.corner = {};
  memory.schedule.started = false;
}

}  // namespace unwedge::detail
