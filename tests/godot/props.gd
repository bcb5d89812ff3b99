## Shapes and bodies for the tests.


static func vector(numbers) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## `kind` is capsule, cylinder or box.
static func character_shape(kind, radius, height) -> Shape3D:
	if kind == "box":
		return box_shape(Vector3(radius, height / 2.0, radius))
	var shape = CapsuleShape3D.new() if kind == "capsule" else CylinderShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


static func box_shape(half) -> Shape3D:
	var shape := BoxShape3D.new()
	shape.size = half * 2.0
	return shape


## The corners are clockwise from outside, as Godot has them.
static func mesh_shape(corners) -> Shape3D:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(PackedVector3Array(corners))
	return shape


static func add_body(world, body, shape, pose, offset = Vector3.ZERO):
	var collider := CollisionShape3D.new()
	collider.name = "Collider"
	collider.shape = shape
	collider.position = offset
	body.add_child(collider)
	body.transform = pose
	world.add_child(body)
	return body


static func add_box(world, center, half, body = StaticBody3D.new()):
	return add_body(world, body, box_shape(half), Transform3D(Basis(), center))
