@tool
extends "res://tests/suite.gd"
## What the editor's tests use: the Brain tab, and a user's keys and mouse.

const Tab := preload("res://addons/mobmind/editor/tab/tab.gd")

const WOLF: String = """# A wolf.

[vars]
distance = inf # to the player

[state.rest]
go = [{ to = "hunt", when = "distance < 200" }]

# It gives up when hit.
[state.hunt]
go = [{ to = "rest", on = "hit" }]
"""

var tab: Tab:
	get:
		return EditorInterface.get_editor_main_screen().get_node("MobBrainTab")
var text: Tab.Document:
	get:
		return tab.documents.current


## Waits until the editor has scanned its files and drawn what it had put off.
func settle() -> void:
	for round: int in 2:
		await frames(3)
		await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())


## Writes files, given by path, and has the editor find them.
func add_files(files: Dictionary) -> void:
	for path: String in files:
		write(path, files[path])
	EditorInterface.get_resource_filesystem().scan()
	await settle()


## Writes a brain, and opens it as a double-click does.
func open(stem: String, source: String = WOLF) -> String:
	var path: String = "res://flows/%s.brain.toml" % stem
	await add_files({path: source})
	EditorInterface.edit_resource(load(path))
	await frames(3)
	return path


func scene_using(brain: String) -> String:
	return (
		'[gd_scene format=3]\n\n[ext_resource type="MobBrain" path="%s" id="1"]\n\n' % brain
		+ '[node name="Wolf" type="Node2D"]\n\n'
		+ '[node name="MobMind" type="MobMind" parent="."]\nbrain = ExtResource("1")\n'
	)


func open_scene(path: String) -> MobMind:
	EditorInterface.open_scene_from_path(path)
	await frames(3)
	return edited_mind()


## Without the thumbnail, which a headless editor cannot draw.
func save_scene() -> void:
	EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)


func edited_mind() -> MobMind:
	return EditorInterface.get_edited_scene_root().get_node("MobMind")


func read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


## Puts the caret just after the first character of the first `part`.
func put_caret(part: String) -> void:
	var at: Vector2i = text.search(part, TextEdit.SEARCH_MATCH_CASE, 0, 0)
	text.grab_focus()
	text.deselect()
	text.set_caret_line(at.y)
	text.set_caret_column(at.x + 1)
	await frames(1)


## Waits until the text has been checked.
func rest() -> void:
	await frames(1)
	await until(text.is_at_rest)


func press(key: int, unicode: int = 0) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = (key & KEY_CODE_MASK) as Key
		event.ctrl_pressed = key & KEY_MASK_CTRL != 0
		event.shift_pressed = key & KEY_MASK_SHIFT != 0
		event.unicode = unicode
		event.pressed = is_down
		get_tree().root.push_input(event)
	await frames(1)


func type(characters: String) -> void:
	for character: String in characters:
		await press(character.to_upper().unicode_at(0), character.unicode_at(0))


## Types over what a prompt holds, and confirms it.
func answer(characters: String) -> void:
	await frames(1)
	await type(characters)
	await press(KEY_ENTER)


## `at` is a point of the chart.
func click(at: Vector2, is_double: bool = false) -> void:
	_button(at, true, is_double)
	_button(at, false, false)
	await frames(1)


func drag(from: Vector2, to: Vector2) -> void:
	_move(from, 0)
	_button(from, true, false)
	_move(from.lerp(to, 0.5), MOUSE_BUTTON_MASK_LEFT)
	_move(to, MOUSE_BUTTON_MASK_LEFT)
	_button(to, false, false)
	await frames(1)


func middle_of(state: String) -> Vector2:
	return tab.chart.state_rect(state).get_center()


## Also fills the dock's menu, for `choose`.
func select_in_dock(path: String) -> void:
	var dock: FileSystemDock = EditorInterface.get_file_system_dock()
	dock.navigate_to_path(path)
	await frames(2)
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree() and tree.get_window() == dock.get_window():
			tree.grab_focus()
			tree.item_mouse_selected.emit(Vector2.ZERO, MOUSE_BUTTON_RIGHT)
			await press(KEY_ESCAPE)


func choose(owner_node: Node, label: String) -> void:
	for menu: PopupMenu in owner_node.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_text(index) == label:
				menu.hide()
				menu.id_pressed.emit(menu.get_item_id(index))
				return
	check(false, "there is a menu item " + label)


func dialog() -> AcceptDialog:
	return get_tree().root.get_last_exclusive_window() as AcceptDialog


func _button(at: Vector2, is_down: bool, is_double: bool) -> void:
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.position = tab.chart.global_position + at
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_down
	event.double_click = is_double
	get_tree().root.push_input(event)


func _move(to: Vector2, buttons: int) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = tab.chart.global_position + to
	event.button_mask = buttons
	get_tree().root.push_input(event)
