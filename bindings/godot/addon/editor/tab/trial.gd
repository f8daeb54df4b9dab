@tool
extends RefCounted
## One agent of a brain, and the scenario of what has been done to it.

const STEPS_A_SECOND: int = 60

## What the user has done, as a scenario's lines. One that the brain now refuses is skipped.
var lines: PackedStringArray = []
## What `mobmind trace` would print for the scenario, and a note for each line that is skipped.
var trace: PackedStringArray = []
var steps: int = 0
## The agent's `active`, `leaves` and `suspended` states, its `vars` and its `timers`.
var now: Dictionary = {}
## The transitions that the last line took.
var taken: PackedInt32Array = []
var events: Array = []
var spawn_error: String

var _agent: RefCounted
## For each line, what stands for it in the scenario: nothing, itself, or itself and `expect`s.
var _written: Array[PackedStringArray] = []


func _init(brain: MobBrain, played: PackedStringArray) -> void:
	_agent = brain._try_out()
	events = _agent.events()
	# As a scenario's first line, a seed holds for the spawn too.
	var opening: String = played[0] if played and is_seed(played[0]) else ""
	spawn_error = _run(opening)
	if opening:
		lines.append(opening)
		_written.append(PackedStringArray([opening]))
		played = played.slice(1)
	for line: String in played:
		var error: String = play(line)
		if error:
			lines.append(line)
			_written.append(PackedStringArray())
			trace.append("skipped `%s`: %s" % [line, error])
	taken = []


## Gives why the line is refused, or "".
func play(line: String) -> String:
	var before: Variant = now.get("leaves")
	var error: String = _run(line)
	if error:
		return error
	var count: int = steps_in(line)
	steps += count
	var last: String = lines[-1] if lines and _written[-1].size() == 1 else ""
	var is_more_steps: bool = count > 0 and steps_in(last) > 0
	if is_more_steps:
		line = "step %d" % (count + steps_in(last))
	# A slider writes the same variable many times over.
	if is_more_steps or (_set_by(line) and _set_by(line) == _set_by(last)):
		lines.resize(lines.size() - 1)
		_written.pop_back()
	var written: PackedStringArray = [line]
	for leaf: String in now.get("leaves", []):
		if before != null and leaf and not leaf in before:
			written.append("expect " + leaf)
	lines.append(line)
	_written.append(written)
	return ""


## It expects each state that the agent was seen to reach, so that `mobmind test` can check it.
func scenario() -> String:
	var text: String = ""
	for written: PackedStringArray in _written:
		for line: String in written:
			text += line + "\n"
	return text


func _run(line: String) -> String:
	var outcome: Dictionary = _agent.play(line)
	if outcome.has("error"):
		return outcome.error
	trace.append_array(outcome.trace)
	taken = outcome.taken
	now = _agent.look()
	return ""


static func steps_in(line: String) -> int:
	var words: PackedStringArray = line.get_slice("#", 0).split(" ", false)
	if words.is_empty() or words[0] != "step":
		return 0
	return words[1].to_int() if words.size() > 1 else 1


static func is_seed(line: String) -> bool:
	var words: PackedStringArray = line.get_slice("#", 0).split(" ", false)
	return words.size() == 2 and words[0] == "seed" and words[1].is_valid_int() and words[1][0] != "-"


static func _set_by(line: String) -> String:
	return line.get_slice(" ", 1) if line.begins_with("set ") else ""
