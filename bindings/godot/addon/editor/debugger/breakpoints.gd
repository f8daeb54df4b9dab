@tool
extends RefCounted
## The states at which games stop. They are kept with the project's layout.

signal changed

## Each is a brain's file, a state's path, and a mind's node path or "" for all minds.
var list: Array = EditorInterface.get_editor_settings().get_project_metadata(
	"mobmind", "breakpoints", []
)


func has(brain: String, state: String, mind: String) -> bool:
	return [brain, state, mind] in list


## The states at which this mind stops.
func states_of(brain: String, mind: String) -> PackedStringArray:
	var states: PackedStringArray = []
	for entry: Array in list:
		if entry[0] == brain and entry[2] in ["", mind]:
			states.append(entry[1])
	return states


func toggle(brain: String, state: String, mind: String) -> void:
	if has(brain, state, mind):
		list.erase([brain, state, mind])
	else:
		list.append([brain, state, mind])
	_store()


func clear() -> void:
	list.clear()
	_store()


func _store() -> void:
	EditorInterface.get_editor_settings().set_project_metadata("mobmind", "breakpoints", list)
	changed.emit()
