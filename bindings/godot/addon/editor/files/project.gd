@tool
extends RefCounted
## Questions about the project's files.

const SCRIPT_ENDINGS: PackedStringArray = ["gd", "cs"]
const RESOURCE_ENDINGS: PackedStringArray = ["tscn", "scn", "tres", "res"]


## Every file that the FileSystem dock shows.
static func files(folder: EditorFileSystemDirectory = null) -> PackedStringArray:
	folder = folder if folder else EditorInterface.get_resource_filesystem().get_filesystem()
	var found: PackedStringArray = []
	if folder:
		for index: int in folder.get_file_count():
			found.append(folder.get_file_path(index))
		for index: int in folder.get_subdir_count():
			found.append_array(files(folder.get_subdir(index)))
	return found


static func brains() -> PackedStringArray:
	return Array(files()).filter(MobBrain._is_brain_file)


## The saved scenes and resources that refer to a file.
static func users_of(path: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for file: String in files():
		if file.get_extension() in RESOURCE_ENDINGS:
			for dependency: String in ResourceLoader.get_dependencies(file):
				if _file_of(dependency) == path:
					found.append(file)
					break
	return found


## The first error, as saved, of a brain that a scene, a resource or a script names.
static func first_error_in_use() -> Dictionary:
	for path: String in brains():
		var file: Dictionary = MobBrain._read_text(path)
		var problems: Array = MobBrain._analyse(path, {}, []).problems()
		if file.has("error"):
			var top: Vector2i = Vector2i.ZERO
			problems = [{file = path, start = top, end = top, is_error = true, message = file.error}]
		if problems and problems[0].is_error and (users_of(path) or _is_in_a_script(path)):
			return problems[0]
	return {}


## Writes a text file and tells the editor. Gives what went wrong, or "".
static func write(path: String, text: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return "Cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())]
	file.store_string(text)
	file.close()
	if FileAccess.get_file_as_bytes(path) != text.to_utf8_buffer():
		return "Cannot write all of %s. Is the disk full?" % path
	# The dock would list any other file as broken.
	if path.get_extension().to_lower() in ["toml", "scxml"]:
		EditorInterface.get_resource_filesystem().update_file(path)
	return ""


static func _is_in_a_script(path: String) -> bool:
	var id: int = ResourceLoader.get_resource_uid(path)
	var uid: String = ResourceUID.id_to_text(id) if id != ResourceUID.INVALID_ID else path
	for file: String in files():
		if file.get_extension() in SCRIPT_ENDINGS:
			var folder: String = file.get_base_dir()
			for literal: String in FileAccess.get_file_as_string(file).replace("'", '"').split('"'):
				if literal == path or literal == uid:
					return true
				if literal.ends_with(path.get_file()):
					if folder.path_join(literal).simplify_path() == path:
						return true
	return false


## A dependency is a path, or a UID and the path that it last had.
static func _file_of(dependency: String) -> String:
	var parts: PackedStringArray = dependency.split("::")
	var id: int = ResourceUID.text_to_id(parts[0])
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else parts[-1]
