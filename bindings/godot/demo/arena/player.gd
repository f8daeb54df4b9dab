class_name ArenaPlayer
extends CharacterBody2D
## Named after the peer that steers it. The server moves it.

const SPEED: float = 160.0
const REVIVE_SECONDS: float = 3.0

var _steering: Vector2 = Vector2.ZERO

@onready var health: Health = $Health
@onready var _strike: Strike = $Strike


func _ready() -> void:
	health.died.connect(_revive_later)


func _physics_process(_delta: float) -> void:
	modulate.a = lerpf(0.2, 1.0, health.fraction())
	if name.to_int() == multiplayer.get_unique_id():
		_steer.rpc_id(1, Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))
		if Input.is_action_just_pressed("ui_accept"):
			_swing.rpc()
	if is_multiplayer_authority() and health.points > 0:
		velocity = _steering * SPEED
		move_and_slide()


@rpc("any_peer", "call_local", "unreliable_ordered")
func _steer(direction: Vector2) -> void:
	if _sent_by_owner() and direction.is_finite():
		_steering = direction.limit_length()


@rpc("any_peer", "call_local", "reliable")
func _swing() -> void:
	if _sent_by_owner() and health.points > 0:
		_strike.swing()


func _sent_by_owner() -> bool:
	return multiplayer.get_remote_sender_id() == name.to_int()


## Enemies sense the group, so only the living are in it.
func _revive_later() -> void:
	remove_from_group("player")
	var tween: Tween = create_tween()
	tween.tween_callback(health.heal.bind(health.full)).set_delay(REVIVE_SECONDS)
	tween.tween_callback(add_to_group.bind("player"))
