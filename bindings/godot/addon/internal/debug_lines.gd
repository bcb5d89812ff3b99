@tool
extends MeshInstance3D
## Draws the sweep, the rays and the contacts of a body's last step.

var _lines := ImmediateMesh.new()


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = true
	material_override = material
	mesh = _lines
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func show_step(core: Variant) -> void:
	var vectors: Array = []  # For each line: its two ends, and its colour.
	core.draw(vectors)
	_lines.clear_surfaces()
	if vectors.is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for i: int in range(0, vectors.size(), 3):
		var color: Vector3 = vectors[i + 2]
		_lines.surface_set_color(Color(color.x, color.y, color.z))
		_lines.surface_add_vertex(vectors[i])
		_lines.surface_add_vertex(vectors[i + 1])
	_lines.surface_end()
