@tool
extends EditorDebuggerPlugin
## Carries messages between each running game and its tab.

const Breakpoints := preload("breakpoints.gd")
const Tab := preload("tab.gd")

const PREFIX: String = "mobmind"

var _breakpoints: Breakpoints = Breakpoints.new()
var _tabs: Dictionary = {}


func _has_capture(capture: String) -> bool:
	return capture == PREFIX


func _capture(message: String, data: Array, session_id: int) -> bool:
	return _tabs[session_id].receive(message.trim_prefix(PREFIX + ":"), data)


func _setup_session(session_id: int) -> void:
	var session: EditorDebuggerSession = get_session(session_id)
	var tab: Tab = Tab.new(_breakpoints)
	tab.asked.connect(_send.bind(session_id))
	session.started.connect(tab.on_started)
	session.stopped.connect(tab.on_ended)
	session.breaked.connect(tab.on_broken.unbind(1))
	session.continued.connect(tab.on_continued)
	tab.mind.go_on.pressed.connect(session.send_message.bind("continue", []))
	session.add_session_tab(tab)
	# The last tabs are out of sight on most screens. This puts it after Stack Trace and Errors.
	tab.get_parent().move_child(tab, 2)
	_tabs[session_id] = tab


func _send(message: String, data: Array, session_id: int) -> void:
	var session: EditorDebuggerSession = get_session(session_id)
	if session.is_active():
		session.send_message("%s:%s" % [PREFIX, message], data)
