@tool
extends RefCounted
## Draws a chart in the colours of the editor's theme.

const CORNER: float = 7.0
const HEAD: float = 8.0
## Smaller text is a smudge, and is left out.
const LEAST_FONT_SIZE: int = 4

var _chart: Control
var _view: Transform2D
var _zoom: float
var _visible: Rect2
var _style: StyleBoxFlat = StyleBoxFlat.new()
var _font: Font
var _bold: FontVariation = FontVariation.new()

var _page: Color
var _ink: Color
var _accent: Color
var _lit: Color
var _alarm: Color
var _caution: Color


func paint(chart: Control) -> void:
	_chart = chart
	_view = chart.view
	_zoom = _view.x.x
	_visible = _view.affine_inverse() * Rect2(Vector2.ZERO, chart.size)
	_read_theme()
	chart.draw_rect(Rect2(Vector2.ZERO, chart.size), _page)
	var layout: Dictionary = chart.layout
	if layout.is_empty():
		return
	for box: Dictionary in layout.boxes:
		if _visible.intersects(box.rect):
			_paint_box(box)
	for arrow: Dictionary in layout.arrows:
		_paint_arrow(arrow)
	for arrow: Dictionary in layout.arrows:
		if arrow.label.has_area() and _visible.intersects(arrow.label):
			var edge: Color = _page.lerp(_colour_of(arrow), 1.0 if _stands_out(arrow) else 0.4)
			_paint_rect(arrow.label, _page, edge, 1.0, 3.0)
	for mark: Dictionary in layout.marks:
		_paint_mark(mark)
	for text: Dictionary in layout.texts:
		_paint_text(text)


func _read_theme() -> void:
	var theme: Theme = EditorInterface.get_editor_theme()
	_ink = theme.get_color("font_color", "Editor")
	_page = theme.get_color("base_color", "Editor")
	_page = _page.darkened(0.4) if _page.get_luminance() < 0.5 else _page.lightened(0.6)
	_ink = _page.blend(_ink)
	_accent = theme.get_color("accent_color", "Editor")
	_lit = theme.get_color("success_color", "Editor")
	_alarm = theme.get_color("error_color", "Editor")
	_caution = theme.get_color("warning_color", "Editor")
	_font = theme.get_font("source", "EditorFonts")
	if _bold.base_font != _font:
		_bold.base_font = _font
		_bold.variation_embolden = 0.6


func _paint_box(box: Dictionary) -> void:
	var fill: Color = _page.lerp(_ink, 0.06 if box.depth % 2 == 0 else 0.015)
	var edge: Color = _page.lerp(_ink, 0.4)
	var width: float = 1.0
	if box.leaf:
		fill = _page.lerp(_accent, 0.2)
		edge = _page.lerp(_accent, 0.75)
	if _chart.suspended.has(box.path):
		fill = _page.lerp(_caution, 0.2 if box.leaf else 0.04)
		edge = _page.lerp(_caution, 0.6)
	if _chart.active.has(box.path):
		fill = _page.lerp(_lit, 0.3 if box.leaf else 0.06)
		edge = _lit if box.leaf else _page.lerp(_lit, 0.65)
		width = 2.0 if box.leaf else 1.0
	if box.path == _chart.hovered_state:
		fill = fill.lerp(_ink, 0.07 if box.leaf else 0.02)
	var rect: Rect2 = box.rect
	_paint_rect(rect, fill, edge, 0.0 if box.region else width, CORNER)
	if box.region:
		_paint_dashes(_view * rect, edge)
	if box.final:
		_paint_rect(rect.grow(-3.0), fill, edge, 1.0, CORNER - 3.0)
	if box.path == _chart.selected_state:
		_paint_rect(rect.grow(3.0), Color(_caution, 0.0), _caution, 2.0, CORNER + 3.0)
	if _chart.marked.has(box.path):
		_chart.draw_circle(_view * rect.position, maxf(4.0, 5.5 * _zoom), _alarm, true, -1.0, true)


func _paint_dashes(rect: Rect2, colour: Color) -> void:
	var corners: Array[Vector2] = [
		rect.position,
		Vector2(rect.end.x, rect.position.y),
		rect.end,
		Vector2(rect.position.x, rect.end.y)
	]
	for side: int in 4:
		_chart.draw_dashed_line(corners[side - 1].round(), corners[side].round(), colour, 1.0, 5.0)


func _paint_arrow(arrow: Dictionary) -> void:
	var points: PackedVector2Array = arrow.points
	var colour: Color = _colour_of(arrow)
	var tip: Vector2 = points[-1]
	var back: Vector2 = tip.direction_to(points[-2]) * HEAD
	var line: PackedVector2Array = [points[0]]
	for index: int in range(1, points.size() - 1):
		var bend: Vector2 = points[index]
		var from: Vector2 = _towards(bend, points[index - 1])
		var to: Vector2 = _towards(bend, points[index + 1])
		for share: float in [0.0, 0.33, 0.67, 1.0]:
			line.append(from.lerp(bend, share).lerp(bend.lerp(to, share), share))
	line.append(tip + back * 0.4)
	var width: float = maxf(0.6, _zoom * 0.8) * (2.2 if _stands_out(arrow) else 1.0)
	_chart.draw_polyline(_view * line, colour, width, true)
	var wing: Vector2 = back.orthogonal() * 0.45
	_paint_shape([tip, tip + back + wing, tip + back - wing], colour, colour)


func _stands_out(arrow: Dictionary) -> bool:
	var index: int = arrow.transition
	var is_picked: bool = index == _chart.selected_transition or index == _chart.hovered_transition
	return index >= 0 and (is_picked or _chart.flashes.has(index))


func _colour_of(arrow: Dictionary) -> Color:
	var colour: Color = _page.lerp(_alarm if arrow.interrupt else _ink, 0.75)
	if arrow.transition >= 0 and arrow.transition == _chart.selected_transition:
		colour = _caution
	return colour.lerp(_lit, minf(1.0, _chart.flashes.get(arrow.transition, 0.0) * 2.0))


func _paint_mark(mark: Dictionary) -> void:
	var rect: Rect2 = mark.rect
	var middle: Vector2 = rect.get_center()
	var line: Color = _page.lerp(_ink, 0.75)
	match mark.kind:
		"initial":
			_chart.draw_circle(_view * middle, rect.size.x * _zoom / 2.0, line, true, -1.0, true)
		"any":
			_paint_rect(rect, _page.lerp(_alarm, 0.2), _alarm, 1.0, rect.size.y / 2.0)
		"choice":
			var across: Vector2 = Vector2(rect.size.x / 2.0, 0.0)
			var down: Vector2 = Vector2(0.0, rect.size.y / 2.0)
			var corners: Array = [middle - down, middle + across, middle + down, middle - across]
			_paint_shape(corners, _page, line)
		_:
			_paint_rect(rect, _page.lerp(_caution, 0.1), _page.lerp(_caution, 0.5), 1.0, 0.0)


## Text is drawn at its size on the screen, since scaled text blurs.
func _paint_text(text: Dictionary) -> void:
	var font_size: int = roundi(text.size * _zoom)
	var room: Rect2 = Rect2(text.at, Vector2(text.width, 0.0)).grow(text.size)
	if font_size < LEAST_FONT_SIZE or not _visible.intersects(room):
		return
	var font: Font = _bold if text.style == "name" else _font
	var colour: Color = _ink
	if text.style == "name":
		colour = _ink.lerp(Color.WHITE if _page.get_luminance() < 0.5 else Color.BLACK, 0.7)
	elif text.step in _chart.current_steps:
		var line: Rect2 = room.grow(-0.35 * text.size)
		_chart.draw_rect(_view * line, _lit)
		colour = _page
	elif text.style == "note":
		colour = _page.lerp(_ink, 0.85)
	var at: Vector2 = (_view * (text.at as Vector2) + Vector2(0.0, font_size * 0.36)).round()
	# Fonts come in whole sizes, so the line is stretched to the width that the layout kept for it.
	_chart.draw_set_transform(at, 0.0, Vector2(text.size * _zoom / font_size, 1.0))
	_chart.draw_string(font, Vector2.ZERO, text.text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, colour)
	_chart.draw_set_transform(Vector2.ZERO)


func _paint_rect(rect: Rect2, fill: Color, edge: Color, width: float, corner: float) -> void:
	_style.bg_color = fill
	_style.border_color = edge
	_style.set_border_width_all(roundi(width * maxf(1.0, _zoom * 0.8)))
	_style.set_corner_radius_all(roundi(corner * _zoom))
	rect = _view * rect
	_chart.draw_style_box(_style, Rect2(rect.position.round(), rect.size.round()))


func _paint_shape(corners: PackedVector2Array, fill: Color, edge: Color) -> void:
	corners = _view * corners
	_chart.draw_primitive(corners, PackedColorArray([fill]), PackedVector2Array())
	corners.append(corners[0])
	_chart.draw_polyline(corners, edge, 0.6, true)


static func _towards(bend: Vector2, end: Vector2) -> Vector2:
	return bend.move_toward(end, minf(CORNER, bend.distance_to(end) / 2.0))
