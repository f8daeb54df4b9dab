@tool
extends VBoxContainer
## The Try panel's running tasks, each with buttons that answer it as a game would.

## The user has done this, as a scenario's line.
signal entered(line: String)

const Colours := preload("colours.gd")
const Parts := preload("parts.gd")

var _shown: Array = []


func _init() -> void:
	hide()


## Each has a `name`, its `args` as text, and a default `result` if it gives one.
func show_tasks(tasks: Array) -> void:
	if tasks == _shown:
		return
	_shown = tasks
	visible = not tasks.is_empty()
	for child: Node in get_children():
		remove_child(child)
		child.queue_free()
	for task: Dictionary in tasks:
		_add(task)


func _add(task: Dictionary) -> void:
	var line: HBoxContainer = Parts.row(self)
	var label: Label = Parts.label(line, "%s(%s)" % [task.name, ", ".join(task.args)])
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.add_theme_font_override("font", Parts.code_font())
	label.add_theme_color_override("font_color", Colours.of("task"))
	var result: LineEdit = LineEdit.new()
	result.visible = task.has("result")
	result.text = task.get("result", "")
	result.tooltip_text = "The task's result"
	result.select_all_on_focus = true
	result.custom_minimum_size.x = Parts.scaled(110.0)
	line.add_child(result)
	var finish: Callable = func() -> void:
		entered.emit(("finish %s %s" % [task.name, result.text]).strip_edges())
	result.text_submitted.connect(finish.unbind(1))
	Parts.button(line, "Finish", "StatusSuccess", finish)
	Parts.button(line, "Fail", "StatusError", entered.emit.bind("fail " + task.name))
