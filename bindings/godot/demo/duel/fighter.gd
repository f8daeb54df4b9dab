class_name Fighter
extends CharacterBody2D
## A duelist's side and its damage. The brain does the rest.

const SIDES: Array[String] = ["blue", "orange"]
const COLOURS: Array[Color] = [Color(0.35, 0.7, 1.0), Color(1.0, 0.6, 0.3)]

@export_enum("Blue", "Orange") var side: int = 0
@export var attack: int = 4
@export var defence: int = 1

@onready var mind: MobMind = $MobMind
@onready var health: Health = $Health
@onready var sprite: Sprite2D = $Sprite


func _ready() -> void:
	sprite.self_modulate = COLOURS[side]
	add_to_group(SIDES[side])
	mind.set_sense_group("foe", SIDES[1 - side])


func _draw() -> void:
	draw_rect(Rect2(-15, 20, 30.0 * health.fraction(), 4), Color.LIGHT_GREEN)


func _on_strike() -> void:
	var foe: Fighter = mind.get_var("foe")
	if foe:
		foe.health.take(maxi(attack - foe.defence, 0))
	create_tween().tween_property(sprite, "offset:x", 0.0, 0.25).from(10.0)
