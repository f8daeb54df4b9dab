extends BodySuite
## The examples of the Godot pages, run as they are printed.

var title: String = "godot"


func blocks(language: String) -> Array:
	var page: String = OS.get_environment("MOBMIND_ROOT").path_join("docs/%s.md" % title)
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


func test_the_tutorials_wolf_lunges_and_backs_off() -> void:
	title = "godot-tutorial.zh-CN"
	var translated: Array = blocks("toml")
	title = "godot-tutorial"
	same(blocks("toml"), translated)
	var target: Sprite2D = Sprite2D.new()
	target.position = Vector2(400, 0)
	target.add_to_group("player")
	add_child(target)
	var mind: MobMind = enemy(character(Vector2.ZERO), translated[0])
	var distances: Array = []
	for frame: int in 360:
		await frames(1)
		distances.append(place(mind).distance_to(target.position))
	near(distances[90], 220.0, 0.1)
	check(distances.min() < 20.0 and distances.slice(200).max() > 299.0)
	target.position.x = 2000.0
	await time_until(mind, "roam", 0.1)


func test_the_script_of_a_whole_enemy() -> void:
	title = "godot-bodies"
	var node: Node2D = shaped(example("make_noise"), Vector2.ZERO)
	player(Vector2(900, 0))
	enemy(node, SENSE + 'state.a.go = [{ on = "noise", do = "emit(fire)" }]')
	await frames(1)
	node.hurt(Vector2(0, -5))
	await frames(90)
	same([node.shots, node.position.round()], [1, Vector2(0, 50)])


func test_the_crowd_of_whole_enemies() -> void:
	title = "godot-bodies"
	var whole: String = OS.get_environment("MOBMIND_ROOT") + "/brains/whole/charger.brain.toml"
	write("res://brains/whole/charger.brain.toml", FileAccess.get_file_as_string(whole))
	player(Vector2(-5000, 0))
	var horde: MultiMeshInstance2D = example("fill_multimesh")
	add_child(horde)
	await frames(1)
	var before: float = horde.multimesh.buffer[3]
	await frames(29)
	near(before - horde.multimesh.buffer[3], 4.0, 0.8)
