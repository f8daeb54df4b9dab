@tool
extends EditorContextMenuPlugin
## Adds "Brain..." to the FileSystem dock's "Create New".

const Parts := preload("parts.gd")
const Tab := preload("tab.gd")

const SLOT: ContextMenuSlot = CONTEXT_SLOT_FILESYSTEM_CREATE

var _tab: Tab


func _init(tab: Tab) -> void:
	_tab = tab


func _popup_menu(_paths: PackedStringArray) -> void:
	add_context_menu_item("Brain...", _ask, Parts.brain_icon())


func _ask(_paths: Variant) -> void:
	_tab.ask_for_new()
