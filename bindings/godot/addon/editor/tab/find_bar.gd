@tool
extends HBoxContainer
## Finds text in the file that is shown.

const Parts := preload("parts.gd")

var _text: TextEdit
var _field: LineEdit = LineEdit.new()


func _init() -> void:
	hide()
	_field.placeholder_text = "Find"
	_field.set("keep_editing_on_text_submit", true)
	_field.text_changed.connect(func(_new: String) -> void: _find(0))
	_field.text_submitted.connect(_find.bind(1).unbind(1))
	_field.gui_input.connect(_on_key)
	Parts.filling(self, _field)
	Parts.tool(self, "Previous match (Shift+Enter)", "MoveUp", _find.bind(-1))
	Parts.tool(self, "Next match (Enter)", "MoveDown", _find.bind(1))
	Parts.tool(self, "Close (Escape)", "Close", close)


func open(text: TextEdit) -> void:
	_text = text
	if text.has_selection():
		_field.text = text.get_selected_text(0)
	show()
	_field.grab_focus()
	_field.select_all()


func close() -> void:
	hide()
	if is_instance_valid(_text):
		_text.set_search_text("")
		if _text.is_visible_in_tree():
			_text.grab_focus()


func _on_key(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		close()
		accept_event()
	elif event is InputEventKey and event.pressed and event.keycode == KEY_ENTER:
		if event.shift_pressed:
			_find(-1)
			accept_event()


## `direction` is 1 for the next match, -1 for the one before, and 0 to stay on this one if it can.
func _find(direction: int) -> void:
	var line: int = _text.get_selection_from_line()
	var column: int = _text.get_selection_from_column()
	if not _text.has_selection():
		line = _text.get_caret_line()
		column = _text.get_caret_column()
	column = mini(column + direction, _text.get_line(line).length())
	if column < 0:
		line = posmod(line - 1, _text.get_line_count())
		column = _text.get_line(line).length()
	var flags: int = TextEdit.SEARCH_BACKWARDS if direction < 0 else 0
	var found: Vector2i = _text.search(_field.text, flags, line, column)
	_text.set_search_text(_field.text)
	_text.queue_redraw()
	_field.remove_theme_color_override("font_color")
	if found.y >= 0:
		_text.select(found.y, found.x, found.y, found.x + _field.text.length())
		_text.adjust_viewport_to_caret()
	else:
		_field.add_theme_color_override("font_color", Parts.colour("error"))
