extends BodySuite
## What bodies perceive, play and complain of.

const WATCH: String = """
senses.player = { group = "player", range = 300, cone = 90, sight = true }
[state.calm]
go = [{ to = "alert", when = "player.visible" }, { to = "curious", on = "noise" }]
[state.alert]
go = [{ to = "calm", when = "player == none" }]
[state.curious]
"""
const SWING: String = """
[state.run]
go = [{ to = "fight", on = "near" }]
[state.fight]
data = [{ animation = "run" }]
steps = ["play(swing)", "emit(done)"]
go = [{ to = "stunned", on = "hit" }]
[state.stunned]
"""


class Gunner:
	extends Node2D

	var shots: Array = []

	func _on_fire(count: float) -> void:
		shots.append(count)


func test_sight_needs_range_cone_and_a_clear_ray() -> void:
	var mind: MobMind = enemy(character(Vector2.ZERO), WATCH)
	var target: Node2D = player(Vector2(400, 0))
	wall(Vector2(100, 60), Vector2(10, 60))
	var cases: Dictionary = {
		Vector2(200, 0): "alert",
		Vector2(-200, 0): "calm",
		Vector2(200, -100): "alert",
		Vector2(200, 100): "calm",
		Vector2(290, 0): "alert",
		Vector2(310, 0): "calm",
	}
	for at: Vector2 in cases:
		target.position = at
		await frames(3)
		same([at, mind.current_state()], [at, cases[at]])
	mind.set_facing(Vector2.LEFT)
	target.position = Vector2(-200, 0)
	await frames(3)
	same(mind.get_var("player"), target)


func test_in_3d_a_low_wall_hides_nothing_and_a_high_one_does() -> void:
	wall(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	player(Vector3(0, 0, -8))
	var cover: Node3D = wall(Vector3(0, -1.5, -4), Vector3(4, 4, 1))
	var mind: MobMind = enemy(character(Vector3.ZERO), WATCH)
	await frames(3)
	same(mind.current_state(), "alert")
	cover.position.y = 0.0
	await frames(3)
	same(mind.current_state(), "calm")


func test_a_turret_looks_where_the_game_turns_it() -> void:
	player(Vector2(0, 200))
	var mind: MobMind = enemy(Node2D.new(), WATCH)
	await frames(2)
	same(mind.current_state(), "calm")
	mind.get_parent().rotation = PI / 2
	await frames(2)
	same(mind.current_state(), "alert")


func test_the_first_actions_have_readings() -> void:
	player(Vector2(30, 40))
	var brain: String = SENSE + 'vars.seen = 0\nstate.a.enter = "seen = player.distance"'
	var mind: MobMind = enemy(Node2D.new(), brain)
	same(mind.get_var("seen"), 50.0)
	mind.get_parent().position.x = 30.0
	mind.restart()
	same(mind.get_var("seen"), 40.0)


func test_a_target_that_is_freed_removed_or_leaves_its_group_is_none() -> void:
	var ends: Array = [
		func(node: Node) -> void: node.free(),
		func(node: Node) -> void: remove_child(node),
		func(node: Node) -> void: node.remove_from_group("player"),
	]
	for end: Callable in ends:
		var target: Node = player(Vector2(900, 0))
		var mind: MobMind = enemy(Node2D.new(), doing('"move_to(player)"'))
		await frames(5)
		end.call(target)
		await frames(2)
		same([mind.get_var("player"), mind.current_state()], [null, "lost"])
		if is_instance_valid(target):
			target.free()


func test_a_target_on_top_of_it_causes_no_jitter() -> void:
	var target: Node2D = Node2D.new()
	target.add_to_group("player")
	add_child(target)
	var steps: String = '["move_to(player, within = 0)", "face(player)"]'
	var mind: MobMind = enemy(Node2D.new(), SENSE + "state.a = { loop = true, steps = %s }" % steps)
	await frames(30)
	same([place(mind), mind.get_facing()], [Vector2.ZERO, Vector2.RIGHT])


func test_nan_from_the_game_is_named_and_never_passed_on() -> void:
	var target: Node2D = Node2D.new()
	target.position.x = 900.0
	target.add_to_group("player")
	add_child(target)
	var mind: MobMind = enemy(Node2D.new(), doing('"move_to(player)"'))
	await frames(5)
	await complains(mind.push.bind(Vector2(NAN, 0)), "NaN")
	await complains(mind.set.bind("body_speed", NAN), "body_speed")
	target.position.x = NAN
	await complains(frames.bind(5), "cannot sense it")
	check(place(mind).is_finite())
	same(mind.current_state(), "lost")


func test_it_goes_to_any_node_that_it_is_handed() -> void:
	var brain: String = """
vars.foe = { type = "entity" }
events.hit = { by = { type = "entity" } }
state.idle.go = [{ to = "hunt", on = "hit", do = "foe = event.by" }]
state.hunt.steps = ["move_to(foe, speed = 120)"]
"""
	for settings: Dictionary in [{}, {"replicated": true}]:
		var mind: MobMind = enemy(Node2D.new(), brain, settings)
		await frames(2)
		mind.send("hit", player(Vector2(0, 500), "strangers"))
		await frames(30)
		near(place(mind).y, 60.0, 0.1)


func test_noise_reaches_those_within_its_distance() -> void:
	player(Vector2(-900, 0))
	var minds: Array = [0, 200].map(
		func(x: int) -> MobMind: return enemy(character(Vector2(x, 0)), WATCH)
	)
	await frames(1)
	MobMind.make_noise(Vector2(0, 50), 100.0)
	await frames(1)
	same([minds[0].current_state(), minds[1].current_state()], ["curious", "calm"])
	minds[1].hear(Vector2.ZERO)
	await frames(1)
	same(minds[1].current_state(), "curious")


func test_running_into_another_body_is_one_touch() -> void:
	var other: Node = shaped(CharacterBody2D.new(), Vector2(80, 0), Vector2(20, 200))
	add_child(other)
	var brain: String = """
vars.whom = { type = "entity" }
vars.touches = 0
state.a.steps = ["patrol(speed = 100)"]
state.a.go = [{ on = "touch", do = ["whom = event.other", "touches += 1"] }]
"""
	var route: Node2D = Node2D.new()
	route.add_child(Marker2D.new())
	route.position.x = 300.0
	add_child(route)
	var mind: MobMind = enemy(character(Vector2.ZERO), brain, {"body_waypoints": route.get_path()})
	await frames(80)
	same([mind.get_var("whom"), mind.get_var("touches")], [other, 1.0])


func test_a_cue_calls_its_method_only_in_a_brain_with_a_body() -> void:
	var brain: String = 'cues.fire = { count = 0, more = 1 }\nstate.a.enter = "emit(fire, 3)"\n'
	player(Vector2.ONE)
	for case: Array in [[SENSE, [3.0]], ["", []]]:
		var node: Gunner = Gunner.new()
		enemy(node, brain + case[0]).start()
		same(node.shots, case[1])


func animators() -> Array:
	var sprite: AnimatedSprite2D = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title: String in ["Run", "Swing"]:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.set_animation_loop(title, title == "Run")
		sprite.sprite_frames.set_animation_speed(title, 4.0)
		for frame: int in 2:
			sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	var tree: AnimationTree = AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	tree.add_child(clips({"a": -1.0, "b": 0.5}))
	tree.anim_player = ^"Clips"
	for title: String in ["Run", "Swing"]:
		var state: AnimationNodeAnimation = AnimationNodeAnimation.new()
		state.animation = "a" if title == "Run" else "b"
		tree.tree_root.add_node(title, state)
	return [clips({"Run": -1.0, "Swing": 0.5}, "mixamo"), sprite, tree]


func shown(node: Node) -> String:
	if node is AnimationTree:
		return node.get("parameters/playback").get_current_node()
	return String(node.animation if node is Node2D else node.current_animation).get_file()


func test_each_kind_of_animator_plays_states_and_tasks() -> void:
	for animator: Node in animators():
		var node: Node2D = Node2D.new()
		node.add_child(animator)
		var mind: MobMind = listen(enemy(node, SWING))
		await frames(4)
		same(shown(animator), "Run")
		mind.send("near")
		seen.clear()
		await frames(29)
		same([shown(animator), seen], ["Swing", []])
		await frames(5)
		same([shown(animator), seen], ["Run", ["emit done"]])
		same(mind.get_warnings().size(), 0)


func test_a_state_does_not_begin_with_the_animation_that_it_plays_later() -> void:
	var node: Node2D = Node2D.new()
	node.add_child(clips({"swing": 0.5}))
	enemy(node, 'state.swing.steps = ["wait(0.2s)", "play(swing)"]')
	await frames(10)
	check(not node.get_child(0).is_playing())
	await frames(5)
	check(node.get_child(0).is_playing())


func test_a_swing_that_is_cut_short_stops() -> void:
	var node: Node2D = Node2D.new()
	node.add_child(clips({"run": -1.0, "swing": 0.5}))
	var mind: MobMind = enemy(node, SWING)
	mind.send("near")
	await frames(10)
	mind.send("hit")
	await frames(1)
	check(not node.get_child(0).is_playing())


func test_what_it_lacks_is_named_in_the_dock_and_once_in_the_game() -> void:
	var with_clips: Node2D = Node2D.new()
	with_clips.add_child(clips({"Swing": 1.0}))
	var cases: Array = [
		[Node2D.new(), '"patrol()"', "Body > Waypoints"],
		[character(Vector2.ZERO), '"jump(10)"', "Side On"],
		[Node2D.new(), '"play(swing)"', "give the enemy an AnimationPlayer"],
		[with_clips, '"play(swnig)"', '`Clips` has only ["Swing"]'],
	]
	for case: Array in cases:
		var mind: MobMind = enemy(case[0], "state.a = { loop = true, steps = [%s] }" % case[1])
		contains(mind.get_warnings()[0], case[2])
		await complains(frames.bind(5), case[2])
		case[0].free()
	var placeless: MobMind = enemy(Node.new(), WATCH)
	contains(placeless.get_warnings()[0], "Node2D or a Node3D")
	await complains(frames.bind(5), "Node2D or a Node3D")
	enemy(Node2D.new(), WATCH.replace('group = "player"', 'group = "palyer"'))
	await complains(frames.bind(400), "`palyer`")


func test_with_the_body_off_the_script_sets_the_senses() -> void:
	player(Vector2(100, 0))
	var mind: MobMind = enemy(Node2D.new(), WATCH, {"body_enabled": false})
	await frames(2)
	same(mind.current_state(), "calm")
	mind.body_enabled = true
	await frames(2)
	same(mind.current_state(), "alert")


func test_a_misspelt_cue_method_is_named_unless_something_calls_it() -> void:
	var brain: String = doing('"emit(fire)", "emit(die)", "emit(hunt)", "emit(roar)"')
	var script: GDScript = GDScript.new()
	script.source_code = "extends Node2D\nfunc _init() -> void: renamed.connect(_on_died)\n"
	for method: String in ["fier", "died", "hurt", "roar", "roam", "timeout"]:
		script.source_code += "func _on_%s() -> void: pass\n" % method
	script.reload()
	var node: Node2D = script.new()
	node.hidden.connect(node._on_hurt)
	var mind: MobMind = enemy(node, brain, {"auto_step": false})
	var warnings: Array = Array(mind.get_warnings())
	same(
		warnings.filter(func(it: String) -> bool: return "_on_" in it),
		["nothing calls `_on_fier`; did you mean `_on_fire`?"]
	)
