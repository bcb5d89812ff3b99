// One call to move a character: ground, gravity, jumps, platforms and steps, with the guard inside.
#pragma once

#include <optional>
#include <unwedge/detail/motor/between_steps.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/guard.hpp>
#include <unwedge/move.hpp>

namespace unwedge {

/// Works out each move of one character, and never calls the engine except through the backend's queries. It is plain
/// data: copy it to roll it back, within one version of the library.
template <class T>
class BasicMotor {
 public:
  /// Its settings may be changed between steps, and its calls, such as `suspend`, work as ever.
  BasicGuard<T> guard;
  /// Each step sets `guard.settings.body` to match it.
  Drive drive = Drive::displacement;
  /// How fast the walk changes on the ground, in world units a second squared. Zero means at once. Keep
  /// `guard.settings.braking` at or below it.
  T acceleration = T(0);
  /// The same in the air.
  T air_acceleration = T(0);
  /// False for a controller that rides platforms by itself, like Godot's. `Move::velocity` then leaves theirs out.
  bool rides_platforms = true;

  BasicMotor() = default;
  BasicMotor(const BasicSettings<T>& settings, Drive how) : guard(settings), drive(how) {}

  /// Call it once a step, and make the move. Bad input, such as a paused game's `dt` of zero, gives the outcome
  /// `invalid_input` and a move that is safe to make, and changes nothing.
  template <class Backend>
  BasicMove<T> step(const Backend& backend, const BasicMoveInput<T>& input, BasicTrace<T>* trace = nullptr) {
    if constexpr (detail::require_backend<Backend, T>()) {
      guard.settings.body = drive == Drive::rigid_body ? Body::dynamic : Body::kinematic;
      detail::BackendQueries<T, Backend> queries(backend);
      return detail::run_motor(guard.settings, {drive, acceleration, air_acceleration, rides_platforms}, guard.state,
                               state_, input, queries, trace);
    } else {
      return {};
    }
  }

  /// How far the last move went up a step, or down one if negative, given the centre after it. It counts the engine's
  /// own steps too. Take it off a camera's height, and let that offset fade.
  [[nodiscard]] T stepped_height(const BasicVec3<T>& center) const {
    return detail::height_stepped(guard.settings, state_, center);
  }

  /// For crouching and standing up. Returns the centre that keeps the feet where they are: give the collider its new
  /// size, and put it there. Returns nothing, and changes nothing, if the new capsule has no room or makes no sense.
  template <class Backend>
  std::optional<BasicVec3<T>> resize(const Backend& backend, const BasicVec3<T>& center, T radius, T height) {
    if constexpr (detail::require_overlap_capsule<Backend, T>()) {
      BasicSettings<T> resized = guard.settings;
      resized.radius = radius;
      resized.height = height;
      detail::BackendQueries<T, Backend> queries(backend);
      const auto moved = detail::center_after_resize(guard.settings, resized, queries, center);
      if (moved) guard.resize(radius, height);
      return moved;
    } else {
      return std::nullopt;
    }
  }

  /// After a teleport or a respawn: the character starts from rest.
  void reset() {
    guard.reset();
    state_ = {};
  }

 private:
  detail::MotorState<T> state_;
};

using Motor = BasicMotor<float>;

}  // namespace unwedge
