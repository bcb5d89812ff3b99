class_name UnwedgeBody3D
extends CharacterBody3D
## A [CharacterBody3D] that walks up and down stairs, slips past door posts and does not get stuck.
##
## Extend this class, and call [method move_and_step] in place of [method CharacterBody3D.move_and_slide]. Your script
## keeps its own gravity, jump and acceleration. The body needs one upright capsule, sphere, cylinder or box, which is
## not scaled.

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
## The body pushes each [RigidBody3D] on these layers. It steps onto the others, or goes round them.
@export_flags_3d_physics var push_layers: int = 0:
	set(value):
		push_layers = value
		_unwedge_configure()
## The most force with which it pushes them. No prop is pushed faster than the body wants to walk.
@export_range(0.0, 2000.0, 10.0, "or_greater", "suffix:N") var push_force: float = 1000.0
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


## Moves the body by [member CharacterBody3D.velocity], as [method CharacterBody3D.move_and_slide] does, with help.
## Returns whether it collided.
## [br][br]
## [param wanted] is the horizontal velocity that the player or the AI asks for, before acceleration. It is optional for a
## player. An agent passes it with [param distance_to_goal], the distance to the next point of its path.
func move_and_step(wanted: Vector3 = Vector3.INF, distance_to_goal: float = INF) -> bool:
	var link := _unwedge if _unwedge else _unwedge_link()
	if link.core == null:
		return move_and_slide()
	var events: int = link.core.move_character(self, wanted, distance_to_goal)
	if push_layers and events & _UnwedgeLink.COLLIDED:
		_unwedge_push_props()
	if events > _UnwedgeLink.COLLIDED or link.is_busy:
		link.finish_step(events)
	return events & _UnwedgeLink.COLLIDED != 0


## Whether the body may jump: it is on the floor or on stairs, or steep slopes hold it up in a crevice.
func is_grounded() -> bool:
	return is_on_floor() or (_unwedge != null and _unwedge.core != null and _unwedge.core.is_grounded())


## Puts the body at [param to], in global space, and at rest. Use it to respawn.
func teleport(to: Vector3) -> void:
	velocity = Vector3.ZERO
	_unwedge_link().teleport(to, false)


## Teleports the body back to a safe place where it has stood, and returns whether there was one. Call it from a menu's
## "I am stuck", or on [signal trapped]. It turns [member remember_places] on, with a warning if that was off.
func unstuck() -> bool:
	if not remember_places:
		push_warning("unwedge, %s: unstuck() knows no place yet. Turn on remember_places." % name)
		remember_places = true
	if not _unwedge_link().unstuck():
		return false
	velocity = Vector3.ZERO
	return true


func _unwedge_link() -> _UnwedgeLink:
	if not _unwedge:
		_unwedge = _UnwedgeLink.new(self)
		_unwedge_configure()
	return _unwedge


func _unwedge_configure() -> void:
	if _unwedge:
		_unwedge.configure(push_layers)


func _unwedge_push_props() -> void:
	var pushed: Array[RigidBody3D] = []
	for i: int in get_slide_collision_count():
		var collision := get_slide_collision(i)
		for j: int in collision.get_collision_count():
			var prop := collision.get_collider(j) as RigidBody3D
			var is_underfoot := collision.get_angle(j, up_direction) < floor_max_angle
			if not prop or not prop.collision_layer & push_layers or is_underfoot or prop in pushed:
				continue
			pushed.append(prop)
			var direction := -collision.get_normal(j).slide(up_direction).normalized()
			var lack: float = (_unwedge.core.wanted_velocity() - prop.linear_velocity).dot(direction)
			var impulse := clampf(lack * prop.mass, 0.0, push_force * get_physics_process_delta_time())
			prop.apply_impulse(direction * impulse, collision.get_position(j) - prop.global_position)
