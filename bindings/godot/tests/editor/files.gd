@tool
extends "flow.gd"
## Brain files under Godot's own tools: the script editor and the FileSystem dock.

const PEEKED: String = "res://peeked/wolf.brain.toml"
const UNLOADED: String = "res://peeked/cub.brain.toml"


func test_a_brain_renamed_is_still_followed() -> void:
	var old: String = "res://renamed/wolf.brain.toml"
	await add_files({old: WOLF, "res://renamed/wolf.tscn": scene_using(old)})
	await open_scene("res://renamed/wolf.tscn")
	tab.open(old)
	await rename(old, "dog")
	var new: String = "res://renamed/dog.brain.toml"
	same([edited_mind().brain.resource_path, text.path], [new, new])
	write(new, WOLF.replace("distance", "gap"))
	await until(func() -> bool: return edited_mind().get("vars/gap") != null, "an edit on disk")


func test_a_lost_ending_is_offered_back() -> void:
	var old: String = "res://ending/wolf.brain.toml"
	await add_files({old: WOLF, "res://ending/wolf.tscn": scene_using(old)})
	await open_scene("res://ending/wolf.tscn")
	await rename(old, "dog.toml", true)
	contains(dialog().dialog_text, "dog.toml")
	dialog().get_ok_button().pressed.emit()
	await settle()
	contains(read("res://ending/wolf.tscn"), 'path="res://ending/dog.brain.toml"')
	same(edited_mind().brain.resource_path, "res://ending/dog.brain.toml")


func test_includes_follow_moves() -> void:
	var orc: String = "res://moved/orc.brain.toml"
	var source: String = '[state.a]\ninclude = "%s" # an arm\n[state.b]\ninclude = \'%s\'\n'
	await add_files(
		{
			orc: source % ["parts/arm.toml", "res://moved/parts/arm.toml"],
			"res://moved/parts/arm.toml": '[state.c]\ninclude = "../fist.brain.toml"\n',
			"res://moved/fist.brain.toml": "[state.d]\n",
			"res://moved/big.brain.toml": 'extends = "orc.brain.toml"\n',
			"res://moved/caves/other.toml": 'include = "../fist.brain.toml"\n',
		}
	)
	await rename("res://moved/parts/", "limbs", true)
	same(read(orc), source % ["limbs/arm.toml", "res://moved/limbs/arm.toml"])
	await rename("res://moved/fist.brain.toml", "claw")
	contains(read("res://moved/limbs/arm.toml"), '"../claw.brain.toml"')
	contains(read("res://moved/caves/other.toml"), "fist")

	# With changes that are not saved, which must move along and stay unsaved.
	tab.open(orc).insert_text("# mine\n", 0, 0)
	await move(orc, "res://moved/caves/")
	var mended: String = source % ["../limbs/arm.toml", "res://moved/limbs/arm.toml"]
	same([read("res://moved/caves/orc.brain.toml"), text.text], [mended, "# mine\n" + mended])
	same(read("res://moved/big.brain.toml"), 'extends = "caves/orc.brain.toml"\n')
	text.revert()


func test_godots_own_save_and_duplicate_work_on_a_brain() -> void:
	var source: String = '# Kept.\n[state.a]\ninclude = "%spart.toml"\n'
	var path: String = "res://copied/orc.brain.toml"
	await add_files({path: source % "", "res://copied/part.toml": "[state.b]"})
	same(ResourceSaver.save(load(path)), OK)
	same(ResourceSaver.save(load(path), "res://orc.brain.toml"), OK)
	same([read(path), read("res://orc.brain.toml")], [source % "", source % "copied/"])
	await select_in_dock(path)
	choose(EditorInterface.get_file_system_dock(), "Duplicate...")
	await frames(2)
	await answer("troll")
	await settle()
	same(read("res://copied/troll.brain.toml"), source % "")


func test_a_brain_made_as_a_text_file_can_be_assigned() -> void:
	var path: String = "res://typed.brain.toml"
	var chooser: EditorFileDialog = await _script_editors_dialog("New Text File")
	chooser.file_selected.emit(path)
	await settle()
	write(path, WOLF)
	same(EditorInterface.get_resource_filesystem().get_file_type(path), "MobBrain")
	check(load(path) is MobBrain, "it loads as a brain")


func test_the_script_editor_does_not_take_a_brain_from_its_scenes() -> void:
	await add_files({PEEKED: WOLF, UNLOADED: WOLF})
	await add_files({_scene_of(PEEKED): scene_using(PEEKED)})
	await add_files({_scene_of(UNLOADED): scene_using(UNLOADED)})
	await open_scene(_scene_of(PEEKED))
	for path: String in [PEEKED, PEEKED, UNLOADED]:
		(await _script_editors_dialog("Open")).file_selected.emit(path)
		await frames(2)
	await _check_links()

	# The script editor can still save it.
	var editor: CodeEdit = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	editor.insert_text("# peeked\n", 0, 0)
	await frames(2)
	save_scene()
	same(read(UNLOADED), "# peeked\n" + WOLF)
	await _check_links()
	tab.open(PEEKED)
	await until(
		func() -> bool: return read("res://.godot/editor/editor_layout.cfg").count(PEEKED) >= 3,
		"saving the layout"
	)


func restarted_scenes_keep_brains_that_the_script_editor_reopens() -> void:
	check(EditorInterface.get_script_editor().get_open_script_editors().size() >= 2, "reopened")
	await _check_links()
	same(text.path, PEEKED)


## Presses F2 on a file in the dock, and types over what is selected, or over all of its name.
func rename(path: String, typed: String, is_whole: bool = false) -> void:
	await select_in_dock(path)
	await press(KEY_F2)
	await frames(2)
	if is_whole:
		await press(KEY_MASK_CTRL | KEY_A)
	await answer(typed)
	await settle()


func move(path: String, folder: String) -> void:
	await select_in_dock(path)
	var dock: FileSystemDock = EditorInterface.get_file_system_dock()
	choose(dock, "Move/Duplicate To...")
	var chooser: Window = dock.find_children("*", "EditorDirDialog", true, false)[0]
	chooser.hide()
	chooser.emit_signal("move_pressed", folder)
	await settle()


func _script_editors_dialog(label: String) -> EditorFileDialog:
	choose(EditorInterface.get_script_editor(), label + "...")
	await frames(1)
	var chooser: EditorFileDialog = dialog()
	chooser.hide()
	return chooser


func _scene_of(brain: String) -> String:
	return brain.replace(".brain.toml", ".tscn")


func _check_links() -> void:
	for path: String in [PEEKED, UNLOADED]:
		await open_scene(_scene_of(path))
		save_scene()
		contains(read(_scene_of(path)), 'path="%s"' % path)
		check(not read(_scene_of(path)).contains("sub_resource"), "no copy is embedded")
