extends RefCounted
## One charger, three ways. It walks at the player, winds up, and dashes at where they were.

const SHARED: String = """
timers.cooldown = "2s"
state.spawn.go = [{ to = "chase", after = "0.5s" }]
state.windup.go = [{ to = "dash", after = "0.75s" }]
state.dash.exit = "start(cooldown)"
"""
const DECIDING: String = (
	SHARED
	+ """
vars = { distance = inf, speed = 0 }
state.chase.go = [{ to = "windup", when = "distance < 150 and not running(cooldown)" }]
state.dash.go = [{ to = "chase", when = "speed < 25" }]
"""
)
const WHOLE: String = (
	SHARED
	+ """
senses.player = { group = "player" }
vars.spot = { type = "point" }
state.chase.steps = ["move_to(player, speed = 40, within = 0)"]
state.chase.go = [{ to = "windup", when = "player.distance < 150 and not running(cooldown)" }]
state.windup.enter = "spot = player.position"
state.dash.steps = ["dash(400, drag = 3, toward = spot, stop = 25)"]
state.dash.go = [{ to = "chase", done = true }]
"""
)
## A second variable for entities keeps its bodies from cruising, and changes nothing else.
const UNCRUISING: String = WHOLE + 'vars.friend = { type = "entity" }'


class Scripted:
	extends Node2D
	enum State { SPAWN, CHASE, WINDUP, DASH }
	var player: Node2D
	var entries: Dictionary
	var state: State = State.SPAWN
	var time: float = 0.0
	var cooldown: float = 0.0
	var spot: Vector2
	var velocity: Vector2

	func _physics_process(delta: float) -> void:
		time += delta
		cooldown -= delta
		match state:
			State.SPAWN:
				if time >= 0.5:
					state = State.CHASE
			State.CHASE:
				var here: Vector2 = global_position
				spot = player.global_position
				if cooldown <= 0.0 and here.distance_to(spot) < 150.0:
					state = State.WINDUP
					time = 0.0
				else:
					global_position = here.move_toward(spot, 40.0 * delta)
			State.WINDUP:
				if time >= 0.75:
					state = State.DASH
					velocity = global_position.direction_to(spot) * 400.0
					entries.dash += 1
			State.DASH:
				global_position += velocity * delta
				velocity *= exp(-3.0 * delta)
				if velocity.length() < 25.0:
					state = State.CHASE
					cooldown = 2.0


class Asking:
	extends Node2D
	var player: Node2D
	var mind: MobMind
	var spot: Vector2
	var velocity: Vector2

	func _ready() -> void:
		mind.state_entered.connect(_on_entered)

	func _physics_process(delta: float) -> void:
		match mind.current_state():
			"chase":
				var here: Vector2 = global_position
				spot = player.global_position
				mind.set_var(&"distance", here.distance_to(spot))
				global_position = here.move_toward(spot, 40.0 * delta)
			"dash":
				global_position += velocity * delta
				velocity *= exp(-3.0 * delta)
				mind.set_var(&"speed", velocity.length())

	func _on_entered(path: String) -> void:
		if path == "dash":
			velocity = global_position.direction_to(spot) * 400.0
			mind.set_var(&"speed", 400.0)
			mind.set_var(&"distance", INF)
