@tool
extends ResourceFormatSaver
## Godot's own Save, Save As and Duplicate, for a brain. Its file is its only source, so the first
## has nothing to write, and the others copy the file.

const Includes := preload("includes.gd")
const Project := preload("project.gd")


func _recognize(resource: Resource) -> bool:
	return resource is MobBrain


func _recognize_path(_resource: Resource, path: String) -> bool:
	return MobBrain._is_brain_file(path)


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["brain.toml"] if resource is MobBrain else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var old: String = resource._get_file()
	if old == path:
		return OK
	var file: Dictionary = MobBrain._read_text(old)
	if resource.sources and not file.has("text"):
		old = resource.sources[0]
		file = {text = resource.sources[1], line_end = "\n"}
	if not file.has("text") or old.get_extension() != path.get_extension():
		return ERR_INVALID_DATA
	var new_path: Callable = func(of: String) -> String: return path if of == old else of
	var text: String = Includes.mend(file.text, old, new_path).replace("\n", file.line_end)
	return ERR_CANT_CREATE if Project.write(path, text) else OK
