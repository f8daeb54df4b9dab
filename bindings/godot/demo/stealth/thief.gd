class_name Thief
extends CharacterBody3D
## Sneaks, runs loudly, throws pebbles, stabs, and slows a guard.

const SPEED: float = 3.0
const RUN_SPEED: float = 5.5
const STEP_SECONDS: float = 0.35
const STEP_NOISE: float = 4.5
const PEBBLE_RANGE: float = 6.0
const PEBBLE_NOISE: float = 6.0
const REACH: float = 1.8
const SLOW_RANGE: float = 8.0
const SLOW_SCALE: float = 0.25
const WALLS: int = 1

var _step_left: float = 0.0

@onready var health: Health = $Health
@onready var _figure: Figure = $Figure


func _physics_process(delta: float) -> void:
	var steering: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if health.points == 0:
		steering = Vector2.ZERO
	var is_running: bool = Input.is_key_pressed(KEY_SHIFT)
	velocity = Vector3(steering.x, 0, steering.y) * (RUN_SPEED if is_running else SPEED)
	move_and_slide()
	position.y = 0.0
	_figure.rotation.x = PI / 2.0 if health.points == 0 else 0.0
	_step_left -= delta
	if steering:
		rotation.y = lerp_angle(rotation.y, atan2(-steering.x, -steering.y), 0.3)
		if is_running and _step_left <= 0.0:
			_step_left = STEP_SECONDS
			Ripple.spread(self, position, STEP_NOISE)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and health.points > 0:
		match (event as InputEventKey).keycode:
			KEY_SPACE:
				stab()
			KEY_X:
				throw_pebble()
			KEY_C:
				slow()


func hurt() -> void:
	_figure.flash()
	set_health(maxi(health.points - 1, 0))


## Guards sense the group, so a dead thief leaves it.
func set_health(points: int) -> void:
	health.points = points
	if points > 0:
		add_to_group("player")
	elif is_in_group("player"):
		remove_from_group("player")


## One stab fells a guard who is not fighting.
func stab() -> void:
	Sound.play(self, Sound.Kind.SWING)
	create_tween().tween_property($Figure/Arm, "rotation:x", 0.0, 0.2).from(-1.6)
	var guard: StealthGuard = _nearest_guard(REACH)
	if guard:
		guard.hurt(position, 1 if guard.mind.is_in("fight") else guard.health.points)


func throw_pebble() -> void:
	var hand: Vector3 = position + Vector3.UP * 0.5
	var tip: Vector3 = hand - basis.z * PEBBLE_RANGE
	var query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(hand, tip, WALLS)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(query)
	var at: Vector3 = hit.position + hit.normal * 0.6 if hit else tip
	Sound.play(self, Sound.Kind.SHOT)
	Ripple.spread(self, Vector3(at.x, 0, at.z), PEBBLE_NOISE)


## Slows the nearest guard, and lets go of the last one.
func slow() -> void:
	var nearest: StealthGuard = _nearest_guard(SLOW_RANGE)
	for guard: StealthGuard in get_tree().get_nodes_in_group("guards"):
		guard.mind.time_scale = SLOW_SCALE if guard == nearest else 1.0


func _nearest_guard(within: float) -> StealthGuard:
	var nearest: StealthGuard = null
	for guard: StealthGuard in get_tree().get_nodes_in_group("guards"):
		if position.distance_to(guard.position) < within:
			within = position.distance_to(guard.position)
			nearest = guard
	return nearest
