extends Suite
## What a variable can be bound to, and when that is read and written.

const TOKENS: String = """
[vars]
tokens = 0
[state.wait]
go = [
    { to = "attack", when = "tokens > 0" },
    { on = "take", when = "tokens > 0", do = "tokens = tokens - 1" },
]
[state.attack]
enter = "tokens = tokens - 1"
exit = "tokens = tokens + 1"
go = [{ to = "rest", after = "0.1s" }]
[state.rest]
"""
const SENSES: String = """
[vars]
sees = false
level = 0
[state.combat]
go = [
    { to = "dead", on = "die" },
    { to = "calm", when = "not sees" },
    { on = "up", do = "level = 7" },
]
[state.calm]
[state.dead]
final = true
"""


class Guard:
	extends Node
	var pool: Dictionary
	var tokens: int:
		get:
			return pool.free
		set(value):
			pool.free = value


class Body:
	extends CharacterBody2D
	var calls: int = 0
	var getter: Callable = func() -> bool: return true
	var level: int = 3
	var target: Node
	var sees: bool:
		get:
			calls += 1
			return getter.call()

	func jump() -> bool:
		calls += 100
		return true


func guards(pool: Dictionary, brain: MobBrain) -> Array:
	var minds: Array = []
	for index: int in 6:
		var guard: Guard = Guard.new()
		guard.pool = pool
		minds.append(make_mind(brain if brain else TOKENS, true, guard))
		minds[-1].bind_var("tokens", "tokens")
	return minds


func count_in(minds: Array, state: String) -> int:
	return minds.filter(func(mind: MobMind) -> bool: return mind.is_in(state)).size()


func child(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node)
	return node


func test_minds_that_share_a_property_keep_each_others_writes() -> void:
	for brain: MobBrain in [MobBrain.from_text(TOKENS), null]:
		var pool: Dictionary = {"free": 2}
		var minds: Array = guards(pool, brain)
		await frames(2)
		same([count_in(minds, "attack"), pool.free], [2, 0])
		near(minds[0].state_time(), TICK)
		for frame: int in 25:
			await frames(1)
			same(count_in(minds, "attack") + pool.free, 2)
		same([count_in(minds, "rest"), pool.free], [6, 2])


func test_what_hooks_send_is_decided_on_the_shared_property_as_it_then_is() -> void:
	var pool: Dictionary = {"free": 0}
	var minds: Array = guards(pool, MobBrain.from_text(TOKENS))
	var take: Callable = func(mind: MobMind) -> void:
		pool.free += 1
		mind.send("take")
		pool.free += 1
	for mind: MobMind in minds:
		mind.start()
	minds[0].add_state("wait", take.bind(minds[0]))
	minds[0].step(TICK)
	same(pool.free, 1)


func test_a_restore_writes_only_what_the_brain_assigns() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(SENSES, false, body)
	mind.bind_var("level", "level")
	mind.bind_var("sees", "visible")
	var saved: Dictionary = mind.save()
	mind.send("up")
	body.visible = false
	mind.restore(saved)
	mind.step(TICK)
	same([body.level, body.visible, mind.current_state()], [3, false, "calm"])
	body.level = 16777217
	mind.restore(mind.save())
	same(body.level, 16777217)


func test_a_getter_may_ask_the_mind_that_is_starting() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(SENSES, true, body)
	body.getter = func() -> bool:
		seen.append([mind.current_state(), mind.get_var("level"), mind.is_deciding()])
		return mind.is_in("combat") and not mind.why_not("calm").is_empty()
	mind.bind_var("sees", "sees")
	await frames(3)
	same(
		[seen[0], seen[1], mind.current_state()], [["", 0.0, true], ["combat", 0.0, true], "combat"]
	)


func test_a_getter_may_not_command_the_mind_that_is_starting() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(SENSES, false, body)
	body.getter = func() -> bool:
		mind.send("die")
		return true
	mind.bind_var("sees", "sees")
	await complains(mind.start, "getter")
	same(mind.current_state(), "combat")


func test_a_finished_mind_reads_only_what_it_is_asked_for() -> void:
	for level: String in ["", "level"]:
		var body: Body = Body.new()
		var mind: MobMind = make_mind(SENSES, true, body)
		mind.bind_var("sees", "sees")
		mind.bind_var("level", level)
		mind.send("die")
		body.calls = 0
		await frames(5)
		mind.step(TICK)
		mind.send("up")
		same(body.calls, 0)
		body.getter = func() -> bool: return false
		same(mind.get_var("sees"), false)


func test_a_binding_reaches_properties_and_methods_of_other_nodes() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(SENSES, false, body)
	var arm: Node2D = child(body, Node2D.new(), "Arm")
	var timer: Timer = child(arm, Timer.new(), "Rest Timer")
	timer.owner = body
	timer.unique_name_in_owner = true
	timer.wait_time = 4.0
	arm.position = Vector2(6, 8)
	body.name = "Body"
	var expected: Dictionary = {
		"$Arm.position.x": 6.0,
		"Arm:position:y": 8.0,
		"$Arm.position.length()": 10.0,
		'$"Arm/Rest Timer".wait_time': 4.0,
		"%Rest Timer:wait_time": 4.0,
		"Arm/Rest Timer:get_wait_time()": 4.0,
		"$../Body.level": 3.0,
		"get_child_count()": 2.0,
	}
	for text: String in expected:
		mind.bind_var("level", text)
		same([text, mind.get_var("level")], [text, expected[text]])
		same(Array(mind.get_warnings()).filter(func(it: String) -> bool: return "Bind" in it), [])
	mind.send("up")
	same(mind.get_var("level"), 2.0)
	mind.bind_var("level", "%Rest Timer.wait_time")
	mind.send("up")
	same(timer.wait_time, 7.0)


func test_a_flag_says_whether_there_is_a_node() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(SENSES, false, body)
	for text: String in ["target", "$Shield", "target.visible", "target.is_inside_tree()"]:
		mind.bind_var("sees", text)
		mind.bind_var("level", "target.position.x")
		same(mind.get_var("sees"), false)
		body.target = child(body, Node2D.new(), "Shield")
		body.target.position.x = 5
		same([mind.get_var("sees"), mind.get_var("level")], [true, 5.0])
		if text == "target":
			mind.set_var("sees", false)
		body.target.free()
		same([mind.get_var("sees"), mind.get_var("level")], [false, 5.0])


func test_a_binding_to_nothing_is_one_error() -> void:
	var mind: MobMind = make_mind(SENSES, false, Body.new())
	mind.start()
	var faults: Dictionary = {
		"taregt": "no property `taregt`",
		"$Ray.enabled": "no node `Ray`",
		"is_on_flor()": "no method `is_on_flor`",
		"velocity:z": "Vector2 has no `z`",
		"level": "but got int",
	}
	for text: String in faults:
		mind.bind_var("sees", text)
		await complains(mind.get_var.bind("sees"), faults[text])
		same(mind.get_var("sees"), false)
	for text: String in faults.keys().slice(0, 3):
		mind.bind_var("sees", text)
		contains(mind.get_warnings()[0], faults[text])


func test_bindings_by_name() -> void:
	var body: Body = Body.new()
	var text: String = "[vars]\nLevel = 0\nsees = false\njump = false\nrotation = 9\n"
	text += "is_inside_tree = false\n[state.a]"
	var mind: MobMind = make_mind(text, false, body)
	var names: Array = ["Level", "sees", "jump", "rotation", "is_inside_tree"]
	same(names.map(mind.get_var), [0.0, false, false, 9.0, false])
	mind.bind_by_name = true
	same(names.map(mind.get_var), [3.0, true, false, 9.0, true])
	mind.bind_var("sees", "is_on_floor()")
	same([mind.get_var("sees"), body.calls < 100], [false, true])


func test_a_starting_value_under_a_binding_is_warned_of() -> void:
	var mind: MobMind = make_mind(SENSES, false, Body.new())
	mind.set("vars/level", 99)
	mind.bind_var("level", "level")
	contains(mind.get_warnings()[0], "`level` is bound")
