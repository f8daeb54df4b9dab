@tool
extends PopupPanel
## Asks for a line of text, or a few, beside what they are about.

const Parts := preload("parts.gd")

const WIDTH: float = 340.0

var _question: Label
var _grid: GridContainer = GridContainer.new()
var _error: Label
var _fields: Dictionary = {}
var _action: Callable


func _init() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	add_child(column)
	_question = Parts.label(column)
	_grid.columns = 2
	column.add_child(_grid)
	_error = Parts.paragraph(column)
	_error.custom_minimum_size.x = Parts.scaled(WIDTH)
	_error.size.x = Parts.scaled(WIDTH)


## `action` takes the answer, and gives "" or why it is refused. `at` is on the screen.
func ask(question: String, text: String, at: Vector2, action: Callable) -> void:
	var unwrap: Callable = func(answers: Dictionary) -> String: return action.call(answers.name)
	ask_several(question, {name = text}, {}, at, unwrap)


## As `ask`, with a field for each of `texts`. The `hints` and the answers have the same keys.
func ask_several(
	question: String, texts: Dictionary, hints: Dictionary, at: Vector2, action: Callable
) -> void:
	_question.text = question
	_action = action
	_error.hide()
	_error.add_theme_color_override("font_color", Parts.colour("error"))
	add_theme_stylebox_override("panel", Parts.card())
	_fields.clear()
	for child: Node in _grid.get_children():
		child.free()
	var first: LineEdit = null
	for key: String in texts:
		var field: LineEdit = _add_field(key, texts[key], hints.get(key, ""))
		if not first or (first.text.is_empty() and field.text):
			first = field
	popup(Rect2i(at, Vector2i.ZERO))
	reset_size()
	first.grab_focus()
	first.caret_column = first.text.length()
	first.select_all()


func _add_field(key: String, text: String, hint: String) -> LineEdit:
	Parts.label(_grid, key)
	var field: LineEdit = Parts.filling(_grid, LineEdit.new())
	field.custom_minimum_size.x = Parts.scaled(WIDTH - 50.0)
	field.add_theme_font_override("font", Parts.code_font())
	field.set("keep_editing_on_text_submit", true)
	field.placeholder_text = hint
	field.text = text
	field.text_submitted.connect(_submit.unbind(1))
	field.gui_input.connect(_on_key)
	_fields[key] = field
	return field


## A field would take the first Escape for itself.
func _on_key(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		hide()


func _submit() -> void:
	var answers: Dictionary = {}
	for key: String in _fields:
		answers[key] = _fields[key].text.strip_edges()
	_error.text = _action.call(answers)
	_error.visible = not _error.text.is_empty()
	visible = _error.visible
