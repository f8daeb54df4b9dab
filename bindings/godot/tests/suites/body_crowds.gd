extends BodySuite
## Whole enemies in a MobCrowd.

const CHASE: String = '"move_to(player, speed = 100, within = 40)"'


func chasers(text: String, places: Array) -> MobCrowd:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(text)
	for at: Variant in places:
		crowd.spawn_at(at)
	return crowd


func steps(crowd: MobCrowd, count: int) -> void:
	for frame: int in count:
		crowd.step(0.125)


func test_a_crowd_runs_whole_enemies_into_a_multimesh_and_saves_them() -> void:
	player(Vector2(140, 0))
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(doing(CHASE + ', "play(swing)"'))
	crowd.animation_lengths = {"swing": 0.5}
	var gone: int = crowd.spawn_at(Vector2(9, 9))
	var agent: int = crowd.spawn_at(Vector2.ZERO)
	crowd.despawn(gone)
	crowd.step(0.5)
	same(crowd.get_position_column(), PackedVector2Array([Vector2.ZERO, Vector2(50, 0)]))
	var mesh: MultiMesh = MultiMesh.new()
	crowd.fill_multimesh(mesh)
	same(mesh.buffer, PackedFloat32Array([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 50, 0, 1, 0, 0]))
	var other: MobCrowd = MobCrowd.new()
	other.brain = crowd.brain
	other.is_2d = true
	check(other.restore(crowd.save()))
	for frame: int in 40:
		crowd.step(TICK)
		other.step(TICK)
	same(other.get_position(agent), crowd.get_position(agent))
	same([crowd.current_state(agent), other.current_state(agent)], ["busy", "won"])
	await complains(crowd.get_position.bind(crowd.spawn()), "spawn_at")
	await complains(crowd.spawn_at.bind(Vector2(NAN, 0)), "NaN")


func test_a_multimesh_follows_moves_and_deaths_from_frame_to_frame() -> void:
	player(Vector2.ZERO)
	var places: Array = [Vector2(500, 0), Vector2(0, 500), Vector2(-500, 0)]
	var crowd: MobCrowd = chasers(doing('"play(run)", ' + CHASE), places)
	var mesh: MultiMesh = MultiMesh.new()
	steps(crowd, 8)
	crowd.fill_multimesh(mesh)
	same(mesh.buffer.slice(8, 16), PackedFloat32Array([0, 1, 0, 0, -1, 0, 0, 400]))
	crowd.despawn(crowd.agent_at(0))
	crowd.retire(crowd.agent_at(1))
	crowd.set_position(crowd.agent_at(2), Vector2(-300, 0))
	crowd.fill_multimesh(mesh)
	same(mesh.buffer.slice(0, 16).count(0), 16)
	same(mesh.buffer.slice(16), PackedFloat32Array([1, 0, 0, -300, 0, 1, 0, 0]))
	crowd.spawn()
	steps(crowd, 8)
	crowd.fill_multimesh(mesh)
	same(mesh.buffer.slice(0, 16).count(0), 16)
	same(crowd.get_position_column()[2], Vector2(-200, 0))
	same(mesh.buffer[19], -200.0)


func test_a_multimesh_in_3d_keeps_its_colours() -> void:
	player(Vector3(100, 0, 0))
	var crowd: MobCrowd = chasers(doing('"move_to(player, speed = 2)"'), [Vector3(0, 1, 0)])
	var mesh: MultiMesh = MultiMesh.new()
	mesh.transform_format = MultiMesh.TRANSFORM_3D
	mesh.use_colors = true
	mesh.instance_count = 1
	mesh.buffer = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0.5, 0.25, 1]
	steps(crowd, 8)
	crowd.fill_multimesh(mesh)
	same(mesh.buffer, PackedFloat32Array([0, 0, -1, 2, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0.5, 0.25, 1]))


func test_a_noise_reaches_those_that_have_walked_into_earshot() -> void:
	player(Vector2.ZERO)
	var text: String = doing(CHASE).replace("go = [", 'go = [{ to = "lost", on = "noise" }, ')
	var crowd: MobCrowd = chasers(text, [Vector2(500, 0), Vector2(300, 0)])
	steps(crowd, 16)
	MobMind.make_noise(Vector2(300, 0), 50.0)
	steps(crowd, 1)
	same(crowd.rows_entered("lost"), PackedInt32Array([0]))


func test_an_enemy_goes_the_same_way_in_a_crowd_and_on_a_node() -> void:
	var target: Node2D = player(Vector2.ZERO)
	var brain: MobBrain = load("res://brains/whole/charger.brain.toml")
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = brain
	var agent: int = crowd.spawn_at(Vector2(200, 50))
	var node: Node2D = Node2D.new()
	node.position = Vector2(200, 50)
	var mind: MobMind = enemy(node, brain, {"auto_step": false})
	var dashes: int = 0
	for frame: int in 600:
		target.position = Vector2.from_angle(frame / 100.0) * 60.0
		crowd.step(TICK)
		mind.step(TICK)
		dashes += crowd.rows_entered("dash").size()
	same(crowd.get_position(agent), node.position)
	check(dashes >= 2)
