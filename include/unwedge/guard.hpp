// The guard: ask it once a step, before moving the character, what to do with the velocity that the game wants.
#pragma once

#include <unwedge/control.hpp>
#include <unwedge/detail/run.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <unwedge/settings.hpp>
#include <unwedge/state.hpp>
#include <unwedge/trace.hpp>

namespace unwedge {

/// Answers one step for one character. Bad input gives the outcome `invalid_input`, and leaves the state unchanged.
/// Touches nothing but `state` and `trace`, so characters may step on any threads that the backend allows, and
/// share their settings.
template <class T, class Backend>
BasicOutput<T> step(const BasicSettings<T>& settings, BasicState<T>& state, const Backend& backend,
                    const BasicInput<T>& input, typename detail::NotDeduced<BasicTrace<T>>::Type* trace = nullptr) {
  if constexpr (detail::require_backend<Backend, T>()) {
    detail::BackendQueries<T, Backend> queries(backend);
    return detail::run(settings, state, input, queries, trace);
  } else {
    return {};
  }
}

/// One character's settings and state. `control.hpp` explains the calls besides `step`.
template <class T>
struct BasicGuard {
  BasicSettings<T> settings;
  BasicState<T> state;

  BasicGuard() = default;
  explicit BasicGuard(const BasicSettings<T>& chosen) : settings(chosen) {}

  /// Call it once a step, just before the character moves. `trace` is for debug drawing, and may be null.
  template <class Backend>
  BasicOutput<T> step(const Backend& backend, const BasicInput<T>& input, BasicTrace<T>* trace = nullptr) {
    return unwedge::step(settings, state, backend, input, trace);
  }

  void reset() { unwedge::reset(state); }
  void forget_clearance() { unwedge::forget_clearance(state); }
  /// Gives this guard's own settings a new capsule.
  void resize(T radius, T height) {
    const BasicSettings<T> before = settings;
    settings.radius = radius;
    settings.height = height;
    unwedge::resize(state, before, settings);
  }
  void suspend(T seconds) { unwedge::suspend(state, seconds); }
  void override_direction(const BasicVec3<T>& direction, T seconds) {
    unwedge::override_direction(state, direction, seconds);
  }
};

using Guard = BasicGuard<float>;

}  // namespace unwedge
