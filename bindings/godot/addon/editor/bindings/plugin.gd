@tool
extends EditorPlugin
## Gives each `bind/NAME` of a mind a picker in the Inspector.

const Field := preload("field.gd")

var _inspector: Inspector = Inspector.new()


class Inspector:
	extends EditorInspectorPlugin

	func _can_handle(object: Object) -> bool:
		return object is MobMind

	func _parse_property(
		_object: Object,
		_type: Variant.Type,
		property: String,
		_hint: PropertyHint,
		hint_text: String,
		_usage: int,
		_wide: bool
	) -> bool:
		if not property.begins_with("bind/"):
			return false
		add_property_editor(property, Field.new(hint_text))
		return true


func _enter_tree() -> void:
	add_inspector_plugin(_inspector)


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
