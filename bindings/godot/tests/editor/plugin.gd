@tool
extends EditorPlugin
## Runs each `test_...` of the flows inside the editor, and quits.
##
## After `--`, words choose the tests whose names contain one, and `--restarted` those that look at
## what the first run has left.

const FLOWS: PackedStringArray = ["debugger", "minds", "text", "chart", "trying", "making", "files"]


func _enter_tree() -> void:
	var words: Array = OS.get_cmdline_user_args()
	var prefix: String = "restarted_" if "--restarted" in words else "test_"
	words.erase("--restarted")
	# A headless window is as small as it can be, which leaves no room to click.
	get_tree().root.size = Vector2i(1600, 1000)
	var checks: int = 0
	var failures: int = 0
	for flow: String in FLOWS:
		var script: GDScript = load("res://tests/editor/%s.gd" % flow)
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with(prefix) and (words.is_empty() or words.any(test.contains)):
				print("%s: %s" % [flow, test])
				var suite: Suite = script.new()
				add_child(suite)
				await suite.settle()
				await suite.call(test)
				checks += suite.checks
				failures += suite.failures
				suite.queue_free()
	if failures == 0 and checks > 0:
		print("passed %d checks" % checks)
	get_tree().quit()
