## A game's ordinary character script, with its origin at the feet. It moves bare, with a hand-written step-up, or with
## the addon.

const Props := preload("props.gd")
const StepUp := preload("step_up.gd")

var body
var gravity := 9.81
var jump_speed := 4.0
## Zero sets the velocity outright.
var acceleration := 0.0
## Microseconds spent in the move itself.
var spent := 0
var _step_up: StepUp


## `help` is bare, step_up or addon for a CharacterBody3D, and bare_rigid or rigid for a RigidBody3D.
func _init(world, help, feet, shape = Props.character_shape("capsule", 0.4, 1.8)):
	match help:
		"addon":
			body = UnwedgeBody3D.new()
		"rigid", "bare_rigid":
			body = UnwedgeRigidBody3D.new() if help == "rigid" else RigidBody3D.new()
			body.lock_rotation = true
			body.mass = 80.0
		_:
			body = CharacterBody3D.new()
	var height = shape.size.y if shape is BoxShape3D else shape.height
	Props.add_body(world, body, shape, Transform3D(Basis(), feet), Vector3.UP * height / 2.0)
	if help == "step_up":
		_step_up = StepUp.new(body)


func is_on_floor():
	if body is UnwedgeRigidBody3D:
		return body.is_grounded()
	if body is RigidBody3D:
		var ground := KinematicCollision3D.new()
		return body.test_move(body.global_transform, Vector3.DOWN * 0.04, ground, 0.001, true) and ground.get_angle() < PI / 4.0
	return body.is_on_floor() or (_step_up != null and _step_up.stepped)


## Only an agent, which has a distance to its goal, tells the addon what it wants.
func step(wanted, jump = false, distance_to_goal = INF):
	if body is UnwedgeRigidBody3D:
		body.move_and_step(wanted, jump_speed if jump else 0.0, distance_to_goal)
		return
	if body is RigidBody3D:
		body.linear_velocity = wanted + Vector3.UP * (jump_speed if jump and is_on_floor() else body.linear_velocity.y)
		return
	var delta = body.get_physics_process_delta_time()
	var walk = Vector3(body.velocity.x, 0, body.velocity.z).move_toward(wanted, acceleration * delta) if acceleration else wanted
	var rise = body.velocity.y
	if not is_on_floor():
		rise -= gravity * delta
	elif jump:
		rise = jump_speed
	body.velocity = walk + Vector3.UP * rise
	var helped = body is UnwedgeBody3D
	var began := Time.get_ticks_usec()
	if _step_up:
		_step_up.move(delta)
	elif not helped:
		body.move_and_slide()
	elif distance_to_goal < INF:
		body.move_and_step(wanted, distance_to_goal)
	else:
		body.move_and_step()
	spent += Time.get_ticks_usec() - began
