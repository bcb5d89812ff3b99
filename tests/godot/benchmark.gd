extends "suite.gd"
## What a move costs on a level, over a bare move_and_slide(). `-- --level=FILE.obj` names the level.
## The three characters take turns in one run, and are put back on the same spot every second.

const HELPS := ["bare", "step_up", "addon"]
const LEGS := 240


func test_cost():
	var vertices := []
	var corners := []
	for line in FileAccess.get_file_as_string(option("level")).split("\n"):
		var numbers = line.split_floats(" ", false).slice(1)
		if line.begins_with("v "):
			vertices.append(Props.vector(numbers))
		elif line.begins_with("f "):
			for i in [0, 2, 1]:
				corners.append(vertices[int(numbers[i]) - 1])
	Props.add_body(world, StaticBody3D.new(), Props.mesh_shape(corners), Transform3D())
	var spawns = JSON.parse_string(FileAccess.get_file_as_string(option("level").get_basename() + ".spawns.json"))
	spawns = spawns if spawns is Array else spawns.spawns
	var walkers := HELPS.map(func(help): return Walker.new(world, help, Vector3.ZERO))
	for walker in walkers:
		walker.body.collision_layer = 0
	walkers[2].body.remember_places = option("places") != ""
	for speed in [5.0, 0.0]:
		var random := RandomNumberGenerator.new()
		random.seed = 1
		var spent := [0, 0, 0]
		for leg in LEGS:
			var start = Props.vector(spawns[(leg >> 3) % spawns.size()]) if leg % 8 == 0 else walkers[0].body.position
			var wanted = Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU) * speed
			for walker in walkers:
				if walker.body.position.distance_to(start) > 0.01:
					walker.body.position = start
					walker.body.velocity = Vector3.ZERO
				walker.spent = 0
			for frame in 60:
				await physics_frame
				for i in 3:
					walkers[(i + frame) % 3].step(wanted)
			for i in 3:
				spent[i] += walkers[i].spent
		print("%s: bare %.0f us, step-up %.2f times, addon %.2f times" % ["running" if speed else "idle", spent[0] / 60.0 / LEGS, float(spent[1]) / spent[0], float(spent[2]) / spent[0]])
