@tool
extends "../chart/chart.gd"
## A chart on which states can be dragged into each other, and transitions dragged out of them.
## It only reports what the user has asked for. An empty path is the background.

signal double_clicked(path: String, transition: int)
signal linked(from: String, to: String)
signal dropped(path: String, parent: String)

enum Drag { NONE, LINK, MOVE }

const Parts := preload("parts.gd")

const HANDLE: float = 8.0
## The strip with its name, by which a state that holds others is dragged.
const HEADER: float = 26.0

var is_editable: bool = true
## A line at the foot of the chart.
var caption: String = "":
	set(value):
		caption = value
		queue_redraw()

var _drag: Drag = Drag.NONE
var _dragged: String = ""
var _pointer: Vector2


func _draw() -> void:
	super()
	if not is_editable:
		draw_rect(Rect2(Vector2.ZERO, size), Color(Parts.colour("base"), 0.45))
	elif _drag != Drag.NONE and _is_dragging:
		_draw_drag()
		return
	else:
		for path: String in [selected_state, hovered_state]:
			_draw_handle(path)
	_draw_caption(caption)


func _gui_input(event: InputEvent) -> void:
	if _drag != Drag.NONE and event.is_action_pressed("ui_cancel"):
		_end_drag()
		accept_event()
	else:
		super(event)


## The spot on a state's edge from which a transition is dragged.
func handle_of(path: String) -> Vector2:
	var rect: Rect2 = state_rect(path)
	return Vector2(rect.end.x, rect.position.y + minf(rect.size.y / 2.0, HEADER * view.x.x))


static func parent_of(path: String) -> String:
	return path.left(maxi(path.rfind("."), 0))


static func name_of(path: String) -> String:
	return path.substr(path.rfind(".") + 1)


func _on_button(event: InputEventMouseButton) -> void:
	_pointer = event.position
	if event.button_index != MOUSE_BUTTON_LEFT or not is_editable:
		super(event)
	elif event.double_click:
		_pressed = MOUSE_BUTTON_NONE
		double_clicked.emit(state_at(_pointer), transition_at(_pointer))
	elif event.pressed:
		_begin_drag()
		super(event)
	elif _drag != Drag.NONE and _is_dragging:
		var finished: Signal = linked if _drag == Drag.LINK else dropped
		var is_wanted: bool = _drag == Drag.LINK or _can_drop()
		_end_drag()
		if is_wanted and Rect2(Vector2.ZERO, size).has_point(_pointer):
			finished.emit(_dragged, state_at(_pointer))
	else:
		_drag = Drag.NONE
		super(event)


func _on_motion(event: InputEventMouseMotion) -> void:
	_pointer = event.position
	if _drag != Drag.NONE:
		_is_dragging = _is_dragging or _pointer.distance_to(_pressed_at) > REACH
		queue_redraw()
	elif event.button_mask != 0 or _handle_at(_pointer).is_empty():
		super(event)


func _handle_at(point: Vector2) -> String:
	for path: String in [hovered_state, selected_state]:
		if has_state(path) and handle_of(path).distance_to(point) <= Parts.scaled(HANDLE + 3.0):
			return path
	return ""


func _begin_drag() -> void:
	_dragged = _handle_at(_pointer)
	_drag = Drag.LINK if _dragged else Drag.NONE
	var path: String = state_at(_pointer)
	if _dragged.is_empty() and path and transition_at(_pointer) < 0 and _is_on_name(path, _pointer):
		_dragged = path
		_drag = Drag.MOVE


func _is_on_name(path: String, point: Vector2) -> bool:
	return _boxes[path].leaf or point.y < state_rect(path).position.y + HEADER * view.x.x


func _end_drag() -> void:
	_drag = Drag.NONE
	_is_dragging = false
	_pressed = MOUSE_BUTTON_NONE
	queue_redraw()


func _can_drop() -> bool:
	var target: String = state_at(_pointer)
	return target != parent_of(_dragged) and not (target + ".").begins_with(_dragged + ".")


func _draw_handle(path: String) -> void:
	if has_state(path):
		var at: Vector2 = handle_of(path)
		var radius: float = Parts.scaled(HANDLE)
		draw_circle(at, radius, Parts.colour("accent"), true, -1.0, true)
		_draw_arrow(at - Vector2(radius * 0.6, 0.0), at + Vector2(radius * 0.6, 0.0), Color.WHITE, 0.5)


func _draw_drag() -> void:
	var target: String = state_at(_pointer)
	var accent: Color = Parts.colour("accent")
	var dragged: String = name_of(_dragged)
	if target and (_drag == Drag.LINK or _can_drop()):
		draw_rect(state_rect(target).grow(3.0), accent, false, 2.0)
	if _drag == Drag.LINK:
		_draw_arrow(handle_of(_dragged), _pointer, accent, 1.0)
		_draw_caption("From %s to %s" % [dragged, name_of(target) if target else "a new state"])
		return
	var ghost: Rect2 = state_rect(_dragged)
	ghost.position += _pointer - _pressed_at
	draw_rect(ghost, Color(accent, 0.25))
	if not _can_drop():
		_draw_caption("Drop it on a state to nest it. The chart lays itself out.")
	else:
		_draw_caption("Move %s %s" % [dragged, "into " + target if target else "to the top level"])


func _draw_arrow(from: Vector2, to: Vector2, colour: Color, weight: float) -> void:
	var back: Vector2 = to.direction_to(from) * Parts.scaled(10.0 * weight)
	draw_line(from, to, colour, 1.5 * weight, true)
	draw_polyline([to + back.rotated(0.6), to, to + back.rotated(-0.6)], colour, 1.5 * weight, true)


func _draw_caption(words: String) -> void:
	if words.is_empty():
		return
	var font: Font = get_theme_font("font", "Label")
	var font_size: int = get_theme_font_size("font_size", "Label") - 1
	var margin: float = Parts.scaled(6.0)
	var width: float = size.x - 2.0 * margin
	var align: HorizontalAlignment = HORIZONTAL_ALIGNMENT_CENTER
	var top: float = size.y - font.get_multiline_string_size(words, align, width, font_size).y - margin
	draw_rect(Rect2(0.0, top - margin, size.x, size.y), Color(Parts.colour("base"), 0.9))
	var at: Vector2 = Vector2(margin, top + font.get_ascent(font_size))
	draw_multiline_string(font, at, words, align, width, font_size, -1, Parts.colour("font"))
