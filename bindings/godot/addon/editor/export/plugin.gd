@tool
extends EditorPlugin
## Adds the check that an export has mobmind's library.

const LibraryCheck := preload("library_check.gd")

var _check := LibraryCheck.new()


func _enter_tree() -> void:
	add_export_plugin(_check)


func _exit_tree() -> void:
	remove_export_plugin(_check)
