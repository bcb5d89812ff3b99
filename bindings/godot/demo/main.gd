extends Node
## The playable demo.

const Caption := preload("caption.gd")
const Course := preload("course.gd")
const KEYS := "Tab: on or off    WASD: walk    Space: jump    1 to 5: go to a place    U: unstuck    V: draw the queries"

var _course := Course.new()
var _caption := Caption.new(18)


func _ready() -> void:
	add_child(_course)
	add_child(_caption)


func _physics_process(_delta: float) -> void:
	_course.player.stick = Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S))
	_course.player.jumps = Input.is_physical_key_pressed(KEY_SPACE)
	_caption.text = "unwedge is %s\n%s" % ["ON" if _course.player.is_helped else "OFF", KEYS]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode if event.is_pressed() and not event.is_echo() else KEY_NONE
	if key == KEY_TAB:
		_course.set_helped(not _course.player.is_helped)
	elif key == KEY_U:
		_course.player.unstuck()
	elif key == KEY_V:
		_course.player.debug_draw = not _course.player.debug_draw
	elif key >= KEY_1 and key < KEY_1 + Course.PLACES.size():
		_course.player.teleport(Course.PLACES[key - KEY_1])


func _axis(negative: Key, positive: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
