@tool
extends "chart_gestures.gd"
## The chart beside the text. What is done to it becomes the language service's edit of the text.

## The user has picked this place, or an edit has made it.
signal place_picked(place: Dictionary)
## The menu of a state is about to open, and may be added to.
signal state_menu_opening(menu: PopupMenu, path: String)

const Documents := preload("documents.gd")
const Project := preload("../files/project.gd")
const Prompt := preload("prompt.gd")

const HINT: String = "Double-click to add or change. Drag from a state's arrow to link it."
const TRIGGER_HINTS: Dictionary = {
	"when": "a condition: distance < 80", "on": "an event: hit", "after": "a time: 0.5s"
}

var prompt: Prompt = Prompt.new()

var _documents: Documents
var _menu: PopupMenu = PopupMenu.new()
## Until the chart has been used, or has had something else to say.
var _hint: String = HINT


func _init(documents: Documents) -> void:
	super()
	_documents = documents
	custom_minimum_size.x = Parts.scaled(160.0)
	foot = Parts.scaled(30.0)
	add_child(prompt)
	add_child(_menu)
	state_clicked.connect(_on_state_clicked)
	transition_clicked.connect(_on_transition_clicked)
	background_clicked.connect(_on_background_clicked)
	double_clicked.connect(_on_double_clicked)
	linked.connect(link)
	dropped.connect(move_state)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and _on_key(event):
		accept_event()
	else:
		super(event)


## Draws the file that is shown, or the last of it that had no errors.
func refresh() -> void:
	var brain: MobBrain = _documents.current.brain
	if brain != _brain:
		show_brain(brain)
	is_editable = not _documents.current.has_errors()
	caption = _hint
	if not is_editable:
		caption = "This is the chart before the errors." if brain else "The text has errors."


## Selects what is at the caret.
func follow_caret() -> void:
	if is_editable:
		var part: Dictionary = _documents.current.analysis().part_at(_documents.current.caret())
		_select(part.state if part.transition < 0 else "", part.transition)
		reveal(_selected_rect())


func pick_state(path: String) -> void:
	_select(path, -1)
	place_picked.emit(_analysis().locate_state(path))


func pick_transition(index: int) -> void:
	_select("", index)
	place_picked.emit(_analysis().locate_transition(index) if is_editable else {})


func ask_to_add(parent: String, then: Callable = Callable()) -> void:
	var add: Callable = func(new_name: String) -> String:
		var error: String = _edit("add_state", [parent, new_name])
		if error.is_empty():
			pick_state(_joined(parent, new_name))
			if then:
				then.call_deferred(_joined(parent, new_name))
		return error
	_ask("New state in " + parent if parent else "New state", "", add)


func ask_to_rename(path: String) -> void:
	var rename: Callable = func(new_name: String) -> String:
		var error: String = _edit("rename_state", [path, new_name])
		if error.is_empty():
			pick_state(_joined(parent_of(path), new_name))
		return error
	_ask("Rename " + path, name_of(path), rename)


func ask_for_condition(index: int) -> void:
	var change: Callable = func(triggers: Dictionary) -> String:
		var error: String = _edit("set_triggers", [index, triggers])
		if error.is_empty():
			pick_transition(index)
		return error
	grab_focus()
	var question: String = "Take it when all of these hold"
	prompt.ask_several(question, _analysis().triggers(index), TRIGGER_HINTS, _prompt_place(), change)


## Adds a transition, and asks for its condition. Without `to`, it goes to a new state.
func link(from: String, to: String) -> void:
	if to.is_empty():
		ask_to_add(parent_of(from), func(made: String) -> void: link(from, made))
	elif _attempt("add_transition", [from, to]):
		var index: int = _analysis().last_go(from)
		if index >= 0:
			pick_transition(index)
			ask_for_condition(index)


func move_state(path: String, parent: String) -> void:
	if _attempt("move_state", [path, parent]):
		pick_state(_joined(parent, name_of(path)))


func delete_selected() -> void:
	if selected_transition >= 0:
		_attempt("delete_transition", [selected_transition])
	elif selected_state:
		_attempt("delete_state", [selected_state])
	_select("", -1)


func _analysis() -> RefCounted:
	return _documents.current.analysis()


## Asks the language service for an edit, and makes it. Gives why not, or "".
func _edit(method: String, arguments: Array) -> String:
	_hint = ""
	return _documents.apply(_documents.current.analysis(Project.brains()).callv(method, arguments))


func _attempt(method: String, arguments: Array) -> bool:
	var error: String = _edit(method, arguments)
	if error:
		Parts.complain(error)
	return error.is_empty()


func _ask(question: String, text: String, action: Callable) -> void:
	grab_focus()
	prompt.ask(question, text, _prompt_place(), action)


func _prompt_place() -> Vector2:
	var rect: Rect2 = _selected_rect()
	var at: Vector2 = Vector2(rect.position.x, rect.end.y + 6.0) if rect.has_area() else _pointer
	var room: Vector2 = size - Vector2(360.0, 170.0) * Parts.scaled(1.0)
	if at.y > room.y and rect.has_area():
		at.y = rect.position.y - (size.y - room.y)
	return get_screen_position() + at.clamp(Vector2.ZERO, room.maxf(0.0))


func _select(path: String, index: int) -> void:
	selected_state = path
	selected_transition = index


func _selected_rect() -> Rect2:
	return state_rect(selected_state) if selected_state else transition_rect(selected_transition)


func _on_key(event: InputEventKey) -> bool:
	if _documents.undo_or_redo(event):
		return true
	if event.keycode == KEY_F and not event.is_command_or_control_pressed():
		fit()
	elif event.keycode in [KEY_DELETE, KEY_BACKSPACE] and is_editable:
		delete_selected()
	elif event.keycode in [KEY_F2, KEY_ENTER] and is_editable:
		if selected_transition >= 0:
			ask_for_condition(selected_transition)
		elif selected_state:
			ask_to_rename(selected_state)
	else:
		return false
	return true


func _on_double_clicked(path: String, index: int) -> void:
	if index >= 0:
		ask_for_condition(index)
	elif path and _is_on_name(path, _pointer):
		ask_to_rename(path)
	else:
		_select("", -1)
		ask_to_add(path)


func _on_state_clicked(path: String, button: MouseButton) -> void:
	pick_state(path)
	if button == MOUSE_BUTTON_RIGHT and is_editable:
		_menu.clear()
		Parts.item(_menu, "Add State Inside...", ask_to_add.bind(path))
		Parts.item(_menu, "Rename...", ask_to_rename.bind(path), KEY_F2)
		if parent_of(path):
			var out: Callable = move_state.bind(path, parent_of(parent_of(path)))
			Parts.item(_menu, "Move Out of " + name_of(parent_of(path)), out)
		Parts.item(_menu, "Delete", delete_selected, KEY_DELETE)
		state_menu_opening.emit(_menu, path)
		_open_menu()


func _on_transition_clicked(index: int, button: MouseButton) -> void:
	pick_transition(index)
	if button == MOUSE_BUTTON_RIGHT and is_editable:
		_menu.clear()
		Parts.item(_menu, "Edit Condition...", ask_for_condition.bind(index), KEY_F2)
		Parts.item(_menu, "Delete", delete_selected, KEY_DELETE)
		_open_menu()


func _on_background_clicked(button: MouseButton) -> void:
	_select("", -1)
	if button == MOUSE_BUTTON_RIGHT and is_editable:
		_menu.clear()
		Parts.item(_menu, "Add State...", ask_to_add.bind(""))
		Parts.item(_menu, "Show All", fit, KEY_F)
		_open_menu()


func _open_menu() -> void:
	_menu.popup(Rect2i(get_screen_position() + _pointer, Vector2i.ZERO))
	_menu.reset_size()


static func _joined(parent: String, child: String) -> String:
	return parent + "." + child if parent else child
