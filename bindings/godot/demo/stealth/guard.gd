class_name StealthGuard
extends CharacterBody3D
## A guard's health, damage and effects. The brain decides, senses and moves.

## How far beyond its reach a blow still lands.
const LEEWAY: float = 0.4
const KNOCK_BACK: float = 7.0

@export var uniform: Color = Color(0.75, 0.25, 0.25)

@onready var mind: MobMind = $MobMind
@onready var health: Health = $Health
@onready var figure: Figure = $Figure


func _process(_delta: float) -> void:
	figure.colour = uniform if mind.time_scale == 1.0 else Color.PALE_TURQUOISE


func hurt(from: Vector3, damage: int) -> void:
	figure.flash()
	mind.push(from.direction_to(position) * KNOCK_BACK)
	mind.hear(from)
	health.take(damage)


func _on_shout() -> void:
	Sound.play(self, Sound.Kind.ALERT)


func _on_strike() -> void:
	Sound.play(self, Sound.Kind.SWING)
	var thief: Thief = mind.get_var("player")
	if thief and position.distance_to(thief.position) <= mind.get_param("reach") + LEEWAY:
		thief.hurt()
