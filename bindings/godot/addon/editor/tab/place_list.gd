@tool
extends RichTextLabel
## The lines under the text: problems, or the uses of a name. A click goes to one.

signal place_wanted(place: Dictionary)

const Parts := preload("parts.gd")

const MOST_PLACES: int = 200
const MOST_HEIGHT: float = 110.0


func _init() -> void:
	meta_underlined = false
	meta_clicked.connect(place_wanted.emit)
	resized.connect(_fit, CONNECT_DEFERRED)


## Each place has a `message`, and a problem has `is_error`. `here` is the file that is shown.
func list(places: Array, here: String, if_none: String) -> void:
	clear()
	if places.is_empty():
		_add_icon("StatusSuccess")
		add_text(if_none)
	for place: Dictionary in places.slice(0, MOST_PLACES):
		if not is_same(place, places[0]):
			newline()
		push_meta(place)
		if place.has("is_error"):
			_add_icon("StatusError" if place.is_error else "StatusWarning")
			push_color(Parts.colour("error" if place.is_error else "warning"))
		else:
			_add_icon("Search")
		var file: String = "Line" if place.file == here else place.file.get_file() + ", line"
		add_text("%s %d: %s" % [file, place.start.y + 1, place.message])
		pop_all()
	if places.size() > MOST_PLACES:
		add_text("\nand %d more" % (places.size() - MOST_PLACES))
	_fit()


func show_help(help: String) -> void:
	clear()
	Parts.add_help(self, help)
	_fit()


func _add_icon(icon_name: String) -> void:
	add_image(Parts.icon(icon_name))
	add_text(" ")


func _fit() -> void:
	var height: float = get_content_height() + get_theme_stylebox("normal").get_minimum_size().y
	custom_minimum_size.y = minf(height, Parts.scaled(MOST_HEIGHT))
