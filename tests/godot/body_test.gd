extends "suite.gd"
## The node's calls and signals, and what a game may do to it at any time.

const EAST := Vector3(4, 0, 0)


func add_walker(feet = Vector3.ZERO, kind = "capsule", help = "addon"):
	return Walker.new(world, help, feet, Props.character_shape(kind, 0.4, 1.8))


func count_signals(body, signal_name) -> Array:
	var heard := []
	body.connect(signal_name, func(value = 0): heard.append(value))
	return heard


func test_open_ground_and_jumps_are_the_same_as_bare():
	add_floor()
	var walkers := [add_walker(), add_walker(Vector3.ZERO, "capsule", "bare")]
	var steps := count_signals(walkers[0].body, "stepped")
	for walker in walkers:
		walker.body.collision_layer = 0
		walker.acceleration = 20.0
	for frame in 180:
		await physics_frame
		for walker in walkers:
			walker.step(EAST.rotated(Vector3.UP, frame * 0.03), frame % 70 == 20)
	check(walkers[0].body.position.distance_to(walkers[1].body.position) < 0.001, "the paths part")
	check(steps.is_empty(), "a jump was a step")


func test_a_platform_carries_it_once_and_a_jump_keeps_that_speed():
	var lift = Props.add_box(world, Vector3(0, -0.5, 0), Vector3(3, 0.5, 3), AnimatableBody3D.new())
	var walker = add_walker()
	for frame in 150:
		await physics_frame
		lift.position = Vector3(2, 0.5, 0) * maxi(frame - 10, 0) * STEP + Vector3(0, -0.5, 0)
		walker.step(Vector3(walker.body.velocity.x, 0, 0) if not walker.is_on_floor() else Vector3.ZERO, frame == 60)
	check(absf(walker.body.position.x - lift.position.x) < 0.25, "it is at %s, and the lift at %s" % [walker.body.position, lift.position])
	check(walker.is_on_floor(), "it is not on the lift")


func test_steps_are_signalled_and_smoothed():
	add_floor()
	add_stairs(1, 0.3)
	var walker = add_walker(Vector3(-1, 0, 0), "cylinder")
	var camera := Node3D.new()
	camera.position.y = 1.5
	walker.body.add_child(camera)
	walker.body.smoothed_node = camera
	var heights := count_signals(walker.body, "stepped")
	var rescues := count_signals(walker.body, "rescued")
	var fastest := 0.0
	for frame in 90:
		var before := camera.global_position.y
		await walk(walker, EAST, STEP)
		fastest = maxf(fastest, camera.global_position.y - before)
	check(absf(heights.reduce(func(sum, height): return sum + height, 0.0) - 0.3) < 0.02, "it stepped by %s" % [heights])
	check(rescues.is_empty(), "a step was a rescue")
	check(fastest < 0.06, "the camera jumped by %.2f m" % fastest)
	check(is_equal_approx(camera.position.y, 1.5), "the camera ended at %.3f" % camera.position.y)


func test_no_rescue_puts_a_box_where_only_its_capsule_fits():
	add_floor()
	# A shaft that is turned by 45 degrees, and 1 m wide: the box's corners do not fit.
	for side in [-1, 1]:
		Props.add_box(world, Vector3(side, 0, side).normalized() * 1.0 + Vector3.UP * 2, Vector3(0.5, 2, 9)).rotation.y = -PI / 4.0
	Props.add_box(world, Vector3(0, 2.0, 0), Vector3(0.3, 0.5, 0.3))
	for kind in ["box", "capsule"]:
		var walker = add_walker(Vector3.ZERO, kind)
		var rescues := count_signals(walker.body, "rescued")
		await walk(walker, Vector3.ZERO, 1.0)
		check(rescues.is_empty() == (kind == "box"), "a %s had %d rescues" % [kind, rescues.size()])
		walker.body.free()


func test_unstuck_leaves_a_pit_and_teleport_forgets_the_way():
	add_box(Vector3(-20, -3, -20), Vector3(4, 0, 20))
	add_box(Vector3(4, -4, -20), Vector3(20, -3, 20))
	var walker = add_walker(Vector3(-4, 0, 0))
	check(not walker.body.unstuck(), "it knew a place")
	expect_log("remember_places")
	await walk(walker, EAST, 3.5)
	check(walker.body.position.y < -2.9 and walker.body.unstuck(), "it knew no place")
	check(absf(walker.body.position.y) < 0.05 and walker.body.velocity == Vector3.ZERO, "it is at %s" % walker.body.position)
	walker.body.teleport(Vector3(10, -3, 0))
	check(walker.body.position == Vector3(10, -3, 0) and not walker.body.unstuck(), "the old places were kept")


func test_a_crevice_is_ground():
	for side in [-1, 1]:
		Props.add_box(world, Vector3(side * 0.5, 0, 0), Vector3(0.05, 3, 5)).rotation.z = -side * (0.2 if side > 0 else 0.5)
	var walker = add_walker(Vector3(-0.1, 2, 0))
	await walk(walker, Vector3.ZERO, 2.0)
	check(walker.body.is_grounded() and absf(walker.body.velocity.y) < 0.5, "it falls at %s" % walker.body.velocity)


func test_a_changed_shape_is_noticed():
	add_floor()
	add_box(Vector3(2, 1.2, -9), Vector3(6, 3, 9))
	var walker = add_walker()
	var rescues := count_signals(walker.body, "rescued")
	await walk(walker, EAST, 1.0)
	var collider = walker.body.get_node("Collider")
	collider.shape.height = 1.0
	collider.position.y = 0.5
	await walk(walker, EAST, 0.5)
	collider.shape = Props.character_shape("box", 0.3, 1.0)
	await walk(walker, EAST, 1.0)
	check(walker.body.position.x > 7.0 and rescues.is_empty(), "it crawled to %s" % walker.body.position)


func test_a_bad_collider_is_named_once_and_the_body_still_moves():
	add_floor()
	var spoilers := {
		"scaled": func(body): body.scale = Vector3.ONE * 1.5,
		"no enabled": func(body): body.get_node("Collider").disabled = true,
		"more than one": func(body): body.add_child(body.get_node("Collider").duplicate()),
		"not upright": func(body): body.get_node("Collider").rotation.x = 0.5,
		"not a capsule": func(body): body.get_node("Collider").shape = BoxMesh.new().create_convex_shape(),
	}
	for words in spoilers:
		var walker = add_walker()
		check(UnwedgeBody3D._UnwedgeLink.problem_of(walker.body) == "", "a good collider has a problem")
		spoilers[words].call(walker.body)
		await walk(walker, EAST, 0.5)
		expect_log(words)
		check(UnwedgeBody3D._UnwedgeLink.problem_of(walker.body).contains(words), "the editor would not say " + words)
		check(walker.body.position.x > 1.5, "it did not move")
		walker.body.free()


func test_a_bad_setting_or_velocity_is_named_once():
	add_floor()
	var walker = add_walker()
	walker.body.step_height = -1.0
	await walk(walker, EAST, 0.5)
	expect_log("step_height")
	check(walker.body.position.x > 1.5, "it did not move")
	walker.body.step_height = 0.3
	for i in 3:
		walker.body.move_and_step(Vector3(0, 0, NAN))
	expect_log("out of range")


func test_collision_exceptions_are_no_obstacles_and_may_be_freed():
	add_floor()
	var ghost = add_box(Vector3(-1, 0, -1), Vector3(1, 3, 1))
	var walker = add_walker()
	walker.body.add_collision_exception_with(ghost)
	var events := count_signals(walker.body, "trapped")
	await walk(walker, Vector3.ZERO, 1.0)
	check(events.is_empty() and walker.body.position.length() < 0.01, "it saw the exception")
	ghost.free()
	await walk(walker, EAST, 1.0)
	for lifetime in [STEP, 0.0]:
		var bullet = add_box(Vector3(50, 0, 0), Vector3(51, 1, 1))
		walker.body.add_collision_exception_with(bullet)
		await walk(walker, EAST, lifetime)
		bullet.free()
		await walk(walker, EAST, 2.0)
		check(logged.lines.size() <= (0 if lifetime else 2), "the log has %s" % [logged.lines.slice(0, 3)])
	logged.lines.clear()


func test_freeing_pausing_and_leaving_the_tree():
	add_floor()
	var stairs = add_box(Vector3(0, 0, -9), Vector3(9, 0.2, 9))
	var walker = add_walker(Vector3(-1, 0, 0))
	walker.body.debug_draw = true
	walker.body.smoothed_node = Node3D.new()
	walker.body.add_child(walker.body.smoothed_node)
	await walk(walker, EAST, 0.25)
	check(walker.body.get_child(-1, true).mesh.get_surface_count() == 1, "nothing is drawn")
	stairs.free()
	walker.body.smoothed_node.free()
	await walk(walker, EAST, 0.5)
	paused = true
	await walk(walker, EAST, 0.2)
	paused = false
	Engine.time_scale = 0.0
	await walk(walker, EAST, 0.2)
	Engine.time_scale = 1.0
	world.remove_child(walker.body)
	check(not walker.body.move_and_step(), "it collided outside the tree")
	world.add_child(walker.body)
	var before = walker.body.position.x
	await walk(walker, EAST, 0.5)
	check(walker.body.position.x > before + 1.9, "it did not go on")


func test_the_advanced_settings_act_at_once():
	add_floor()
	add_stairs(1, 0.2)
	var walker = add_walker(Vector3(-1, 0, 0))
	walker.body.advanced = UnwedgeSettings.new()
	walker.body.advanced.max_hop_height = 0.0
	await walk(walker, EAST, 1.0)
	check(walker.body.position.x < 0.0, "it was lifted")
	walker.body.advanced.max_hop_height = 0.6
	await walk(walker, EAST, 1.0)
	check(walker.body.position.x > 1.0, "it was not lifted")
