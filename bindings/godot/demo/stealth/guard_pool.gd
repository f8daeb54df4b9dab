class_name GuardPool
extends Node3D
## A fallen guard leaves the tree, and the same node later returns to its post.

const RETURN_SECONDS: float = 10.0

var guards: Array[StealthGuard] = []

var _posts: Dictionary = {}
## The seconds until each fallen guard returns.
var _waits: Dictionary = {}


func _ready() -> void:
	guards.assign(get_children())
	for guard: StealthGuard in guards:
		_posts[guard] = guard.transform
		guard.health.died.connect(_put_away.bind(guard, RETURN_SECONDS))


func _physics_process(delta: float) -> void:
	for guard: StealthGuard in _waits.keys():
		_waits[guard] -= delta
		if _waits[guard] <= 0.0:
			_bring_back(guard)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for guard: StealthGuard in _waits:
			guard.free()


func save() -> Array:
	return guards.map(_save_guard)


func restore(saved: Array) -> void:
	for index: int in guards.size():
		var guard: StealthGuard = guards[index]
		var entry: Dictionary = saved[index]
		if entry.has("wait"):
			_put_away(guard, entry.wait)
			continue
		if _waits.has(guard):
			_bring_back(guard)
		guard.health.points = entry.health
		guard.mind.restore(entry.mind)


func _save_guard(guard: StealthGuard) -> Dictionary:
	if _waits.has(guard):
		return {"wait": _waits[guard]}
	return {"health": guard.health.points, "mind": guard.mind.save()}


## With `retire_on_exit`, the mind gives back its token now, and starts afresh on its return.
func _put_away(guard: StealthGuard, seconds: float) -> void:
	if not _waits.has(guard):
		remove_child(guard)
	_waits[guard] = seconds


func _bring_back(guard: StealthGuard) -> void:
	_waits.erase(guard)
	guard.transform = _posts[guard]
	guard.health.heal(guard.health.full)
	guard.mind.time_scale = 1.0
	add_child(guard)
