extends SceneTree
## Lists what the engine knows of the addon's classes for .ci/api, a promise to a line, in the
## file that the command line names.

## These serve the addon's own editor views, as do the methods that begin with an underscore.
const INTERNAL: Array[String] = [
	"MobBrainAnalysis",
	"MobBrainLoader",
	"MobBrainTrial",
	"MobDebugView",
	"MobEditorPlugin",
	"MobExportPlugin",
]

var _lines: PackedStringArray = []


func _init() -> void:
	for type: String in ClassDB.get_class_list():
		var is_ours: bool = ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
		if is_ours and type not in INTERNAL:
			_list_class(type)
	var file: FileAccess = FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	file.store_line("\n".join(_lines))
	file.close()
	quit()


func _list_class(type: String) -> void:
	_lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
	if ClassDB.can_instantiate(type):
		_lines.append("%s.new()" % type)
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if not method.name.begins_with("_"):
			_list_method(type, method)
	for event: Dictionary in ClassDB.class_get_signal_list(type, true):
		_lines.append("%s signal %s(%s)" % [type, event.name, _types_of(event.args)])
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if not property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			_list_property(type, property)
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		var value: int = ClassDB.class_get_integer_constant(type, constant)
		_lines.append("%s const %s = %d" % [type, constant, value])


## A line for each number of arguments that a call may give, so a new optional one only adds lines.
func _list_method(type: String, method: Dictionary) -> void:
	var arguments: Array = method.args
	var defaults: Array = method.default_args
	var returned: Dictionary = method["return"]
	var fewest: int = arguments.size() - defaults.size()
	var kind: String = "static func" if method.flags & METHOD_FLAG_STATIC else "func"
	for count: int in range(fewest, arguments.size() + 1):
		var given: String = _types_of(arguments.slice(0, count))
		var line: String = "%s %s %s(%s)" % [type, kind, method.name, given]
		_lines.append(line)
		if returned.type != TYPE_NIL or returned.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
			_lines.append("%s -> %s" % [line, _type_of(returned)])
		if count < arguments.size():
			_lines.append("%s goes on with %s" % [line, var_to_str(defaults[count - fewest])])
		elif method.flags & METHOD_FLAG_VARARG:
			_lines.append("%s takes more" % line)


func _list_property(type: String, property: Dictionary) -> void:
	var line: String = "%s var %s: %s" % [type, property.name, _type_of(property)]
	_lines.append(line)
	if ClassDB.class_get_property_setter(type, property.name) != &"":
		_lines.append("%s can be set" % line)
	# A scene leaves out the values that are the default, so that is part of its format.
	if property.usage & PROPERTY_USAGE_STORAGE:
		var value: Variant = ClassDB.class_get_property_default_value(type, property.name)
		_lines.append("%s is stored, unless %s" % [line, var_to_str(value).replace("\n", "")])


func _types_of(values: Array) -> String:
	return ", ".join(values.map(_type_of))


func _type_of(value: Dictionary) -> String:
	if value["class_name"] != &"":
		return value["class_name"]
	if value.type == TYPE_ARRAY and value.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % value.hint_string
	return "Variant" if value.type == TYPE_NIL else type_string(value.type)
