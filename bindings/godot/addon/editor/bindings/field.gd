@tool
extends EditorProperty
## One binding: its text, and a button that opens the picker. A node can be dropped on it.

const Picker := preload("picker.gd")

var text: LineEdit = LineEdit.new()
var button: Button = Button.new()


func _init(placeholder: String) -> void:
	var row: HBoxContainer = HBoxContainer.new()
	text.placeholder_text = placeholder
	text.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	text.text_submitted.connect(_commit)
	text.focus_exited.connect(func() -> void: _commit(text.text))
	text.set_drag_forwarding(Callable(), _can_drop_data, _drop_data)
	button.icon = EditorInterface.get_editor_theme().get_icon("ListSelect", "EditorIcons")
	button.tooltip_text = "Pick a property, a method or a node."
	button.pressed.connect(pick.bind(null))
	for part: Control in [text, button]:
		row.add_child(part)
		add_focusable(part)
	add_child(row)


func _update_property() -> void:
	text.text = get_edited_object().get(get_edited_property())
	text.tooltip_text = text.text if text.text else text.placeholder_text


func _set_read_only(read_only: bool) -> void:
	text.editable = not read_only
	button.disabled = read_only


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and data.get("type") == "nodes" and text.editable


func _drop_data(_at: Vector2, data: Variant) -> void:
	pick(get_node(data.nodes[0]))


## Opens the picker, for one node or for all of the enemy's.
func pick(only: Node) -> Picker:
	var picker: Picker = Picker.new()
	picker.picked.connect(_commit)
	EditorInterface.get_base_control().add_child(picker)
	picker.open(get_edited_object(), get_edited_property().trim_prefix("bind/"), only)
	return picker


func _commit(binding: String) -> void:
	var mind: Object = get_edited_object()
	if is_instance_valid(mind) and binding != mind.get(get_edited_property()):
		text.text = binding
		emit_changed(get_edited_property(), binding)
