class_name Puppet
extends Node2D
## A fighter's picture. It pops up, waddles and leans, over a shadow and its health.

const FEET: float = 14.0

@export var title: String = ""

## In radians, toward the way that it faces.
var lean: float = 0.0

var _stride: float = 0.0

@onready var sprite: Sprite2D = $Sprite
@onready var _body: CharacterBody2D = get_parent()
@onready var _health: Health = $"../Health"


func _ready() -> void:
	var tween: Tween = create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	tween.tween_property(self, "scale", scale, 0.3).from(Vector2.ZERO)
	_health.hurt.connect(queue_redraw)


func _process(delta: float) -> void:
	var pace: float = minf(_body.velocity.length() / 120.0, 1.0)
	_stride += delta * lerpf(3.0, 16.0, pace)
	sprite.position.y = -8.0 - absf(sin(_stride)) * (1.0 + 3.0 * pace)
	sprite.rotation = sin(_stride) * 0.1 * pace + (-lean if sprite.flip_h else lean)


func _draw() -> void:
	if title:
		var tint: Color = Color(1, 1, 1, 0.6)
		var at: Vector2 = Vector2(-50, FEET + 21.0)
		draw_string(ThemeDB.fallback_font, at, title, HORIZONTAL_ALIGNMENT_CENTER, 100, 11, tint)
		draw_rect(Rect2(-14, FEET + 6.0, 28, 3), Color(0, 0, 0, 0.6))
		draw_rect(Rect2(-14, FEET + 6.0, 28.0 * _health.fraction(), 3), Color.SALMON)
	draw_set_transform(Vector2(0, FEET), 0.0, Vector2(1, 0.35))
	draw_circle(Vector2.ZERO, 15.0, Color(0, 0, 0, 0.35))
