## Plays one of the lab's scenes in Godot, and judges it by the expectations in docs/lab.md.

const Props := preload("props.gd")
const Walker := preload("walker.gd")
const STEP := 1.0 / 60.0
const NEAR := 0.5
const DEEPEST := 0.05

var failures := []
var prints_steps := false
var _scene: Dictionary
var _world: Node3D
var _walker: Walker
var _movers := []
var _doors := []
var _time := 0.0
var _last_second := []
var _signals := {}


func _init(world, scene, help, acceleration, kind):
	_world = world
	_scene = scene
	for shape in scene.shapes:
		_add_shape(shape)
	var character = scene.character
	_walker = Walker.new(world, help, Props.vector(character.start), Props.character_shape(kind, character.radius, character.height))
	_walker.acceleration = acceleration
	_walker.jump_speed = character.get("jump_speed", 4.0)
	if help.begins_with("bare"):
		return
	var body = _walker.body
	body.preset = body.Preset.AGENT if character.get("role") == "npc" else body.Preset.PLAYER
	body.check_setup = true
	if help == "addon":
		body.push_layers = 1
	else:
		body.acceleration = acceleration
		body.air_acceleration = acceleration
	body.advanced = UnwedgeSettings.new()
	body.advanced.escape_speed = clampf(character.speed, 0.5, 2.0)
	var settings = scene.get("settings", {})
	for setting in settings:
		assert(setting in body.advanced)
		body.advanced.set(setting, int(settings[setting] == "report") if setting == "on_crush" else settings[setting])
	for event in ["rescued", "trapped", "crushed", "gave_up"]:
		body.connect(event, func(): _signals[event] = true)


func play():
	await _world.get_tree().physics_frame
	for phase in _scene.script:
		await _play_phase(phase, phase.get("expect", {}))
	for event in ["rescued", "trapped", "crushed", "gave_up"]:
		if _walker.body.has_signal(event):
			for connection in _walker.body.get_signal_connection_list(event):
				_walker.body.disconnect(event, connection.callable)


func _play_phase(phase, expect):
	var body = _walker.body
	var reached := false
	var seconds = phase.seconds * (2.0 if _walker.acceleration and expect.has("reach") else 1.0)
	_signals.clear()
	for i in maxi(roundi(seconds / STEP), 1):
		var before = body.position
		var wanted := _step(phase)
		await _world.get_tree().physics_frame
		if prints_steps:
			print("%.2f " % _time, body.position, " wanted ", wanted, " floor ", _walker.is_on_floor(), _signals.keys())
		_last_second = _last_second.slice(-59) + [before.distance_to(body.position)]
		var bounds = _scene.get("bounds", {})
		_require(body.position.y >= bounds.get("bottom", -INF) and body.position.y <= bounds.get("top", INF), "bounds")
		_require(not expect.has("avoid") or body.position.distance_to(Props.vector(expect.avoid)) > NEAR, "avoid")
		reached = expect.has("reach") and body.position.distance_to(Props.vector(expect.reach)) <= NEAR
		if reached:
			break
	_require(reached or not expect.has("reach"), "reach")
	_require(not expect.get("rest") or _last_second.reduce(func(sum, way): return sum + way) <= 0.05, "rest")
	_require(not expect.get("clear") or _depth() <= DEEPEST, "clear")
	_require(body.position.y < expect.get("below", INF), "below")
	_require(not (expect.get("calm") or expect.get("untouched")) or not _signals.has("rescued"), "calm")
	_require(expect.get("outcome", "ok") == "ok" or _signals.has(expect.outcome), "outcome")


func _require(holds, expectation):
	if not holds and not failures.any(func(failure): return failure.begins_with(expectation)):
		failures.append("%s at %.2f s, %s" % [expectation, _time, _walker.body.position])


func _step(phase) -> Vector3:
	var feet = _walker.body.position
	var way := Vector3(phase.move[0], 0, phase.move[1]) if phase.has("move") else Vector3.ZERO
	if phase.has("toward"):
		way = Vector3(phase.toward[0] - feet.x, 0, phase.toward[1] - feet.z)
	var rooted = phase.get("rooted", false)
	var wanted: Vector3 = way.normalized() * (0.0 if rooted else phase.get("speed", _scene.character.speed))
	var is_agent = _scene.character.get("role") == "npc" and phase.has("toward")
	_walker.step(wanted, phase.get("jump", false) and not rooted, way.length() if is_agent else INF)
	_time += STEP
	for mover in _movers:
		mover.body.transform = _pose_at(mover.shape, _time)
	for door in _doors:
		var turned = (door.body.basis * door.rest.inverse()).get_euler().y
		door.body.apply_torque(Vector3.DOWN * (door.hinge.get("spring", 0.0) * turned + door.hinge.get("damping", 0.0) * door.body.angular_velocity.y))
	return wanted


func _depth() -> float:
	var collider = _walker.body.get_node("Collider")
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = collider.shape
	query.transform = collider.global_transform
	query.exclude = [_walker.body.get_rid()]
	var points := _world.get_world_3d().direct_space_state.collide_shape(query)
	var depth := 0.0
	for i in range(0, points.size(), 2):
		depth = maxf(depth, points[i].distance_to(points[i + 1]))
	return depth


func _pose_at(shape, time) -> Transform3D:
	var moved := minf(time, shape.get("seconds", 0.0))
	var center := Props.vector(shape.get("center", [0, 0, 0]))
	var pivot := Props.vector(shape.pivot) if shape.has("pivot") else center
	var spin := Props.vector(shape.get("spin", [0, 0, 0]))
	var turn := Basis(spin.normalized(), spin.length() * moved) if spin else Basis()
	var q = shape.get("rotation", [0, 0, 0, 1])
	var place := pivot + turn * (center - pivot) + Props.vector(shape.get("velocity", [0, 0, 0])) * moved
	return Transform3D(turn * Basis(Quaternion(q[0], q[1], q[2], q[3]).normalized()), place)


func _shape_of(shape) -> Shape3D:
	if shape.type == "box":
		return Props.box_shape(Props.vector(shape.half))
	if shape.type == "sphere":
		var sphere := SphereShape3D.new()
		sphere.radius = shape.radius
		return sphere
	var corners := []
	for triangle in shape.triangles:
		for i in [0, 2, 1]:
			corners.append(Props.vector(shape.vertices[triangle[i]]))
	return Props.mesh_shape(corners)


func _add_shape(shape):
	var body = RigidBody3D.new() if shape.has("mass") else AnimatableBody3D.new() if shape.has("seconds") else StaticBody3D.new()
	Props.add_body(_world, body, _shape_of(shape), _pose_at(shape, 0.0))
	if body is AnimatableBody3D:
		_movers.append({body = body, shape = shape})
	if body is RigidBody3D:
		body.mass = shape.mass
		body.linear_velocity = Props.vector(shape.get("velocity", [0, 0, 0]))
		body.angular_velocity = Props.vector(shape.get("spin", [0, 0, 0]))
	if shape.has("hinge"):
		var joint := HingeJoint3D.new()
		joint.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2.0), Props.vector(shape.hinge.point))
		_world.add_child(joint)
		joint.node_a = joint.get_path_to(body)
		_doors.append({body = body, rest = body.basis, hinge = shape.hinge})
