extends SceneTree
## What every test script extends. It runs the methods whose names start with test_, each in an empty world.

const Props := preload("props.gd")
const Walker := preload("walker.gd")
const STEP := 1.0 / 60.0


class Log:
	extends Logger
	var lines: Array[String] = []

	func _log_error(_function, file, _line, code, rationale, _notify, _type, _backtraces):
		# On a busy machine, Godot's Jolt warns that it has to wait for its own threads.
		if not file.ends_with("jolt_job_system.cpp"):
			lines.append(code + rationale)


var world: Node3D
var logged := Log.new()
var _failures := 0


## The value of `-- --name=value`.
static func option(option_name, otherwise = ""):
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % option_name):
			return argument.get_slice("=", 1)
	return otherwise


func _initialize():
	OS.add_logger(logged)
	var ran := 0
	for method in get_method_list():
		if method.name.begins_with("test_") and method.name.contains(option("test", "test_")):
			await clear_world()
			await call(method.name)
			check(logged.lines.is_empty(), "%s logged: %s" % [method.name, logged.lines.slice(0, 3)])
			logged.lines.clear()
			ran += 1
	check(ran > 0, "no test ran")
	print("%d tests, %d failed checks" % [ran, _failures])
	OS.remove_logger(logged)
	quit(1 if _failures else 0)


func check(holds, message):
	if not holds:
		_failures += 1
		print("FAILED: ", message)


## Checks that exactly one line was logged, with these words.
func expect_log(words):
	check(logged.lines.size() == 1 and logged.lines[0].contains(words), "expected '%s': %s" % [words, logged.lines.slice(0, 3)])
	logged.lines.clear()


func clear_world():
	if world:
		world.free()
	world = Node3D.new()
	root.add_child(world)
	await physics_frame


func add_box(low, high):
	return Props.add_box(world, (low + high) / 2.0, (high - low) / 2.0)


func add_floor():
	return add_box(Vector3(-60, -1, -60), Vector3(60, 0, 60))


## Steps along +x from x = 0, with treads of 0.3 m.
func add_stairs(count, rise):
	for i in count:
		add_box(Vector3(0.3 * i, -1, -60), Vector3(60, rise * (i + 1), 60))


func walk(walker, wanted, seconds, jump = false):
	for i in roundi(seconds / STEP):
		await physics_frame
		walker.step(wanted, jump)
