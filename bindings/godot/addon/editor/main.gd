@tool
extends EditorPlugin
## The script of the extension's own plugin. It holds the Brain tab, and adds each `plugin.gd` of
## the folders beside it.
##
## `_enter_tree`, `_process` and `_exit_tree` are the extension's: defining one here would hide it.

const BrainButtons := preload("tab/brain_buttons.gd")
const Parts := preload("tab/parts.gd")
const Project := preload("files/project.gd")
const Tab := preload("tab/tab.gd")

const TITLE: String = "Brain"

var _tab: Tab
var _buttons: BrainButtons
var _menu_item: RefCounted
## Godot frees what the Inspector shows as a scene replaces an empty one, and then crashes.
var _inspected: MobBrain


func _ready() -> void:
	_tab = Tab.new()
	_tab.name = "MobBrainTab"
	_tab.hide()
	_tab.wanted.connect(EditorInterface.set_main_screen_editor.bind(TITLE))
	_tab.layout_changed.connect(queue_save_layout)
	EditorInterface.get_editor_main_screen().add_child(_tab)
	_buttons = BrainButtons.new(_tab, get_undo_redo())
	add_inspector_plugin(_buttons)
	# Godot 4.3 has no such class, and could not parse the script.
	if ClassDB.class_exists("EditorContextMenuPlugin"):
		_menu_item = (load(Parts.addon_path("editor/tab/create_menu.gd")) as GDScript).new(_tab)
		call("add_context_menu_plugin", _menu_item.SLOT, _menu_item)
	tree_exiting.connect(_take_down, CONNECT_ONE_SHOT)

	var folder: String = (get_script() as Script).resource_path.get_base_dir()
	for part: String in DirAccess.get_directories_at(folder):
		var path: String = folder.path_join(part).path_join("plugin.gd")
		if FileAccess.file_exists(path):
			var plugin: EditorPlugin = (load(path) as GDScript).new()
			plugin.name = part.to_pascal_case()
			add_child(plugin)
	$Files.moved.connect(_tab.documents.follow)


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return TITLE


func _get_plugin_icon() -> Texture2D:
	return Parts.brain_icon()


func _make_visible(visible: bool) -> void:
	if _tab:
		_tab.visible = visible


func _handles(object: Object) -> bool:
	return object is MobBrain


func _edit(object: Object) -> void:
	if object is MobBrain:
		_inspected = object
		_tab.edit(object)


func _save_external_data() -> void:
	_tab.documents.save_all()


func _get_unsaved_status(for_scene: String) -> String:
	var unsaved: Array = _tab.documents.unsaved_texts().keys()
	if for_scene or unsaved.is_empty():
		return ""
	return "Save changes to these brains?\n" + "\n".join(unsaved)


## Refuses Play while a brain in use has errors, and shows the first.
func _build() -> bool:
	var error: Dictionary = Project.first_error_in_use()
	if error:
		_tab.show_refusal(error)
	return error.is_empty()


func _get_window_layout(layout: ConfigFile) -> void:
	layout.set_value("mobmind", "brain_tab", _tab.get_layout())


func _set_window_layout(layout: ConfigFile) -> void:
	_tab.set_layout(layout.get_value("mobmind", "brain_tab", {}))
	$Files.look_over()


func _take_down() -> void:
	remove_inspector_plugin(_buttons)
	if _menu_item:
		call("remove_context_menu_plugin", _menu_item)
	_tab.queue_free()
