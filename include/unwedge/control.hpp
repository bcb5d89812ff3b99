// What a game tells the guard between steps: teleports, crouching, ladders and cutscenes.
#pragma once

#include <unwedge/detail/world/frame.hpp>
#include <unwedge/settings.hpp>
#include <unwedge/state.hpp>

namespace unwedge {

namespace detail {

template <class T>
struct NotDeduced {
  using Type = T;
};

/// NaN counts as none, and anything beyond eleven days as that.
template <class T>
float duration_of(T seconds) {
  if (bounded(seconds, static_cast<T>(unbounded))) return max_of(static_cast<float>(seconds), 0.0F);
  return bits_of(seconds) <= bits_of((std::numeric_limits<T>::max)()) + 1U ? unbounded : 0.0F;
}

}  // namespace detail

/// After a teleport or a respawn: forgets every place and count. A suspension or an override goes on.
template <class T>
void reset(BasicState<T>& state) {
  forget_world(state.memory);
}

/// After the world changed, such as a wall that appeared: the next step looks afresh.
template <class T>
void forget_clearance(BasicState<T>& state) {
  forget_way(state.memory);
  state.memory.watch.contacts.must_query_contacts = true;
}

/// Tells that the character is stepped with other settings from now on, as a crouching one is. Neither is changed, so
/// both may be shared. The next step's `center` is that of the new capsule.
template <class T>
void resize(BasicState<T>& state, const BasicSettings<T>& from, const BasicSettings<T>& to) {
  const T growth = (to.height - from.height) / from.world.units_per_metre;
  if (detail::bounded(growth, static_cast<T>(detail::unbounded))) {
    state.memory.watch.contacts.ground_height += static_cast<float>(growth) / 2.0F;
  }
  forget_clearance(state);
}

/// Leaves the character alone, with no queries, for this long. Zero ends every suspension, scoped ones too: that
/// is the way out of one that came back with a restored state.
template <class T>
void suspend(BasicState<T>& state, typename detail::NotDeduced<T>::Type seconds) {
  detail::ControlState& control = state.memory.control;
  control.suspend_time = detail::duration_of(seconds);
  if (control.suspend_time == 0.0F) control.scoped_suspensions = 0;
}

/// For this long, the character goes along `direction` at the speed that the game wants, guarded as ever.
/// Zero seconds, or a direction that is zero or not finite, ends it.
template <class T>
void override_direction(BasicState<T>& state, const typename detail::NotDeduced<BasicVec3<T>>::Type& direction,
                        typename detail::NotDeduced<T>::Type seconds) {
  detail::Vec3 forced;
  if (detail::bounded(direction, T(1e15))) forced = unit(detail::in_float(direction));
  state.memory.control.override_direction = detail::PackedDirection(forced);
  state.memory.control.override_time = is_zero(forced) ? 0.0F : detail::duration_of(seconds);
}

/// Leaves the character alone for as long as it lives. These nest. The state must outlive it and stay where it is.
class ScopedSuspend {
 public:
  template <class T>
  explicit ScopedSuspend(BasicState<T>& state) : count_(state.memory.control.scoped_suspensions) {
    ++count_;
  }
  ScopedSuspend(const ScopedSuspend&) = delete;
  ScopedSuspend& operator=(const ScopedSuspend&) = delete;
  ~ScopedSuspend() {
    if (count_ > 0) --count_;  // A rollback may have restored a state from before this one began.
  }

 private:
  std::uint16_t& count_;
};

}  // namespace unwedge
