extends Suite
## Tasks as methods of the enemy.

const ARCHER: String = """
[vars]
foe = { type = "entity" }
spot = { type = "point" }
[tasks]
shoot = { at = { type = "entity" }, count = { type = "int", value = 1 } }
find_cover = { result = { type = "point" } }
reload = {}
[state]
any = [{ to = "idle", on = "calm" }, { to = "stunned", on = "stun", suspend = true }]
[state.idle]
[state.volley]
steps = ["shoot(foe, count = 2)", "emit(emptied)"]
go = [{ to = "lost", failed = true }, { to = "won", done = true }]
[state.hide]
steps = ["spot = find_cover()"]
go = [{ to = "lost", failed = true }, { to = "won", done = true }]
[state.refill]
steps = ["reload()"]
go = [{ to = "lost", failed = true }, { to = "won", done = true }]
[state.stunned]
go = [{ return = true, on = "wake" }]
[state.won]
[state.lost]
"""


class Archer:
	extends Node2D
	signal drawn
	var calls: Array = []
	var cover: Variant
	var can_hit: bool = true

	func shoot(at: Node, count: int, task: MobTask) -> bool:
		calls.append([at, count, task.age])
		task.cancelled.connect(calls.append.bind("cancelled"))
		for arrow: int in count:
			await drawn
			if task.is_cancelled:
				return false
			calls.append("arrow")
		return can_hit

	func find_cover() -> Variant:
		return cover


var archer: Archer = Archer.new()
var foe: Node = Node.new()
var mind: MobMind


func _ready() -> void:
	mind = make_mind(ARCHER, false, archer)
	foe.name = "Foe"
	add_child(foe)
	mind.set_var("foe", foe)


func draw(times: int) -> void:
	for time: int in times:
		archer.drawn.emit()


func test_a_method_may_await_and_then_succeed_or_fail() -> void:
	for can_hit: bool in [true, false]:
		archer.can_hit = can_hit
		archer.calls.clear()
		mind.switch_to("volley")
		draw(1)
		same([mind.current_state(), mind.get_tasks()[0].name], ["volley", "shoot"])
		draw(1)
		same(archer.calls, [[foe, 2, 0.0], "arrow", "arrow"])
		same([mind.current_state(), mind.get_tasks()], ["won" if can_hit else "lost", []])


func test_a_method_may_return_its_result_at_once() -> void:
	for cover: Variant in [null, false, Vector2(3, 4)]:
		archer.cover = cover
		mind.switch_to("hide")
		same(mind.current_state(), "won" if cover else "lost")
	same(mind.get_var("spot"), Vector2(3, 4))
	archer.cover = "behind the barrel"
	await complains(mind.switch_to.bind("hide"), "find_cover")
	same(mind.current_state(), "lost")


func test_a_cancelled_task_is_told_and_its_late_answer_does_nothing() -> void:
	mind.switch_to("volley")
	mind.task_cancelled.connect(func(task: MobTask) -> void: note("cancel " + task.name))
	listen(mind).send("stun")
	saw(["cancel shoot", "suspend volley", "enter stunned"])
	mind.send("wake")
	draw(1)
	same(archer.calls, [[foe, 2, 0.0], "cancelled", [foe, 2, 0.0], "arrow"])
	same(mind.current_state(), "volley")
	var task: MobTask = mind.get_tasks()[0]
	mind.free()
	same(task.is_cancelled, true)
	task.finish()
	await frames(1)
	same(archer.calls[-1], "cancelled")
	draw(1)


func test_a_task_that_nothing_implements_is_reported_once_and_fails() -> void:
	contains(mind.get_warnings()[0], "`reload`")
	await complains(mind.switch_to.bind("refill"), "`reload`")
	mind.switch_to("refill")
	same(mind.current_state(), "lost")
	await complains(mind.add_task.bind("relaod", draw), "`reload`")


func test_a_callable_may_return_a_signal_or_answer_later() -> void:
	mind.add_task("reload", func() -> Signal: return archer.drawn)
	mind.switch_to("refill")
	same(mind.current_state(), "refill")
	draw(1)
	same(mind.current_state(), "won")
	mind.add_task("find_cover", func(task: MobTask) -> MobTask: return task)
	mind.switch_to("hide")
	var task: MobTask = mind.get_tasks()[0]
	task.finish(Vector2.ONE)
	task.fail()
	same([mind.current_state(), mind.get_var("spot")], ["won", Vector2.ONE])


func test_a_restore_hands_a_task_back_with_its_arguments_and_age() -> void:
	mind.switch_to("volley")
	mind.step(0.5)
	var saved: Dictionary = bytes_to_var(var_to_bytes(mind.save()))
	saved.entities.process = "another"
	var heir: Archer = Archer.new()
	var other: MobMind = make_mind(mind.brain, false, heir)
	check(other.restore(saved) and mind.restore(saved))
	await frames(1)
	same(heir.calls, [[foe, 2, 0.5]])
	same(archer.calls, [[foe, 2, 0.0], "cancelled", [foe, 2, 0.5]])
	draw(2)
	same([mind.current_state(), other.current_state()], ["won", "volley"])
	same(archer.calls.count("arrow"), 2)
	# Godot leaks the arguments of a method whose object is freed while it awaits.
	other.retire()
	heir.drawn.emit()


func test_a_task_goes_on_through_a_reload() -> void:
	var path: String = write("user://archer.brain.toml", ARCHER)
	mind.brain = load(path)
	mind.switch_to("volley")
	write(path, ARCHER.replace("[tasks]", "[tasks]\nfirst = {}"))
	mind.brain.reload()
	draw(2)
	same([mind.current_state(), archer.calls], ["won", [[null, 2, 0.0], "arrow", "arrow"]])


func test_a_crowd_logs_tasks_and_takes_answers() -> void:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = mind.brain
	var agents: PackedInt64Array = crowd.spawn_many(3)
	for agent: int in agents:
		crowd.switch_to(agent, "hide")
	crowd.step(0.25)
	same(crowd.rows_started("find_cover"), PackedInt32Array([0, 1, 2]))
	var task: Dictionary = crowd.get_tasks(agents[2])[0]
	same([task.name, task.age, task.ticket], ["find_cover", 0.25, crowd.get_log()[-1].ticket])
	crowd.finish(agents[0], crowd.get_tasks(agents[0])[0].ticket, Vector3.UP)
	crowd.fail(agents[1], crowd.get_tasks(agents[1])[0].ticket)
	crowd.send(agents[2], "calm")
	crowd.finish(agents[2], task.ticket, Vector3.UP)
	same(Array(agents).map(crowd.current_state), ["won", "lost", "idle"])
	same(crowd.get_column("spot"), [Vector3.UP, null, null])
	crowd.despawn(agents[2])
	crowd.fail(agents[2], task.ticket)
