class_name UnwedgeRigidBody3D
extends RigidBody3D
## A [RigidBody3D] character that runs up and down stairs, slides along walls and does not get stuck.
##
## Extend this class, and call [method move_and_step] in each [method Node._physics_process]. Turn on
## [member RigidBody3D.lock_rotation], and give the body one upright capsule that is not scaled. Godot applies gravity.

## The body went up a step, or down one if [param height] is negative. One stair may take several of these.
signal stepped(height: float)
## The body was stuck or inside something, and was teleported to a free place nearby.
signal rescued
## No input would free the body, and no rescue is safe. Call [method unstuck], or respawn it.
signal trapped
## A door or a lift squeezes the body, and it was not moved clear.
signal crushed
## An agent found no way round what blocks it. Plan a new path.
signal gave_up

## The kinds of help.
enum Preset {
	PLAYER,  ## Stairs, corner correction and rescues. Control stays with the player.
	AGENT,  ## For AI. It also goes round obstacles, gives way in doors and emits [signal gave_up].
	RESCUE,  ## No stairs and no steering. It only frees a body that is buried, crushed or wedged.
}

const _UnwedgeLink := preload("internal/link.gd")

## The kind of help.
@export var preset: Preset = Preset.PLAYER:
	set(value):
		preset = value
		_unwedge_configure()
## The highest step that the body walks up and down. Anything higher is a wall.
@export_range(0.0, 1.0, 0.01, "suffix:m") var step_height: float = 0.3:
	set(value):
		step_height = value
		_unwedge_configure()
## A camera or a mesh under this body, which then glides over steps. An offset is added to its position, and fades.
@export var smoothed_node: Node3D
## The steepest ground that the body can stand on and jump from.
@export_range(0.0, 89.0, 0.1, "radians_as_degrees") var floor_max_angle: float = PI / 4.0:
	set(value):
		floor_max_angle = value
		_unwedge_configure()
## How fast the walk changes on the ground. Zero means at once. Above zero, forces and blows from outside show too.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m/s²") var acceleration: float = 0.0:
	set(value):
		acceleration = value
		_unwedge_configure()
## The same in the air.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m/s²") var air_acceleration: float = 0.0:
	set(value):
		air_acceleration = value
		_unwedge_configure()
## Notes safe places as the body moves, which [method unstuck] needs. It costs queries, so it is for the player.
@export var remember_places: bool = false:
	set(value):
		remember_places = value
		_unwedge_configure()
## Rarely needed settings. Several bodies can share them.
@export var advanced: UnwedgeSettings:
	set(value):
		if advanced:
			advanced.changed.disconnect(_unwedge_configure)
		advanced = value
		if advanced:
			advanced.changed.connect(_unwedge_configure)
		_unwedge_configure()

@export_group("Debug")
## Draws the last step: the sweep in blue, rays in green and red, contacts in cyan, and the wanted and corrected
## velocities in white and yellow.
@export var debug_draw: bool = false:
	set(value):
		debug_draw = value
		_unwedge_configure()
## Watches for mistakes in how the body is set up, and names each one once in the debugger.
@export var check_setup: bool = false:
	set(value):
		check_setup = value
		_unwedge_configure()

var _unwedge: _UnwedgeLink
var _unwedge_was_helped := false


## Sets [member RigidBody3D.linear_velocity] for the coming physics step, and returns whether the body jumps.
## [br][br]
## [param wanted] is the horizontal velocity that the player or the AI asks for. With a [param jump_speed] above zero,
## the body jumps if it stands. An agent also passes [param distance_to_goal], the distance to the next point of its path.
func move_and_step(wanted: Vector3, jump_speed: float = 0.0, distance_to_goal: float = INF) -> bool:
	var link := _unwedge_link()
	var events: int = link.core.move_rigid(self, wanted, jump_speed, distance_to_goal) if link.core != null else 0
	_unwedge_was_helped = events & _UnwedgeLink.COLLIDED != 0
	var jumps: bool = link.core.has_jumped() if _unwedge_was_helped else jump_speed > 0.0 and is_grounded()
	if not _unwedge_was_helped:
		linear_velocity = Vector3(wanted.x, jump_speed if jumps else linear_velocity.y, wanted.z)
	if link.core != null:
		link.finish_step(events)
	return jumps


## Whether the body stood in the last [method move_and_step]: on the floor, on stairs, or between steep slopes.
func is_grounded() -> bool:
	if _unwedge_was_helped:
		return _unwedge.core.is_grounded()
	return is_inside_tree() and linear_velocity.y < 1.0 and test_move(global_transform, Vector3.DOWN * 0.05)


## Puts the body at [param to], in global space, and at rest. Use it to respawn.
func teleport(to: Vector3) -> void:
	linear_velocity = Vector3.ZERO
	_unwedge_link().teleport(to, false)


## Teleports the body back to a safe place where it has stood, and returns whether there was one. Call it from a menu's
## "I am stuck", or on [signal trapped]. It turns [member remember_places] on, with a warning if that was off.
func unstuck() -> bool:
	if not remember_places:
		push_warning("unwedge, %s: unstuck() knows no place yet. Turn on remember_places." % name)
		remember_places = true
	if not _unwedge_link().unstuck():
		return false
	linear_velocity = Vector3.ZERO
	return true


func _unwedge_link() -> _UnwedgeLink:
	if not _unwedge:
		_unwedge = _UnwedgeLink.new(self)
		_unwedge_configure()
	return _unwedge


func _unwedge_configure() -> void:
	if _unwedge and _unwedge.core != null:
		_unwedge.configure(0xFFFFFFFF)
		_unwedge.core.set_rigid_handling(floor_max_angle, acceleration, air_acceleration)
