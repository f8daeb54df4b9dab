@tool
extends CodeEdit
## A brain's text, with the language service's colours, problems and help.
##
## A place has a `file`, and a `start` and an `end` that are `Vector2i(column, line)`.

## The text has changed and come to rest, and `problems` is up to date.
signal checked
signal place_wanted(place: Dictionary)

const Colours := preload("colours.gd")
const Parts := preload("parts.gd")

const REST_SECONDS: float = 0.2
## A longer text is analysed only when the typing rests, and completed only when asked.
const QUICK_LINES: int = 1000
## Properties that follow the script editor's settings.
const SETTINGS: Dictionary = {
	"caret_blink": "appearance/caret/caret_blink",
	"highlight_current_line": "appearance/caret/highlight_current_line",
	"highlight_all_occurrences": "appearance/caret/highlight_all_occurrences",
	"gutters_draw_line_numbers": "appearance/gutters/show_line_numbers",
	"scroll_smooth": "behavior/navigation/smooth_scrolling",
	"auto_brace_completion_enabled": "completion/auto_brace_complete",
}

var path: String
var problems: Array = []
## Gives the texts that stand in for files, by path.
var unsaved_texts: Callable

var _analysis: RefCounted
var _is_stale: bool = true
var _rest: Timer = Timer.new()


func _init() -> void:
	scroll_past_end_of_file = true
	wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	indent_wrapped_lines = true
	indent_use_spaces = true
	indent_automatic = true
	indent_automatic_prefixes = ["[", "{"]
	delimiter_comments = ["#"]
	# Expressions are written in strings, where CodeEdit would not close a bracket.
	delimiter_strings = []
	auto_brace_completion_highlight_matching = true
	auto_brace_completion_pairs = {"(": ")", "[": "]", "{": "}", '"': '"'}
	symbol_lookup_on_click = true
	deselect_on_focus_loss_enabled = false
	_rest.one_shot = true
	_rest.timeout.connect(check)
	add_child(_rest)
	lines_edited_from.connect(_mark_stale.unbind(2))
	resized.connect(_keep_caret_in_view)
	text_changed.connect(_on_text_changed)
	symbol_validate.connect(_on_symbol_validate.unbind(1))
	symbol_lookup.connect(_on_symbol_lookup)
	EditorInterface.get_editor_settings().settings_changed.connect(_follow_settings)
	_follow_settings()


func _draw() -> void:
	if get_code_completion_selected_index() < 0 and is_at_rest():
		for problem: Dictionary in problems:
			if problem.file == path:
				_underline(problem)


func _get_tooltip(at_position: Vector2) -> String:
	var at: Vector2i = get_line_column_at_pos(at_position, false)
	var lines: PackedStringArray = []
	for problem: Dictionary in problems:
		if problem.file == path and _covers(problem, at):
			lines.append(problem.message)
	var hover: Dictionary = analysis().hover(at) if at.y >= 0 else {}
	if hover:
		lines.append("`%s`\n%s" % [hover.title.replace("`", ""), hover.help])
	return "\n\n".join(lines).strip_edges()


func _make_custom_tooltip(for_text: String) -> Object:
	if for_text.is_empty():
		return null
	var label: RichTextLabel = RichTextLabel.new()
	label.fit_content = true
	label.add_theme_stylebox_override("normal", Parts.card())
	var width: float = Parts.code_font().get_multiline_string_size(for_text).x + Parts.scaled(24.0)
	label.custom_minimum_size.x = minf(width, Parts.scaled(460.0))
	Parts.add_help(label, for_text)
	return label


func caret() -> Vector2i:
	return Vector2i(get_caret_column(), get_caret_line())


## The language service, for the text as it is now. With `project`, for the files that use it too.
func analysis(project: PackedStringArray = []) -> RefCounted:
	if _is_stale or project:
		var texts: Dictionary = unsaved_texts.call()
		texts[path] = text
		var made: RefCounted = MobBrain._analyse(path, texts, project)
		if project:
			return made
		_analysis = made
		_is_stale = false
	return _analysis


## Whether `check` has run since the text last changed.
func is_at_rest() -> bool:
	return _rest.is_stopped() and not _is_stale


func analysis_for_colours() -> RefCounted:
	return analysis() if get_line_count() <= QUICK_LINES or not _analysis else _analysis


## Analyses the text anew, since it or a file that it names has changed.
func check() -> void:
	_rest.stop()
	_is_stale = true
	problems = analysis().problems()
	for line: int in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for problem: Dictionary in problems:
		if problem.file == path and problem.is_error and problem.start.y < get_line_count():
			set_line_background_color(problem.start.y, Color(Parts.colour("error"), 0.13))
	_recolour()
	queue_redraw()
	checked.emit()


## Makes edits, which come last first, as one step of undo.
func apply(edits: Array) -> void:
	begin_complex_operation()
	for edit: Dictionary in edits:
		if edit.start != edit.end:
			remove_text(edit.start.y, edit.start.x, edit.end.y, edit.end.x)
		if edit.text:
			insert_text(edit.text, edit.start.y, edit.start.x)
	end_complex_operation()


func select_place(place: Dictionary) -> void:
	remove_secondary_carets()
	select(place.end.y, place.end.x, place.start.y, place.start.x)
	if place.start.y <= get_first_visible_line() or place.end.y >= get_last_full_visible_line():
		center_viewport_to_caret.call_deferred()


func toggle_comment() -> void:
	var lines: Array = []
	for stretch: Vector2i in get_line_ranges_from_carets():
		lines.append_array(range(stretch.x, stretch.y + 1))
	var is_on: bool = lines.all(func(line: int) -> bool: return get_line(line).begins_with("#"))
	begin_complex_operation()
	for line: int in lines:
		if is_on:
			remove_text(line, 0, line, 2 if get_line(line).begins_with("# ") else 1)
		else:
			insert_text("# ", line, 0)
	end_complex_operation()


## An edit can change the meaning of any line, and only a new highlighter clears TextEdit's cache.
func _recolour() -> void:
	syntax_highlighter = Colours.new()


func _mark_stale() -> void:
	_is_stale = true


func _keep_caret_in_view() -> void:
	if has_focus():
		adjust_viewport_to_caret()


func _on_text_changed() -> void:
	_rest.start(REST_SECONDS)
	if get_line_count() <= QUICK_LINES:
		_recolour()


func _on_symbol_validate() -> void:
	var at: Vector2i = get_line_column_at_pos(get_local_mouse_position())
	set_symbol_lookup_word_as_valid(not analysis().definition(at).is_empty())


func _on_symbol_lookup(_symbol: String, line: int, column: int) -> void:
	place_wanted.emit(analysis().definition(Vector2i(column, line)))


func _follow_settings() -> void:
	for property: String in SETTINGS:
		set(property, Parts.setting("text_editor/" + SETTINGS[property]))
	_recolour()


func _underline(problem: Dictionary) -> void:
	var line: int = problem.start.y
	if line < get_first_visible_line() or line >= get_line_count():
		return
	var length: int = get_line(line).length()
	var first: int = mini(problem.start.x, length - 1)
	var last: int = mini(problem.end.x if problem.end.y == line else length, length)
	var colour: Color = Parts.colour("error" if problem.is_error else "warning")
	for column: int in range(maxi(first, 0), maxi(last, first + 1)):
		# This gives the character before the column.
		var cell: Rect2 = get_rect_at_line_column(line, column + 1)
		if cell.position.x >= 0.0:
			var wave: PackedVector2Array = []
			for step: int in 5:
				var height: float = Parts.scaled(2.0 + 2.0 * (step % 2))
				wave.append(Vector2(cell.position.x + cell.size.x * step / 4.0, cell.end.y - height))
			draw_polyline(wave, colour, 0.5, true)


static func _covers(place: Dictionary, at: Vector2i) -> bool:
	var is_after_start: bool = at.y == place.start.y and at.x >= place.start.x
	return is_after_start and (at.y < place.end.y or at.x <= place.end.x)
