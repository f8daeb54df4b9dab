class_name CavernPlayer
extends CharacterBody2D

const SPEED: float = 220.0
const JUMP_SPEED: float = 545.0

@onready var strike: Strike = $Strike


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("ui_left", "ui_right") * SPEED
	velocity.y += get_gravity().y * delta
	if is_on_floor() and Input.is_action_pressed("ui_up"):
		velocity.y = -JUMP_SPEED
	if Input.is_action_just_pressed("ui_accept"):
		strike.swing()
	move_and_slide()
