@tool
extends CenterContainer
## What the tab shows while no file is open.

signal new_wanted
signal file_wanted(path: String)

const Parts := preload("parts.gd")
const Project := preload("../files/project.gd")

var _list: ItemList = ItemList.new()


func _init() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	column.add_theme_constant_override("separation", roundi(Parts.scaled(12.0)))
	add_child(column)
	Parts.label(column, "A brain is one file with an enemy's states and transitions.")
	Parts.button(column, "New Brain...", "Add", new_wanted.emit)
	_list.custom_minimum_size.y = Parts.scaled(220.0)
	_list.item_clicked.connect(_choose.unbind(2))
	_list.item_activated.connect(_choose)
	column.add_child(_list)
	visibility_changed.connect(_list_brains)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_list_brains)


func _choose(index: int) -> void:
	file_wanted.emit(_list.get_item_text(index))


func _list_brains() -> void:
	if is_visible_in_tree():
		var icon: Texture2D = Parts.brain_icon()
		_list.clear()
		for path: String in Project.brains():
			_list.add_item(path, icon)
		_list.visible = _list.item_count > 0
