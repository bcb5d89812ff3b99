// The escape monitor alone: no steering, only a way out for a character that is wedged.
#pragma once

#include <unwedge/guard.hpp>

namespace unwedge {

/// A guard without its lookahead and its solver. It needs all three of the backend's calls. It also lifts a character
/// over steps, and takes an agent round obstacles.
template <class T>
class BasicEscapeMonitor {
 public:
  BasicSettings<T> settings;

  explicit BasicEscapeMonitor(const BasicSettings<T>& chosen) : settings(chosen) {}

  /// Call it on every step, and apply the answer as that of a guard.
  template <class Backend>
  BasicOutput<T> update(const Backend& backend, const BasicInput<T>& input) {
    BasicSettings<T> escapes_only = settings;
    escapes_only.enabled.lookahead = escapes_only.enabled.solver = false;
    return unwedge::step(escapes_only, state_, backend, input);
  }

  /// How long the character has been stuck, in frames at 60 Hz, from zero up to `settings.stuck_frames`.
  [[nodiscard]] T stuck_frames() const {
    const detail::MonitorMemory& watch = state_.memory.watch;
    const auto* classic = watch.answers.manoeuvre.template as<detail::ClassicState>();
    return static_cast<T>((classic != nullptr ? classic->stuck_time : watch.monitor.stall.stuck_time) *
                          detail::frames_a_second);
  }

  /// Call it after a teleport.
  void reset() { state_ = {}; }

 private:
  BasicState<T> state_;
};

using EscapeMonitor = BasicEscapeMonitor<float>;

}  // namespace unwedge
