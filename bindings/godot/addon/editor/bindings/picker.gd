@tool
extends ConfirmationDialog
## Lists what a variable can be bound to: the members of the enemy and of the nodes below it.

signal picked(binding: String)

const Members := preload("members.gd")

## An enemy with a large rig is searched only so far. A node that is dropped is always listed.
const MOST_NODES: int = 200

var search: LineEdit = LineEdit.new()
var tree: Tree = Tree.new()

var _enemy: Node
var _wanted: Variant.Type
## By node, its members.
var _offers: Dictionary = {}


func _init() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	search.placeholder_text = "Search"
	search.clear_button_enabled = true
	search.text_changed.connect(_fill.unbind(1))
	search.gui_input.connect(_on_search_input)
	register_text_enter(search)
	tree.hide_root = true
	tree.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	tree.size_flags_vertical = Control.SIZE_EXPAND_FILL
	tree.item_selected.connect(_update_button)
	tree.item_activated.connect(_on_confirmed)
	column.add_child(search)
	column.add_child(tree)
	add_child(column)
	ok_button_text = "Bind"
	dialog_hide_on_ok = false
	confirmed.connect(_on_confirmed)
	canceled.connect(queue_free)


func open(mind: MobMind, variable: String, only: Node) -> void:
	title = "Bind %s" % variable
	_enemy = mind.get_parent()
	for info: Dictionary in mind.get_property_list():
		if info.name == "vars/" + variable:
			_wanted = TYPE_OBJECT if info.type == TYPE_NODE_PATH else info.type
	# The root of a scene has the editor's own nodes above it.
	if mind != EditorInterface.get_edited_scene_root():
		var nodes: Array = [only] if only else [_enemy] + _enemy.find_children("*")
		for node: Node in nodes.slice(0, MOST_NODES):
			if node != mind and not node is MobOverlay:
				_offers[node] = Members.of(node, _wanted)
	popup_centered(Vector2(440, 520) * EditorInterface.get_editor_scale())
	_fill()
	search.grab_focus()


func _fill() -> void:
	tree.clear()
	var root: TreeItem = tree.create_item()
	var words: PackedStringArray = search.text.to_lower().split(" ", false)
	for node: Node in _offers:
		var path: String = _path_to(node)
		var branch: TreeItem = _add_item(root, node.name, node.get_class(), "")
		var offers: Dictionary = _offers[node].duplicate()
		if path and _wanted in [TYPE_BOOL, TYPE_OBJECT]:
			offers[""] = TYPE_OBJECT
		for member: String in offers:
			var binding: String = ".".join(
				[path, member].filter(func(it: String) -> bool: return !!it)
			)
			if Array(words).all(binding.to_lower().contains):
				var icon: String = type_string(offers[member]) if offers[member] else "Variant"
				var item: TreeItem = _add_item(
					branch, member if member else "(the node)", icon, binding
				)
				if words and not tree.get_selected():
					item.select(0)
		branch.collapsed = not words and node != _offers.keys()[0]
		if branch.get_child_count() == 0:
			branch.free()
	_update_button()


func _add_item(parent: TreeItem, text: String, icon: String, binding: String) -> TreeItem:
	var item: TreeItem = parent.create_child()
	item.set_text(0, text)
	item.set_icon(
		0, get_theme_icon(icon if has_theme_icon(icon, "EditorIcons") else "Node", "EditorIcons")
	)
	item.set_metadata(0, binding)
	item.set_tooltip_text(0, binding)
	return item


func _path_to(node: Node) -> String:
	if node == _enemy:
		return ""
	var is_unique: bool = node.unique_name_in_owner and node.owner in [_enemy, _enemy.owner]
	return "%" + node.name if is_unique else "$%s" % _enemy.get_path_to(node)


func _chosen() -> String:
	return tree.get_selected().get_metadata(0) if tree.get_selected() else ""


func _update_button() -> void:
	get_ok_button().disabled = not _chosen()


func _on_search_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_down"):
		tree.grab_focus()


func _on_confirmed() -> void:
	if _chosen():
		picked.emit(_chosen())
		hide()
		queue_free()
