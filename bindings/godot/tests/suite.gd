@tool
class_name Suite
extends Node
## What every test uses. A test is a method named `test_...`, and each gets a new instance.

const CHARGER: String = "res://brains/charger.brain.toml"
const LOOPBACK: String = "127.0.0.1"
const TICK: float = 1.0 / 60.0

var checks: int = 0
var failures: int = 0
## What the minds under test have signalled, and what their hooks have noted.
var seen: Array = []


class Listener:
	extends Logger

	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func check(holds: bool, what: String = "a check") -> void:
	checks += 1
	if not holds:
		failures += 1
		push_error("FAILED: " + what)


func same(actual: Variant, expected: Variant) -> void:
	var equal: bool = typeof(actual) == typeof(expected) and actual == expected
	check(equal, "" if equal else "got %s, expected %s" % [actual, expected].map(var_to_str))


func near(actual: float, expected: float, margin: float = 0.0001) -> void:
	check(absf(actual - expected) <= margin, "got %s, expected %s" % [actual, expected])


func contains(text: String, part: String) -> void:
	check(text.contains(part), "`%s` lacks `%s`" % [text, part])


## Compares all that has been seen since the last call.
func saw(expected: Array) -> void:
	same(seen, expected)
	seen.clear()


## Checks that `action` prints exactly `count` errors or warnings, the first with `part` in it.
func complains(action: Callable, part: String, count: int = 1) -> void:
	var listener: Listener = Listener.new()
	printerr("EXPECTING {")
	OS.add_logger(listener)
	await action.call()
	OS.remove_logger(listener)
	printerr("} EXPECTED")
	var matches: bool = listener.messages.size() == count and listener.messages[0].contains(part)
	check(matches, "expected %d with `%s`, got %s" % [count, part, listener.messages])


## Waits until `count` whole physics frames have run.
func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Waits for a condition, which must come within a generous time.
func until(condition: Callable, what: String = "a wait") -> void:
	var deadline: int = Time.get_ticks_msec() + 60_000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
		OS.delay_msec(1)
	check(condition.call(), what + " timed out")
	if not condition.call():
		get_tree().quit(1)


## A mind under a new enemy, stepped by hand unless `auto_step`. `brain` may be a file's text.
func make_mind(brain: Variant = null, auto_step: bool = false, enemy: Node = null) -> MobMind:
	var mind: MobMind = MobMind.new()
	mind.brain = MobBrain.from_text(brain) if brain is String else brain
	mind.auto_step = auto_step
	enemy = enemy if enemy else Node2D.new()
	enemy.add_child(mind)
	add_child(enemy)
	return mind


## Has a mind's signals noted in `seen`.
func listen(mind: MobMind) -> MobMind:
	mind.state_entered.connect(func(path: String) -> void: note("enter " + path))
	mind.state_exited.connect(func(path: String) -> void: note("exit " + path))
	mind.state_suspended.connect(func(path: String) -> void: note("suspend " + path))
	mind.state_returned.connect(func(path: String) -> void: note("return " + path))
	mind.cue.connect(_note_cue)
	return mind


func note(line: String) -> void:
	seen.append(line)


func write(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	file.store_string(text)
	file.close()
	return path


func free_port() -> int:
	var probe: PacketPeerUDP = PacketPeerUDP.new()
	probe.bind(0, LOOPBACK)
	return probe.get_local_port()


func _note_cue(cue: String, args: Array) -> void:
	var words: Array = args.map(func(arg: Variant) -> String: return str(arg).trim_suffix(".0"))
	note(" ".join(["emit", cue] + words))
