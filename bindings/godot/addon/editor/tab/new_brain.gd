@tool
extends ConfirmationDialog
## Makes a brain file from a template: any `NAME.brain.toml` in a folder of templates, whose first
## line is a comment that describes it.

signal created(path: String)

const Chart := preload("../chart/chart.gd")
const Parts := preload("parts.gd")
const Project := preload("../files/project.gd")

const ENDING: String = ".brain.toml"
## A project's own templates, if it has any.
const OWN_TEMPLATES: String = "res://brain_templates"
const FIRST: String = "chaser"

var field: LineEdit = LineEdit.new()
var templates: ItemList = ItemList.new()

var _chart: Chart = Chart.new()
var _about: Label
var _verdict: Label


## `stem` is the suggested path, without its ending.
func _init(stem: String) -> void:
	name = "MobNewBrain"
	title = "New Brain"
	ok_button_text = "Create"
	var column: VBoxContainer = VBoxContainer.new()
	add_child(column)
	var halves: HBoxContainer = Parts.filling(column, HBoxContainer.new())
	templates.custom_minimum_size.x = Parts.scaled(190.0)
	templates.item_selected.connect(_preview)
	templates.item_clicked.connect(_select_stem.unbind(3), CONNECT_DEFERRED)
	halves.add_child(templates)
	var right: VBoxContainer = Parts.filling(halves, VBoxContainer.new())
	Parts.filling(right, _chart).mouse_filter = Control.MOUSE_FILTER_IGNORE
	_about = Parts.label(right)
	_about.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var line: HBoxContainer = Parts.row(column)
	Parts.label(line, "Path")
	Parts.filling(line, field)
	Parts.tool(line, "Choose a folder", "Folder", _browse)
	_verdict = Parts.label(column)
	_verdict.clip_text = true
	register_text_enter(field)
	field.text = stem + ENDING
	field.text_changed.connect(_judge.unbind(1))
	confirmed.connect(_create)
	_list_templates()
	_judge()
	_select_stem.call_deferred()


## The file that would be made. The ending and `res://` need not be typed.
func path() -> String:
	var stem: String = field.text.strip_edges().trim_suffix(".toml").trim_suffix(".brain")
	return ("res://" + stem.trim_prefix("res://") + ENDING).simplify_path()


func _list_templates() -> void:
	var icon: Texture2D = Parts.brain_icon()
	for folder: String in [Parts.addon_path("editor/templates"), OWN_TEMPLATES]:
		if DirAccess.dir_exists_absolute(folder):
			for file: String in DirAccess.get_files_at(folder):
				if file.ends_with(ENDING):
					var index: int = templates.add_item(file.trim_suffix(ENDING).capitalize(), icon)
					templates.set_item_metadata(index, folder.path_join(file))
					if index == 0 or file == FIRST + ENDING:
						templates.select(index)
						_preview(index)


func _template_text() -> String:
	var chosen: String = templates.get_item_metadata(templates.get_selected_items()[0])
	return MobBrain._read_text(chosen).get("text", "")


func _preview(index: int) -> void:
	_chart.show_brain(MobBrain._analyse(templates.get_item_metadata(index), {}, []).brain())
	_chart.fit()
	_about.text = _template_text().get_slice("\n", 0).trim_prefix("#").strip_edges()


func _judge() -> void:
	var error: String = ""
	var parts: PackedStringArray = path().trim_prefix("res://").split("/")
	for part: String in parts:
		if not part.is_valid_filename() or part.begins_with("."):
			error = "That is not a name for a file in the project."
	if FileAccess.file_exists(path()):
		error = "%s exists already." % path()
	get_ok_button().disabled = not error.is_empty()
	_verdict.text = error if error else "This will create %s." % path()
	_verdict.add_theme_color_override("font_color", Parts.colour("error" if error else "success"))


func _select_stem() -> void:
	field.grab_focus()
	field.caret_column = field.text.trim_suffix(ENDING).length()
	field.select(field.text.rfind("/") + 1, field.caret_column)


func _browse() -> void:
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	dialog.dir_selected.connect(
		func(folder: String) -> void:
			field.text = folder.path_join(path().get_file())
			_judge()
			_select_stem()
	)
	Parts.show_once(dialog, Vector2(800.0, 520.0))


func _create() -> void:
	var is_folder_new: bool = not DirAccess.dir_exists_absolute(path().get_base_dir())
	DirAccess.make_dir_recursive_absolute(path().get_base_dir())
	var error: String = Project.write(path(), _template_text())
	if is_folder_new:
		EditorInterface.get_resource_filesystem().scan()
	if error:
		Parts.complain(error)
	else:
		created.emit(path())
