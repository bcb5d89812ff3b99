extends "suite.gd"
## The lab's scenes, bare and with the one call. `-- --scenes=FOLDER` names examples/scenes, and `--only=NAME` prints the
## steps of one scene.

const SceneRun := preload("scene_run.gd")
const FOLDERS := ["", "agents", "everyday", "hands", "props", "stairs", "steps", "traps"]
## Godot's body slides off an edge that it meets 0.22 m up its round foot, and the jump does not reach the way out.
const KNOWN_FAILURES := ["corner-landing-0.22", "two-trunks-and-boulder"]
## At 20 m/s², the character covers 2.5 m of the dash's 5, and takes off too slowly to cross the gap.
const OUT_OF_REACH_WITH_INERTIA := ["dash-toward-corner", "corner-landing-0.14"]
## On GodotPhysics, a cylinder that stays stuck without help is freed upwards and then jumps 8 cm past the
## bound. On Jolt, a rigid body gets down between two barrels, and rests over 5 cm deep in them.
const ONLY_WITH_HELP := ["addon cylinder fence-leaning-chimney", "rigid capsule piperoof-0.11"]


func test_without_inertia():
	check_failures(await play_all(FOLDERS, "addon", 0.0), KNOWN_FAILURES)


func test_with_inertia():
	check_failures(await play_all(FOLDERS, "addon", 20.0), KNOWN_FAILURES + OUT_OF_REACH_WITH_INERTIA)


func test_harm():
	await play_all(["harm"], "addon", 0.0)
	await play_all(["harm"], "addon", 20.0)


func test_cylinder():
	await play_all(FOLDERS + ["harm"], "addon", 0.0, "cylinder")


func test_rigid():
	await play_all(FOLDERS + ["harm"], "rigid", 0.0)


func check_failures(failed, known):
	for scene_name in failed:
		check(scene_name in known, "%s fails: %s" % [scene_name, failed[scene_name]])


## Checks that no scene fails only with the addon. Returns why each failed with it, by name.
func play_all(folders, help, acceleration, kind = "capsule"):
	var failed := {}
	var failed_bare := 0
	var count := 0
	for folder in folders:
		var path = option("scenes").path_join(folder)
		for file in DirAccess.get_files_at(path):
			if not file.ends_with(option("only") + ".json"):
				continue
			var scene = JSON.parse_string(FileAccess.get_file_as_string(path.path_join(file)))
			var bare = await failures_of(scene, "bare_rigid" if help == "rigid" else "bare", acceleration, kind)
			var helped = await failures_of(scene, help, acceleration, kind)
			count += 1
			failed_bare += int(not bare.is_empty())
			if helped:
				failed[file.get_basename()] = helped
			var is_known = "%s %s %s" % [help, kind, file.get_basename()] in ONLY_WITH_HELP
			check(helped.is_empty() or not bare.is_empty() or is_known, "%s fails only with the addon: %s" % [file, helped])
			check(logged.lines.is_empty(), "%s logged %s" % [file, logged.lines.slice(0, 2)])
			logged.lines.clear()
	check(count > 0 or option("only"), "no scenes were found")
	print("%s, %s, acceleration %d: of %d scenes, %d pass bare and %d helped" % [help, kind, acceleration, count, count - failed_bare, count - failed.size()])
	return failed


func failures_of(scene, help, acceleration, kind):
	await clear_world()
	var run := SceneRun.new(world, scene, help, acceleration, kind)
	run.prints_steps = option("only") != "" and help.begins_with("bare") == (option("show") == "bare")
	await run.play()
	return run.failures
