// The methods of Godot's classes that the addon calls. `godot --dump-extension-api` lists their hashes.
#pragma once

#include <optional>

#include "engine/values.hpp"

namespace gd {

/// Whether this Godot has every method that was looked for.
inline bool has_every_method = true;

/// Arguments and results must have Godot's own widths: `Int` and `double`, never `int` or `float`.
class Method {
 public:
  Method(const char* owner, const char* name, Int hash) {
    const Name owner_name(owner);
    const Name method_name(name);
    bind_ = c_api.find_method(&owner_name, &method_name, hash);
    has_every_method = has_every_method && bind_ != nullptr;
  }

  template <class... Arguments>
  void into(void* result, Object self, const Arguments&... arguments) const {
    static_assert(((!std::is_same_v<Arguments, float> && !std::is_same_v<Arguments, int>)&&...));
    const std::array<const void*, sizeof...(arguments)> list{static_cast<const void*>(&arguments)...};
    c_api.call_method(bind_, self, list.data(), result);
  }

  template <class... Arguments>
  void operator()(Object self, const Arguments&... arguments) const {
    into(nullptr, self, arguments...);
  }

  template <class Result, class... Arguments>
  Result get(Object self, const Arguments&... arguments) const {
    Result result{};
    into(static_cast<void*>(&result), self, arguments...);
    return result;
  }

  float get_float(Object self) const { return static_cast<float>(get<double>(self)); }

 private:
  GDExtensionMethodBindPtr bind_ = nullptr;
};

struct Classes {
  struct {
    Method is_in_physics_frame{"Engine", "is_in_physics_frame", 36873697};
  } engine;

  struct {
    Method has_method{"Object", "has_method", 2619796661};
    Method is_inside_tree{"Node", "is_inside_tree", 36873697};
    Method get_physics_process_delta_time{"Node", "get_physics_process_delta_time", 1740695150};
    Method get_process_delta_time{"Node", "get_process_delta_time", 1740695150};
    Method get_global_transform{"Node3D", "get_global_transform", 3229777777};
    Method set_global_transform{"Node3D", "set_global_transform", 2952846383};
    Method get_rid{"CollisionObject3D", "get_rid", 2944877500};
    Method get_collision_mask{"CollisionObject3D", "get_collision_mask", 3905245786};
    Method shape_find_owner{"CollisionObject3D", "shape_find_owner", 923996154};
    Method is_shape_owner_disabled{"CollisionObject3D", "is_shape_owner_disabled", 1116898809};
    Method get_collision_exceptions{"PhysicsBody3D", "get_collision_exceptions", 2915620761};
    Method get_gravity{"PhysicsBody3D", "get_gravity", 3360562783};
    Method get_axis_lock{"PhysicsBody3D", "get_axis_lock", 2264617709};
  } node;

  struct {
    Method move_and_slide{"CharacterBody3D", "move_and_slide", 2240911060};
    Method apply_floor_snap{"CharacterBody3D", "apply_floor_snap", 3218959716};
    Method get_velocity{"CharacterBody3D", "get_velocity", 3360562783};
    Method set_velocity{"CharacterBody3D", "set_velocity", 3460891852};
    Method get_up_direction{"CharacterBody3D", "get_up_direction", 3360562783};
    Method get_motion_mode{"CharacterBody3D", "get_motion_mode", 3529553604};
    Method get_safe_margin{"CharacterBody3D", "get_safe_margin", 1740695150};
    Method get_floor_max_angle{"CharacterBody3D", "get_floor_max_angle", 1740695150};
    Method set_floor_max_angle{"CharacterBody3D", "set_floor_max_angle", 373806689};
    Method get_floor_snap_length{"CharacterBody3D", "get_floor_snap_length", 191475506};
    Method set_floor_snap_length{"CharacterBody3D", "set_floor_snap_length", 373806689};
    Method is_on_floor{"CharacterBody3D", "is_on_floor", 36873697};
    Method is_on_wall{"CharacterBody3D", "is_on_wall", 36873697};
    Method get_floor_normal{"CharacterBody3D", "get_floor_normal", 3360562783};
    Method get_wall_normal{"CharacterBody3D", "get_wall_normal", 3360562783};
    Method get_platform_velocity{"CharacterBody3D", "get_platform_velocity", 3360562783};
  } character;

  struct {
    Method get_linear_velocity{"RigidBody3D", "get_linear_velocity", 3360562783};
    Method set_linear_velocity{"RigidBody3D", "set_linear_velocity", 3460891852};
  } rigid;

  struct {
    Method space_get_direct_state{"PhysicsServer3D", "space_get_direct_state", 2048616813};
    Method body_get_space{"PhysicsServer3D", "body_get_space", 3814569979};
    Method body_get_mode{"PhysicsServer3D", "body_get_mode", 2488819728};
    Method body_get_collision_layer{"PhysicsServer3D", "body_get_collision_layer", 2198884583};
    Method body_get_object_instance_id{"PhysicsServer3D", "body_get_object_instance_id", 2198884583};
    Method body_get_direct_state{"PhysicsServer3D", "body_get_direct_state", 3029727957};
    Method body_get_shape_count{"PhysicsServer3D", "body_get_shape_count", 2198884583};
    Method body_get_shape{"PhysicsServer3D", "body_get_shape", 1066463050};
    Method body_get_shape_transform{"PhysicsServer3D", "body_get_shape_transform", 1050775521};
    Method body_remove_collision_exception{"PhysicsServer3D", "body_remove_collision_exception", 395945892};
    Method body_test_motion{"PhysicsServer3D", "body_test_motion", 1944921792};
    Method capsule_shape_create{"PhysicsServer3D", "capsule_shape_create", 529393457};
    Method sphere_shape_create{"PhysicsServer3D", "sphere_shape_create", 529393457};
    Method shape_get_type{"PhysicsServer3D", "shape_get_type", 3418923367};
    Method shape_get_data{"PhysicsServer3D", "shape_get_data", 4171304767};
    Method shape_set_data{"PhysicsServer3D", "shape_set_data", 3175752987};
    Method free_rid{"PhysicsServer3D", "free_rid", 2722037293};
  } server;

  struct {
    Method get_transform{"PhysicsDirectBodyState3D", "get_transform", 3229777777};
    Method get_velocity_at_local_position{"PhysicsDirectBodyState3D", "get_velocity_at_local_position", 192990374};
    Method get_angular_velocity{"PhysicsDirectBodyState3D", "get_angular_velocity", 3360562783};
  } body_state;

  struct {
    Method intersect_ray{"PhysicsDirectSpaceState3D", "intersect_ray", 3957970750};
    Method intersect_shape{"PhysicsDirectSpaceState3D", "intersect_shape", 3762137681};
    Method collide_shape{"PhysicsDirectSpaceState3D", "collide_shape", 3762137681};
  } space;

  struct {
    Method set_from{"PhysicsRayQueryParameters3D", "set_from", 3460891852};
    Method set_to{"PhysicsRayQueryParameters3D", "set_to", 3460891852};
    Method set_collision_mask{"PhysicsRayQueryParameters3D", "set_collision_mask", 1286410249};
    Method set_exclude{"PhysicsRayQueryParameters3D", "set_exclude", 381264803};
  } ray;

  struct {
    Method set_shape_rid{"PhysicsShapeQueryParameters3D", "set_shape_rid", 2722037293};
    Method set_transform{"PhysicsShapeQueryParameters3D", "set_transform", 2952846383};
    Method set_collision_mask{"PhysicsShapeQueryParameters3D", "set_collision_mask", 1286410249};
    Method set_exclude{"PhysicsShapeQueryParameters3D", "set_exclude", 381264803};
  } shape_query;

  struct {
    Method set_from{"PhysicsTestMotionParameters3D", "set_from", 2952846383};
    Method set_motion{"PhysicsTestMotionParameters3D", "set_motion", 3460891852};
  } motion;

  struct {
    Method get_collision_safe_fraction{"PhysicsTestMotionResult3D", "get_collision_safe_fraction", 1740695150};
    Method get_collision_point{"PhysicsTestMotionResult3D", "get_collision_point", 1914908202};
    Method get_collision_normal{"PhysicsTestMotionResult3D", "get_collision_normal", 1914908202};
  } motion_result;

  /// Of the dictionaries that queries take and give.
  struct {
    Variant position{String("position")};
    Variant normal{String("normal")};
    Variant rid{String("rid")};
    Variant radius{String("radius")};
    Variant height{String("height")};
  } keys;

  Name move_and_slide{"move_and_slide"};
  Name move_and_step{"move_and_step"};
};

/// Set while the extension is loaded.
inline std::optional<Classes> loaded_classes;

inline const Classes& classes() { return *loaded_classes; }  // NOLINT(bugprone-unchecked-optional-access)

inline Object singleton(const char* type) {
  const Name name(type);
  return c_api.singleton(&name);
}

/// A new object of one of Godot's reference-counted classes.
class Ref {
 public:
  explicit Ref(const char* type) : object_(construct(type)), reference_(object_) {}

  Object get() const { return object_; }

  static Object construct(const char* type) {
    const Name name(type);
    return c_api.construct_object(&name);
  }

 private:
  Object object_;
  Variant reference_;
};

}  // namespace gd
