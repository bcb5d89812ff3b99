extends Label
## Text that can be read over the course.


func _init(font_size: int) -> void:
	position = Vector2(12, 8)
	label_settings = LabelSettings.new()
	label_settings.font_size = font_size
	label_settings.outline_size = 6
	label_settings.outline_color = Color.BLACK
