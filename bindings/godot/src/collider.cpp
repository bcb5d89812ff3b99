#include "collider.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace unwedge_godot {
namespace {

Collider unusable(const char* problem) {
  Collider collider;
  collider.problem = problem;
  return collider;
}

/// Returns false for any other type of shape.
bool read_size(ShapeType type, const gd::Variant& data, Collider& collider) {
  if (type == ShapeType::sphere) {
    collider.radius = data.as_float();
    collider.height = 2.0F * collider.radius;
  } else if (type == ShapeType::box) {
    const auto half = data.as<gd::Vec3>();
    collider.radius = std::min(half.x, half.z);
    collider.height = 2.0F * half.y;
  } else if (type == ShapeType::capsule || type == ShapeType::cylinder) {
    gd::Dictionary size(data);
    collider.radius = size[gd::classes().keys.radius].as_float();
    collider.height = size[gd::classes().keys.height].as_float();
  } else {
    return false;
  }
  collider.radius = std::min(collider.radius, collider.height / 2.0F);
  collider.has_flat_foot = type == ShapeType::box || type == ShapeType::cylinder;
  return true;
}

bool is_scaled(const gd::Transform& pose) {
  constexpr float rounding = 0.01F;
  for (int i = 0; i < 3; ++i) {
    if (!(std::abs(glm::length(pose.axis(i)) - 1.0F) < rounding)) return true;
  }
  return false;
}

}  // namespace

Collider read_collider(gd::Object server, gd::Object body, const gd::Transform& body_pose, gd::Vec3 up) {
  constexpr float upright = 0.996F;  // The cosine of 5 degrees.
  const gd::Classes& godot = gd::classes();
  const auto rid = godot.node.get_rid.get<gd::Rid>(body);
  std::optional<gd::Int> enabled;
  const auto count = godot.server.body_get_shape_count.get<gd::Int>(server, rid);
  for (gd::Int index = 0; index < count; ++index) {
    const auto owner = godot.node.shape_find_owner.get<gd::Int>(body, index);
    if (godot.node.is_shape_owner_disabled.get<bool>(body, owner)) continue;
    if (enabled)
      return unusable("It has more than one enabled collision shape. Keep one, and move the others to an Area3D.");
    enabled = index;
  }
  if (!enabled) return unusable("It has no enabled collision shape. Add a CollisionShape3D with a capsule.");

  Collider collider;
  collider.shape = godot.server.body_get_shape.get<gd::Rid>(server, rid, *enabled);
  const auto type = godot.server.shape_get_type.get<ShapeType>(server, collider.shape);
  gd::Variant data;
  godot.server.shape_get_data.into(&data, server, collider.shape);
  if (!read_size(type, data, collider))
    return unusable("Its collision shape is not a capsule, a sphere, a cylinder or a box.");

  collider.pose = body_pose * godot.server.body_get_shape_transform.get<gd::Transform>(server, rid, *enabled);
  if (is_scaled(collider.pose))
    return unusable("Its collision shape is scaled, by itself or by a parent. Reset the scale, and resize the shape.");
  if (type != ShapeType::sphere && std::abs(glm::dot(collider.pose.axis(1), up)) < upright) {
    return unusable("Its collision shape is not upright. Turn the shape's Y axis along the up direction.");
  }
  return collider;
}

}  // namespace unwedge_godot
