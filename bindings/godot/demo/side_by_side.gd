extends Node
## Plays the same input without and with unwedge, side by side, and then quits. It is the README's picture.

const Caption := preload("caption.gd")
const Course := preload("course.gd")
## The place, the stick and the seconds of each shot.
const SHOTS: Array[Array] = [[0, Vector3.RIGHT, 2.8], [1, Vector3.RIGHT, 1.5], [3, Vector3.ZERO, 2.4]]

var _courses: Array[Course] = []


func _ready() -> void:
	var size := Vector2i(get_window().size.x >> 1, get_window().size.y)
	for side: int in 2:
		var frame := SubViewportContainer.new()
		frame.position.x = side * (size.x + 2)
		var view := SubViewport.new()
		view.size = size
		view.own_world_3d = true
		view.msaa_3d = Viewport.MSAA_4X
		var course := Course.new()
		var caption := Caption.new(20)
		caption.text = "move_and_step()" if side else "move_and_slide()"
		view.add_child(course)
		view.add_child(caption)
		frame.add_child(view)
		add_child(frame)
		course.set_helped(side == 1)
		_courses.append(course)
	for shot: Array in SHOTS:
		for course: Course in _courses:
			course.time = 0.0
			course.player.teleport(Course.PLACES[shot[0]])
			course.player.stick = shot[1]
		await get_tree().create_timer(shot[2], false, true).timeout
		print(Course.NAMES[shot[0]], ": without at ", _courses[0].player.position, ", with at ", _courses[1].player.position)
	get_tree().quit()
