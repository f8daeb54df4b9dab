@tool
extends EditorExportPlugin
## Fails an export whose game would start without mobmind. Godot by itself only warns.

const SYSTEMS: PackedStringArray = [
	"windows", "macos", "linux", "web", "android", "ios", "visionos"
]
const PROCESSORS: PackedStringArray = [
	"x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "loongarch64", "wasm32"
]
## EditorExportPlatform.EXPORT_MESSAGE_ERROR, which Godot 4.3 lacks.
const ERROR_MESSAGE := 3

var _addon := (get_script() as Script).resource_path.path_join("../../..").simplify_path()


func _get_name() -> String:
	return "mobmind library check"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	var fault := _fault(features)
	if fault.is_empty():
		return
	if has_method("get_export_platform"):
		call("get_export_platform").add_message(ERROR_MESSAGE, "mobmind", fault)
	else:
		push_error("mobmind: " + fault)
	# A plugin cannot stop an export, but a library that cannot be copied does.
	add_shared_object(_addon.path_join("mobmind's library for this export"), [], "")


func _fault(features: PackedStringArray) -> String:
	if features.has("web") and not get_option("variant/extensions_support"):
		return "Turn on Variant > Extensions Support in this web preset."
	var manifest := ConfigFile.new()
	manifest.load(_addon.path_join("mobmind.gdextension"))
	var libraries := manifest.get_section_keys("libraries")
	var processors := _among(features, PROCESSORS)
	for processor: String in processors if processors else PackedStringArray(["this processor"]):
		var tags := _among(features, SYSTEMS + PackedStringArray(["threads", "nothreads"]))
		tags.append(processor)
		var key := _find(libraries, tags)
		if key.is_empty():
			return (
				"There is no library for %s on %s. This copy of the addon has: %s."
				% [" ".join(_among(features, SYSTEMS)), processor, ", ".join(libraries)]
			)
		var file := _addon.path_join(manifest.get_value("libraries", key))
		if not FileAccess.file_exists(file):
			return "%s is missing. Install the addon again, with all of its files." % file
	return ""


## The first key that names nothing but these tags, or "".
func _find(keys: PackedStringArray, tags: PackedStringArray) -> String:
	for key in keys:
		if Array(key.split(".")).all(tags.has):
			return key
	return ""


func _among(features: PackedStringArray, wanted: PackedStringArray) -> PackedStringArray:
	return PackedStringArray(Array(features).filter(wanted.has))
