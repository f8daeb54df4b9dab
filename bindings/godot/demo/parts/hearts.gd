class_name Hearts
extends Node2D
## A row of hearts for a [Health].

const HEART: Texture2D = preload("res://art/heart.svg")

var _points: int = 0
var _full: int = 0


func show_health(health: Health) -> void:
	_points = health.points
	_full = health.full
	queue_redraw()


func _draw() -> void:
	for index: int in _full:
		var tint: Color = Color(1, 0.33, 0.4) if index < _points else Color(0, 0, 0, 0.5)
		draw_texture_rect(HEART, Rect2(index * 24, 0, 20, 20), false, tint)
