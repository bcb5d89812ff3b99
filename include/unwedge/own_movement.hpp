// For a game that hands over only the velocity that it would move with: what its player wants, and its gravity.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <unwedge/settings.hpp>

namespace unwedge {

/// A controller such as Godot's takes the blocked part out of the velocity, and a game with acceleration then builds it
/// up again from there. That velocity is too small to show what the player wants, but the way in which it grows does.
template <class T>
class BasicOwnMovement {
 public:
  /// Call it before each move, with the velocity that the game has worked out. Returns the walk for
  /// `MoveInput::wanted`, which is that velocity unless the game is pushing back against what slowed it.
  BasicVec3<T> read(const BasicWorld<T>& world, const BasicVec3<T>& velocity, T dt) {
    constexpr T hardest_push = T(100);  // Metres a second squared. More is a velocity that is set outright.
    constexpr T slowest_walk = T(1);    // Metres a second, for a character that has not yet shown its speed.
    constexpr T alike = T(0.7);         // Cosine.
    if (!(dt > T(0))) return velocity;
    const BasicVec3<T> up = glm::normalize(world.up);
    const auto horizontal = [&](const BasicVec3<T>& v) { return v - up * glm::dot(v, up); };
    measure_gravity(glm::dot(left_ - velocity, up) / dt, glm::dot(left_, up) > T(0), world.units_per_metre);

    const BasicVec3<T> walk = horizontal(velocity);
    const BasicVec3<T> push = horizontal(velocity - left_);
    const BasicVec3<T> missing = horizontal(wanted_ - left_);
    const T strength = glm::length(push);
    const bool pushes_back = glm::dot(push, missing) > alike * strength * glm::length(missing) &&
                             strength < hardest_push * world.units_per_metre * dt &&
                             glm::length(missing) > strength / T(4);
    wanted_ = velocity;
    if (!pushes_back) {
      free_speed_ = glm::length(walk);
      return wanted_;
    }
    // The game accelerates straight towards its target, which is as fast as the walk was before it was slowed.
    const T speed = std::fmax(free_speed_, slowest_walk * world.units_per_metre);
    const T along = glm::dot(walk, push) / strength;
    const T spare = std::fmax(speed * speed - glm::dot(walk, walk), T(0));
    wanted_ += push * ((std::sqrt(along * along + spare) - along) / strength);
    return wanted_;
  }

  /// Call it after each move, with the velocity that the game will start from in its next step.
  void note(const BasicVec3<T>& velocity_left) { left_ = velocity_left; }

  /// The game's gravity on the way up, in world units, or failing that on the way down. Zero until it has shown.
  [[nodiscard]] T gravity() const { return gravity_; }

 private:
  /// A jump, or one that is cut short, changes the velocity in one step only.
  void measure_gravity(T pull, bool rising, T metre) {
    const bool steady = pull > metre && pull < T(200) * metre && std::abs(pull - last_pull_) < pull / T(100);
    last_pull_ = pull;
    if (!steady || (seen_rising_ && !rising)) return;
    gravity_ = pull;
    seen_rising_ = rising;
  }

  BasicVec3<T> left_{T(0)};
  BasicVec3<T> wanted_{T(0)};
  T free_speed_ = T(0);
  T last_pull_ = T(0);
  T gravity_ = T(0);
  bool seen_rising_ = false;
};

using OwnMovement = BasicOwnMovement<float>;

}  // namespace unwedge
