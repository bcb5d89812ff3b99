extends "suite.gd"
## Builds the conformance kit's course, and has it examine the addon's backend.


func test_the_backend_keeps_the_contract():
	var kit = ClassDB.instantiate("UnwedgeConformance")
	var character = Props.add_box(world, Vector3.UP * 500.0, Vector3.ONE, CharacterBody3D.new())
	check(kit.check(character) != "", "an empty world passed")
	for line in kit.course().split("\n", false):
		var numbers = line.split_floats(" ", false).slice(1)
		var vectors := []
		for i in range(0, numbers.size() - 2, 3):
			vectors.append(Props.vector(numbers.slice(i)))
		match line.get_slice(" ", 0):
			"box":
				Props.add_box(world, vectors[0], vectors[1])
			"trigger":
				Props.add_box(world, vectors[0], vectors[1], Area3D.new())
			"layered":
				Props.add_box(world, vectors[0], vectors[1]).collision_layer = 1 << int(numbers[6])
			"moving":
				Props.add_box(world, vectors[0], vectors[1]).constant_linear_velocity = vectors[2]
			"turned":
				Props.add_box(world, vectors[0], vectors[1]).basis = Basis(vectors[2].normalized(), vectors[2].length())
			"mesh":
				Props.add_body(world, StaticBody3D.new(), Props.mesh_shape(vectors), Transform3D())
			"character":
				character = Props.add_body(world, CharacterBody3D.new(), Props.character_shape("capsule", vectors[1].x, vectors[1].y * 2.0), Transform3D(Basis(), vectors[0]))
	await physics_frame
	await physics_frame
	var report = kit.check(character)
	check(report == "", report)
