@tool
class_name Block
extends StaticBody2D
## A solid rectangle.

@export var rect: Rect2 = Rect2(0, 0, 100, 20):
	set(value):
		rect = value
		queue_redraw()


func _ready() -> void:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = rect.size
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = box
	shape.position = rect.get_center()
	add_child(shape)


func _draw() -> void:
	draw_rect(rect, Color(0.25, 0.27, 0.36))
	draw_rect(Rect2(rect.position, Vector2(rect.size.x, 4)), Color(0.39, 0.41, 0.53))
