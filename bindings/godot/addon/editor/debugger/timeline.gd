@tool
extends Control
## A mind's states over the last seconds, with a lane for each region. Dragging scrubs.

signal scrubbed(index: int)

const Past := preload("past.gd")

const LANE: float = 20.0
const RULER: float = 15.0
const MOST_LANES: int = 4
## A shorter past does not fill the width, so that time passes at one pace.
const LEAST_SECONDS: float = 10.0

var _past: Past = Past.new()
var _index: int = -1
var _scale: float = EditorInterface.get_editor_scale()


func _init() -> void:
	clip_contents = true
	focus_mode = Control.FOCUS_ALL
	mouse_default_cursor_shape = Control.CURSOR_HSIZE
	tooltip_text = "Drag, or press Left and Right, to go back in time."
	show_past(_past, -1)


func _draw() -> void:
	var ink: Color = get_theme_color("font_color", "Label")
	draw_rect(Rect2(Vector2.ZERO, size), get_theme_color("dark_color_2", "Editor"))
	if _index < 0:
		return
	for lane: int in mini(_past.lanes.size(), MOST_LANES):
		for stay: Array in _past.lanes[lane]:
			_draw_stay(stay, lane)
	var interval: int = ceili(_seconds() * 50.0 * _scale / maxf(size.x, 1.0))
	for ago: int in range(interval, ceili(_seconds()), interval):
		var tick: Vector2 = Vector2(x_of(_past.end() - ago), size.y)
		draw_line(tick, tick + Vector2.UP * RULER * _scale, Color(ink, 0.3))
		_draw_text("-%d s" % ago, tick + Vector2(3, -3) * _scale, -1.0, Color(ink, 0.6))
	var now: float = clampf(x_of(_past.time_of(_index)), 1.0, size.x - 1.0)
	draw_line(Vector2(now, 0), Vector2(now, size.y), get_theme_color("accent_color", "Editor"), 2.0)


func _gui_input(event: InputEvent) -> void:
	if _index < 0:
		return
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if is_click or event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		scrubbed.emit(_past.index_at(_past.end() - _seconds() * (1.0 - event.position.x / size.x)))
	elif event.is_action_pressed("ui_left", true):
		scrubbed.emit(_index - 1)
	elif event.is_action_pressed("ui_right", true):
		scrubbed.emit(_index + 1)
	else:
		return
	accept_event()


func show_past(past: Past, index: int) -> void:
	_past = past
	_index = index
	custom_minimum_size.y = (clampi(past.lanes.size(), 1, MOST_LANES) * LANE + RULER) * _scale
	queue_redraw()


func x_of(time: float) -> float:
	return size.x * (1.0 - (_past.end() - time) / _seconds())


func _seconds() -> float:
	return maxf(_past.end() - _past.start(), LEAST_SECONDS)


func _draw_stay(stay: Array, lane: int) -> void:
	var path: String = stay[0]
	var left: float = x_of(maxf(stay[1], _past.start()))
	var width: float = maxf(x_of(stay[2]) - left - 1.0, 1.0)
	var rect: Rect2 = Rect2(left, (lane * LANE + 1.0) * _scale, width, (LANE - 1.0) * _scale)
	draw_rect(rect, Color.from_ok_hsl(path.md5_buffer()[0] / 255.0, 0.55, 0.42))
	if width > 14.0 * _scale:
		var foot: Vector2 = rect.position + Vector2(3, LANE - 6.0) * _scale
		_draw_text(path.substr(path.rfind(".") + 1), foot, width - 4.0 * _scale, Color.WHITE)


func _draw_text(text: String, foot: Vector2, width: float, colour: Color) -> void:
	var font: Font = get_theme_font("font", "Label")
	draw_string(font, foot, text, HORIZONTAL_ALIGNMENT_LEFT, width, roundi(12 * _scale), colour)
