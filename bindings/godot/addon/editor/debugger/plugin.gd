@tool
extends EditorPlugin
## Adds the Minds tab to each session of the Debugger panel.

const Sessions := preload("sessions.gd")

var _sessions: Sessions = Sessions.new()


func _enter_tree() -> void:
	add_debugger_plugin(_sessions)


func _exit_tree() -> void:
	remove_debugger_plugin(_sessions)
