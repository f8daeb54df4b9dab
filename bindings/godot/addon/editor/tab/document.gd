@tool
extends "completing_view.gd"
## An open file: its text, and how that stands to what is on disk.

const Project := preload("../files/project.gd")

## The last brain that the text gave.
var brain: MobBrain
## The file has changed on disk while this text had changes of its own.
var is_in_conflict: bool = false
## What has been done in the Try panel.
var tried: PackedStringArray = []

var _on_disk: String
var _line_end: String


func check() -> void:
	_is_stale = true
	var compiled: MobBrain = analysis().brain()
	if compiled:
		brain = compiled
	super()


func has_errors() -> bool:
	return not problems.is_empty() and problems[0].is_error


## `file` is what `MobBrain._read_text` gave.
func begin(file: Dictionary) -> void:
	_on_disk = file.text
	_line_end = file.line_end
	text = _on_disk
	clear_undo_history()


func is_unsaved() -> bool:
	return text != _on_disk


## Gives what went wrong, or "".
func save() -> String:
	var error: String = Project.write(path, text.replace("\n", _line_end))
	if error.is_empty():
		_on_disk = text
		is_in_conflict = false
	return error


## Takes over a change on disk, unless that would lose one made here. Tells whether there was one.
func follow_disk() -> bool:
	var file: Dictionary = MobBrain._read_text(path)
	if not file.has("text") or file.text == _on_disk:
		return false
	is_in_conflict = is_unsaved() and text != file.text
	_on_disk = file.text
	_line_end = file.line_end
	if not is_in_conflict:
		revert()
	return true


## Goes back to what is on disk, in a way that can be undone.
func revert() -> void:
	is_in_conflict = false
	replace_all(_on_disk)


## Follows a move. `mend` does to a text what has been done to the file.
func move_to(new_path: String, mend: Callable) -> void:
	path = new_path
	_on_disk = mend.call(_on_disk)
	replace_all(mend.call(text))


func replace_all(new_text: String) -> void:
	if new_text != text:
		var place: Vector2i = caret()
		var scrolled: float = scroll_vertical
		var last: int = get_line_count() - 1
		apply([{start = Vector2i.ZERO, end = Vector2i(get_line(last).length(), last), text = new_text}])
		set_caret_line(place.y, false)
		set_caret_column(place.x, false)
		scroll_vertical = scrolled
