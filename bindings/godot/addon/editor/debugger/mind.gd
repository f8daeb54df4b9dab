@tool
extends HSplitContainer
## One mind, live or at a moment of its past: chart, timeline, values, log and "why not?".

## For the game: `set`, `send` or `switch`, with a name and a value.
signal ordered(order: String, what: String, value: Variant)

enum Choice { BREAK_THIS, BREAK_ANY, SWITCH, CLEAR }

const Breakpoints := preload("breakpoints.gd")
const Chart := preload("../chart/chart.gd")
const Notes := preload("notes.gd")
const Past := preload("past.gd")
const Timeline := preload("timeline.gd")
const Values := preload("values.gd")

const HINT: String = "Click a state to ask why not. Right-click it for a breakpoint."
## Above this many states, the chart begins without conditions and actions.
const MOST_DETAILED_STATES: int = 8
const MOST_WHY_HEIGHT: float = 120.0

var chart: Chart = Chart.new()
var timeline: Timeline = Timeline.new()
var values: Values = Values.new()
var notes: Notes = Notes.new()
var heading: Label = Label.new()
var why: RichTextLabel = RichTextLabel.new()
var live: Button = Button.new()
var go_on: Button = Button.new()
var details: Button = Button.new()
var menu: PopupMenu = PopupMenu.new()
var past: Past = Past.new()
## Why it cannot be changed any more, or "".
var ending: String = "":
	set(value):
		ending = value
		_show_moment()
## What it did that has stopped the game, or "".
var halt: String = "":
	set(value):
		halt = value
		_show_moment()

var _breakpoints: Breakpoints
var _view: MobDebugView = MobDebugView.new()
## The game's last answer.
var _news: Dictionary = {}
var _key: String = ""
var _index: int = -1
## Gives the text under the chart for the moment that is shown.
var _question: Callable
var _menu_state: String = ""


func _init(breakpoints: Breakpoints) -> void:
	_breakpoints = breakpoints
	_breakpoints.changed.connect(_show_breakpoints)
	var editor_scale: float = EditorInterface.get_editor_scale()
	var middle: VBoxContainer = VBoxContainer.new()
	middle.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for part: Control in [_make_bar(), chart, why, timeline]:
		middle.add_child(part)
	var side: TabContainer = TabContainer.new()
	side.custom_minimum_size.x = 280 * editor_scale
	side.add_child(values)
	side.add_child(notes)
	for part: Node in [middle, side, menu]:
		add_child(part)
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	chart.custom_minimum_size.y = 60 * editor_scale
	why.selection_enabled = true
	why.resized.connect(_fit_why, CONNECT_DEFERRED)
	chart.state_clicked.connect(_on_state_clicked)
	chart.transition_clicked.connect(_on_transition_clicked)
	chart.background_clicked.connect(_ask.bind(Callable(), "").unbind(1))
	timeline.scrubbed.connect(go_to)
	notes.chosen.connect(func(time: float) -> void: go_to(past.index_at(time)))
	values.edited.connect(_on_edited)
	values.event_sent.connect(func(event: String) -> void: ordered.emit("send", event, null))
	values.event_chosen.connect(func(it: String) -> void: _ask(_view._why_not_event.bind(it), ""))
	menu.id_pressed.connect(_on_menu)


## Forgets the mind, for another or none.
func clear() -> void:
	_news = {}
	_key = ""
	_forget_past()
	chart.show_brain(null)
	live.set_pressed_no_signal(true)
	ending = ""
	halt = ""
	_ask(Callable(), "")


## What the game need not send again.
func seen() -> Dictionary:
	return _news.get("seen", {})


func take(news: Dictionary) -> void:
	_news.merge(news, true)
	if news.has("sources"):
		_open(news.key, news.sources)
	past.add(news.get("frames", []))
	past.names.merge(news.get("names", {}), true)
	notes.add(news.get("notes", []))
	for note: Array in news.get("notes", []):
		if note[Past.Note.TRANSITION] >= 0 and not news.has("sources"):
			chart.flash_transition(note[Past.Note.TRANSITION])
	_index = past.frames.size() - 1
	ending = "" if news.has("frames") else "it is gone"


## Leaves the present, and shows one frame of the past.
func go_to(index: int) -> void:
	if past.frames:
		_index = clampi(index, 0, past.frames.size() - 1)
		live.set_pressed_no_signal(false)
		_show_moment()


func _make_bar() -> HBoxContainer:
	var bar: HBoxContainer = HBoxContainer.new()
	heading.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	heading.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	heading.mouse_filter = Control.MOUSE_FILTER_PASS
	bar.add_child(heading)
	var key: InputEventKey = InputEventKey.new()
	key.keycode = KEY_F12
	go_on.shortcut = Shortcut.new()
	go_on.shortcut.events = [key]
	go_on.icon = EditorInterface.get_editor_theme().get_icon("DebugContinue", "EditorIcons")
	_add_button(bar, go_on, "", "Continue").hide()
	details.toggle_mode = true
	details.toggled.connect(func(on: bool) -> void: chart.brief = not on)
	_add_button(bar, details, "Details", "Shows conditions and actions.")
	_add_button(bar, Button.new(), "Fit", "Shows the whole chart.").pressed.connect(chart.fit)
	var back: Button = _add_button(bar, Button.new(), " < ", "One frame back")
	back.pressed.connect(func() -> void: go_to(_index - 1))
	var on: Button = _add_button(bar, Button.new(), " > ", "One frame on")
	on.pressed.connect(func() -> void: go_to(_index + 1))
	live.toggle_mode = true
	live.toggled.connect(_on_live_toggled)
	_add_button(bar, live, "Live", "Follows the game. Turn it off to look at this moment.")
	return bar


func _add_button(bar: Control, button: Button, text: String, tip: String) -> Button:
	button.text = text
	button.tooltip_text = tip
	button.theme_type_variation = "FlatButton"
	bar.add_child(button)
	return button


func _open(key: String, sources: PackedStringArray) -> void:
	var brain: MobBrain = MobBrain.new()
	brain.sources = sources
	_view._open(sources)
	_forget_past()
	chart.show_brain(brain)
	if key != _key and brain:
		details.set_pressed_no_signal(brain.get_states().size() <= MOST_DETAILED_STATES)
		chart.brief = not details.button_pressed
		chart.fit()
	_key = key
	_show_breakpoints()


func _forget_past() -> void:
	past = Past.new()
	_index = -1
	notes.clear()


func _can_edit() -> bool:
	return live.button_pressed and not ending and not _news.get("is_following", true)


func _show_moment() -> void:
	var view: Dictionary = {}
	if _index >= 0:
		view = _view._show(past.frames[_index][Past.Frame.SAVE], past.names)
	if view and _index == past.frames.size() - 1:
		view.blackboard = _news.blackboard
		view.tokens = _news.tokens
	chart.set_active(view.get("states", {}).keys(), view.get("current_steps", []))
	chart.set_suspended(view.get("suspended", []))
	values.show_view(view, _can_edit())
	timeline.show_past(past, _index)
	heading.text = "%s: %s" % [_news.title, _status()] if _news.has("title") else ending
	if view.get("time_scale", 1.0) != 1.0:
		heading.text += ", time scale %s" % String.num(view.time_scale, 2)
	heading.tooltip_text = _news.get("path", "")
	var text: String = _question.call() if _question.is_valid() else HINT
	if text != why.text:
		why.text = text
		_fit_why()


func _fit_why() -> void:
	var most: float = MOST_WHY_HEIGHT * EditorInterface.get_editor_scale()
	var margins: float = why.get_theme_stylebox("normal").get_minimum_size().y
	why.custom_minimum_size.y = minf(why.get_content_height() + margins, most)


func _status() -> String:
	if _index < past.frames.size() - 1:
		return "%.2f s earlier" % (past.end() - past.time_of(_index))
	if ending or halt:
		return ending if ending else halt
	if not live.button_pressed:
		return "held"
	if _news.is_following:
		return "follows another peer, and knows only the replicated variables"
	return "paused" if _news.is_paused else "live"


func _show_breakpoints() -> void:
	chart.set_marked(_breakpoints.states_of(_key, _news.get("path", "")))


func _ask(question: Callable, state: String) -> void:
	_question = question
	chart.selected_state = state
	_show_moment()


func _on_edited(section: String, title: String, text: String) -> void:
	var read: Dictionary = _view._read(title, text)
	if read.has("error"):
		_ask(func() -> String: return read.error, "")
	else:
		ordered.emit("set", "%s/%s" % [section, title], read.value)


func _on_live_toggled(on: bool) -> void:
	if on:
		_index = past.frames.size() - 1
	_show_moment()


func _on_transition_clicked(index: int, _button: MouseButton) -> void:
	var target: String = _view._target_of(index)
	if target:
		_ask(_view._why_not.bind(target), target)


func _on_state_clicked(path: String, button: MouseButton) -> void:
	if button != MOUSE_BUTTON_RIGHT:
		_ask(_view._why_not.bind(path), path)
		return
	_menu_state = path
	menu.clear()
	menu.add_check_item("Break When This Mind Enters", Choice.BREAK_THIS)
	menu.add_check_item("Break When Any Mind Enters", Choice.BREAK_ANY)
	menu.add_item("Switch To It Now", Choice.SWITCH)
	menu.add_item("Remove All State Breakpoints", Choice.CLEAR)
	menu.set_item_checked(Choice.BREAK_THIS, _breakpoints.has(_key, path, _news.path))
	menu.set_item_checked(Choice.BREAK_ANY, _breakpoints.has(_key, path, ""))
	menu.set_item_disabled(Choice.SWITCH, not _can_edit())
	menu.set_item_disabled(Choice.CLEAR, _breakpoints.list.is_empty())
	menu.popup(Rect2i(get_screen_position() + get_local_mouse_position(), Vector2i.ZERO))


func _on_menu(choice: Choice) -> void:
	match choice:
		Choice.BREAK_THIS:
			_breakpoints.toggle(_key, _menu_state, _news.get("path", ""))
		Choice.BREAK_ANY:
			_breakpoints.toggle(_key, _menu_state, "")
		Choice.SWITCH:
			ordered.emit("switch", _menu_state, null)
		Choice.CLEAR:
			_breakpoints.clear()
