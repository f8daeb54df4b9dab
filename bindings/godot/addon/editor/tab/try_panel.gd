@tool
extends VBoxContainer
## Plays the game's part for one agent of the brain that is shown, and lights its chart.

const Chart := preload("../chart/chart.gd")
const Colours := preload("colours.gd")
const Document := preload("document.gd")
const Inputs := preload("try_inputs.gd")
const Parts := preload("parts.gd")
const Project := preload("../files/project.gd")
const Tasks := preload("try_tasks.gd")
const Trial := preload("trial.gd")

## More would freeze the editor.
const MOST_STEPS: int = 100_000
const MOST_TRACE_LINES: int = 300
const TRACE_KINDS: Dictionary = {
	"enter": "state", "return": "state", "emit": "cue", "start": "task"
}

var trial: Trial

var _chart: Chart
var _document: Document
var _brain: MobBrain
var _run: Button
var _clock: Label
var _inputs: Inputs = Inputs.new()
var _tasks: Tasks = Tasks.new()
var _trace: RichTextLabel = RichTextLabel.new()
var _command: LineEdit = LineEdit.new()
var _error: Label
## How many lines of the trace are on show.
var _traced: int = 0
## Seconds that have passed, and have not been stepped.
var _owed: float = 0.0


func _init(chart: Chart) -> void:
	_chart = chart
	hide()
	var bar: HBoxContainer = Parts.row(self)
	Parts.tool(bar, "Start again", "Reload", _replay.bind(PackedStringArray()))
	Parts.tool(bar, "Take back the last thing done", "PlayStartBackwards", take_back)
	_run = Parts.tool(bar, "Let time run", "Play", _show_running)
	_run.toggle_mode = true
	Parts.tool(bar, "One step, of 1/60 s", "", play.bind("step")).text = "Step"
	Parts.tool(bar, "A second of steps", "", play.bind("step 60")).text = "+1 s"
	_clock = Parts.filling(bar, Label.new())
	_clock.clip_text = true
	_clock.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	Parts.tool(bar, "Save as a scenario, for `mobmind test`", "Save", _ask_to_save)

	add_child(_tasks)
	_tasks.entered.connect(play)
	var halves: HSplitContainer = Parts.filling(self, HSplitContainer.new())
	var scroll: ScrollContainer = Parts.filling(halves, ScrollContainer.new())
	scroll.custom_minimum_size.y = Parts.scaled(120.0)
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	Parts.filling(scroll, _inputs)
	_inputs.entered.connect(play)
	Parts.filling(halves, _trace)
	_trace.scroll_following = true
	_trace.selection_enabled = true
	_error = Parts.paragraph(self)
	_error.hide()
	_command.placeholder_text = "A scenario's line, such as: why chase"
	_command.set("keep_editing_on_text_submit", true)
	_command.text_submitted.connect(_on_command)
	add_child(_command)
	visibility_changed.connect(func() -> void: follow(_document))


func _process(delta: float) -> void:
	if _run.button_pressed and is_visible_in_tree():
		_owed += minf(delta, 0.25)
		# One at a time, so that the scenario expects each state on the step that reached it.
		while _owed > 0.0 and _run.button_pressed:
			_owed -= 1.0 / Trial.STEPS_A_SECOND
			if not play("step"):
				_run.button_pressed = false
				_show_running()


## Tries the brain of this file. When it changes, all that was done is played again on the new one.
func follow(document: Document) -> void:
	_document = document if is_instance_valid(document) else null
	var brain: MobBrain = _document.brain if _document and is_visible_in_tree() else null
	if brain != _brain:
		_brain = brain
		_replay(_document.tried if _document else PackedStringArray())


## Plays a scenario's line, and tells whether it could.
func play(line: String) -> bool:
	if not trial or line.get_slice("#", 0).strip_edges().is_empty():
		return false
	if trial.lines.is_empty() and Trial.is_seed(line):
		_replay([line])
		return true
	var is_too_long: bool = Trial.steps_in(line) > MOST_STEPS
	_complain("at most %d steps at a time" % MOST_STEPS if is_too_long else trial.play(line))
	_document.tried = trial.lines
	if not _error.visible:
		for index: int in trial.taken:
			_chart.flash_transition(index)
	_show()
	return not _error.visible


func take_back() -> void:
	if trial and trial.lines:
		_replay(trial.lines.slice(0, -1))


func add_to_menu(menu: PopupMenu, path: String) -> void:
	if trial:
		menu.add_separator()
		Parts.item(menu, "Why Not Here?", play.bind("why " + path))
		Parts.item(menu, "Go Here", play.bind("goto " + path))


func save_scenario(path: String) -> void:
	_complain(Project.write(path, trial.scenario()))


func _on_command(line: String) -> void:
	if play(line):
		_command.clear()


func _replay(lines: PackedStringArray) -> void:
	trial = Trial.new(_brain, lines) if _brain else null
	if trial:
		_document.tried = trial.lines
	_trace.clear()
	_traced = 0
	_complain(trial.spawn_error if trial else "")
	_show()


func _show() -> void:
	var now: Dictionary = trial.now if trial else {}
	_chart.set_active(now.get("active", []), now.get("current_steps", []))
	_chart.set_suspended(now.get("suspended", []))
	if not trial:
		return
	_tasks.show_tasks(now.get("tasks", []))
	_inputs.show_values(now, trial.events)
	_clock.text = "%.2f s, step %d" % [float(trial.steps) / Trial.STEPS_A_SECOND, trial.steps]
	for line: String in trial.trace.slice(maxi(_traced, trial.trace.size() - MOST_TRACE_LINES)):
		_add_to_trace(line)
	_traced = trial.trace.size()
	while _trace.get_paragraph_count() > MOST_TRACE_LINES:
		_trace.remove_paragraph(0)


func _add_to_trace(line: String) -> void:
	var words: PackedStringArray = line.split(" ", true, 2)
	if _trace.get_total_character_count() > 0:
		_trace.newline()
	_trace.push_font(Parts.code_font(), roundi(Parts.scaled(12.0)))
	if words.size() == 3 and words[0].is_valid_int():
		_trace.push_color(Colours.of("comment"))
		_trace.add_text("%s %s " % [words[0], words[1]])
		_trace.push_color(Colours.of(TRACE_KINDS.get(words[1], "plain")))
		_trace.add_text(words[2])
	else:
		_trace.add_text(line)
	_trace.pop_all()


func _show_running() -> void:
	_run.icon = Parts.icon("Pause" if _run.button_pressed else "Play")


func _complain(error: String) -> void:
	_error.text = error
	_error.visible = not error.is_empty()
	if error:
		_error.add_theme_color_override("font_color", Parts.colour("error"))


func _ask_to_save() -> void:
	if not trial:
		return
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.title = "Save as a Scenario"
	dialog.add_filter("*.scenario", "Scenario")
	dialog.file_selected.connect(save_scenario)
	Parts.show_once(dialog, Vector2(800.0, 520.0))
	dialog.current_path = _document.path.get_basename().trim_suffix(".brain") + ".scenario"
