@tool
extends Tree
## A mind's states, variables, params, timers and events at one moment.

## `section` is `vars` or `params`.
signal edited(section: String, title: String, text: String)
signal event_chosen(event: String)
signal event_sent(event: String)

const TITLES: Dictionary = {
	"states": "States",
	"steps": "Steps",
	"tokens": "Tokens",
	"vars": "Variables",
	"timers": "Timers",
	"params": "Params",
	"blackboard": "Blackboard",
	"events": "Events",
}
## Their rows are paths of states, of which the last name is shown.
const OF_STATES: Array[String] = ["states", "steps"]
const EDITABLE: Array[String] = ["vars", "params"]
const MODES: Dictionary = {
	TYPE_BOOL: TreeItem.CELL_MODE_CHECK, TYPE_ARRAY: TreeItem.CELL_MODE_RANGE
}

var _sections: Dictionary = {}


func _init() -> void:
	name = "Values"
	columns = 2
	hide_root = true
	scroll_horizontal_enabled = false
	create_item()
	for key: String in TITLES:
		_sections[key] = create_item()
		_sections[key].set_text(0, TITLES[key])
		_sections[key].set_selectable(0, false)
		_sections[key].set_selectable(1, false)
	item_edited.connect(_on_edited)
	item_selected.connect(_on_selected)
	set_column_expand_ratio(0, 4)
	set_column_expand_ratio(1, 5)
	button_clicked.connect(_on_button.unbind(3))
	show_view({}, false)


## Shows what `MobDebugView` gave. The past cannot be edited.
func show_view(view: Dictionary, can_edit: bool) -> void:
	for key: String in TITLES:
		var section: TreeItem = _sections[key]
		var rows: Variant = view.get(key, {})
		var items: Array[TreeItem] = section.get_children()
		for item: TreeItem in items.slice(rows.size()):
			# Blank rows keep the ones below from moving under the pointer as states come and go.
			if view and key in OF_STATES:
				item.set_text(0, "")
				item.set_text(1, "")
			else:
				item.free()
		section.visible = section.get_child_count() > 0 or not rows.is_empty()
		var index: int = 0
		for title: String in rows:
			var item: TreeItem = items[index] if index < items.size() else section.create_child()
			index += 1
			item.set_text(0, title.get_extension() if "." in title and key in OF_STATES else title)
			item.set_tooltip_text(0, title)
			if key == "events":
				_show_event(item, can_edit)
			else:
				_show_value(item, rows[title], can_edit and key in EDITABLE)


## The row of a value or an event, or null.
func find(key: String, title: String) -> TreeItem:
	for item: TreeItem in _sections[key].get_children():
		if item.get_text(0) == title:
			return item
	return null


func _show_event(item: TreeItem, can_send: bool) -> void:
	if item.get_button_count(1) == 0:
		item.add_button(1, get_theme_icon("Play", "EditorIcons"), 0, false, "Send it now")
	item.set_tooltip_text(0, "Click to see what would stop it.")
	item.set_button_disabled(1, 0, not can_send)


func _show_value(item: TreeItem, value: Variant, can_edit: bool) -> void:
	# Godot draws nothing for a list that cannot be opened.
	if value is Array and not can_edit:
		value = value[0]
	var mode: int = MODES.get(typeof(value), TreeItem.CELL_MODE_STRING)
	if item.get_cell_mode(1) != mode:
		item.set_cell_mode(1, mode)
	item.set_editable(1, can_edit)
	item.set_text(1, ",".join(value[1]) if value is Array else str(value))
	if value is bool:
		item.set_checked(1, value)
	elif value is Array:
		item.set_range(1, value[1].find(value[0]))


func _on_edited() -> void:
	var item: TreeItem = get_edited()
	var text: String = item.get_text(1).strip_edges()
	if item.get_cell_mode(1) == TreeItem.CELL_MODE_CHECK:
		text = str(item.is_checked(1))
	elif item.get_cell_mode(1) == TreeItem.CELL_MODE_RANGE:
		text = text.get_slice(",", int(item.get_range(1)))
	edited.emit(_sections.find_key(item.get_parent()), item.get_text(0), text)


func _on_selected() -> void:
	if get_selected().get_parent() == _sections.events:
		event_chosen.emit(get_selected().get_text(0))


func _on_button(item: TreeItem) -> void:
	event_sent.emit(item.get_text(0))
