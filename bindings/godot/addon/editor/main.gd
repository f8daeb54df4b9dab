@tool
extends EditorPlugin
## The script of the extension's own plugin. It adds each `plugin.gd` of the folders beside it.
##
## `_enter_tree`, `_process` and `_exit_tree` are the extension's: defining one here would hide it.


func _ready() -> void:
	var folder: String = (get_script() as Script).resource_path.get_base_dir()
	for part: String in DirAccess.get_directories_at(folder):
		var path: String = folder.path_join(part).path_join("plugin.gd")
		if FileAccess.file_exists(path):
			var plugin: EditorPlugin = (load(path) as GDScript).new()
			plugin.name = part.to_pascal_case()
			add_child(plugin)
