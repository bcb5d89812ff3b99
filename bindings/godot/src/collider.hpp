// A body's one collision shape, as the physics server has it now.
#pragma once

#include "engine/classes.hpp"

namespace unwedge_godot {

struct Collider {
  /// Why it cannot be used, as a sentence; null if it can.
  const char* problem = nullptr;
  gd::Rid shape;
  gd::Transform pose;  ///< In the world.
  /// Of the capsule, or of the largest one that fits inside the shape.
  float radius = 0.0F;
  float height = 0.0F;
  bool has_flat_foot = false;  ///< A cylinder or a box.
};

/// `body` is a PhysicsBody3D at `body_pose`.
Collider read_collider(gd::Object server, gd::Object body, const gd::Transform& body_pose, gd::Vec3 up);

enum class ShapeType : gd::Int { world_boundary = 0, sphere = 2, box = 3, capsule = 4, cylinder = 5 };

}  // namespace unwedge_godot
