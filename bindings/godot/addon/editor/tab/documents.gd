@tool
extends MarginContainer
## The open files, of which one is shown.

signal opened(document: Document)
## Another file is shown, or none.
signal switched
## The file that is shown has been checked, or saved.
signal refreshed

const Document := preload("document.gd")
const History := preload("history.gd")
const Includes := preload("../files/includes.gd")
const Parts := preload("parts.gd")

const DISK_SECONDS: float = 1.0

## For the owner to place.
var bar: TabBar = TabBar.new()
var current: Document

var _open: Array[Document] = []
var _history: History = History.new()


func _init() -> void:
	bar.tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	_style_bar()
	bar.focus_mode = Control.FOCUS_NONE
	bar.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	bar.tab_clicked.connect(func(index: int) -> void: show_document(_open[index]))
	bar.tab_close_pressed.connect(func(index: int) -> void: ask_to_close(_open[index]))
	var timer: Timer = Timer.new()
	timer.wait_time = DISK_SECONDS
	timer.autostart = true
	timer.timeout.connect(_follow_disk_if_shown)
	add_child(timer)
	visibility_changed.connect(_follow_disk_if_shown)


func paths() -> PackedStringArray:
	return _open.map(func(document: Document) -> String: return document.path)


## Opens a file, if need be, without showing it. Tells the user if it cannot be read.
func open(path: String) -> Document:
	if path in paths():
		return _open[paths().find(path)]
	var file: Dictionary = MobBrain._read_text(path)
	if file.has("error"):
		Parts.complain(file.error)
		return null
	var document: Document = Document.new()
	document.path = path
	document.unsaved_texts = unsaved_texts
	document.begin(file)
	document.hide()
	document.text_changed.connect(_name_tabs)
	document.gui_input.connect(undo_or_redo)
	document.checked.connect(_refresh)
	add_child(document)
	_open.append(document)
	bar.add_tab()
	_name_tabs()
	opened.emit(document)
	return document


func show_document(document: Document) -> void:
	if current:
		current.hide()
	current = document
	if current:
		current.show()
		bar.current_tab = _open.find(current)
	switched.emit()
	if current:
		current.check()


func unsaved_texts() -> Dictionary:
	var texts: Dictionary = {}
	for document: Document in _open:
		if document.is_unsaved():
			texts[document.path] = document.text
	return texts


## Makes the language service's edits, opening the files that they are in. Gives its error, or "".
func apply(outcome: Dictionary) -> String:
	var by_document: Dictionary = {}
	for edit: Dictionary in outcome.get("edits", []):
		var document: Document = open(edit.file)
		if not document:
			return "Cannot change %s." % edit.file
		by_document.get_or_add(document, []).append(edit)
	if by_document:
		_history.apply(current, by_document)
		current.check()
	return outcome.get("error", "")


func undo() -> void:
	_history.undo(current)
	current.check()


func redo() -> void:
	_history.redo(current)
	current.check()


## Does so if this is the key for undo or redo, and tells whether it was.
func undo_or_redo(event: InputEvent) -> bool:
	if event.is_action_pressed("ui_redo", true, true):
		redo()
	elif event.is_action_pressed("ui_undo", true, true):
		undo()
	else:
		return false
	accept_event()
	return true


func save(document: Document) -> bool:
	var error: String = document.save()
	if error:
		Parts.complain(error)
	_refresh()
	return error.is_empty()


## Leaves alone a file that something else has changed too, until the user has chosen.
func save_all() -> void:
	_follow_disk()
	for document: Document in _open:
		if document.is_unsaved() and not document.is_in_conflict:
			save(document)


func ask_to_close(document: Document) -> void:
	if not document.is_unsaved():
		close(document)
		return
	var dialog: ConfirmationDialog = ConfirmationDialog.new()
	dialog.dialog_text = "Save changes to %s?" % document.path.get_file()
	dialog.ok_button_text = "Save"
	dialog.add_button("Discard").pressed.connect(
		func() -> void:
			dialog.hide()
			close(document)
	)
	dialog.confirmed.connect(
		func() -> void:
			if save(document):
				close(document)
	)
	Parts.show_once(dialog)


func close(document: Document) -> void:
	var index: int = _open.find(document)
	_open.remove_at(index)
	bar.remove_tab(index)
	_history.forget(document)
	document.queue_free()
	if document != current:
		show_document(current)
	else:
		show_document(_open[mini(index, _open.size() - 1)] if _open else null)


## Follows files that have moved. `new_path` gives a file's path from its old one.
func follow(new_path: Callable) -> void:
	for document: Document in _open:
		document.move_to(new_path.call(document.path), Includes.mend.bind(document.path, new_path))
	show_document(current)


## Closes the files that have been deleted, unless that would lose changes.
func close_deleted() -> void:
	for document: Document in _open.duplicate():
		if not FileAccess.file_exists(document.path) and not document.is_unsaved():
			close(document)


## The editor's own tabs are made to stand on a darker strip, and look inverted in a toolbar.
func _style_bar() -> void:
	for state: String in ["selected", "unselected", "hovered"]:
		var style: StyleBoxFlat = StyleBoxFlat.new()
		style.bg_color = Color(0.5, 0.5, 0.5, 0.0 if state == "unselected" else 0.14)
		style.border_color = Parts.colour("accent")
		style.border_width_bottom = roundi(Parts.scaled(2.0)) if state == "selected" else 0
		style.set_content_margin_all(Parts.scaled(6.0))
		style.content_margin_left = Parts.scaled(12.0)
		style.content_margin_right = Parts.scaled(12.0)
		bar.add_theme_stylebox_override("tab_" + state, style)


func _follow_disk_if_shown() -> void:
	if is_visible_in_tree():
		_follow_disk()


func _follow_disk() -> void:
	var changed: Array = _open.filter(func(document: Document) -> bool: return document.follow_disk())
	if current and (changed or _has_include_changed()):
		current.check()


func _has_include_changed() -> bool:
	var sources: PackedStringArray = current.brain.sources if current.brain else PackedStringArray()
	for index: int in range(2, sources.size(), 2):
		var is_open: bool = sources[index] in paths()
		if not is_open and MobBrain._read_text(sources[index]).get("text") != sources[index + 1]:
			return true
	return current.has_errors() and current.problems[0].file != current.path


func _refresh() -> void:
	_name_tabs()
	if current:
		refreshed.emit()


func _name_tabs() -> void:
	for index: int in _open.size():
		var document: Document = _open[index]
		var title: String = document.path.get_file().trim_suffix(".brain.toml")
		bar.set_tab_title(index, title + ("(*)" if document.is_unsaved() else ""))
		bar.set_tab_tooltip(index, document.path)
		bar.set_tab_icon(index, Parts.icon("StatusError") if document.has_errors() else null)
