@tool
extends RefCounted
## Keeps `include` and `extends` pointing at the same files when files move.

const Project := preload("project.gd")


## Rewrites the `roots`, and the files that they name, where they need it.
static func mend_files(roots: Array, old_path: Callable, new_path: Callable) -> void:
	var waiting: Array = roots.duplicate()
	var seen: Dictionary = {}
	while waiting:
		var path: String = waiting.pop_back()
		var file: Dictionary = {} if seen.has(path) else MobBrain._read_text(path)
		seen[path] = true
		if not file.has("text"):
			continue
		var mended: String = mend(file.text, old_path.call(path), new_path, waiting)
		if mended != file.text:
			var error: String = Project.write(path, mended.replace("\n", file.line_end))
			if error:
				push_error(error)


## The text of the file that was at `old`, as it must be now. `named` gets the files that it names.
static func mend(text: String, old: String, new_path: Callable, named: Array = []) -> String:
	var path: String = new_path.call(old)
	var lines: PackedStringArray = text.split("\n")
	var analysis: RefCounted = MobBrain._analyse(path, {path: text}, [])
	for line: int in lines.size():
		var tokens: Array = analysis.tokens_on(line)
		tokens.reverse()
		for token: Dictionary in tokens:
			if token.kind != "file":
				continue
			var name: String = lines[line].substr(token.column, token.length)
			var target: String = new_path.call(_join(old, name))
			named.append(target)
			if _join(path, name) != target:
				name = target if name.is_absolute_path() else _relative(path, target)
				lines[line] = lines[line].erase(token.column, token.length).insert(token.column, name)
	return "\n".join(lines)


static func _join(from: String, name: String) -> String:
	return (name if name.is_absolute_path() else from.get_base_dir().path_join(name)).simplify_path()


static func _relative(from: String, target: String) -> String:
	var folder: String = from.get_base_dir()
	var up: String = ""
	while not target.begins_with(folder.path_join("")):
		if folder == folder.get_base_dir():
			return target
		folder = folder.get_base_dir()
		up += "../"
	return up + target.trim_prefix(folder.path_join(""))
