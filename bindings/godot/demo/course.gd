extends Node3D
## The course, along x: stairs, a tight doorway, a crevice, a closing door and a lift. Agents share a door behind it.

const Character := preload("character.gd")
const GROUND := Color(0.36, 0.4, 0.45)
const OBSTACLE := Color(0.85, 0.7, 0.45)
const MOVING := Color(0.85, 0.35, 0.3)
## Where the keys 1 to 5 put the player.
const PLACES: Array[Vector3] = [Vector3(0, 0, 0), Vector3(11.5, 0, 0.42), Vector3(17, 0, 0), Vector3(26, 0, 0), Vector3(30, 0, 0)]
const NAMES: Array[String] = ["Stairs", "Tight doorway", "Crevice", "Closing door", "Lift"]

var player := Character.new(Color(0.2, 0.45, 0.95))
var agents: Array[Character] = []
## Seconds, by which the door and the lift move.
var time := 0.0

var _door: PhysicsBody3D
var _lift: PhysicsBody3D
var _camera := Camera3D.new()


func _ready() -> void:
	_add_light()
	_add_obstacles()
	player.remember_places = true
	add_child(player)
	_camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_camera.fov = 50.0
	add_child(_camera)
	for i: int in 4:
		var agent := Character.new(Color(0.3, 0.75, 0.45))
		agent.preset = UnwedgeBody3D.Preset.AGENT
		agent.position = Vector3(3.0 + 8.0 * (i % 2), 0, -8.5 + i)
		agent.goal = Vector3(14.0 - agent.position.x, 0, -7)
		agent.gave_up.connect(_turn_back.bind(agent))
		add_child(agent)
		agents.append(agent)


func _physics_process(delta: float) -> void:
	time += delta
	_door.position.z = -1.5 - 1.5 * maxf(cos(time * 1.2), -0.6) - 0.4
	_lift.position.y = 1.2 - 1.3 * cos(time * 0.8)
	for agent: Character in agents:
		if agent.position.distance_to(agent.goal) < 1.2:
			_turn_back(agent)
	if player.position.y < -10.0:
		player.teleport(PLACES[0])


func _process(_delta: float) -> void:
	var target := player.smoothed_node.get_global_transform_interpolated().origin
	_camera.look_at_from_position(target + Vector3(-2.5, 4.0, 6.0), target + Vector3.RIGHT * 0.5)


func set_helped(is_helped: bool) -> void:
	for character: Character in agents + [player]:
		character.is_helped = is_helped


func _turn_back(agent: Character) -> void:
	agent.goal.x = 14.0 - agent.goal.x


func _add_obstacles() -> void:
	_add_box(Vector3(-5, -3, -12), Vector3(18.9, 0, 5), GROUND)
	_add_box(Vector3(20.1, -3, -12), Vector3(42, 0, 5), GROUND)
	for i: int in 6:
		_add_box(Vector3(2.0 + 0.35 * i, 0.22 * i, -2), Vector3(9.0 - 0.35 * i, 0.22 * (i + 1), 2), OBSTACLE.darkened(0.12 * (i % 2)))
	_add_box(Vector3(14, 0, -3), Vector3(14.3, 2.2, -0.45), OBSTACLE)
	_add_box(Vector3(14, 0, 0.45), Vector3(14.3, 1.0, 3), OBSTACLE)
	for side: float in [-1.0, 1.0]:
		var middle := Vector3(19.5 + side * 0.5, -1.02, -3.5)
		_add_box(middle - Vector3(0.2, 1, 8.5), middle + Vector3(0.2, 1, 8.5), OBSTACLE).rotation.z = -side * 0.33
	_add_box(Vector3(25.7, 0, 0.5), Vector3(26.3, 1.0, 3), OBSTACLE)
	_door = _add_box(Vector3(25.7, 0, -5), Vector3(26.3, 2.2, -2), MOVING, AnimatableBody3D.new())
	_lift = _add_box(Vector3(32, -0.2, -1.5), Vector3(35, 0.2, 1.5), MOVING, AnimatableBody3D.new())
	_add_box(Vector3(35, 0, -2), Vector3(39, 2.6, 2), OBSTACLE)
	_add_box(Vector3(6.85, 0, -12), Vector3(7.15, 2.2, -7.6), OBSTACLE)
	_add_box(Vector3(6.85, 0, -6.4), Vector3(7.15, 1.0, -3), OBSTACLE)
	for i: int in PLACES.size():
		var sign_post := Label3D.new()
		sign_post.text = "%d  %s" % [i + 1, NAMES[i]]
		sign_post.font_size = 80
		sign_post.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		sign_post.position = PLACES[i] + Vector3(2.5, 2.7, -2)
		add_child(sign_post)


func _add_box(low: Vector3, high: Vector3, color: Color, body: PhysicsBody3D = null) -> PhysicsBody3D:
	body = body if body else StaticBody3D.new()
	var shape := BoxShape3D.new()
	shape.size = high - low
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var mesh := BoxMesh.new()
	mesh.size = shape.size
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var look := MeshInstance3D.new()
	look.mesh = mesh
	body.add_child(collider)
	body.add_child(look)
	body.position = (low + high) / 2.0
	add_child(body)
	return body


func _add_light() -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, -25, 0)
	sun.light_energy = 0.5
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 30.0
	add_child(sun)
	var sky := WorldEnvironment.new()
	sky.environment = Environment.new()
	sky.environment.background_mode = Environment.BG_COLOR
	sky.environment.background_color = Color(0.75, 0.85, 0.95)
	sky.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	sky.environment.ambient_light_color = Color(0.55, 0.55, 0.6)
	add_child(sky)
