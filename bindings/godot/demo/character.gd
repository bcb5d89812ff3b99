extends UnwedgeBody3D
## An ordinary character script. It differs from one without unwedge in the line above, and in move_and_step().

const SPEED := 4.0
const ACCELERATION := 30.0
const JUMP_SPEED := 4.5

var is_helped := true
## The player's stick, as a direction on the ground.
var stick := Vector3.ZERO
var jumps := false
## Where an agent is heading. A game would take it from NavigationAgent3D.get_next_path_position().
var goal := Vector3.INF


func _init(color: Color) -> void:
	var collider := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	collider.shape = capsule
	collider.position.y = capsule.height / 2.0
	add_child(collider)

	var look := MeshInstance3D.new()
	var mesh := CapsuleMesh.new()
	mesh.radius = capsule.radius
	mesh.height = capsule.height
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	look.mesh = mesh
	look.position = collider.position
	add_child(look)
	smoothed_node = look


func _physics_process(delta: float) -> void:
	var way := (goal - global_position).slide(Vector3.UP) if goal.is_finite() else stick
	var wanted := way.limit_length() * SPEED
	var walk := velocity.slide(Vector3.UP).move_toward(wanted, ACCELERATION * delta)
	velocity = Vector3(walk.x, velocity.y, walk.z)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif jumps:
		velocity.y = JUMP_SPEED

	if not is_helped:
		move_and_slide()
	elif goal.is_finite():
		move_and_step(wanted, way.length())
	else:
		move_and_step()
