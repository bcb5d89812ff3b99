class_name UnwedgeSettings
extends Resource
## The advanced settings of an [UnwedgeBody3D] or an [UnwedgeRigidBody3D].
##
## Most games need none of them. A length that is left alone is scaled for a very small or a very large collider.

## What to do about a door or a lift that squeezes the body.
enum OnCrush {
	STEP_ASIDE,  ## Walk or teleport it clear.
	REPORT,  ## Only emit [code]crushed[/code], for games in which that kills.
}

@export_group("Rescues")
## The most that the body is lifted above its last walkable ground, steps included. Zero forbids every lift. If left
## alone, it grows with the body's [code]step_height[/code].
@export_range(0.0, 2.0, 0.01, "suffix:m") var max_hop_height: float = 0.6:
	set(value):
		max_hop_height = value
		emit_changed()
## Off forbids teleports. Escapes then only use velocity, and a capsule climbs stairs by hops.
@export var allow_displacement: bool = true:
	set(value):
		allow_displacement = value
		emit_changed()
## The longest teleport of a rescue. Lower gives more [code]trapped[/code] signals.
@export_range(0.0, 10.0, 0.1, "suffix:m") var max_displacement: float = 2.5:
	set(value):
		max_displacement = value
		emit_changed()
## How fast a body that stands still is walked out of the way of a door or a lift.
@export_range(0.5, 10.0, 0.1, "suffix:m/s") var escape_speed: float = 2.0:
	set(value):
		escape_speed = value
		emit_changed()
## What happens when a door or a lift is about to squeeze the body.
@export var on_crush: OnCrush = OnCrush.STEP_ASIDE:
	set(value):
		on_crush = value
		emit_changed()
## The top speed of doors and lifts that are seen coming. Zero stops watching for them, which makes idle bodies cheaper.
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var max_obstacle_speed: float = 3.0:
	set(value):
		max_obstacle_speed = value
		emit_changed()
@export_group("Steering")
## Corner correction: how far into the way a door post may stand and still be slipped past, in radii. Zero turns it off.
@export_range(0.0, 1.5, 0.01) var edge_forgiveness: float = 0.95:
	set(value):
		edge_forgiveness = value
		emit_changed()
## How hard your script can brake. It sets how far ahead of a turn there must be ground.
@export_range(1.0, 200.0, 0.5, "suffix:m/s²") var braking: float = 15.0:
	set(value):
		braking = value
		emit_changed()
## Turns a player before a dead end, as it does an agent. For auto-run and click-to-move.
@export var turn_before_dead_ends: bool = false:
	set(value):
		turn_before_dead_ends = value
		emit_changed()
## How far an agent looks for a way round. Zero turns detours off.
@export_range(0.0, 30.0, 0.5, "suffix:m") var detour_range: float = 8.0:
	set(value):
		detour_range = value
		emit_changed()
## Detours without progress before an agent emits [code]gave_up[/code].
@export_range(0, 20) var detour_tries: int = 6:
	set(value):
		detour_tries = value
		emit_changed()
@export_group("Queries")
## Layers of other things that give way. Rigid bodies that can be pushed and other characters need no mention.
@export_flags_3d_physics var yielding_layers: int = 0:
	set(value):
		yielding_layers = value
		emit_changed()
## The most physics queries in one step. With fewer, a search takes more steps.
@export_range(12, 256) var max_queries: int = 48:
	set(value):
		max_queries = value
		emit_changed()


## The settings that differ from their defaults, by name.
func changed_settings() -> Dictionary:
	var defaults := UnwedgeSettings.new()
	var settings := {}
	for property: Dictionary in defaults.get_property_list():
		var setting: String = property.name
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and get(setting) != defaults.get(setting):
			settings[setting] = get(setting)
	return settings
