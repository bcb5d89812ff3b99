// A CharacterBody3D's move: the motor corrects the script's velocity, and Godot's own move_and_slide makes the move.
#pragma once

#include <unwedge/own_movement.hpp>

#include "character.hpp"

namespace unwedge_godot {

class CharacterBody {
 public:
  explicit CharacterBody(Character& character) : character_(character) {}

  /// Returns whether the body collided. Without `wanted`, it is worked out from the body's velocity.
  bool move_and_step(gd::Object node, std::optional<gd::Vec3> wanted, float distance_to_goal);
  Body describe(gd::Object node) const;
  /// After a teleport.
  void reset();

 private:
  gd::Vec3 corrected_velocity(gd::Vec3 own, bool wanted_is_known) const;
  /// These return whether the body collided.
  bool slide(gd::Vec3 velocity, bool snaps) const;
  bool slide_and_climb(gd::Vec3 velocity, bool stood);
  std::optional<unwedge::Hit> sweep_collider(gd::Vec3 center, gd::Vec3 motion) const;
  void find_floor(bool is_held_up);
  /// Godot's own snap, as far down as a step, onto anything but a wall.
  void snap_to_floor() const;
  bool is_on_floor() const;
  gd::Vec3 center() const;

  Character& character_;
  gd::Object node_ = nullptr;
  gd::Vec3 center_offset_{0.0F};  // From the body's origin.
  unwedge::OwnMovement script_;
  bool on_walkable_ground_ = false;
  gd::Vec3 last_floor_{0.0F};  // The centre where Godot last found a floor, since the body was in the air.
  bool was_lifted_ = false;
  gd::Ref motion_{"PhysicsTestMotionParameters3D"};
  gd::Ref motion_result_{"PhysicsTestMotionResult3D"};
};

}  // namespace unwedge_godot
