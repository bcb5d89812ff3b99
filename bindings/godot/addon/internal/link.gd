@tool
extends RefCounted
## What the two unwedge nodes share: the native core, its settings, and the events that it reports.

const DebugLines := preload("debug_lines.gd")

# The events of a step, as in the native library's character.hpp.
const COLLIDED := 1
const STEPPED := 2
const RESCUED := 4
const TRAPPED := 8
const CRUSHED := 16
const GAVE_UP := 32
const WARNING := 64

const NO_LIBRARY := "Its native library is not loaded: it is missing from addons/unwedge/bin, or is not for this system."
const SMOOTHING_TIME := 0.1  # Seconds.

static var _warned_of_library := false

## Null without the native library. It has no static type, so that this script loads then too.
var core: Variant
## Whether [method finish_step] has work to do even in a step with no event.
var is_busy := false

var _body: Variant
var _smoothed: Node3D
var _offset := Vector3.ZERO  # That _smoothed has been given, in its parent's space.
var _lines: DebugLines


## Why the body would move without help; empty if it would not.
static func problem_of(body: PhysicsBody3D) -> String:
	if not ClassDB.class_exists(&"UnwedgeCore"):
		return NO_LIBRARY
	var checker: Variant = ClassDB.instantiate(&"UnwedgeCore")
	return checker.collider_problem(body, _up_of(body))


static func _up_of(body: PhysicsBody3D) -> Vector3:
	return (body as CharacterBody3D).up_direction if body is CharacterBody3D else body.global_basis.y.normalized()


func _init(body: PhysicsBody3D) -> void:
	_body = body
	if ClassDB.class_exists(&"UnwedgeCore"):
		core = ClassDB.instantiate(&"UnwedgeCore")
	elif not _warned_of_library:
		_warned_of_library = true
		push_warning("unwedge cannot help any body. " + NO_LIBRARY)


## Hands the inspector's values to the core. Rigid bodies on [param loose_layers] give way.
func configure(loose_layers: int) -> void:
	if core == null:
		return
	core.configure(_body.preset, loose_layers, _body.remember_places, _body.check_setup, _body.debug_draw)
	core.set_setting("step_height", _body.step_height)
	if _body.advanced:
		var changed: Dictionary = _body.advanced.changed_settings()
		for setting: String in changed:
			core.set_setting(setting, float(changed[setting]))
	if _body.debug_draw and not is_instance_valid(_lines):
		_lines = DebugLines.new()
		_body.add_child(_lines, false, Node.INTERNAL_MODE_BACK)
	elif not _body.debug_draw and is_instance_valid(_lines):
		_lines.queue_free()
	is_busy = true


func finish_step(events: int) -> void:
	var height: float = core.stepped_height() if events & STEPPED else 0.0
	_smooth(height)
	if _body.debug_draw and is_instance_valid(_lines):
		_lines.show_step(core)
	is_busy = _body.debug_draw or _offset != Vector3.ZERO
	if events & WARNING:
		push_warning("unwedge, %s: %s" % [_body.get_path(), core.take_warning()])
	if events & RESCUED:
		_body.reset_physics_interpolation()
	# Signals come last, since a handler may teleport the body.
	if events & STEPPED:
		_body.stepped.emit(height)
	if events & RESCUED:
		_body.rescued.emit()
	if events & TRAPPED:
		_body.trapped.emit()
	if events & CRUSHED:
		_body.crushed.emit()
	if events & GAVE_UP:
		_body.gave_up.emit()


func teleport(position: Vector3, keeps_places: bool) -> void:
	_body.global_position = position
	_set_offset(Vector3.ZERO)
	_body.reset_physics_interpolation()
	if core != null:
		core.reset(keeps_places)


## Returns whether a place was known, and the body was teleported there.
func unstuck() -> bool:
	var place: Vector3 = core.unstuck_position(_body) if core != null else Vector3.INF
	if place.is_finite():
		teleport(place, true)
	return place.is_finite()


## Takes the height of a step off the smoothed node, and lets that offset fade.
func _smooth(height: float) -> void:
	var wanted: Node3D = _body.smoothed_node if is_instance_valid(_body.smoothed_node) else null
	if not is_instance_valid(_smoothed) or wanted != _smoothed:
		_set_offset(Vector3.ZERO)
		_smoothed = wanted
	if _smoothed == null:
		return
	var parent := _smoothed.get_parent_node_3d()
	var step := _up_of(_body) * height
	var offset := _offset - (parent.global_basis.inverse() * step if parent else step)
	offset *= exp(-_body.get_physics_process_delta_time() / SMOOTHING_TIME)
	_set_offset(offset if offset.length() > 0.001 else Vector3.ZERO)


func _set_offset(offset: Vector3) -> void:
	if is_instance_valid(_smoothed):
		_smoothed.position += offset - _offset
	_offset = offset
