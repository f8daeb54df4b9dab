@tool
extends RefCounted
## What a node offers to a variable of some type.

## What these classes add is about the engine, and of no use to a brain.
const DULL_CLASSES: Array[String] = ["Object", "Node"]
const QUESTIONS: Array[String] = ["is_", "has_", "can_", "get_"]
const PARTS: Dictionary = {
	TYPE_VECTOR2: ["x", "y", "length()"],
	TYPE_VECTOR3: ["x", "y", "z", "length()"],
	TYPE_VECTOR2I: ["x", "y", "length()"],
	TYPE_VECTOR3I: ["x", "y", "z", "length()"],
}
## By a variable's type, those of the members that it can follow.
const FITTING: Dictionary = {
	TYPE_BOOL: [TYPE_BOOL, TYPE_OBJECT],
	TYPE_FLOAT: [TYPE_FLOAT, TYPE_INT],
	TYPE_INT: [TYPE_INT, TYPE_FLOAT],
	TYPE_STRING: [TYPE_STRING, TYPE_STRING_NAME, TYPE_INT],
	TYPE_VECTOR2: [TYPE_VECTOR2, TYPE_VECTOR2I],
	TYPE_VECTOR3: [TYPE_VECTOR3, TYPE_VECTOR3I],
}


## Each is a text such as `velocity.x`, and its type. Those of the script come first.
static func of(node: Node, wanted: Variant.Type) -> Dictionary:
	var found: Dictionary = {}
	var script: Script = node.get_script()
	if script:
		for info: Dictionary in script.get_script_property_list():
			if info.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				_add(found, info.name, info, wanted)
		for info: Dictionary in script.get_script_method_list():
			_add_method(found, info, wanted)
	var type: String = node.get_class()
	while type and not type in DULL_CLASSES:
		var getters: Array = []
		var properties: Array[Dictionary] = ClassDB.class_get_property_list(type, true)
		for info: Dictionary in properties:
			getters.append_array([info.name, info.name + "_enabled"])
		for info: Dictionary in ClassDB.class_get_method_list(type, true):
			var is_question: bool = QUESTIONS.any(info.name.begins_with)
			if is_question and not info.name.split("_", true, 1)[1] in getters:
				_add_method(found, info, wanted)
		for info: Dictionary in properties:
			if info.type != TYPE_NIL:
				_add(found, info.name, info, wanted)
		type = ClassDB.get_parent_class(type)
	return found


static func _add_method(found: Dictionary, info: Dictionary, wanted: Variant.Type) -> void:
	var returns: bool = info.return.type != TYPE_NIL
	if returns and info.args.size() <= info.default_args.size():
		_add(found, info.name + "()", info.return, wanted)


static func _add(found: Dictionary, text: String, info: Dictionary, wanted: Variant.Type) -> void:
	var is_resource: bool = ClassDB.is_parent_class(info.class_name, "Resource")
	if text.begins_with("_") or text.begins_with("@") or is_resource:
		return
	# A script's variable without a type may hold anything.
	if info.type == TYPE_NIL or info.type in FITTING.get(wanted, [wanted]):
		found[text] = info.type
	elif wanted == TYPE_FLOAT and not text.ends_with("()"):
		for part: String in PARTS.get(info.type, []):
			found["%s.%s" % [text, part]] = TYPE_FLOAT
