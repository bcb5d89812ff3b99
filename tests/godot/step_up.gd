## The baseline: the step-up that Godot users write by hand, with test motions up, forward and down.

const STEP_HEIGHT := 0.3

var stepped := false
var _body: CharacterBody3D
var _test := PhysicsTestMotionParameters3D.new()
var _result := PhysicsTestMotionResult3D.new()


func _init(body: CharacterBody3D) -> void:
	_body = body


func move(delta: float) -> void:
	var motion := Vector3(_body.velocity.x, 0, _body.velocity.z) * delta
	var stands := (stepped or _body.is_on_floor()) and _body.velocity.y <= 0.0
	stepped = stands and not motion.is_zero_approx() and _climb(motion)
	if not stepped:
		_body.move_and_slide()


func _collides(from: Vector3, motion: Vector3) -> bool:
	_test.from = Transform3D(_body.global_basis, from)
	_test.motion = motion
	return PhysicsServer3D.body_test_motion(_body.get_rid(), _test, _result)


func _is_walkable(normal: Vector3) -> bool:
	return normal.y >= cos(_body.floor_max_angle)


func _climb(motion: Vector3) -> bool:
	var feet := _body.global_position
	if not _collides(feet, motion) or _is_walkable(_result.get_collision_normal()):
		return false
	var plain_progress := _result.get_travel().dot(motion)
	var place := feet
	for leg: Vector3 in [Vector3.UP * STEP_HEIGHT, motion]:
		_collides(place, leg)
		place += _result.get_travel()
	if (place - feet).dot(motion) <= plain_progress + 1e-6 or not _collides(place, Vector3.UP * (feet.y - place.y)):
		return false
	var edge := _result.get_collision_point()
	var normal := _result.get_collision_normal()
	if edge.y - feet.y > STEP_HEIGHT + 0.01 or edge.y - feet.y < 0.01 or not (_is_walkable(normal) or _has_tread(edge, normal)):
		return false
	_body.global_position = place + _result.get_travel()
	_body.velocity.y = 0.0
	return true


func _has_tread(edge: Vector3, normal: Vector3) -> bool:
	var above := edge - Vector3(normal.x, 0, normal.z).normalized() * 0.02 + Vector3.UP * 0.1
	var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 0.15, _body.collision_mask, [_body.get_rid()])
	var tread := _body.get_world_3d().direct_space_state.intersect_ray(ray)
	return not tread.is_empty() and _is_walkable(tread.normal)
