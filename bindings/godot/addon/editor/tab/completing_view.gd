@tool
extends "code_view.gd"
## A brain's text that offers the language service's completions as the user types.

## The help for the completion that is chosen, or "" when the list has closed.
signal help_changed(help: String)

## The editor's icons, by kind of completion.
const ICONS: Dictionary = {
	"section": "Folder",
	"setting": "MemberProperty",
	"state": "GuiRadioUnchecked",
	"variable": "LocalVariable",
	"field": "LocalVariable",
	"timer": "Timer",
	"event": "MemberSignal",
	"cue": "MemberSignal",
	"task": "MemberMethod",
	"function": "MemberMethod",
	"file": "File",
}

var help: String = ""

var _has_typed: bool = false


func _init() -> void:
	super()
	code_completion_enabled = true
	text_changed.connect(_offer)
	# CodeEdit has no signal for the choice, but draws whenever it changes.
	draw.connect(_tell_help, CONNECT_DEFERRED)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed:
		var typed: String = char(event.unicode) if event.unicode > 0 else " "
		var is_word: bool = typed.is_valid_identifier() or typed.is_valid_int() or event.unicode > 127
		_has_typed = not event.is_command_or_control_pressed() and (is_word or typed in '".(')


func _request_code_completion(force: bool) -> void:
	for option: Dictionary in analysis().completions(caret()):
		var shown: String = option.label + ("   " + option.detail if option.detail else "")
		var colour: Color = Colours.of(option.kind)
		var icon: Texture2D = Parts.icon(ICONS.get(option.kind, "MemberConstant"))
		add_code_completion_option(KIND_PLAIN_TEXT, shown, option.text, colour, icon, option)
	update_code_completion_options(force)


## CodeEdit's own filter knows nothing of words inside strings.
func _filter_code_completion_candidates(candidates: Array[Dictionary]) -> Array[Dictionary]:
	var beginning: Array[Dictionary] = []
	var holding: Array[Dictionary] = []
	for candidate: Dictionary in candidates:
		var option: Dictionary = candidate.default_value
		if option.start.y != caret().y or option.start.x > caret().x:
			continue
		var typed: String = get_line(caret().y).left(caret().x).substr(option.start.x)
		if typed == option.text:
			# The word is whole, so Enter should start a line.
			return []
		if option.label.to_lower().begins_with(typed.to_lower()):
			beginning.append(candidate)
		elif typed.length() > 1 and option.label.containsn(typed):
			holding.append(candidate)
	return beginning + holding


func _confirm_code_completion(_replace: bool) -> void:
	var chosen: int = get_code_completion_selected_index()
	var option: Dictionary = get_code_completion_option(chosen).default_value
	cancel_code_completion()
	remove_secondary_carets()
	apply([{start = option.start, end = caret(), text = option.text}])
	var before: PackedStringArray = option.text.left(option.caret).split("\n")
	set_caret_line(option.start.y + before.size() - 1)
	set_caret_column(before[-1].length() + (option.start.x if before.size() == 1 else 0))
	# The caret is between quotes or brackets, which want filling.
	_has_typed = option.caret < option.text.length()


func _offer() -> void:
	var is_on: bool = Parts.setting("text_editor/completion/code_complete_enabled")
	if _has_typed and is_on and get_line_count() <= QUICK_LINES:
		request_code_completion()
	_has_typed = false


func _tell_help() -> void:
	var chosen: int = get_code_completion_selected_index()
	var now: String = ""
	if chosen >= 0:
		var option: Dictionary = get_code_completion_option(chosen).default_value
		now = "`%s`  %s" % [option.label, option.help if option.help else option.kind]
	if now != help:
		help = now
		help_changed.emit(help)
