extends Suite
## Plays every scenario of the repository that has a `.trace`, and compares what is signalled.

var steps: int = 0
var lines: Array = []


func scenarios(folder: String) -> Array:
	var found: Array = []
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".trace"):
			found.append(folder.path_join(file.get_basename()))
	for inner: String in DirAccess.get_directories_at(folder):
		found.append_array(scenarios(folder.path_join(inner)))
	return found


func note(line: String) -> void:
	lines.append("%d %s\n" % [steps, line])


## No scenario has a number as large as its entities' ids, for each of which a node stands in.
func value(word: String) -> Variant:
	var known: Dictionary = {"true": true, "false": false, "inf": INF, "-inf": -INF}
	if word.is_valid_int() and word.to_int() >= 1 << 24:
		if not has_node(word):
			var entity: Node = Node.new()
			entity.name = word
			add_child(entity)
		return get_node(word)
	if "," in word:
		return Vector2(word.split_floats(",")[0], word.split_floats(",")[1])
	return known.get(word, word.to_float())


func tasks_in(trace: String) -> Array:
	var starts: Array = RegEx.create_from_string(r"(?m)^\d+ start (\S+)").search_all(trace)
	return starts.map(func(start: RegExMatch) -> String: return start.get_string(1))


func oldest(mind: MobMind, task: String) -> MobTask:
	return mind.get_tasks().filter(func(it: MobTask) -> bool: return it.name == task)[0]


func word_for(arg: Variant) -> String:
	if arg is Vector2:
		return ",".join([arg.x, arg.y, 0].map(word_for))
	return str(arg.name if arg is Node else arg).trim_suffix(".0").replace("<null>", "none")


func note_call(verb: String, title: String, args: Array) -> void:
	note(" ".join([verb, title] + args.map(word_for)))


func _note_cue(cue: String, args: Array) -> void:
	note_call("emit", cue, args)


func play(stem: String, auto_step: bool) -> void:
	steps = 0
	lines = []
	var scenario: String = FileAccess.get_file_as_string(stem + ".scenario")
	var brain: MobBrain = load(stem + ".brain.toml").duplicate()
	var mind: MobMind = listen(make_mind(brain, auto_step))
	mind.random_seed = 0
	for task: String in tasks_in(FileAccess.get_file_as_string(stem + ".trace")):
		mind.add_task(task, func(run: MobTask) -> MobTask: return run)
	mind.task_started.connect(func(it: MobTask) -> void: note_call("start", it.name, it.args))
	mind.task_cancelled.connect(func(it: MobTask) -> void: note("cancel " + it.name))
	for line: String in scenario.split("\n"):
		var words: Array = Array(line.get_slice("#", 0).split(" ", false))
		match words:
			["step"], ["step", _]:
				mind.start()
				for step: int in 1 if words.size() == 1 else words[1].to_int():
					steps += 1
					if auto_step:
						await get_tree().process_frame
					else:
						mind.step(TICK)
			["set", var variable, var word]:
				mind.set_var(variable, value(word))
			["param", var param, var word]:
				mind.start()
				mind.brain.set_param(param, value(word))
			["tune", var param, var word]:
				mind.start()
				mind.tune(param, value(word))
			["time_scale", var word]:
				mind.time_scale = value(word)
			["restart"], ["retire"]:
				mind.start()
				mind.call(words[0])
			["reload", var file]:
				var text: String = FileAccess.get_file_as_string(
					stem.get_base_dir().path_join(file)
				)
				brain.sources = [stem + ".brain.toml", text]
				# Living minds take up a new version as soon as any brain announces a change.
				MobBrain.from_text("params = { x = 0 }\n[state.a]").set_param("x", 0)
			["finish", var task, ..]:
				oldest(mind, task).finish(value(words[2]) if words.size() > 2 else null)
			["fail", var task]:
				oldest(mind, task).fail()
			["send", var event, ..]:
				mind.send(event, words.slice(2).map(value))
			["goto", var state]:
				mind.switch_to(state)
			["reenter", var state]:
				mind.reenter(state)
			["seed", var word]:
				mind.random_seed = word.to_int()
			["pause"], ["unpause"]:
				mind.paused = words[0] == "pause"
			["show"]:
				note("active " + " ".join(mind.active_leaves()))
			["expect", var state]:
				check(mind.is_in(state), line)
			[], ["expect", ..]:
				pass
			_:
				check(false, "%s has a line that this player lacks: %s" % [stem, line])
	mind.free()
	same("".join(lines), FileAccess.get_file_as_string(stem + ".trace"))


func play_all(auto_step: bool) -> void:
	var root: String = OS.get_environment("MOBMIND_ROOT").simplify_path()
	var stems: Array = scenarios(root.path_join("brains")) + scenarios(root.path_join("crates"))
	check(stems.size() >= 9, "the cases are missing")
	for stem: String in stems:
		await play(stem, auto_step)


func test_stepped_by_hand() -> void:
	await play_all(false)


func test_stepped_by_physics_frames() -> void:
	await play_all(true)
