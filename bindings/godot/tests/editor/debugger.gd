@tool
extends "res://tests/suite.gd"
## The Minds tab, on a game that the editor runs; and the Inspector.

const TAB: Script = preload("res://addons/mobmind/editor/debugger/tab.gd")
const FIELD: Script = preload("res://addons/mobmind/editor/bindings/field.gd")

var tab: TAB
var asked: Array = []


func settle() -> void:
	await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())


func test_the_debugger() -> void:
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
	EditorInterface.get_editor_settings().set_setting("run/auto_save/save_before_running", false)
	await frames(5)
	tab = find_all(TAB, "HSplitContainer")[0]
	tab.asked.connect(func(message: String, _data: Array) -> void: asked.append(message))
	EditorInterface.play_custom_scene("res://tests/editor/watched.tscn")
	await check_list()
	await check_editing()
	await check_breakpoints()
	await check_the_end()


func find_all(script: Script, type: String) -> Array:
	var nodes: Array = EditorInterface.get_base_control().find_children("*", type, true, false)
	return nodes.filter(func(node: Node) -> bool: return node.get_script() == script)


func until_text(control: Control, part: String) -> void:
	await until(func() -> bool: return part in control.text, "`%s`" % part)


func until_lit(states: Array) -> void:
	await until(func() -> bool: return tab.mind.chart.active.keys() == states, str(states))


func value(section: String, title: String) -> TreeItem:
	return tab.mind.values.find(section, title)


func log_text() -> String:
	return "\n".join(range(tab.mind.notes.item_count).map(tab.mind.notes.get_item_text))


func choose(title: String) -> void:
	tab.roster.search.text = title
	var rows: TreeItem = tab.roster.tree.get_root()
	await until(
		func() -> bool: return rows.get_first_child() and rows.get_child(0).get_text(0) == title
	)
	rows.get_child(0).select(0)
	await until_text(tab.mind.heading, title + ": live")


func menu(state: String, choice: int) -> void:
	tab.mind.chart.state_clicked.emit(state, MOUSE_BUTTON_RIGHT)
	tab.mind.menu.hide()
	tab.mind.menu.id_pressed.emit(choice)


func show_tab() -> void:
	var node: Node = tab
	while node is Control:
		node.show()
		node = node.get_parent()


func test_the_picker() -> void:
	EditorInterface.open_scene_from_path("res://tests/released/golem.tscn")
	await frames(5)
	var mind: MobMind = EditorInterface.get_edited_scene_root().get_node("MobMind")
	EditorInterface.inspect_object(mind)
	await frames(5)
	var is_ours: Callable = func(it: FIELD) -> bool:
		return it.get_edited_property() == "bind/wall_ahead"
	var field: FIELD = find_all(FIELD, "EditorProperty").filter(is_ours)[0]
	var picker: FIELD.Picker = field.pick(null)
	for words: String in ["no such thing", "wall colliding"]:
		picker.search.text = words
		picker.search.text_changed.emit(words)
		same(picker.get_ok_button().disabled, words == "no such thing")
	picker.confirmed.emit()
	await frames(2)
	same(mind.get("bind/wall_ahead"), "$Facing/Wall.is_colliding()")
	same(mind.get_warnings(), PackedStringArray())
	field.text.text_submitted.emit("wall_ahead")
	same(mind.get("bind/wall_ahead"), "wall_ahead")


func test_an_inherited_scene_saves_a_cleared_binding() -> void:
	EditorInterface.open_scene_from_path("res://tests/released/fighter.tscn", true)
	await frames(5)
	EditorInterface.get_edited_scene_root().get_node("MobMind").set("bind/engaged", "")
	EditorInterface.save_scene_as("res://duel/heir.tscn", false)
	contains(FileAccess.get_file_as_string("res://duel/heir.tscn"), "instance=")
	var heir: Node = load("res://duel/heir.tscn").instantiate()
	var bindings: Array = ["bind/engaged", "bind/waypoint_distance"]
	same(bindings.map(heir.get_node("MobMind").get), ["", "waypoint_distance"])
	heir.free()


func check_list() -> void:
	tab.hide()
	await until(func() -> bool: return not asked.is_empty(), "the game's greeting")
	await frames(30)
	same(asked, ["breakpoints"])
	show_tab()
	await until_text(tab.roster.footer, "1000 minds; 200 listed")
	await until(
		func() -> bool:
			return (
				tab.roster.states.item_count > 1
				and tab.roster.states.get_item_text(1) == "fight (10)"
			)
	)
	tab.roster.states.item_selected.emit(1)
	await until_text(tab.roster.footer, "10 of 1000 minds")
	same(tab.roster.tree.get_root().get_child(0).get_text(1), "fight.swing")
	tab.roster.states.item_selected.emit(0)
	await until(func() -> bool: return tab.mind.past.frames.size() > 20, "some history")
	await choose("Captain")
	check(tab.mind.past.frames.size() > 2, "it has a past from before it was chosen")


func check_editing() -> void:
	await until_lit(["patrol"])
	same(
		[value("params", "reach").get_text(1), value("blackboard", "post").get_text(1)],
		["100", "700"]
	)
	tab.mind.chart.state_clicked.emit("fight", MOUSE_BUTTON_LEFT)
	contains(tab.mind.why.text, "200 < 100")
	tab.mind.values.edited.emit("vars", "distance", "near")
	contains(tab.mind.why.text, "write a number")
	tab.mind.values.edited.emit("vars", "distance", "20")
	await until_lit(["fight", "fight.swing"])
	contains(value("timers", "rest").get_text(1), "s left")
	same(value("steps", "swing").get_text(1), "limit 600s > until(not armed)")
	var lines: Array = tab.mind.chart.layout.texts
	var lit: Array = lines.filter(
		func(it: Dictionary) -> bool: return it.step in tab.mind.chart.current_steps
	)
	contains(str(lit), "until(not armed)")
	contains(value("tokens", "melee").get_text(1), "Guard699, Captain")
	contains(log_text(), "emit shout")
	contains(log_text(), "take patrol -> fight")
	tab.mind.chart.state_clicked.emit("fight", MOUSE_BUTTON_LEFT)
	tab.mind.timeline.scrubbed.emit(0)
	same(
		[tab.mind.chart.active.keys(), value("vars", "distance").is_editable(1)],
		[["patrol"], false]
	)
	contains(tab.mind.why.text, "200 < 100")
	tab.mind.live.button_pressed = true
	tab.mind.values.edited.emit("vars", "distance", "inf")
	await until_lit(["patrol"])


func check_breakpoints() -> void:
	menu("stunned", tab.Mind.Choice.BREAK_THIS)
	same(tab.mind.chart.marked.keys(), ["stunned"])
	await choose("Guard998")
	tab.mind.values.event_sent.emit("hit")
	await until_lit(["stunned"])
	same([tab.mind.halt, tab.mind.chart.suspended.keys()], ["", ["patrol"]])
	await choose("Captain")
	tab.mind.values.event_sent.emit("hit")
	await until_text(tab.mind.heading, "entered stunned")
	await until_lit(["stunned"])
	same(value("states", "stunned").get_text(1), "0.00 s")
	menu("stunned", tab.Mind.Choice.CLEAR)
	tab.mind.go_on.pressed.emit()
	await until(func() -> bool: return value("states", "stunned").get_text(1) != "0.00 s")
	menu("patrol", tab.Mind.Choice.SWITCH)
	await until_lit(["patrol"])


func check_the_end() -> void:
	tab.mind.values.event_sent.emit("killed")
	await until_text(tab.mind.heading, "it is gone")
	contains(log_text(), "enter dead")
	await choose("Guard998")
	tab.mind.values.event_sent.emit("recover")
	await until_lit(["patrol"])
	tab.mind.values.event_sent.emit("killed")
	await until_text(tab.mind.heading, "the game has ended")
	tab.mind.go_to(0)
	tab.mind.values.event_chosen.emit("recover")
	contains(tab.mind.why.text, "stunned")
