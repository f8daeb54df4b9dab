class_name BrawlerEnemy
extends CharacterBody2D
## The health, damage and effects of the whole roster. Each brain decides, senses and moves.

const KNOCK_BACK: float = 360.0
const TRAMPLE_REACH: float = 32.0

## How far its strike reaches.
@export var reach: float = 58.0
## The speed of a knock-back is divided by this.
@export var weight: float = 1.0
## It hurts by touch in the states that are tagged `dash`.
@export var tramples: bool = false
@export var shot: PackedScene
@export var minion: PackedScene

@onready var mind: MobMind = $MobMind
@onready var health: Health = $Health


func _physics_process(_delta: float) -> void:
	if tramples and mind.has_tag("dash"):
		_hurt_heroes(TRAMPLE_REACH)


func hurt(from: Vector2) -> void:
	mind.push(from.direction_to(position) * KNOCK_BACK / weight)
	health.take(1)


func _on_strike() -> void:
	Slash.flash(self, mind.get_facing(), reach, Color.SALMON)
	_hurt_heroes(reach)


func _on_shoot() -> void:
	var missile: Node2D = shot.instantiate()
	missile.position = position
	missile.rotation = mind.get_facing().angle()
	add_sibling(missile)


func _on_summon(at: Vector2) -> void:
	var called: BrawlerEnemy = minion.instantiate()
	called.position = at
	add_sibling(called, true)
	called.health.died.connect(mind.send.bind("minion_died"))
	Sparks.burst(called, Color.MEDIUM_PURPLE, 20)


func _hurt_heroes(within: float) -> void:
	for hero: BrawlerHero in Slash.victims(self, mind.get_facing(), within, "player"):
		hero.hurt(position)
