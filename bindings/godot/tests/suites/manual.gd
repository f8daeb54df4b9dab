extends Suite
## The examples of docs/godot.md, run as they are printed.


func blocks(language: String) -> Array:
	var page: String = OS.get_environment("MOBMIND_ROOT").path_join("docs/godot.md")
	var parts: Array = Array(FileAccess.get_file_as_string(page).split("```%s\n" % language)).slice(
		1
	)
	return parts.map(func(part: String) -> String: return part.get_slice("```", 0))


func example(with: String) -> Node:
	var script: GDScript = GDScript.new()
	script.source_code = blocks("gdscript").filter(func(text: String) -> bool: return with in text)[0]
	same(script.reload(), OK)
	return script.new()


func run(enemy: Node, brain: MobBrain = null) -> MobMind:
	var mind: MobMind = listen(MobMind.new())
	mind.name = "MobMind"
	mind.brain = brain
	enemy.add_child(mind)
	add_child(enemy)
	return mind


func slime_brain() -> MobBrain:
	return load(write("res://slime.brain.toml", blocks("toml")[0]))


func test_the_slime() -> void:
	var slime: CharacterBody2D = example("_on_cue")
	slime.position = get_viewport().get_mouse_position() + Vector2(200, 0)
	run(slime, slime_brain())
	await frames(95)
	saw(["enter nap", "exit nap", "enter chase", "exit chase", "enter pounce", "emit leap"])
	near(slime.velocity.length(), 400.0, 0.01)


func test_the_sense() -> void:
	var enemy: Node = example("wall_ahead")
	var ray: RayCast2D = RayCast2D.new()
	ray.name = "WallRay"
	enemy.add_child(ray)
	add_child(enemy)
	same(enemy.wall_ahead, false)


func test_callables() -> void:
	var enemy: Node = example("add_state")
	run(enemy)
	await frames(30)
	check(not enemy.visible)
	await frames(60)
	check(enemy.visible and enemy.rotation > 0.4)


func test_the_enum() -> void:
	var enemy: Node = example("use_enum")
	run(enemy)
	await frames(40)
	same(enemy.modulate, Color.RED)


func test_nodes() -> void:
	var mind: MobMind = run(Node.new())
	for state: MobState in [example("MobState"), MobState.new()]:
		state.name = "Leave" if mind.get_child_count() > 0 else "Wait"
		mind.add_child(state)
	await frames(62)
	saw(["enter Wait", "exit Wait", "enter Leave"])


func test_the_crowd() -> void:
	slime_brain()
	var horde: Node2D = example("MobCrowd")
	add_child(horde)
	await frames(65)
	same(horde.leaps, 5000)


func test_the_task() -> void:
	var archer: Node2D = example("MobTask")
	var mind: MobMind = run(archer, MobBrain.from_text(blocks("toml")[1]))
	var foe: Node2D = Node2D.new()
	foe.position = Vector2.DOWN
	add_child(foe)
	mind.set_var("foe", foe)
	await frames(60)
	same([archer.arrows, mind.get_tasks()], [7, []])
	near(archer.rotation, PI / 2)
