@tool
extends Node
## What the Edit menu, and the text's own menu, do to the file that is shown.

signal place_wanted(place: Dictionary)
## Places, each with its line as a `message`.
signal uses_found(places: Array)

const Documents := preload("documents.gd")
const FindBar := preload("find_bar.gd")
const Parts := preload("parts.gd")
const Project := preload("../files/project.gd")
const Prompt := preload("prompt.gd")

var prompt: Prompt = Prompt.new()

var _documents: Documents
var _find_bar: FindBar


func _init(documents: Documents, find_bar: FindBar) -> void:
	_documents = documents
	_find_bar = find_bar
	add_child(prompt)


func fill_edit_menu(menu: PopupMenu) -> void:
	Parts.item(menu, "Undo", _documents.undo, KEY_MASK_CTRL | KEY_Z)
	Parts.item(menu, "Redo", _documents.redo, KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_Z)
	menu.add_separator()
	Parts.item(menu, "Find...", find, KEY_MASK_CTRL | KEY_F)
	Parts.item(menu, "Toggle Comment", _toggle_comment, KEY_MASK_CTRL | KEY_K)
	add_name_items(menu)


func add_name_items(menu: PopupMenu) -> void:
	menu.add_separator()
	Parts.item(menu, "Go to Definition", go_to_definition, KEY_F12)
	Parts.item(menu, "Find Uses", find_uses, KEY_MASK_SHIFT | KEY_F12)
	Parts.item(menu, "Rename...", ask_to_rename, KEY_F2)


func find() -> void:
	_find_bar.open(_documents.current)


func go_to_definition() -> void:
	place_wanted.emit(_documents.current.analysis().definition(_documents.current.caret()))


func find_uses() -> void:
	var places: Array = _analysis().references(_documents.current.caret())
	var texts: Dictionary = _documents.unsaved_texts()
	for place: Dictionary in places:
		if not texts.has(place.file):
			texts[place.file] = MobBrain._read_text(place.file).get("text", "")
		place.message = texts[place.file].get_slice("\n", place.start.y).strip_edges()
	if places:
		uses_found.emit(places)


func ask_to_rename() -> void:
	var text: CodeEdit = _documents.current
	var at: Vector2i = text.caret()
	var word: Dictionary = text.analysis().hover(at)
	if word.is_empty():
		return
	var old: String = text.get_line(at.y).left(word.end.x).substr(word.start.x)
	var rename: Callable = func(new_name: String) -> String:
		return _documents.apply(_analysis().rename(at, new_name))
	prompt.ask("Rename " + old, old, text.get_screen_position() + text.get_caret_draw_pos(), rename)


func _analysis() -> RefCounted:
	return _documents.current.analysis(Project.brains())


func _toggle_comment() -> void:
	_documents.current.toggle_comment()
