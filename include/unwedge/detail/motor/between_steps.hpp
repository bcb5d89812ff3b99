// What a Motor works out between its steps: whether a new capsule fits, and how high a move has stepped.
#pragma once

#include <optional>
#include <unwedge/detail/motor/motor_step.hpp>

namespace unwedge::detail {

/// Where the centre of the capsule of `to` is, with its feet where they are now; nothing if it has no room there, or
/// either is invalid. It may be as deep in something as the old one is.
template <class T>
std::optional<BasicVec3<T>> center_after_resize(const BasicSettings<T>& from, const BasicSettings<T>& to,
                                                WorldQueries<T>& queries, const BasicVec3<T>& center) {
  if (settings_fault(from) != nullptr || settings_fault(to) != nullptr) return std::nullopt;
  if (!bounded(center, farthest<T> * from.world.units_per_metre)) return std::nullopt;
  const Frame<T> frame(from.world, center);
  const Config before = make_config(from, frame, DetailLevel::full);
  const Config after = make_config(to, frame, DetailLevel::full);
  const Vec3 lift = upward * (after.half_height - before.half_height);
  if (after.radius > before.radius || after.height > before.height) {
    queries.start(from, frame);
    ContactList now;
    ContactList then;
    queries.overlap(before.collider(), 0.0F, now);
    queries.overlap(after.collider(lift), 0.0F, then);
    if (then.incomplete || then.depth() > max_of(now.depth(), 0.0F) + after.slop) return std::nullopt;
  }
  return frame.world_point(lift);
}

/// A step is what the guard followed, or a change of height on the ground that no walkable slope explains.
template <class T>
T height_stepped(const BasicSettings<T>& settings, const MotorState<T>& state, const BasicVec3<T>& center) {
  const bool on_the_ground = state.stood != 0 && state.thrown == 0 && state.dt > T(0);
  if (!on_the_ground || settings_fault(settings) != nullptr) return T(0);
  const Frame<T> frame(settings.world, state.center.get());
  const Config config = make_config(settings, frame, DetailLevel::full);
  const Vec3 moved = frame.local_point(center) - frame.local_vector(state.platform.get() * state.dt);
  if (!bounded(moved.y, config.half_height)) return T(0);
  const float on_a_slope = config.walkable_rise(length(flat(moved)));
  return state.stepped != 0 || abs_of(moved.y) > on_a_slope + config.skin ? frame.world_length(moved.y) : T(0);
}

}  // namespace unwedge::detail
