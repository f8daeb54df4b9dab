extends Suite
## Loading brains, and editing them while the game runs.

const FUSE: String = "[vars]\nx = 1\n[state.lit]\ngo = [{ to = 'out', after = '%s' }]\n[state.out]"


func test_brain_files_load_and_other_toml_is_left_alone() -> void:
	check(load(CHARGER) is MobBrain)
	var brain: MobBrain = load(CHARGER)
	same(load(CHARGER), brain)
	same(load(CHARGER).get_states(), PackedStringArray(["spawn", "chase", "windup", "dash"]))
	check(not ResourceLoader.exists("res://tests/fixtures/settings.toml"))


func test_includes_and_scxml() -> void:
	same(
		make_mind(load("res://tests/fixtures/captain.brain.toml")).current_state(), "duty.rest.sit"
	)
	var lamp: MobMind = make_mind(load("res://tests/fixtures/lamp.scxml"))
	lamp.send("unheard.of")
	lamp.send("switch.on")
	same(lamp.current_state(), "lit")


func test_loading_on_another_thread() -> void:
	var path: String = write("user://threaded.brain.toml", FUSE % "1s")
	ResourceLoader.load_threaded_request(path)
	# Godot now and then leaks a load's token if the result is taken before its thread is done.
	await until(
		func() -> bool:
			return ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_LOADED
	)
	OS.delay_msec(20)
	same(make_mind(ResourceLoader.load_threaded_get(path)).current_state(), "lit")


func test_files_as_windows_saves_them() -> void:
	var text: String = "[state.巡逻]\r\ngo = [{ to = '追击', after = '.4 s' }]\r\n[state.追击]\r\n"
	var encodings: Dictionary = {
		"user://wide.brain.toml": PackedByteArray([0xff, 0xfe]) + text.to_utf16_buffer(),
		"user://Marked.Brain.TOML": PackedByteArray([0xef, 0xbb, 0xbf]) + text.to_utf8_buffer(),
	}
	for path: String in encodings:
		var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
		file.store_buffer(encodings[path])
		file.close()
		var mind: MobMind = make_mind(load(path))
		mind.step(0.4)
		same(mind.current_state(), "追击")


func test_a_fault_is_printed_with_its_file_and_line() -> void:
	write("user://inner.toml", "[state.a]\ngo = [{ to = 'nowhere' }]")
	var path: String = write("user://outer.brain.toml", "[state.b]\ninclude = 'inner.toml'")
	# Godot adds a line of its own.
	await complains(func() -> void: check(load(path) == null), "user://inner.toml:2:", 2)
	await complains(func() -> void: check(not MobBrain.from_text("[state.a]\nenetr = []")), ":2:1")
	var empty: MobMind = make_mind(MobBrain.new())
	await complains(empty.start, "empty")
	empty.free()


func test_an_edit_reaches_living_agents_and_a_faulty_one_does_not() -> void:
	var path: String = write("user://fuse.brain.toml", FUSE % "0.75s")
	var mind: MobMind = listen(make_mind(load(path)))
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = mind.brain
	var agent: int = crowd.spawn()
	mind.set_var("x", 5)
	mind.step(0.5)
	crowd.step(0.5)
	write(path, FUSE % "1.00s")
	await until(func() -> bool: return mind.delay_total() == 1.0)
	crowd.step(0.25)
	same([mind.state_time(), mind.get_var("x"), crowd.current_state(agent)], [0.5, 5.0, "lit"])
	write(path, FUSE % "soon")
	await complains(
		until.bind(func() -> bool: return "error" in str(mind.brain.get_warnings())), ":4:"
	)
	mind.step(0.5)
	saw(["enter lit", "exit lit", "enter out"])
	write(path, "[state.ash]")
	await until(func() -> bool: return not seen.is_empty())
	saw(["enter ash"])


func test_an_edit_to_an_included_file_reaches_hooks_too() -> void:
	write("user://part.toml", "[state.a]")
	var mind: MobMind = make_mind(
		load(write("user://whole.brain.toml", "[state.w]\ninclude = 'part.toml'"))
	)
	mind.add_state("a", note.bind("update"))
	mind.start()
	write("user://part.toml", "[state.before]\n[state.a]")
	await until(func() -> bool: return mind.brain.get_states().size() == 3)
	mind.step(TICK)
	saw(["update"])


func test_a_handler_may_reload() -> void:
	var path: String = write(
		"user://handled.brain.toml", "[state.a]\n[state.b]\nenter = 'emit(old)'"
	)
	var mind: MobMind = listen(make_mind(load(path)))
	write(path, "[state.c]")
	mind.state_exited.connect(func(_path: String) -> void: check(mind.brain.reload()))
	mind.switch_to("b")
	saw(["enter a", "exit a", "enter b", "emit old", "enter c"])
