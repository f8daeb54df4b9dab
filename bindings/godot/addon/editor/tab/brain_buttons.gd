@tool
extends EditorInspectorPlugin
## Puts "Edit Brain" or "New Brain" above a mind in the Inspector, and turns Godot's own
## "New MobBrain", which would make a brain with no file, into the latter. Above a brain, it lists
## the scenes that use it.

const Parts := preload("parts.gd")
const Project := preload("../files/project.gd")
const Tab := preload("tab.gd")

var _tab: Tab
var _undo: EditorUndoRedoManager


func _init(tab: Tab, undo: EditorUndoRedoManager) -> void:
	_undo = undo
	_tab = tab
	EditorInterface.get_inspector().property_edited.connect(_on_edited, CONNECT_DEFERRED)


func _can_handle(object: Object) -> bool:
	return object is MobMind or object is MobBrain


func _parse_begin(object: Object) -> void:
	var column: VBoxContainer = VBoxContainer.new()
	if object is MobMind:
		_add_button(column, object)
	elif MobBrain._is_brain_file(object.resource_path):
		_add_users(column, object)
	add_custom_control(column)


func _add_users(column: VBoxContainer, brain: MobBrain) -> void:
	var users: PackedStringArray = Project.users_of(brain.resource_path)
	Parts.paragraph(column, "Used by" if users else "No saved scene uses this brain.")
	for user: String in users:
		var button: Button = Parts.button(column, user.get_file(), "PackedScene", _open.bind(user))
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.clip_text = true
		button.tooltip_text = user


func _open(path: String) -> void:
	var resource: Resource = load(path)
	if resource is PackedScene:
		EditorInterface.open_scene_from_path.call_deferred(path)
	else:
		EditorInterface.edit_resource.call_deferred(resource)


func _add_button(column: VBoxContainer, mind: MobMind) -> void:
	var brain: MobBrain = mind.brain
	var button: Button
	if not brain or Tab.file_of(brain).is_empty():
		button = Parts.button(column, "New Brain...", "", _ask_for_new.bind(mind, "brain"))
	elif brain.resource_path == Tab.file_of(brain):
		button = Parts.button(column, "Edit Brain", "", _tab.edit.bind(brain))
	else:
		var file: String = Tab.file_of(brain)
		Parts.paragraph(column, "This brain is a copy, which edits of %s do not reach." % file)
		button = Parts.button(column, "Use the File", "", _assign.bind(file, mind, "brain"))
	button.icon = Parts.brain_icon()
	button.theme_type_variation = &"InspectorActionButton"
	button.size_flags_horizontal = Control.SIZE_SHRINK_CENTER


func _on_edited(property: String) -> void:
	var object: Object = EditorInterface.get_inspector().get_edited_object()
	var value: Variant = object.get(property) if object else null
	if value is MobBrain and value.sources.is_empty() and Tab.file_of(value).is_empty():
		_ask_for_new(object, property)


func _ask_for_new(object: Object, property: String) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var stem: String = ""
	if object is Node and scene:
		var enemy: Node = object.get_parent() if object is MobMind and object != scene else object
		var folder: String = scene.scene_file_path.get_base_dir() if scene.scene_file_path else "res://"
		stem = folder.path_join(enemy.name.to_snake_case())
	_tab.ask_for_new(stem).created.connect(_assign.bind(object, property))


func _assign(path: String, object: Object, property: String) -> void:
	_undo.create_action("Set " + property, UndoRedo.MERGE_DISABLE, object)
	_undo.add_do_property(object, property, load(path))
	_undo.add_undo_property(object, property, object.get(property))
	_undo.commit_action()
