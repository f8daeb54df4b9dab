@tool
extends Control
## A brain's chart. It lights states, reports clicks, and can be dragged and zoomed.
##
## A state is known by its full path, and a transition by its index in the brain.

signal state_clicked(path: String, button: MouseButton)
signal transition_clicked(index: int, button: MouseButton)
signal background_clicked(button: MouseButton)

const Painter := preload("painter.gd")

const ZOOM_STEP: float = 1.15
const LEAST_ZOOM: float = 0.05
const MOST_ZOOM: float = 4.0
## A small chart is not blown up past this to fill the view.
const MOST_FITTED_ZOOM: float = 1.3
const READABLE_ZOOM: float = 0.8
const FLASH_SECONDS: float = 0.8
## How near to an arrow a click must be, and how far a press may move and still be a click.
const REACH: float = 6.0

## Shows the names of states, and no other text.
var brief: bool = false:
	set(value):
		brief = value
		show_brain(_brain)
var selected_state: String = "":
	set(value):
		selected_state = value
		queue_redraw()
var selected_transition: int = -1:
	set(value):
		selected_transition = value
		queue_redraw()
## The height at the bottom that a fitted chart leaves free.
var foot: float = 0.0

## What `MobBrain._get_layout` gave.
var layout: Dictionary = {}
## From the layout to this control.
var view: Transform2D = Transform2D.IDENTITY
## Sets of paths.
var active: Dictionary = {}
var suspended: Dictionary = {}
var marked: Dictionary = {}
var current_steps: PackedInt32Array = []
## By transition, the share of its flash that is left.
var flashes: Dictionary = {}
var hovered_state: String = ""
var hovered_transition: int = -1

var _brain: MobBrain
var _boxes: Dictionary = {}
var _painter: Painter = Painter.new()
## The whole chart stays in view until the user moves it.
var _is_fitted: bool = true
var _pressed: MouseButton = MOUSE_BUTTON_NONE
var _pressed_at: Vector2
var _is_dragging: bool = false


func _init() -> void:
	clip_contents = true
	focus_mode = Control.FOCUS_CLICK
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	resized.connect(_keep_fitted)
	mouse_exited.connect(_hover.bind("", -1))


func _draw() -> void:
	_painter.paint(self)


func _process(delta: float) -> void:
	for index: int in flashes.keys():
		flashes[index] -= delta / FLASH_SECONDS
		if flashes[index] <= 0.0:
			flashes.erase(index)
	queue_redraw()
	set_process(not flashes.is_empty())


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_on_button(event)
	elif event is InputEventMouseMotion:
		_on_motion(event)
	elif event is InputEventMagnifyGesture:
		zoom_by(event.factor, event.position)
	elif event is InputEventPanGesture:
		pan_by(event.delta * -20.0)
	else:
		return
	accept_event()


## What is written under the mouse, while it is too small to read.
func _get_tooltip(at_position: Vector2) -> String:
	var rect: Rect2 = transition_rect(transition_at(at_position))
	var path: String = state_at(at_position)
	if not rect.has_area() and path and _boxes[path].leaf:
		rect = state_rect(path)
	var lines: PackedStringArray = []
	if view.x.x < READABLE_ZOOM * EditorInterface.get_editor_scale():
		for text: Dictionary in layout.get("texts", []):
			if rect.has_point(view * (text.at as Vector2)):
				lines.append(text.text)
	return "\n".join(lines)


## Draws this brain, or nothing for `null`. The view stays where the user has put it.
func show_brain(brain: MobBrain) -> void:
	_brain = brain
	layout = brain._get_layout(brief) if brain else {}
	_boxes.clear()
	for box: Dictionary in layout.get("boxes", []):
		_boxes[box.path] = box
	_keep_fitted()


## Lights these states and steps, and no others.
func set_active(paths: PackedStringArray, steps: PackedInt32Array = []) -> void:
	current_steps = steps
	active = _set_of(paths)
	queue_redraw()


## Shades the states that an interrupt has put aside.
func set_suspended(paths: PackedStringArray) -> void:
	suspended = _set_of(paths)
	queue_redraw()


## Puts a dot, as for a breakpoint, on these states.
func set_marked(paths: PackedStringArray) -> void:
	marked = _set_of(paths)
	queue_redraw()


## Lights a transition for a moment.
func flash_transition(index: int) -> void:
	flashes[index] = 1.0
	set_process(true)


## Shows the whole chart, and keeps doing so.
func fit() -> void:
	_is_fitted = true
	_keep_fitted()


func zoom_by(factor: float, around: Vector2 = size / 2.0) -> void:
	var zoom: float = view.x.x
	factor = clampf(zoom * factor, minf(LEAST_ZOOM, zoom), MOST_ZOOM) / zoom
	view = view.translated(-around).scaled(Vector2.ONE * factor)
	pan_by(around)


func pan_by(offset: Vector2) -> void:
	view = view.translated(offset)
	_is_fitted = false
	queue_redraw()


## Moves the view, if need be, until a part of this control is in it.
func reveal(rect: Rect2) -> void:
	if rect.has_area() and not Rect2(Vector2.ZERO, size).has_point(rect.get_center()):
		pan_by(size / 2.0 - rect.get_center())


func has_state(path: String) -> bool:
	return _boxes.has(path)


## Where a state is in this control. It is empty if there is no such state.
func state_rect(path: String) -> Rect2:
	return view * (_boxes[path].rect as Rect2) if has_state(path) else Rect2()


## Where a transition's label is in this control, or else the middle of its arrow.
func transition_rect(index: int) -> Rect2:
	for arrow: Dictionary in layout.get("arrows", []):
		if arrow.transition == index and index >= 0:
			var points: PackedVector2Array = arrow.points
			var middle: Rect2 = Rect2(points[0].lerp(points[1], 0.5), Vector2.ONE)
			return view * (arrow.label as Rect2 if arrow.label.has_area() else middle)
	return Rect2()


## The innermost state at a point of this control, or "".
func state_at(point: Vector2) -> String:
	var found: String = ""
	point = view.affine_inverse() * point
	for box: Dictionary in layout.get("boxes", []):
		if box.rect.has_point(point):
			found = box.path
	return found


## The transition at a point of this control, or -1.
func transition_at(point: Vector2) -> int:
	var found: int = -1
	var nearest: float = REACH / view.x.x
	point = view.affine_inverse() * point
	for arrow: Dictionary in layout.get("arrows", []):
		if arrow.transition < 0:
			continue
		if arrow.label.has_point(point):
			return arrow.transition
		var points: PackedVector2Array = arrow.points
		for end: int in range(1, points.size()):
			var on_line: Vector2 = Geometry2D.get_closest_point_to_segment(
				point, points[end - 1], points[end]
			)
			if on_line.distance_to(point) < nearest:
				nearest = on_line.distance_to(point)
				found = arrow.transition
	return found


func _on_button(event: InputEventMouseButton) -> void:
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN:
			if event.pressed:
				var is_up: bool = event.button_index == MOUSE_BUTTON_WHEEL_UP
				zoom_by(ZOOM_STEP if is_up else 1.0 / ZOOM_STEP, event.position)
		MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE:
			if event.pressed:
				_pressed_at = event.position
			elif _pressed == event.button_index and not _is_dragging:
				_click(event.position, event.button_index)
			_pressed = event.button_index if event.pressed else MOUSE_BUTTON_NONE
			_is_dragging = false


func _on_motion(event: InputEventMouseMotion) -> void:
	if _pressed == MOUSE_BUTTON_NONE or event.button_mask == 0:
		var index: int = transition_at(event.position)
		_hover(state_at(event.position) if index < 0 else "", index)
	elif _is_dragging:
		pan_by(event.relative)
	elif event.position.distance_to(_pressed_at) > REACH:
		_is_dragging = true
		pan_by(event.position - _pressed_at)


func _click(point: Vector2, button: MouseButton) -> void:
	if transition_at(point) >= 0:
		transition_clicked.emit(transition_at(point), button)
	elif state_at(point):
		state_clicked.emit(state_at(point), button)
	else:
		background_clicked.emit(button)


func _hover(path: String, index: int) -> void:
	if path != hovered_state or index != hovered_transition:
		hovered_state = path
		hovered_transition = index
		queue_redraw()


func _keep_fitted() -> void:
	var whole: Vector2 = layout.get("size", Vector2.ZERO)
	var room: Vector2 = size - Vector2(0.0, foot)
	if _is_fitted and whole.x > 0.0 and whole.y > 0.0 and room.x > 0.0 and room.y > 0.0:
		var most: float = MOST_FITTED_ZOOM * EditorInterface.get_editor_scale()
		var zoom: float = minf(most, minf(room.x / whole.x, room.y / whole.y))
		view = Transform2D(0.0, Vector2.ONE * zoom, 0.0, ((room - whole * zoom) / 2.0).round())
	queue_redraw()


static func _set_of(paths: PackedStringArray) -> Dictionary:
	var found: Dictionary = {}
	for path: String in paths:
		found[path] = true
	return found
