extends SceneTree
## Whole frames of the same enemy: in GDScript, with a mind that only decides, and as one file.
## Usage: bindings/godot/run benchmark [ENEMIES]

const Twins: GDScript = preload("twins.gd")
const FRAMES: int = 480
const ROUNDS: int = 3

var count: int = 1000
var entries: Dictionary = {}
var player: Node2D = Node2D.new()


## A horde that is drawn as the manual teaches.
class Horde:
	extends MultiMeshInstance2D
	var crowd: MobCrowd = MobCrowd.new()
	var entries: Dictionary

	func _physics_process(delta: float) -> void:
		crowd.step(delta)
		crowd.fill_multimesh(multimesh)
		entries.dash += crowd.rows_entered("dash").size()


func _initialize() -> void:
	if not OS.get_cmdline_user_args().is_empty():
		count = OS.get_cmdline_user_args()[0].to_int()
	Engine.physics_ticks_per_second = 64
	player.add_to_group("player")
	root.add_child(player)
	var contenders: Dictionary = {
		"nothing": func() -> Node: return Node.new(),
		"GDScript": _nodes.bind(Twins.Scripted, ""),
		"a mind that decides": _nodes.bind(Twins.Asking, Twins.DECIDING),
		"a whole mind": _nodes.bind(Node2D, Twins.WHOLE),
		"MobCrowd": _horde.bind(Twins.WHOLE),
		"MobCrowd, long way": _horde.bind(Twins.UNCRUISING),
	}
	var best: Dictionary = {}
	var dashes: Dictionary = {}
	for attempt: int in ROUNDS:
		for title: String in contenders:
			entries = {"dash": 0}
			best[title] = minf(best.get(title, INF), await _time(contenders[title].call()))
			dashes[title] = entries.dash
	print("%d enemies, ns per enemy and frame, best of %d" % [count, ROUNDS])
	var agree: bool = true
	for title: String in best.keys().slice(1):
		var own: float = best[title] - best.nothing
		var speed: float = (best.GDScript - best.nothing) / own
		print("%-20s %7.0f  %5.2f times as fast  %d dashes" % [title, own, speed, dashes[title]])
		# Their floats round differently, so a few pass the reach a frame apart.
		agree = agree and absf(dashes[title] - dashes.GDScript) <= dashes.GDScript * 0.02
	if not agree:
		push_error("the contenders' counts differ")
	quit(0 if agree else 1)


func _start(index: int) -> Vector2:
	return Vector2.from_angle(index * 2.4) * (100 + index * 7 % 300)


func _nodes(kind: Variant, text: String) -> Node:
	var all: Node = Node.new()
	var brain: MobBrain = MobBrain.from_text(text) if text else null
	for index: int in count:
		var enemy: Node2D = kind.new()
		enemy.position = _start(index)
		enemy.set("player", player)
		enemy.set("entries", entries)
		if brain:
			var mind: MobMind = MobMind.new()
			mind.brain = brain
			mind.state_entered.connect(_count)
			enemy.set("mind", mind)
			enemy.add_child(mind)
		all.add_child(enemy)
	return all


func _count(path: String) -> void:
	if path == "dash":
		entries.dash += 1


func _horde(text: String) -> Node:
	var horde: Horde = Horde.new()
	horde.entries = entries
	horde.multimesh = MultiMesh.new()
	horde.crowd.brain = MobBrain.from_text(text)
	for index: int in count:
		horde.crowd.spawn_at(_start(index))
	return horde


func _time(all: Node) -> float:
	await process_frame
	root.add_child(all)
	await process_frame
	var start: int = Time.get_ticks_usec()
	for frame: int in FRAMES:
		player.position = Vector2.from_angle(frame / 100.0) * 60.0
		await process_frame
	var elapsed: int = Time.get_ticks_usec() - start
	all.free()
	return elapsed * 1000.0 / (count * FRAMES)
