@tool
extends EditorPlugin
## Puts the collider's warning into the inspector. A node can warn by itself only if the game's script is a tool.

const ColliderWarning := preload("collider_warning.gd")

var _inspector := ColliderWarning.new()


func _enter_tree() -> void:
	add_inspector_plugin(_inspector)


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
