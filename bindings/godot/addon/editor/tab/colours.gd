@tool
extends SyntaxHighlighter
## Colours a brain's text by what each word means, with the colours chosen for scripts.

const Parts := preload("parts.gd")

## By the language service's kinds of token. Others look like plain text.
const SETTINGS: Dictionary = {
	"comment": "comment_color",
	"section": "keyword_color",
	"keyword": "control_flow_keyword_color",
	"setting": "symbol_color",
	"state": "base_type_color",
	"variable": "member_variable_color",
	"field": "member_variable_color",
	"param": "gdscript/global_function_color",
	"timer": "gdscript/node_reference_color",
	"token": "gdscript/node_reference_color",
	"event": "gdscript/annotation_color",
	"cue": "gdscript/string_name_color",
	"task": "gdscript/function_definition_color",
	"function": "function_color",
	"number": "number_color",
	"choice": "number_color",
	"text": "string_color",
	"tag": "string_color",
	"file": "string_color",
}


static func of(kind: String) -> Color:
	var name: String = "text_editor/theme/highlighting/" + SETTINGS.get(kind, "text_color")
	return Parts.setting(name)


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	var plain: Dictionary = {color = Color(of("plain"), 0.6)}
	var changes: Dictionary = {0: plain}
	for token: Dictionary in get_text_edit().analysis_for_colours().tokens_on(line):
		changes[token.column] = {color = of(token.kind)}
		changes[token.column + token.length] = plain
	return changes
