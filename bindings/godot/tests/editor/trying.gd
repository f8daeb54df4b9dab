@tool
extends "flow.gd"
## The Try panel.


func test_what_is_tried_becomes_a_scenario() -> void:
	await open("tried")
	var panel: Tab.TryPanel = tab.try_panel
	panel.show()
	same(tab.chart.active.keys(), ["rest"])
	check(panel.play("step") and panel.play("step 9"), "steps")
	panel.find_children("*", "LineEdit", true, false)[0].grab_focus()
	await answer("150")
	panel.play("step")
	same([tab.chart.active.keys(), tab.chart.flashes.keys()], [["hunt"], [0]])
	for button: Button in panel.find_children("*", "Button", true, false):
		if button.text == "hit":
			button.pressed.emit()
	check(not panel.play("set distanse 1") and not panel.play("step 999999999"), "bad lines")
	same(
		Array(panel.trial.trace),
		["0 enter rest", "11 exit rest", "11 enter hunt", "11 exit hunt", "11 enter rest"]
	)
	panel.save_scenario("res://flows/tried.scenario")
	same(
		read("res://flows/tried.scenario"),
		"step 10\nset distance 150\nstep\nexpect hunt\nsend hit\nexpect rest\n"
	)
	panel.take_back()
	same(tab.chart.active.keys(), ["hunt"])

	# An edit plays it all again: at 20, the wolf would not have stirred.
	await put_caret('0" }')
	await press(KEY_BACKSPACE)
	await rest()
	same([tab.chart.active.keys(), panel.trial.steps], [["rest"], 11])
	text.revert()
	panel.hide()
	same(tab.chart.active, {})


func test_each_type_has_its_control() -> void:
	var source: String = """[vars]
weapon = { one_of = ["sword", "bow"] }
arrows = { type = "int", value = 3, min = 0, max = 9 }
post = { type = "point" }
[state.melee]
go = [{ to = "shoot", when = "weapon == bow and arrows == 7 and post != none" }]
[state.shoot]
"""
	await open("typed", source)
	var panel: Tab.TryPanel = tab.try_panel
	panel.show()
	panel.find_children("*", "OptionButton", true, false)[0].item_selected.emit(1)
	for arrows: int in [5, 7]:
		panel.find_children("*", "EditorSpinSlider", true, false)[0].value = arrows
	for field: LineEdit in panel.find_children("*", "LineEdit", true, false):
		if field.text == "none":
			field.grab_focus()
	await answer("1,2,0")
	panel.play("step")
	same(panel.trial.scenario(), "set weapon bow\nset arrows 7\nset post 1,2,0\nstep\nexpect shoot\n")
	check(panel.play("retire") and not panel.play("step"), "an agent that is gone")
	same(tab.chart.active, {})
	panel.hide()


func test_tasks_are_answered_with_buttons() -> void:
	var source: String = """[vars]
spot = { type = "point" }
[tokens]
cover = { count = 1 }
[tasks]
find_cover = { result = { type = "point" } }
run_to = { place = { type = "point" } }
[state.idle]
go = [{ to = "hide" }]
[state.hide]
claim = "cover"
steps = ["spot = find_cover()", "run_to(spot)"]
go = [{ to = "cower", failed = true }]
[state.cower]
"""
	await open("tasked", source)
	var panel: Tab.TryPanel = tab.try_panel
	panel.show()
	panel.play("step 5")
	panel.find_children("*", "LineEdit", true, false)[0].grab_focus()
	await answer("4,5,0")
	same(panel.trial.trace[-1], "5 start run_to 4,5,0")
	for button: Button in panel.find_children("*", "Button", true, false):
		if button.text == "Fail":
			button.pressed.emit()
	same(
		panel.trial.scenario(),
		"step 5\nexpect hide\nfinish find_cover 4,5,0\nfail run_to\nexpect cower\n"
	)
	panel.hide()


func test_an_opening_seed_holds_for_the_spawn() -> void:
	await open("seeded", '[cues]\nrolled = { x = 0 }\n[state.a]\nenter = "emit(rolled, random(0, 9))"')
	tab.try_panel.show()
	var unseeded: PackedStringArray = tab.try_panel.trial.trace
	tab.try_panel.play("seed 5")
	check(tab.try_panel.trial.trace != unseeded, "the spawn rolls anew")
	same([tab.try_panel.trial.trace.size(), tab.try_panel.trial.scenario()], [2, "seed 5\n"])
	tab.try_panel.hide()


## Line by line, the panel must give the trace of the whole scenario, dice and timers included.
func test_whole_scenarios_give_their_traces() -> void:
	var stems: Array = ["boss", "guard", "golem"].map("brains".path_join)
	for case: String in ["buffered-combo", "chooser", "steps", "values"]:
		stems.append("crates/mobmind/tests/language/" + case)
	for stem: String in stems:
		stem = OS.get_environment("MOBMIND_ROOT").path_join(stem)
		var brain: MobBrain = MobBrain.from_text(read(stem + ".brain.toml"))
		var lines: Array = Array(read(stem + ".scenario").split("\n", false)).filter(_is_command)
		var trial: Tab.TryPanel.Trial = Tab.TryPanel.Trial.new(brain, lines)
		same("\n".join(trial.trace) + "\n", read(stem + ".trace"))


func _is_command(line: String) -> bool:
	return not line.begins_with("#")
