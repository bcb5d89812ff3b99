extends "suite.gd"
## For a project from which the native library has been deleted.


func test_bodies_move_without_help_after_one_warning():
	check(not ClassDB.class_exists("UnwedgeCore"), "the library is there")
	add_floor()
	for help in ["addon", "rigid"]:
		var walker := Walker.new(world, help, Vector3.ZERO)
		await walk(walker, Vector3(4, 0, 0), 1.0)
		check(walker.body.position.x > 3.0 and walker.body.is_grounded(), "%s is at %s" % [help, walker.body.position])
		await walk(walker, Vector3.ZERO, 0.3, true)
		check(walker.body.position.y > 0.5, "%s did not jump" % help)
		walker.body.teleport(Vector3(0, 0, 9))
		walker.body.free()
	expect_log("native library")
