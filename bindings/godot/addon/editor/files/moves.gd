@tool
extends Node
## Follows moves and renamings in the FileSystem dock.

signal moved(new_path: Callable)

const Includes := preload("includes.gd")
const Project := preload("project.gd")

const ENDING: String = ".brain.toml"

## The move under way: new paths by old. Those of folders end in a slash.
var _moves: Dictionary = {}
## Godot reloads open scenes during a move, and could not load a brain that has lost its ending.
var _kept: Array[Resource] = []


func _ready() -> void:
	var dock: FileSystemDock = EditorInterface.get_file_system_dock()
	dock.files_moved.connect(_note)
	dock.folder_moved.connect(_note_folder)
	for field: LineEdit in dock.find_children("*", "LineEdit", true, false):
		if field.get_window() != dock.get_window():
			field.focus_entered.connect(_select_stem.bind(field), CONNECT_DEFERRED)


## Gives a file that was renamed from a brain its ending back, in its users too.
func restore_ending(path: String) -> void:
	var mended: String = path.get_basename() + ENDING
	var error: Error = ERR_ALREADY_EXISTS
	if not FileAccess.file_exists(mended):
		error = DirAccess.rename_absolute(path, mended)
	if error != OK:
		push_error("Cannot rename %s to %s: %s" % [path, mended, error_string(error)])
		return
	if FileAccess.file_exists(path + ".uid"):
		DirAccess.rename_absolute(path + ".uid", mended + ".uid")
	var brain: Resource = load(path if ResourceLoader.has_cached(path) else mended)
	brain.take_over_path(path)
	var users: Array = Array(Project.users_of(path)).map(ResourceLoader.load)
	brain.take_over_path(mended)
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.get_resource_filesystem().update_file(mended)
	for user: Resource in users.filter(is_instance_valid):
		ResourceSaver.save(user)
		if user.resource_path in EditorInterface.get_open_scenes():
			EditorInterface.reload_scene_from_path(user.resource_path)
	_note(path, mended)


## F2 selects a name up to its last dot, so that typing would replace `.brain`.
func _select_stem(field: LineEdit) -> void:
	if field.text.to_lower().ends_with(ENDING):
		field.caret_column = field.text.length() - ENDING.length()
		field.select(0, field.caret_column)


func _note_folder(old: String, new: String) -> void:
	_note(old.trim_suffix("/") + "/", new.trim_suffix("/") + "/")


func _note(old: String, new: String) -> void:
	if _moves.is_empty():
		# Not deferred: Godot runs deferred calls while it reloads scenes, in the middle of a move.
		get_tree().create_timer(0.0).timeout.connect(_finish)
	_moves[old] = new
	if MobBrain._is_brain_file(old) and ResourceLoader.has_cached(old):
		_kept.append(load(old))


func _finish() -> void:
	var moves: Dictionary = _moves
	var back: Dictionary = {}
	_moves = {}
	for old: String in moves:
		back[moves[old]] = old
	var new_path: Callable = _follow.bind(moves)
	var files: PackedStringArray = Project.files() + PackedStringArray(moves.values())
	var roots: Array = Array(files).filter(
		func(path: String) -> bool:
			return MobBrain._is_brain_file(path) or MobBrain._is_brain_file(back.get(path, ""))
	)
	Includes.mend_files(roots, _follow.bind(back), new_path)
	moved.emit(new_path)
	for old: String in moves:
		if MobBrain._is_brain_file(old) and not MobBrain._is_brain_file(moves[old]):
			_warn_of_lost_ending(moves[old])
			return
	_kept.clear()


func _warn_of_lost_ending(path: String) -> void:
	var dialog: ConfirmationDialog = ConfirmationDialog.new()
	dialog.name = "MobLostEnding"
	dialog.title = "No Longer a Brain"
	dialog.dialog_text = (
		"Scenes cannot load %s: the name of a brain ends in %s." % [path.get_file(), ENDING]
	)
	dialog.ok_button_text = "Rename to " + path.get_file().get_basename() + ENDING
	dialog.cancel_button_text = "Leave It"
	dialog.confirmed.connect(restore_ending.bind(path))
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)


static func _follow(path: String, moves: Dictionary) -> String:
	if moves.has(path):
		return moves[path]
	for old: String in moves:
		if old.ends_with("/") and path.begins_with(old):
			return moves[old] + path.trim_prefix(old)
	return path
