// The escape monitor alone: no steering, only a way out for a character that is wedged.
#pragma once

#include <optional>
#include <unwedge/detail/run.hpp>

namespace unwedge {

/// Needs all three of the backend's calls. It also lifts a character over steps, and takes an agent round obstacles.
template <class T>
class BasicEscapeMonitor {
 public:
  BasicSettings<T> settings;

  explicit BasicEscapeMonitor(const BasicSettings<T>& chosen) : settings(chosen) {}

  /// Call it on every step, and apply the answer as that of a guard.
  template <class Backend>
  BasicOutput<T> update(const Backend& backend, const BasicInput<T>& input) {
    if constexpr (detail::require_backend<Backend, T>()) {
      if (const char* fault = detail::step_fault(settings, input)) return detail::refuse(fault, settings, input);
      return answer_to(detail::calls_of<T>(backend), input);
    } else {
      return {};
    }
  }

  /// How long the character has been stuck, in frames at 60 Hz, from zero up to `settings.stuck_frames`.
  [[nodiscard]] T stuck_frames() const {
    const detail::WatchState& watch = state_.memory.watch;
    const auto* classic = watch.answers.manoeuvre.template as<detail::ClassicState>();
    return static_cast<T>((classic != nullptr ? classic->stuck_time : watch.monitor.stall.stuck_time) *
                          detail::frames_a_second);
  }

  /// Call it after a teleport.
  void reset() { state_ = {}; }

 private:
  BasicOutput<T> answer_to(const detail::BackendCalls<T>& backend, const BasicInput<T>& input) {
    detail::Memory& memory = state_.memory;
    detail::Context<T> context(settings, input, backend, memory.motion);
    Parts& parts = context.request.parts;
    parts.lookahead = parts.solver = false;
    detail::Answer answer;
    if (parts.monitor && settings.role == Role::classic) {
      std::optional<detail::TraceNotes<T>> no_notes;
      answer = detail::run_classic(context, memory, no_notes);
    } else if (parts.monitor) {
      const detail::Motion motion = detail::begin_update(context, input.center, state_);
      detail::Facts facts(context.config, motion, memory.watch.last);
      detail::sense_engine_trouble(facts, context.queries, false, false, memory.watch.contacts, memory.watch.monitor);
      detail::sense_corner(facts, context.queries, memory.corner);
      answer = detail::decide(facts, context.queries, memory.watch);
    } else {
      detail::forget_world(memory);
      answer.flags = flag::suspended;
    }
    return detail::end_step(context, answer, input, memory.turn);
  }

  BasicState<T> state_;
};

using EscapeMonitor = BasicEscapeMonitor<float>;

}  // namespace unwedge
