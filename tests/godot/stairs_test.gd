extends "suite.gd"
## Kerbs and flights, up and down, with the one call.

const RADIUS := 0.4
const LEAST_PACE := 0.85


class Crossing:
	var label: String
	var walker
	var wanted: Vector3
	var from: float
	var to: float
	var frames := 0.0
	var frames_in_air := 0
	var finished := false

	func step():
		var before = walker.body.position.x
		walker.step(wanted)
		var after = walker.body.position.x
		var inside = (clampf(after, minf(from, to), maxf(from, to)) - clampf(before, minf(from, to), maxf(from, to)))
		var is_on_the_steps = before > minf(from, to) and before < maxf(from, to)
		frames += 1.0 if is_on_the_steps and absf(inside) >= absf(after - before) else inside / (after - before) if inside else 0.0
		frames_in_air += 1 if (is_on_the_steps or inside) and not walker.is_on_floor() else 0
		finished = (after - to) * wanted.x > 0.0

	func pace():
		return (to - from) / wanted.x * 60.0 / frames if finished else 0.0


func test_character_bodies():
	var paces := []
	var help = option("help", "addon")
	for count in [1, 8]:
		for rise in [0.1, 0.2, 0.3, 0.4]:
			await clear_world()
			add_floor()
			add_stairs(count, rise)
			var crossings := []
			for kind in ["capsule", "cylinder", "box"]:
				for acceleration in [0.0, 20.0]:
					for speed in [2.5, 7.0]:
						for degrees in [0.0, 45.0]:
							for down in [false, true]:
								var crossing = start(help, count, rise, kind, acceleration, speed, degrees, down)
								if crossing.label.contains(option("only", "m/s")):
									crossings.append(crossing)
			for frame in 300:
				await physics_frame
				for crossing in crossings:
					if not crossing.finished:
						crossing.step()
						if option("only"):
							print(crossing.walker.body.position, crossing.walker.body.velocity, crossing.walker.is_on_floor())
			for crossing in crossings:
				paces.append(crossing.pace())
				check(crossing.pace() >= LEAST_PACE, "%s: a pace of %.2f" % [crossing.label, crossing.pace()])
				check(crossing.frames_in_air == 0, "%s: %d frames off the floor" % [crossing.label, crossing.frames_in_air])
	paces.sort()
	print("%d crossings: least pace %.2f, median %.2f" % [paces.size(), paces[0], paces[paces.size() >> 1]])


func start(help, count, rise, kind, acceleration, speed, degrees, down):
	var crossing := Crossing.new()
	var foot := -RADIUS - 0.1
	var head = 0.3 * (count - 1) + (RADIUS + 0.1 if down else 0.1)
	crossing.label = "%s %d x %.1f, %s, %.1f m/s at %d degrees, acceleration %d" % ["down" if down else "up", count, rise, kind, speed, degrees, acceleration]
	crossing.wanted = Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(degrees)) * speed * (-1.0 if down else 1.0)
	crossing.from = head if down else foot
	crossing.to = foot if down else head
	var feet := Vector3(crossing.from - crossing.wanted.x * 0.5, count * rise if down else 0.0, 0)
	crossing.walker = Walker.new(world, help, feet, Props.character_shape(kind, RADIUS, 1.8))
	crossing.walker.acceleration = acceleration
	crossing.walker.body.collision_layer = 0  # They all walk the same stairs at once.
	if help == "addon":
		crossing.walker.body.step_height = maxf(rise, 0.3)
		crossing.walker.body.check_setup = true
	return crossing


func test_a_ledge_above_step_height_and_a_ribbed_slope_stay_barriers():
	add_floor()
	add_box(Vector3(0, 0, -60), Vector3(60, 0.36, 0))
	for i in 12:
		add_box(Vector3(0.08 * i, 0, 0), Vector3(60, 0.2 * (i + 1), 60))
	var walkers := []
	for kind in ["capsule", "cylinder", "box"]:
		for z in [-30, 30]:
			for speed in [2.5, 7.0]:
				var walker := Walker.new(world, "addon", Vector3(-2, 0, z), Props.character_shape(kind, RADIUS, 1.8))
				walker.body.collision_layer = 0
				walkers.append([walker, speed, kind])
	for frame in 180:
		await physics_frame
		for each in walkers:
			each[0].step(Vector3(1, 0, 0.4).normalized() * each[1])
	for each in walkers:
		check(each[0].body.position.y < 0.25, "a %s climbed to %s" % [each[2], each[0].body.position])


func test_a_rigid_body_keeps_its_pace():
	add_floor()
	add_stairs(8, 0.2)
	for speed in [2.5, 7.0]:
		for down in [false, true]:
			var crossing = start("rigid", 8, 0.2, "capsule", 0.0, speed, 0.0, down)
			var frames := 0
			while frames < 240 and (crossing.walker.body.position.x - crossing.to) * crossing.wanted.x < 0.0:
				await walk(crossing.walker, crossing.wanted, STEP)
				frames += 1
			var least_frames = (0.5 + (crossing.to - crossing.from) / crossing.wanted.x) * 60.0
			check(least_frames / frames >= LEAST_PACE, "rigid, %s: a pace of %.2f" % [crossing.label, least_frames / frames])
			crossing.walker.body.free()
