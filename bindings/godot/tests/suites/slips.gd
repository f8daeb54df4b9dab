extends Suite
## Names spelt in Godot's or C#'s way are found, and names that are misspelt are reported.

const WALKER: String = """
[vars]
d = 9
[state]
tags = ["undead"]
[state.run]
go = [{ to = "swing", when = "d < 2" }, { to = "phase2", on = "hit" }]
[state.swing]
tags = ["invulnerable"]
data = [{ animation = "swnig", speed = 2 }]
[state.phase2.wind_up_3d]
[state.left.ab_c]
[state.right.a_bc]
"""


class Sharp:
	extends MobState
	var calls: Array = []

	# gdlint: disable=function-name
	func Enter(_data: Dictionary) -> void:
		calls.append("Enter")

	func Update(_delta: float) -> void:
		calls.append("Update")

	func Exit() -> void:
		calls.append("Exit")


class SharpOwner:
	extends Node

	func GetNextState(_state: int) -> int:
		return 1

	# gdlint: enable=function-name


func player_with(mind: MobMind, clips: Array) -> AnimationPlayer:
	var library: AnimationLibrary = AnimationLibrary.new()
	for title: String in clips:
		library.add_animation(title, Animation.new())
	var player: AnimationPlayer = AnimationPlayer.new()
	player.add_animation_library("", library)
	add_child(player)
	mind.animation_player = player
	return player


func test_why_not_speaks_of_a_pause_only_if_there_is_one() -> void:
	var by_hand: MobMind = make_mind(WALKER)
	var fresh: MobMind = make_mind(WALKER, true)
	var replicated: MobMind = make_mind(WALKER, true)
	replicated.replicated = true
	by_hand.step(0.25)
	for mind: MobMind in [by_hand, fresh, replicated]:
		check(not "pause" in mind.why_not("swing"), mind.why_not("swing"))
		mind.paused = true
		contains(mind.why_not("swing"), "paused")
		mind.paused = false
	await frames(3)
	same(by_hand.state_time(), 0.25)
	near(fresh.state_time(), 3 * TICK)
	near(replicated.state_time(), 3 * TICK)
	fresh.process_mode = PROCESS_MODE_DISABLED
	contains(fresh.why_not("swing"), "paused")


func test_names_with_digits_and_capitals_find_their_states() -> void:
	var mind: MobMind = make_mind(WALKER)
	for title: String in ["Phase2", "PHASE_2", "Phase2/WindUp3D", "WIND_UP_3D", "windUp3d"]:
		mind.switch_to("run")
		mind.switch_to(title)
		same([title, mind.current_state()], [title, "phase2.wind_up_3d"])
	await complains(mind.switch_to.bind("ABC"), "left.ab_c")


func test_hooks_may_be_spelt_as_in_csharp() -> void:
	var mind: MobMind = make_mind(WALKER)
	var state: Sharp = Sharp.new()
	state.name = "Phase2"
	mind.add_child(state)
	mind.send("hit")
	mind.step(TICK)
	mind.switch_to("run")
	same(state.calls, ["Enter", "Update", "Exit"])
	var counted: MobMind = make_mind(null, false, SharpOwner.new())
	counted.use_enum({"A": 0, "B": 1})
	counted.step(TICK)
	same(counted.current_state(), "B")


func test_a_misspelt_tag_or_key_is_warned_of_once() -> void:
	var mind: MobMind = make_mind(WALKER)
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = mind.brain
	var agent: int = crowd.spawn()
	same([mind.has_tag("invulnerable"), mind.has_tag("undead")], [false, true])
	same([mind.get_data("speed"), crowd.get_data(agent, "speed", 1)], [null, 1])
	var questions: Array = [
		[mind.has_tag.bind("invulnrable"), "invulnerable"],
		[mind.get_data.bind("sped", 0), "speed"],
		[crowd.has_tag.bind(agent, "invulnrable"), "invulnerable"],
		[crowd.get_data.bind(agent, "sped"), "speed"],
	]
	for question: Array in questions:
		await complains(question[0], question[1])
		check(not question[0].call())


func test_an_animation_is_found_in_any_case_and_a_missing_one_is_reported_once() -> void:
	var mind: MobMind = make_mind(WALKER)
	var player: AnimationPlayer = player_with(mind, ["Run", "swing", "Phase2"])
	mind.start()
	same(String(player.current_animation), "Run")
	contains(mind.get_warnings()[0], "swnig")
	await complains(mind.switch_to.bind("swing"), "swnig")
	mind.reenter("swing")
	mind.switch_to("phase2")
	same(String(player.current_animation), "Phase2")
