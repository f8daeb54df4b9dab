class_name BrawlerHero
extends CharacterBody2D
## Walks, slashes at the nearest enemy, and rolls through danger.

const SPEED: float = 190.0
const ROLL_SPEED: float = 480.0
const ROLL_SECONDS: float = 0.25
const ROLL_REST: float = 0.35
const SLASH_REST: float = 0.4
const SLASHING_SPEED: float = 80.0
const REACH: float = 62.0
const SAFE_SECONDS: float = 0.8
const KNOCK_BACK: float = 380.0

## Enemies read this to find the hero's back and flanks.
var facing: Vector2 = Vector2.RIGHT

var _roll_left: float = -ROLL_REST
var _slash_left: float = 0.0
var _safe_left: float = 0.0

@onready var health: Health = $Health
@onready var _puppet: Puppet = $Puppet


func _physics_process(delta: float) -> void:
	_roll_left -= delta
	_slash_left -= delta
	_safe_left -= delta
	if health.points == 0:
		return
	var steering: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if _roll_left <= 0.0:
		var speed: float = SLASHING_SPEED if _slash_left > 0.0 else SPEED
		velocity = velocity.move_toward(steering * speed, 2200.0 * delta)
		if steering and _slash_left <= 0.0:
			facing = steering.normalized()
		if Input.is_key_pressed(KEY_X):
			roll(steering.normalized() if steering else facing)
		elif Input.is_action_pressed("ui_select"):
			slash()
	move_and_slide()
	_puppet.sprite.flip_h = facing.x < 0.0
	_puppet.lean = -TAU * maxf(_roll_left, 0.0) / ROLL_SECONDS
	modulate.a = 0.55 if _safe_left > 0.0 else 1.0


func roll(way: Vector2) -> void:
	if _roll_left <= -ROLL_REST:
		_roll_left = ROLL_SECONDS
		facing = way
		velocity = way * ROLL_SPEED


func slash() -> void:
	if _slash_left > 0.0:
		return
	_slash_left = SLASH_REST
	var nearest: float = REACH * 1.5
	for enemy: Node2D in get_tree().get_nodes_in_group("enemies"):
		if position.distance_to(enemy.position) < nearest:
			nearest = position.distance_to(enemy.position)
			facing = position.direction_to(enemy.position)
	for group: String in ["enemies", "shots"]:
		for victim: Node2D in Slash.victims(self, facing, REACH, group):
			victim.call("hurt", position)
	Slash.flash(self, facing, REACH, Color.LIGHT_CYAN)


## Says whether the blow landed.
func hurt(from: Vector2) -> bool:
	if _roll_left > 0.0 or _safe_left > 0.0:
		return false
	_safe_left = SAFE_SECONDS
	velocity = from.direction_to(position) * KNOCK_BACK
	health.take(1)
	if health.points == 0:
		velocity = Vector2.ZERO
		_puppet.lean = -PI / 2.0
		remove_from_group("player")
	return true


func revive() -> void:
	health.heal(health.full)
	add_to_group("player")
