@tool
extends EditorPlugin
## Keeps the editor treating brain files as brains, whatever is done to them.

## Files have moved. `new_path` gives a file's path from its old one.
signal moved(new_path: Callable)

const Moves := preload("moves.gd")
const Project := preload("project.gd")
const Saver := preload("saver.gd")

var _saver: Saver = Saver.new()
var _any_brain: MobBrain = MobBrain.new()
var _exporter: Exporter = Exporter.new()
var _open_editors: int = 0


## An export from the command line begins before the scan's signal reaches this plugin.
class Exporter:
	extends EditorExportPlugin

	signal beginning

	func _get_name() -> String:
		return "mobmind files"

	func _export_begin(_features: PackedStringArray, _debug: bool, _to: String, _flags: int) -> void:
		beginning.emit()


func _ready() -> void:
	var moves: Moves = Moves.new()
	moves.moved.connect(moved.emit)
	add_child(moves)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(look_over)
	_exporter.beginning.connect(look_over)
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	if _has_saver():
		ResourceSaver.remove_resource_format_saver(_saver)
	remove_export_plugin(_exporter)


func _process(_delta: float) -> void:
	# Godot drops every saver that is a script whenever a script's class changes.
	if not _has_saver():
		ResourceSaver.add_resource_format_saver(_saver)
	var open_editors: int = EditorInterface.get_script_editor().get_open_script_editors().size()
	if open_editors != _open_editors:
		_open_editors = open_editors
		look_over()
	else:
		_restore_paths()


## Mends each brain that Godot takes for a plain text file, in its list of files or in its cache.
func look_over() -> void:
	var file_system: EditorFileSystem = EditorInterface.get_resource_filesystem()
	for path: String in Project.brains():
		# Such as one that was scanned before the addon was there. Exports would leave it out.
		if file_system.get_file_type(path) != "MobBrain":
			file_system.update_file(path)
		_evict_text(path)
	_restore_paths()


func _has_saver() -> bool:
	return "brain.toml" in ResourceSaver.get_recognized_extensions(_any_brain)


## The script editor opens any file as a TextFile that takes over its path. A scene would then
## save its brain as a copy, or load the TextFile and drop it.
func _restore_paths() -> void:
	var displaced: Dictionary = MobBrain._get_displaced()
	for path: String in displaced:
		_evict_text(path)
		if not ResourceLoader.has_cached(path) and FileAccess.file_exists(path):
			displaced[path].take_over_path(path)


func _evict_text(path: String) -> void:
	var cached: Resource = load(path) if ResourceLoader.has_cached(path) else null
	if cached and cached.is_class("TextFile"):
		cached.resource_path = ""
		# It still needs to know where to save. Godot 4.3 has no way to tell it, and asks the user.
		if cached.has_method("set_path_cache"):
			cached.call("set_path_cache", path)
