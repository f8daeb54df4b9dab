class_name Charger
extends CharacterBody2D
## What a charger looks like and hurts in each state. The brain senses and moves.

const GROW_SECONDS: float = 0.4
const ALERT_SECONDS: float = 0.2
const WALLS: int = 1

@onready var mind: MobMind = $MobMind
@onready var picture: Node2D = $Picture
@onready var alert: Sprite2D = $Alert
@onready var hitbox: Hitbox = $Hitbox
@onready var _solid_layer: int = collision_layer
@onready var _solid_mask: int = collision_mask


func _ready() -> void:
	mind.add_state("spawn", _grow, _grow, picture.set_scale.bind(Vector2.ONE))
	mind.add_state("windup", _grow_alert, _grow_alert, alert.hide)
	mind.add_state("dash", Callable(), _begin_dash, _end_dash)


func _grow() -> void:
	var time: float = minf(mind.state_time(), GROW_SECONDS)
	picture.scale = Tween.interpolate_value(
		Vector2.ZERO, Vector2.ONE, time, GROW_SECONDS, Tween.TRANS_BACK, Tween.EASE_OUT
	)


func _grow_alert() -> void:
	alert.show()
	alert.scale = Vector2.ONE * minf(mind.state_time() / ALERT_SECONDS, 1.0)


func _begin_dash() -> void:
	hitbox.monitoring = true
	collision_layer = 0
	collision_mask = WALLS


func _end_dash() -> void:
	hitbox.monitoring = false
	collision_layer = _solid_layer
	collision_mask = _solid_mask
