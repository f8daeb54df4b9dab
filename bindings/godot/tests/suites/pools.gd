extends Suite
## Tuning one enemy, its time scale, restarting and retiring.

const BOMB: String = """
[params]
fuse = 1
[vars]
hp = 0
tokens = 0
[cues]
born = { hp = 0 }
[state.armed]
enter = ["tokens -= 1", "emit(born, hp)"]
exit = ["tokens += 1", "emit(disarm)"]
go = [{ to = "spent", after = "fuse" }]
[state.spent]
final = true
"""
const LEAVING: Array = ["exit armed", "emit disarm"]


class Body:
	extends Node
	var hp: int = 30
	var tokens: int = 2


func bomb(auto_step: bool = false) -> MobMind:
	var mind: MobMind = listen(make_mind(BOMB, auto_step, Body.new()))
	mind.bind_by_name = true
	mind.start()
	saw(["enter armed", "emit born 30"])
	return mind


func test_tuning_is_for_one_mind_and_can_be_cleared() -> void:
	var elite: MobMind = make_mind(BOMB)
	var plain: MobMind = make_mind(elite.brain)
	elite.tune("fuse", 0.25)
	same([elite.delay_total(), plain.delay_total()], [0.25, 1.0])
	elite.brain.set_param("fuse", 2)
	same([elite.get_param("fuse"), plain.get_param("fuse")], [0.25, 2.0])
	elite.step(0.125)
	elite.set("params/fuse", 0.5)
	same(elite.delay_remaining(), 0.375)
	await complains(elite.tune.bind("fuse", -1), "fuse")
	await complains(elite.tune.bind("fues", 1), "`fuse`")
	plain.restore(elite.save())
	elite.tune("fuse", null)
	same([elite.delay_total(), plain.delay_total()], [2.0, 0.5])


func test_a_faulty_param_in_a_scene_is_warned_of_and_left_out() -> void:
	var mind: MobMind = make_mind(BOMB)
	mind.set("params/fuse", -1)
	contains(mind.get_warnings()[0], "Params: ")
	await complains(mind.start, "fuse")
	same(mind.delay_total(), 1.0)


func test_time_scale_slows_the_clock_and_the_hooks() -> void:
	var slow: MobMind = make_mind(BOMB, true)
	var plain: MobMind = make_mind(slow.brain, true)
	slow.time_scale = 0.5
	slow.add_state("armed", func(delta: float) -> void: seen.append(delta))
	await frames(6)
	near(slow.state_time(), 0.05)
	near(plain.state_time(), 0.1)
	near(seen[0], TICK / 2)
	for scale: float in [-1.0, NAN, 1001.0]:
		await complains(slow.set.bind("time_scale", scale), "time_scale")
	plain.restore(slow.save())
	same([slow.time_scale, plain.time_scale], [0.5, 0.5])


func test_a_restart_exits_and_enters_with_the_bound_properties_as_at_the_start() -> void:
	var mind: MobMind = bomb()
	var body: Body = mind.get_parent()
	mind.tune("fuse", 0.5)
	body.hp = 7
	mind.restart()
	saw(LEAVING + ["enter armed", "emit born 7"])
	same([body.hp, body.tokens], [7, 1])
	mind.step(0.5)
	same([mind.is_finished(), body.tokens], [true, 2])
	seen.clear()
	body.hp = 40
	mind.restart()
	saw(["exit spent", "enter armed", "emit born 40"])
	same([mind.delay_total(), body.tokens], [0.5, 1])


func test_a_restart_uses_the_inspectors_values() -> void:
	var mind: MobMind = listen(make_mind(BOMB))
	mind.set("vars/hp", 50)
	mind.restart()
	mind.set_var("hp", 0)
	mind.restart()
	saw(["enter armed", "emit born 50"] + LEAVING + ["enter armed", "emit born 50"])


func test_a_handler_may_restart_its_mind_but_not_for_ever() -> void:
	var mind: MobMind = bomb()
	var again: Callable = func(path: String, when: String) -> void:
		if path == when:
			mind.restart()
	mind.state_entered.connect(again.bind("spent"))
	mind.step(1)
	saw(LEAVING + ["enter spent", "exit spent", "enter armed", "emit born 30"])
	mind.state_entered.connect(func(path: String) -> void: again.call(path, "armed"))
	await complains(mind.restart, "cut off")


func test_a_retired_mind_rests_until_it_is_restarted_or_restored() -> void:
	var mind: MobMind = bomb(true)
	var saved: Dictionary = mind.save()
	mind.retire()
	mind.retire()
	var heir: MobMind = make_mind(mind.brain, true)
	await frames(2)
	mind.set_var("hp", 1)
	mind.switch_to("spent")
	mind.step(TICK)
	saw(LEAVING)
	same([mind.current_state(), mind.get_parent().tokens], ["", 2])
	mind.restart()
	saw(["enter armed", "emit born 30"])
	mind.retire()
	check(mind.restore(saved))
	same(mind.current_state(), "armed")
	seen.clear()
	listen(heir).switch_to("spent")
	saw(LEAVING + ["enter spent"])


func test_exits_run_on_removal_only_if_asked_for() -> void:
	bomb().get_parent().free()
	saw([])
	for way: String in ["free", "queue_free", "free the mind", "remove"]:
		var mind: MobMind = bomb(true)
		var body: Body = mind.get_parent()
		mind.retire_on_exit = true
		mind.state_exited.connect(func(_path: String) -> void: note("tokens %d" % body.tokens))
		match way:
			"free the mind":
				mind.free()
			"remove":
				remove_child(body)
			_:
				body.call(way)
		await frames(2)
		saw(["exit armed", "tokens 2", "emit disarm"])
		if way == "remove":
			add_child(body)
			await frames(2)
			saw(["enter armed", "emit born 30"])


func test_a_crowds_agents_are_tuned_slowed_restarted_and_retired() -> void:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(BOMB)
	var agents: PackedInt64Array = crowd.spawn_many(3)
	crowd.tune(agents[0], "fuse", 0.5)
	crowd.set_time_scale(agents[1], 2)
	crowd.step(0.5)
	same(crowd.rows_entered("spent"), PackedInt32Array([0, 1]))
	crowd.restart(agents[0])
	crowd.retire(agents[2])
	crowd.step(0)
	var words: Array = crowd.get_log().map(func(entry: Dictionary) -> String: return entry.what)
	same(words, ["exit", "restart", "enter", "emit", "exit", "emit", "despawn"])
	same([crowd.get_param("fuse", agents[0]), crowd.get_time_scale(agents[1])], [0.5, 2.0])
	crowd.tune(agents[0], "fuse", null)
	same(crowd.get_param("fuse", agents[0]), 1.0)
