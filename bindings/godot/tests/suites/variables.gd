extends Suite
## Variables, bindings, saves and animations.

const GUARD: String = """
[params]
limit = 3
[vars]
health = 10
alert = false
[timers]
rest = "2s"
[state.calm]
go = [
    { on = "hit", do = ["health = health - 1", "start(rest)"] },
    { to = "fight", when = "alert" },
    { to = "flee", when = "health < limit", instant = true },
]
[state.fight.swing]
go = [{ to = "calm", after = "0.75s" }]
[state.flee]
"""
const HEALING: String = """
[vars]
health = 0
alert = false
[state.a]
go = [{ when = "health < 10", do = ["health = health + 1", "alert = true"] }]
"""


class Body:
	extends Node2D
	var hit_points: int = 7
	var alert: bool = false


class Fickle:
	extends Node
	var heir: Node
	var alert: bool = true
	var hit_points: int:
		get:
			get_child(0).reparent(heir)
			return 5


func test_variables_take_either_kind_of_name_and_of_number() -> void:
	var mind: MobMind = make_mind(GUARD)
	mind.set_var("health", 5)
	same(mind.get_var(&"health"), 5.0)
	mind.set_var(&"health", 4.5)
	same(mind.get_var("health"), 4.5)
	var typed: MobMind = mind
	var anything: Variant = true
	typed.set_var(&"alert", anything)
	same(typed.get_var("alert"), true)
	check(typed.is_in(&"calm") and typed.is_in("calm") and not typed.is_in("fight.swing"))


func test_wrong_names_and_types_are_errors_that_change_nothing() -> void:
	var mind: MobMind = make_mind(GUARD)
	await complains(func() -> void: mind.set_var("helth", 1), "`health`")
	await complains(func() -> void: mind.set_var("health", true), "health")
	await complains(func() -> void: mind.set_var("alert", 1), "alert")
	await complains(func() -> void: mind.set_var("health", "5"), "String")
	await complains(func() -> void: same(mind.get_var("nope"), null), "nope")
	await complains(func() -> void: mind.switch_to("flea"), "`flee`")
	await complains(func() -> void: mind.switch_to(Vector2.ONE), "Vector2")
	await complains(func() -> void: same(mind.is_in("nope"), false), "nope")
	await complains(func() -> void: mind.send("hti"), "hti")
	same(
		[mind.get_var("health"), mind.get_var("alert"), mind.current_state()], [10.0, false, "calm"]
	)


func test_the_inspector_lists_typed_variables() -> void:
	var types: Dictionary = {}
	for property: Dictionary in make_mind(GUARD).get_property_list():
		types[property.name] = property.type
	same([types["vars/health"], types["vars/alert"]], [TYPE_FLOAT, TYPE_BOOL])
	same(types["bind/health"], TYPE_STRING)


func test_inspector_values_are_saved_and_hold_from_the_first_entry() -> void:
	var mind: MobMind = MobMind.new()
	mind.brain = MobBrain.from_text(GUARD)
	mind.set("vars/health", 1)
	same(mind.property_get_revert("vars/health"), 10.0)
	var scene: PackedScene = PackedScene.new()
	scene.pack(mind)
	mind.free()
	var copy: MobMind = listen(scene.instantiate())
	add_child(copy)
	copy.start()
	saw(["enter calm", "exit calm", "enter flee"])
	copy.set("vars/health", 8)
	same([copy.get_var("health"), copy.get("vars/health")], [8.0, 8.0])


func test_bound_variables_follow_the_parent_both_ways() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(GUARD, true, body)
	mind.bind_var("health", "hit_points")
	mind.set("bind/alert", "alert")
	same(mind.get_var("health"), 7.0)
	body.hit_points = 6
	mind.send("hit")
	same(body.hit_points, 5)
	mind.set_var("health", 9)
	same(body.hit_points, 9)
	body.alert = true
	await frames(1)
	same(mind.current_state(), "fight.swing")


func test_a_binding_may_name_part_of_a_property() -> void:
	var mind: MobMind = make_mind(GUARD)
	mind.get_parent().position.x = 50
	mind.bind_var("health", "position:x")
	mind.step(TICK)
	same(mind.current_state(), "calm")
	mind.get_parent().position.x = 1
	mind.step(TICK)
	same(mind.current_state(), "flee")


func test_a_bad_binding_is_reported_once() -> void:
	var mind: MobMind = make_mind(GUARD, true)
	mind.bind_var("health", "no_such_property")
	await complains(frames.bind(3), "no_such_property")
	await complains(
		func() -> void:
			mind.bind_var("health", "position")
			await frames(3),
		"Vector2"
	)
	same(mind.get_var("health"), 10.0)


func test_a_param_applies_to_every_mind_of_its_brain_but_not_of_a_copy() -> void:
	var mind: MobMind = make_mind(GUARD)
	var other: MobMind = make_mind(mind.brain.duplicate())
	mind.start()
	mind.brain.set_param("limit", 20)
	mind.step(TICK)
	other.step(TICK)
	same([mind.current_state(), other.current_state()], ["flee", "calm"])
	same([mind.brain.get_param("limit"), other.brain.get_param("limit")], [20.0, 3.0])


func test_a_restored_mind_goes_on_where_the_save_was_made() -> void:
	var mind: MobMind = make_mind(GUARD)
	mind.send("hit")
	mind.switch_to("fight")
	mind.step(0.5)
	mind.blackboard.loot = ["key"]
	var saved: Dictionary = bytes_to_var(var_to_bytes(mind.save()))
	var other: MobMind = make_mind(mind.brain)
	other.start()
	listen(other)
	check(other.restore(saved))
	saw([])
	same([other.get_var("health"), other.blackboard], [9.0, {&"loot": ["key"]}])
	near(other.timer_remaining("rest"), 1.5)
	near(other.delay_remaining("swing"), 0.25)
	other.step(0.25)
	saw(["exit fight.swing", "exit fight", "enter calm"])


func test_restoring_before_the_start_replays_no_entry() -> void:
	var mind: MobMind = make_mind(GUARD)
	mind.switch_to("flee")
	var other: MobMind = listen(make_mind(mind.brain, true))
	other.restore(mind.save())
	await frames(6)
	saw([])
	same(other.current_state(), "flee")
	near(other.state_time(), 0.1)


func test_a_damaged_save_is_refused() -> void:
	var mind: MobMind = make_mind(GUARD)
	var saved: Dictionary = mind.save()
	saved.agent = saved.agent.slice(0, -2)
	mind.switch_to("flee")
	await complains(func() -> void: same(mind.restore(saved), false), "restore")
	await complains(func() -> void: same(mind.restore({}), false), "save()")
	same(mind.current_state(), "flee")


func test_the_animation_named_like_the_state_or_its_parent_plays() -> void:
	var mind: MobMind = make_mind(GUARD)
	var library: AnimationLibrary = AnimationLibrary.new()
	for title: String in ["calm", "fight"]:
		library.add_animation(title, Animation.new())
	var player: AnimationPlayer = AnimationPlayer.new()
	player.add_animation_library("", library)
	add_child(player)
	mind.animation_player = player
	mind.step(0.5)
	same(String(player.current_animation), "calm")
	var saved: Dictionary = mind.save()
	mind.switch_to("swing")
	same(String(player.current_animation), "fight")
	mind.switch_to("flee")
	same(String(player.current_animation), "fight")
	mind.restore(saved)
	same(String(player.current_animation), "calm")
	near(player.current_animation_position, 0.5)
	player.free()
	mind.switch_to("fight")
	same(mind.animation_player, null)


func test_set_var_checks_calls_that_have_no_types() -> void:
	var mind: MobMind = make_mind(GUARD)
	mind.call("set_var", "health", 4)
	await complains(func() -> void: mind.call("set_var", 3, 5), "name")
	await complains(func() -> void: mind.callv("set_var", ["health"]), "argument")
	await complains(func() -> void: mind.callv("set_var", ["health", 5, 6]), "argument")
	same(mind.get_var("health"), 4.0)


func test_what_a_step_assigns_in_silence_reaches_only_that_minds_parent() -> void:
	var brain: MobBrain = MobBrain.from_text(HEALING)
	var bodies: Array[Body] = [Body.new(), Body.new()]
	bodies[0].hit_points = 20
	for body: Body in bodies:
		var mind: MobMind = make_mind(brain, true, body)
		mind.bind_var("health", "hit_points")
		mind.bind_var("alert", "alert")
	await frames(2)
	same([bodies[0].hit_points, bodies[0].alert], [20, false])
	same([bodies[1].hit_points, bodies[1].alert], [9, true])


func test_a_getter_may_hand_the_mind_to_another_parent() -> void:
	var fickle: Fickle = Fickle.new()
	var mind: MobMind = make_mind(GUARD, false, fickle)
	mind.start()
	fickle.heir = Body.new()
	add_child(fickle.heir)
	mind.bind_var("health", "hit_points")
	mind.bind_var("alert", "alert")
	mind.step(TICK)
	mind.step(TICK)
	same([mind.current_state(), mind.get_var("health")], ["calm", 7.0])
