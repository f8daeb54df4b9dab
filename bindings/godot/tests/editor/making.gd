@tool
extends "flow.gd"
## Making a brain.


func test_every_template_is_a_sound_brain() -> void:
	var count: int = 1
	var index: int = 0
	while index < count:
		var maker: Tab.NewBrain = tab.ask_for_new("res://made/enemy")
		count = maker.templates.item_count
		maker.templates.select(index)
		await answer("wolf%d" % index)
		await settle()
		same([text.path, text.problems], ["res://made/wolf%d.brain.toml" % index, []])
		check(not text.brain.get_states().is_empty(), "it has states")
		index += 1
	check(count >= 5, "the templates are listed")

	tab.ask_for_new("res://made/wolf0")
	check(dialog().get_ok_button().disabled, "a file is never overwritten")
	await press(KEY_ESCAPE)


func test_new_mob_brain_in_the_inspector_makes_a_file() -> void:
	var scene: String = "res://made/bat.tscn"
	var root: String = '[gd_scene format=3]\n[node name="Bat" type="Node"]\n'
	await add_files({scene: root + '[node name="MobMind" type="MobMind" parent="."]\n'})
	var mind: MobMind = await open_scene(scene)
	EditorInterface.inspect_object(mind)
	await frames(3)
	var inspector: EditorInspector = EditorInterface.get_inspector()
	var picker: Node = inspector.find_children("*", "EditorResourcePicker", true, false)[0]
	picker.find_children("*", "Button", true, false)[-1].pressed.emit()
	choose(picker, "MobBrain")
	await frames(2)
	await press(KEY_ENTER)
	await settle()
	save_scene()
	contains(read(scene), 'path="res://made/bat.brain.toml"')
	same(text.path, "res://made/bat.brain.toml")


func test_a_new_resource_of_our_class_becomes_a_file() -> void:
	var dock: FileSystemDock = EditorInterface.get_file_system_dock()
	await select_in_dock("res://")
	choose(dock, "Resource...")
	await frames(2)
	var classes: AcceptDialog = dialog()
	var search: LineEdit = classes.find_children("*", "LineEdit", true, false).filter(_is_search)[0]
	search.text = "MobBrain"
	search.text_changed.emit(search.text)
	classes.get_ok_button().pressed.emit()
	await frames(3)
	await answer("made_as_resource")
	await settle()
	same(text.path, "res://made_as_resource.brain.toml")


func test_the_classes_have_icons() -> void:
	var settings: ConfigFile = ConfigFile.new()
	settings.load("res://addons/mobmind/mobmind.gdextension")
	for type_name: String in ["MobBrain", "MobCrowd", "MobMind", "MobOverlay", "MobState"]:
		var icon: Texture2D = load("res://addons/mobmind/" + settings.get_value("icons", type_name))
		check(not icon.get_image().is_invisible(), type_name + " has an icon")


func _is_search(field: LineEdit) -> bool:
	return field.clear_button_enabled and field.is_visible_in_tree()
