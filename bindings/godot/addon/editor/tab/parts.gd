@tool
extends RefCounted
## Small pieces of the tab, in the editor's theme.


static func icon(name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, "EditorIcons")


static func colour(name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(name + "_color", "Editor")


static func code_font() -> Font:
	return EditorInterface.get_editor_theme().get_font("source", "EditorFonts")


static func setting(name: String) -> Variant:
	return EditorInterface.get_editor_settings().get_setting(name)


static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


## Read from its file, since it is needed before the editor has imported anything.
static func brain_icon() -> Texture2D:
	var svg: String = FileAccess.get_file_as_string(addon_path("icons/brain.svg"))
	var ink: String = "e0e0e0" if colour("base").get_luminance() < 0.5 else "5a5a5a"
	var image: Image = Image.new()
	image.load_svg_from_string(svg.replace("e0e0e0", ink), scaled(1.0))
	return ImageTexture.create_from_image(image)


static func addon_path(within: String) -> String:
	var here: String = (new().get_script() as Script).resource_path.get_base_dir()
	return here.path_join("../..").path_join(within).simplify_path()


## The background of something that floats over the text or the chart.
static func card() -> StyleBoxFlat:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = colour("base")
	style.border_color = colour("base").lerp(colour("accent"), 0.6)
	style.set_border_width_all(1)
	style.set_content_margin_all(scaled(8.0))
	return style


static func button(parent: Node, text: String, icon_name: String, action: Callable) -> Button:
	var made: Button = Button.new()
	made.text = text
	made.icon = icon(icon_name) if icon_name else null
	made.pressed.connect(action)
	parent.add_child(made)
	return made


## A flat button that shows only an icon, and leaves the focus where it is.
static func tool(parent: Node, tip: String, icon_name: String, action: Callable) -> Button:
	var made: Button = button(parent, "", icon_name, action)
	made.tooltip_text = tip
	made.theme_type_variation = &"FlatButton"
	made.focus_mode = Control.FOCUS_NONE
	return made


static func label(parent: Node, text: String = "") -> Label:
	var made: Label = Label.new()
	made.text = text
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	parent.add_child(made)
	return made


## A label that wraps, and takes the width that is left.
static func paragraph(parent: Node, text: String = "") -> Label:
	var made: Label = label(parent, text)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.custom_minimum_size.x = scaled(120.0)
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return made


## Adds the language service's help, in which code stands between backticks.
static func add_help(to: RichTextLabel, help: String) -> void:
	var pieces: PackedStringArray = help.split("`")
	for index: int in pieces.size():
		if index % 2 == 1:
			to.push_font(code_font())
			to.push_color(colour("accent"))
		to.add_text(pieces[index])
		to.pop_all()


## Adds a control that takes all the room that it can.
static func filling(parent: Node, control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_EXPAND_FILL
	parent.add_child(control)
	return control


static func row(parent: Node) -> HBoxContainer:
	var made: HBoxContainer = HBoxContainer.new()
	parent.add_child(made)
	return made


## Adds an item to a menu, which calls `action` when it is chosen.
static func item(menu: PopupMenu, text: String, action: Callable, key: int = KEY_NONE) -> void:
	if not menu.has_meta("calls_actions"):
		menu.set_meta("calls_actions", true)
		menu.index_pressed.connect(_on_item.bind(menu))
	menu.add_item(text, menu.item_count + 1000)
	menu.set_item_metadata(-1, action)
	if key != KEY_NONE:
		var press: InputEventKey = InputEventKey.new()
		press.keycode = (key & KEY_CODE_MASK) as Key
		press.command_or_control_autoremap = key & KEY_MASK_CTRL != 0
		press.shift_pressed = key & KEY_MASK_SHIFT != 0
		var shortcut: Shortcut = Shortcut.new()
		shortcut.events = [press]
		menu.set_item_shortcut(-1, shortcut)


## Shows a dialog, and frees it when it closes.
static func show_once(dialog: AcceptDialog, size: Vector2 = Vector2.ZERO) -> void:
	EditorInterface.popup_dialog_centered(dialog, size * scaled(1.0))
	dialog.visibility_changed.connect(dialog.queue_free)


static func complain(text: String) -> void:
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "Brain"
	dialog.dialog_text = text
	show_once(dialog)


static func _on_item(index: int, menu: PopupMenu) -> void:
	var action: Variant = menu.get_item_metadata(index)
	if action is Callable:
		action.call()
