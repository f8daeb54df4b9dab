@tool
extends ItemList
## What has happened to a mind, the latest first. A click goes to that moment.

signal chosen(time: float)

const Past := preload("past.gd")

const MOST_LINES: int = 300
const COLOURS: Dictionary = {
	"enter": "success_color",
	"return": "success_color",
	"send": "accent_color",
	"switch": "accent_color",
	"emit": "warning_color",
	"start": "warning_color",
	"fail": "error_color",
	"error": "error_color",
}


func _init() -> void:
	name = "Log"
	allow_reselect = true
	item_selected.connect(func(index: int) -> void: chosen.emit(get_item_metadata(index)))


func add(notes: Array) -> void:
	for note: Array in notes:
		var index: int = add_item("%.2f  %s %s" % note.slice(Past.Note.TIME, Past.Note.TRANSITION))
		var colour: String = COLOURS.get(note[Past.Note.VERB], "font_color")
		set_item_custom_fg_color(index, get_theme_color(colour, "Editor"))
		set_item_tooltip(index, note[Past.Note.TEXT])
		set_item_metadata(index, note[Past.Note.TIME])
		move_item(index, 0)
	item_count = mini(item_count, MOST_LINES)
