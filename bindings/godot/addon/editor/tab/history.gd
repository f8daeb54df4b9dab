@tool
extends RefCounted
## Undo and redo, such that an edit which reached into other files is undone in all of them.

## For each such edit, by text: its version before, and its version after.
var _edits: Array[Dictionary] = []


## Makes edits, given by text. `shown` is the text from which the user will undo them.
func apply(shown: TextEdit, by_text: Dictionary) -> void:
	var versions: Dictionary = {shown: [shown.get_version(), shown.get_version()]}
	for text: TextEdit in by_text:
		var before: int = text.get_version()
		text.apply(by_text[text])
		versions[text] = [before, text.get_version()]
	if versions.size() > 1:
		_edits.append(versions)


func undo(shown: TextEdit) -> void:
	for text: TextEdit in _texts_at(shown, 1):
		text.undo()


func redo(shown: TextEdit) -> void:
	for text: TextEdit in _texts_at(shown, 0):
		if text.has_redo():
			text.redo()


func forget(text: TextEdit) -> void:
	_edits.assign(_edits.filter(func(versions: Dictionary) -> bool: return not versions.has(text)))


## The texts of the latest edit that are all still just before it, for `side` 0, or just after it.
func _texts_at(shown: TextEdit, side: int) -> Array:
	for index: int in range(_edits.size() - 1, -1, -1):
		var versions: Dictionary = _edits[index]
		var is_there: Callable = func(text: TextEdit) -> bool:
			return text.get_version() == versions[text][side]
		if versions.has(shown) and versions.keys().all(is_there):
			return versions.keys().filter(
				func(text: TextEdit) -> bool: return versions[text][0] != versions[text][1]
			)
	return [shown]
