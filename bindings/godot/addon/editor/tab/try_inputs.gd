@tool
extends VBoxContainer
## The Try panel's fields and buttons: what a game would write and send.

## The user has done this, as a scenario's line.
signal entered(line: String)

const Colours := preload("colours.gd")
const Parts := preload("parts.gd")

const LONGEST_NAME: int = 24

var _grid: GridContainer
## By name.
var _vars: Dictionary = {}
var _timers: Dictionary = {}
## What the controls were made for.
var _shape: Array = []


## `now` and `events` are a trial's.
func show_values(now: Dictionary, events: Array) -> void:
	var vars: Array = now.get("vars", [])
	var timers: Array = now.get("timers", [])
	var shape: Array = [events, vars.map(_shape_of), timers.map(_shape_of)]
	if shape != _shape:
		_shape = shape
		_make(vars, timers, events)
	for value: Dictionary in vars:
		var control: Control = _vars[value.name]
		if control is CheckBox:
			control.set_pressed_no_signal(value.text == "true")
		elif control is OptionButton:
			control.select(value.choices.find(value.text))
		elif control is Range:
			control.set_value_no_signal(value.text.to_float())
			control.queue_redraw()
		elif control.text == control.get_meta("shown", "") or not control.has_focus():
			control.set_meta("shown", value.text)
			if control.text != value.text:
				control.text = value.text
	for timer: Dictionary in timers:
		_timers[timer.name].text = "%.2f s left" % timer.left if timer.left > 0.0 else "stopped"


func _make(vars: Array, timers: Array, events: Array) -> void:
	for child: Node in get_children():
		remove_child(child)
		child.queue_free()
	_grid = GridContainer.new()
	_grid.columns = 2
	add_child(_grid)
	for value: Dictionary in vars:
		_add_name(value.name, "variable")
		_vars[value.name] = _add_value(value)
	for timer: Dictionary in timers:
		_add_name(timer.name, "timer")
		_timers[timer.name] = Parts.label(_grid)
	var plain: HFlowContainer = HFlowContainer.new()
	add_child(plain)
	for event: Dictionary in events:
		_add_event(event, _grid if event.fields else plain)


func _add_name(text: String, kind: String) -> void:
	var label: Label = Parts.label(_grid, _short(text))
	label.add_theme_color_override("font_color", Colours.of(kind))


func _add_value(value: Dictionary) -> Control:
	var write: Callable = func(to: Variant) -> void: entered.emit("set %s %s" % [value.name, to])
	if value.is_flag:
		var box: CheckBox = CheckBox.new()
		box.toggled.connect(write)
		return Parts.filling(_grid, box)
	if value.choices:
		var list: OptionButton = OptionButton.new()
		list.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		for choice: String in value.choices:
			list.add_item(choice)
		list.item_selected.connect(func(index: int) -> void: write.call(value.choices[index]))
		return Parts.filling(_grid, list)
	if value.has("range") and value.range.is_finite():
		var slider: EditorSpinSlider = EditorSpinSlider.new()
		slider.min_value = snappedf(value.range.x, 0.001)
		slider.max_value = snappedf(value.range.y, 0.001)
		slider.step = 1.0 if value.is_int else 0.001
		slider.allow_greater = true
		slider.allow_lesser = true
		slider.value_changed.connect(func(to: float) -> void: write.call(str(to).trim_suffix(".0")))
		return Parts.filling(_grid, slider)
	var field: LineEdit = LineEdit.new()
	field.select_all_on_focus = true
	field.text_submitted.connect(_write.bind(value.name, field).unbind(1))
	field.focus_exited.connect(_write.bind(value.name, field))
	return Parts.filling(_grid, field)


func _add_event(event: Dictionary, parent: Control) -> void:
	var payload: LineEdit = LineEdit.new()
	var send: Callable = func() -> void:
		entered.emit(("send %s %s" % [event.name, payload.text]).strip_edges())
	var button: Button = Parts.button(parent, _short(event.name), "Signal", send)
	button.tooltip_text = "Send " + event.name
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	payload.visible = not event.fields.is_empty()
	payload.text = " ".join(event.fields.map(func(field: Dictionary) -> String: return field.text))
	payload.tooltip_text = " ".join(
		event.fields.map(func(field: Dictionary) -> String: return field.name)
	)
	payload.text_submitted.connect(send.unbind(1))
	Parts.filling(parent, payload)


func _write(variable: String, field: LineEdit) -> void:
	if field.text != field.get_meta("shown", ""):
		field.set_meta("shown", field.text)
		entered.emit("set %s %s" % [variable, field.text.strip_edges()])


static func _short(text: String) -> String:
	return text if text.length() <= LONGEST_NAME else "…" + text.right(LONGEST_NAME - 1)


static func _shape_of(value: Dictionary) -> Dictionary:
	var shape: Dictionary = value.duplicate()
	shape.erase("text")
	shape.erase("left")
	return shape
