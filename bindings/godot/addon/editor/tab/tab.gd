@tool
extends VBoxContainer
## The Brain tab: the text on the left, its chart on the right, and the Try panel.

## Something has been opened, and the tab should come to the front.
signal wanted
signal layout_changed

const ChartEditor := preload("chart_editor.gd")
const Document := preload("document.gd")
const Documents := preload("documents.gd")
const FindBar := preload("find_bar.gd")
const NewBrain := preload("new_brain.gd")
const Parts := preload("parts.gd")
const PlaceList := preload("place_list.gd")
const TextCommands := preload("text_commands.gd")
const TryPanel := preload("try_panel.gd")
const Welcome := preload("welcome.gd")

var documents: Documents = Documents.new()
var chart: ChartEditor = ChartEditor.new(documents)
var try_panel: TryPanel = TryPanel.new(chart)
var places: PlaceList = PlaceList.new()
var find_bar: FindBar = FindBar.new()
var commands: TextCommands = TextCommands.new(documents, find_bar)
## Why Play was refused, until the error is mended.
var refusal: Label

var _bar: HBoxContainer
var _conflict: HBoxContainer
var _halves: HSplitContainer = HSplitContainer.new()
var _welcome: Welcome = Welcome.new()


func _init() -> void:
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	add_child(commands)
	_make_bar()
	_make_notices()
	_make_halves()
	Parts.filling(self, _welcome)
	_welcome.new_wanted.connect(ask_for_new)
	_welcome.file_wanted.connect(open)
	documents.opened.connect(_on_opened)
	documents.switched.connect(_on_switched)
	documents.refreshed.connect(_on_refreshed)
	chart.place_picked.connect(_mark)
	chart.state_menu_opening.connect(try_panel.add_to_menu)
	places.place_wanted.connect(go_to)
	commands.place_wanted.connect(go_to)
	commands.uses_found.connect(_list)
	var dock: FileSystemDock = EditorInterface.get_file_system_dock()
	for removed: Signal in [dock.file_removed, dock.folder_removed]:
		removed.connect(documents.close_deleted.unbind(1), CONNECT_DEFERRED)
	_on_switched()


## Godot's own Save also saves brains, but asks first where to put a scene that has no file.
func _shortcut_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and is_visible_in_tree() and documents.current:
		var is_plain: bool = not event.shift_pressed and not event.alt_pressed
		if event.keycode == KEY_S and event.is_command_or_control_pressed() and is_plain:
			documents.save_all()
			var scene: Node = EditorInterface.get_edited_scene_root()
			if not scene or scene.scene_file_path.is_empty():
				accept_event()


## The file that a brain was read or copied from, or "".
static func file_of(brain: MobBrain) -> String:
	var path: String = brain.resource_path
	if not MobBrain._is_brain_file(path):
		path = brain.sources[0] if brain.sources else ""
	return path if FileAccess.file_exists(path) else ""


func edit(brain: MobBrain) -> void:
	if file_of(brain):
		open(file_of(brain))
	elif brain.sources.is_empty():
		_replace_save_dialog.call_deferred(brain)
	else:
		Parts.complain("This brain is a copy of %s, which is gone." % brain.sources[0])


func open(path: String) -> Document:
	var document: Document = documents.open(path)
	if document:
		wanted.emit()
		if document != documents.current:
			documents.show_document(document)
		document.grab_focus()
	return document


func go_to(place: Dictionary) -> void:
	if place and open(place.file):
		documents.current.select_place(place)


## `stem` is the path to suggest, without its ending.
func ask_for_new(stem: String = "") -> NewBrain:
	if stem.is_empty():
		stem = EditorInterface.get_current_directory().path_join("enemy")
	var dialog: NewBrain = NewBrain.new(stem)
	dialog.created.connect(open, CONNECT_DEFERRED)
	Parts.show_once(dialog, Vector2(760.0, 600.0))
	return dialog


func show_refusal(error: Dictionary) -> void:
	go_to(error)
	var place: String = "%s:%d" % [error.file, error.start.y + 1]
	refusal.text = "The game was not started: %s has an error." % place
	refusal.add_theme_color_override("font_color", Parts.colour("error"))
	refusal.show()
	printerr("%s: %s" % [place, error.message])


func get_layout() -> Dictionary:
	var current: String = documents.current.path if documents.current else ""
	return {files = documents.paths(), current = current, split = _halves.split_offset}


func set_layout(layout: Dictionary) -> void:
	_halves.split_offset = layout.get("split", 0)
	for path: String in layout.get("files", []):
		if MobBrain._read_text(path).has("text"):
			var document: Document = documents.open(path)
			if not documents.current or path == layout.get("current"):
				documents.show_document(document)


func _make_bar() -> void:
	_bar = Parts.row(self)
	var file: PopupMenu = _add_menu("File")
	Parts.item(file, "New Brain...", ask_for_new, KEY_MASK_CTRL | KEY_N)
	Parts.item(file, "Open...", _ask_to_open, KEY_MASK_CTRL | KEY_O)
	file.add_separator()
	Parts.item(file, "Save", func() -> void: documents.save(documents.current))
	Parts.item(file, "Save All", documents.save_all)
	Parts.item(file, "Show in FileSystem", func() -> void: EditorInterface.select_file(_path()))
	file.add_separator()
	var close: Callable = func() -> void: documents.ask_to_close(documents.current)
	Parts.item(file, "Close", close, KEY_MASK_CTRL | KEY_W)
	commands.fill_edit_menu(_add_menu("Edit"))
	Parts.filling(_bar, documents.bar)
	Parts.tool(_bar, "Add a state", "Add", chart.ask_to_add.bind(""))
	Parts.tool(_bar, "Show the whole chart (F)", "CenterView", chart.fit)
	var brief: Callable = func() -> void: chart.brief = not chart.brief
	Parts.tool(_bar, "Show names only", "CollapseTree", brief).toggle_mode = true
	_bar.add_child(VSeparator.new())
	var toggle: Callable = func() -> void: try_panel.visible = not try_panel.visible
	var try: Button = Parts.tool(_bar, "Try the brain here, without the game", "Play", toggle)
	try.text = "Try"
	try.toggle_mode = true


func _add_menu(title: String) -> PopupMenu:
	var button: MenuButton = MenuButton.new()
	button.text = title
	button.switch_on_hover = true
	button.shortcut_context = self
	_bar.add_child(button)
	return button.get_popup()


func _make_notices() -> void:
	refusal = Parts.paragraph(self)
	refusal.hide()
	_conflict = Parts.row(self)
	Parts.paragraph(_conflict, "This file has changed on disk, and you have changed it here too.")
	Parts.button(_conflict, "Load from Disk", "Reload", _take_disk)
	Parts.button(_conflict, "Save Mine", "Save", func() -> void: documents.save(documents.current))


func _make_halves() -> void:
	Parts.filling(self, _halves)
	var left: VSplitContainer = Parts.filling(_halves, VSplitContainer.new())
	var text: VBoxContainer = Parts.filling(left, VBoxContainer.new())
	text.size_flags_stretch_ratio = 1.4
	Parts.filling(text, documents)
	text.add_child(find_bar)
	text.add_child(places)
	Parts.filling(left, try_panel)
	Parts.filling(_halves, chart)


func _path() -> String:
	return documents.current.path


func _on_opened(document: Document) -> void:
	document.place_wanted.connect(go_to)
	document.help_changed.connect(_show_problems.unbind(1))
	document.caret_changed.connect(_follow_caret)
	commands.add_name_items(document.get_menu())


func _on_switched() -> void:
	for part: Control in [_bar, _halves]:
		part.visible = documents.current != null
	_welcome.visible = documents.current == null
	_conflict.hide()
	refusal.hide()
	find_bar.close()
	chart.selected_state = ""
	chart.selected_transition = -1
	chart.fit()
	try_panel.follow(documents.current)
	layout_changed.emit()


func _on_refreshed() -> void:
	var document: Document = documents.current
	_conflict.visible = document.is_in_conflict
	refusal.visible = refusal.visible and document.has_errors()
	_show_problems()
	chart.refresh()
	try_panel.follow(document)
	_follow_caret()


## While a completion is being chosen, its help is of more use than the errors of a half-typed line.
func _show_problems() -> void:
	if documents.current.help:
		places.show_help(documents.current.help)
	else:
		_list(documents.current.problems)


func _list(found: Array) -> void:
	places.list(found, _path(), "No problems")


func _follow_caret() -> void:
	if documents.current and documents.current.has_focus() and documents.current.is_at_rest():
		chart.follow_caret()


## Shows in the text what was picked in the chart. Another file is only offered, to keep the chart.
func _mark(place: Dictionary) -> void:
	if place.get("file") == _path():
		documents.current.select_place(place)
		_show_problems()
	elif place:
		place.message = "this is in an included file. Click to open it."
		_list([place])


func _take_disk() -> void:
	documents.current.revert()
	documents.current.check()


func _ask_to_open() -> void:
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	dialog.add_filter("*.toml, *.scxml", "Brains")
	dialog.file_selected.connect(open)
	Parts.show_once(dialog, Vector2(800.0, 520.0))


## "Create New > Resource" makes an empty brain, and offers to save it as a `.tres`.
func _replace_save_dialog(brain: MobBrain) -> void:
	if brain.resource_path.is_empty():
		var dialog: Window = get_last_exclusive_window()
		if dialog is EditorFileDialog:
			dialog.hide()
	ask_for_new()
