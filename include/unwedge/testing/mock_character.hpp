// An ordinary move-and-slide character on the mock world, with an ordinary character's ways of getting stuck.
//
//   const Output out = guard.step(world, character.input(desired_velocity, dt));
//   world.advance(dt);  // Movers go first.
//   character.move(out, dt);
#pragma once

#include <optional>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <unwedge/testing/detail/walker.hpp>
#include <unwedge/testing/mock_world.hpp>
#include <unwedge/types.hpp>

namespace unwedge::testing {

/// In world units and seconds.
template <class T>
struct BasicMockCharacterSettings {
  BasicMockCharacterSettings() = default;
  /// The same defaults in another unit of length.
  explicit BasicMockCharacterSettings(T units_per_metre) {
    for (T* length : {&radius, &height, &gravity, &jump_speed, &step_height, &push_out_speed}) {
      *length *= units_per_metre;
    }
  }

  T radius = T(0.5);
  T height = T(2);  ///< With both caps.
  BasicVec3<T> up{T(0), T(1), T(0)};
  T gravity = T(9.81);
  T jump_speed = T(4);
  T step_height = T(0.3);
  /// The cosine of the slope limit: 45 degrees.
  T min_ground_cosine = T(0.7071);
  /// How fast it leaves an overlap, and so how fast a mover can push it. Zero leaves it buried.
  T push_out_speed = T(10);
  /// How fast the walk follows `Output::velocity`. Zero means at once.
  T acceleration = T(0);
  /// A rigid body takes no steps, and friction holds it on a wall that it presses against.
  bool rigid = false;
  T friction = T(0.6);  ///< Of a rigid body.
  LayerMask mask = all_layers;
  /// Its own capsule, if the world has one for other characters to meet. The test keeps that body's position.
  BodyId body = no_body;
  /// A further gap that it keeps from everything, the floor included, like PhysX's contact offset.
  T padding = T(0);
};

/// It refers to the world. Its own queries are not counted in `BasicMockWorld::queries`.
template <class T>
class BasicMockCharacter {
 public:
  using Vec3 = BasicVec3<T>;

  BasicMockCharacter(const BasicMockWorld<T>& world, Vec3 feet, const BasicMockCharacterSettings<T>& settings = {})
      : settings_(settings) {
    walker_.scene = &world.scene_;
    walker_.filter = {settings.mask, settings.body};
    walker_.up = detail::unit(Vec(settings.up));
    walker_.radius = double{settings.radius} + double{settings.padding};
    walker_.height = double{settings.height} + 2 * double{settings.padding};
    walker_.step_height = settings.rigid ? 0 : double{settings.step_height};
    walker_.min_ground_cosine = double{settings.min_ground_cosine};
    respawn(feet);
  }
  BasicMockCharacter(BasicMockWorld<T>&&, Vec3, const BasicMockCharacterSettings<T>& = {}) = delete;

  const BasicMockCharacterSettings<T>& settings() const { return settings_; }
  Vec3 center() const { return Vec3(walker_.center); }
  Vec3 feet() const { return Vec3(walker_.center - walker_.up * (double{settings_.height} / 2)); }
  /// The real movement over the last step, without the displacement.
  Vec3 velocity() const { return Vec3(velocity_); }
  bool grounded() const { return grounded_; }

  BasicCapsule<T> capsule() const {
    const detail::Segment axis = walker_.capsule().axis;
    return {Vec3(axis.a), Vec3(axis.b), settings_.radius};
  }

  /// Puts the feet here, raised by the padding, and clears the velocity.
  void respawn(Vec3 feet) {
    walker_.center = Vec(feet) + walker_.up * (walker_.height / 2);
    velocity_ = Vec(0);
    rise_ = 0;
    look_for_ground();
  }

  BasicInput<T> input(Vec3 desired_velocity, T dt) const {
    BasicInput<T> in;
    in.center = center();
    in.desired_velocity = desired_velocity;
    in.velocity = velocity();
    in.ground_velocity = Vec3(ground_velocity_);
    in.grounded = grounded_;
    in.dt = dt;
    return in;
  }

  /// Applies the displacement, walks with the level part of the velocity and adds the impulse. With `jump`, jumps if
  /// grounded or supported. Does nothing unless `dt` is above zero.
  void move(const BasicOutput<T>& out, T dt, bool jump = false) {
    if (!(dt > 0)) return;
    const double seconds{dt};
    const Vec walk = accelerated(Vec(out.velocity), seconds);
    walker_.center += Vec(out.displacement);
    const Vec start = walker_.center;

    const bool held = out.supported || (grounded_ && !settings_.rigid);
    if (held) rise_ = detail::max_of(rise_, 0);
    if (jump && (grounded_ || out.supported)) rise_ = double{settings_.jump_speed};
    rise_ += glm::dot(Vec(out.impulse), walker_.up);
    if (!held || rise_ > 0) rise_ -= double{settings_.gravity} * seconds;

    walker_.walk(ground_velocity_ * seconds);
    walker_.push_out(double{settings_.push_out_speed} * seconds);
    if (settings_.rigid) {
      rise_ = glm::dot(walker_.coast(walk + walker_.up * rise_, seconds, double{settings_.friction}), walker_.up);
    } else {
      move_controller(walk, seconds);
    }
    velocity_ = (walker_.center - start) / seconds;
    look_for_ground();
  }

  /// One step without help.
  void move(Vec3 desired_velocity, T dt, bool jump = false) {
    BasicOutput<T> out;
    out.velocity = desired_velocity;
    move(out, dt, jump);
  }

 private:
  using Vec = detail::Vec;

  Vec accelerated(const Vec& velocity, double seconds) const {
    const Vec target = detail::across(velocity, walker_.up);
    const Vec now = detail::across(velocity_ - ground_velocity_, walker_.up);
    const double change = double{settings_.acceleration} * seconds;
    return change > 0 && detail::norm(target - now) > change ? now + detail::unit(target - now) * change : target;
  }

  void move_controller(const Vec& walk, double seconds) {
    if (grounded_ && rise_ <= 0) {
      walker_.walk_with_steps(walk * seconds);
      walker_.snap_to_ground();
      return;
    }
    walker_.walk(walk * seconds);
    if (walker_.fall(walker_.up * (rise_ * seconds))) rise_ = 0;
  }

  void look_for_ground() {
    const std::optional<detail::Touch> ground = walker_.find_ground();
    grounded_ = ground && (settings_.rigid || rise_ <= 0);
    ground_velocity_ = grounded_ ? ground->body->velocity : Vec(0);
  }

  BasicMockCharacterSettings<T> settings_;
  detail::Walker walker_;
  Vec velocity_{0};
  Vec ground_velocity_{0};
  double rise_ = 0;  ///< Speed along up, apart from the ground's.
  bool grounded_ = false;
};

using MockCharacterSettings = BasicMockCharacterSettings<float>;
using MockCharacter = BasicMockCharacter<float>;

}  // namespace unwedge::testing
