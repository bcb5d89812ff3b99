@tool
extends EditorInspectorPlugin
## Shows at the top of an unwedge body's inspector why it would move without help.

const Link := preload("../internal/link.gd")
const WARNING_COLOR := Color(1.0, 0.87, 0.4)


func _can_handle(object: Object) -> bool:
	return object is UnwedgeBody3D or object is UnwedgeRigidBody3D


func _parse_begin(object: Object) -> void:
	var problem := Link.problem_of(object as PhysicsBody3D)
	if problem.is_empty():
		return
	var label := Label.new()
	label.text = "unwedge cannot help this body. " + problem
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.add_theme_color_override(&"font_color", WARNING_COLOR)
	add_custom_control(label)
