@tool
extends HSplitContainer
## The Minds tab of one running game.
##
## It asks only while it can be seen, and only once its last question has been answered.

signal asked(message: String, data: Array)

const Breakpoints := preload("breakpoints.gd")
const Mind := preload("mind.gd")
const Roster := preload("roster.gd")

## The least seconds between two questions of each kind.
const INTERVALS: Dictionary = {"list": 0.25, "watch": 1.0 / 30.0}

var roster: Roster = Roster.new()
var mind: Mind
## The instance id of the watched mind in the game, or 0.
var watched: int = 0

var _breakpoints: Breakpoints
var _notice: Label = Label.new()
var _is_connected: bool = false
## By kind, the seconds until the next question. It is `INF` while an answer is due.
var _waits: Dictionary = {}
## The title of the mind that was watched last, which is chosen again in the next run.
var _favourite: String = ""
## Whether the answer that is due is for an earlier choice.
var _is_answer_stale: bool = false


func _init(breakpoints: Breakpoints) -> void:
	name = "Minds"
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_breakpoints = breakpoints
	_breakpoints.changed.connect(_send_breakpoints)
	mind = Mind.new(breakpoints)
	mind.ordered.connect(_order)
	roster.chosen.connect(watch)
	roster.filter_changed.connect(_hurry.bind("list"))
	_notice.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_notice.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_notice.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	for part: Control in [roster, mind, _notice]:
		add_child(part)
	_show_notice("Run a scene that has a MobMind, to watch it think.")


func _process(delta: float) -> void:
	if not (_is_connected and is_visible_in_tree()):
		return
	if _is_due("list", delta):
		asked.emit("list", [roster.state, roster.search.text])
	if watched != 0 and mind.live.button_pressed and _is_due("watch", delta):
		asked.emit("watch", [watched, mind.seen()])


## Takes a message from the game, and says whether it was understood.
func receive(message: String, data: Array) -> bool:
	match message:
		"hello":
			_is_connected = true
			_send_breakpoints()
		"minds":
			_waits.list = INTERVALS.list
			if watched == 0 and data[2]:
				var again: Array = data[2].filter(
					func(it: Array) -> bool: return it[1] == _favourite
				)
				watch((again + data[2])[0][0])
			roster.show_minds(data, watched)
		"news":
			_waits.watch = INTERVALS.watch
			_take_news(data[0])
		"stopped":
			if data[0] != watched:
				watch(data[0])
			mind.live.button_pressed = true
			mind.halt = "entered %s" % data[1]
		_:
			return false
	return true


func watch(id: int) -> void:
	watched = id
	_is_answer_stale = _waits.get("watch", 0.0) == INF
	_hurry("watch")
	mind.clear()
	_show_notice("")


func on_started() -> void:
	watched = 0
	_waits.clear()
	_is_answer_stale = false
	roster.show_minds([0, 0, [], {}], 0)
	_show_notice("No MobMind has started yet.")


func on_ended() -> void:
	_is_connected = false
	on_continued()
	mind.ending = "the game has ended"
	roster.show_minds([0, 0, [], {}], 0)


func on_broken() -> void:
	mind.go_on.show()
	# Godot is about to show its stack trace, which is empty at a state's breakpoint.
	if mind.halt:
		show.call_deferred()


func on_continued() -> void:
	mind.go_on.hide()
	mind.halt = ""


func _take_news(news: Dictionary) -> void:
	if _is_answer_stale:
		_is_answer_stale = false
	elif mind.live.button_pressed:
		_favourite = news.get("title", _favourite)
		mind.take(news)


func _is_due(kind: String, delta: float) -> bool:
	_waits[kind] = _waits.get(kind, 0.0) - delta
	if _waits[kind] > 0.0:
		return false
	_waits[kind] = INF
	return true


func _hurry(kind: String) -> void:
	if _waits.get(kind, 0.0) != INF:
		_waits[kind] = 0.0


func _order(order: String, what: String, value: Variant) -> void:
	asked.emit(order, [watched, what, value])


func _send_breakpoints() -> void:
	if _is_connected:
		asked.emit("breakpoints", _breakpoints.list)


func _show_notice(text: String) -> void:
	_notice.text = text
	_notice.visible = not text.is_empty()
	mind.visible = text.is_empty()
