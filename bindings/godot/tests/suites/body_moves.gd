extends BodySuite
## Where bodies go, in the real physics and navigation.

const CHASE: String = '"move_to(player, speed = 100, within = 40)"'


class Skater:
	extends CharacterBody2D

	var knock: Vector2

	func _physics_process(_delta: float) -> void:
		if knock:
			velocity = knock
		move_and_slide()


class Flyer:
	extends Node2D

	func move_to() -> void:
		position.y = 500.0


## A square room round a pillar, from x = 80 to 120.
func region() -> NavigationRegion2D:
	var source: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(
		[Vector2(-200, -200), Vector2(400, -200), Vector2(400, 200), Vector2(-200, 200)]
	)
	source.add_obstruction_outline(
		[Vector2(80, -100), Vector2(120, -100), Vector2(120, 100), Vector2(80, 100)]
	)
	var node: NavigationRegion2D = NavigationRegion2D.new()
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.agent_radius = 12.0
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	node.navigation_polygon = polygon
	add_child(node)
	var map: RID = node.get_navigation_map()
	await until(
		func() -> bool:
			return (
				NavigationServer2D.map_get_iteration_id(map) > 0
				and NavigationServer2D.map_get_path(map, Vector2.ZERO, Vector2.ONE, true).size() > 0
			)
	)
	return node


func navigator(at: Vector2) -> Node:
	var node: Node = character(at)
	node.add_child(NavigationAgent2D.new())
	return node


func test_each_kind_of_parent_reaches_the_player_on_time() -> void:
	player(Vector2(140, 0))
	for node: Node in [Node2D.new(), character(Vector2.ZERO)]:
		var mind: MobMind = enemy(node, doing(CHASE))
		near(await time_until(mind, "won"), 1.0, 3 * TICK)
		near(place(mind).distance_to(Vector2(100, 0)), 0.0, 0.1)
		node.free()


func test_in_3d_it_walks_on_the_ground_and_turns_to_its_way() -> void:
	wall(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	player(Vector3(6, 0, 0))
	for node: Node in [Node3D.new(), character(Vector3(0, 0.5, 0))]:
		var mind: MobMind = enemy(node, doing('"move_to(player, speed = 4, within = 2)"'))
		near(await time_until(mind, "won"), 1.0, 0.06)
		near(place(mind).distance_to(Vector3(4, 0, 0)), 0.0, 0.08)
		near((-node.global_basis.z).distance_to(Vector3.RIGHT), 0.0, 0.01)
		node.free()


func test_a_step_by_hand_moves_it_alone_and_by_its_own_length() -> void:
	player(Vector2(140, 0))
	var brain: MobBrain = MobBrain.from_text(doing(CHASE))
	var other: MobMind = enemy(Node2D.new(), brain, {"auto_step": false})
	for node: Node in [Node2D.new(), character(Vector2.ZERO)]:
		var mind: MobMind = enemy(node, brain, {"auto_step": false})
		await frames(2)
		mind.step(0.0)
		same(place(mind), Vector2.ZERO)
		mind.step(0.25)
		near(place(mind).x, 25.0, 0.01)
		mind.step(1e6)
		near(place(mind).x, 100.0, 0.1)
		await complains(mind.step.bind(NAN), "NaN")
		near(place(mind).x, 100.0, 0.1)
		node.free()
	same(place(other), Vector2.ZERO)


func test_it_follows_its_time_scale_and_pause() -> void:
	player(Vector2(1000, 0))
	var mind: MobMind = enemy(character(Vector2.ZERO), doing(CHASE), {"time_scale": 0.5})
	await frames(60)
	near(place(mind).x, 50.0, 1.0)
	mind.paused = true
	await frames(30)
	near(place(mind).x, 50.0, 1.0)
	mind.paused = false
	mind.time_scale = 2.0
	await frames(30)
	near(place(mind).x, 150.0, 1.0)


func test_a_wall_in_the_way_fails_the_move_with_its_reason() -> void:
	player(Vector2(200, 0))
	wall(Vector2(100, 0), Vector2(40, 200))
	var mind: MobMind = enemy(character(Vector2.ZERO), doing(CHASE))
	mind.task_failed.connect(func(task: String, why: String) -> void: note(task + ": " + why))
	near(await time_until(mind, "lost"), 1.7, 0.15)
	near(place(mind).x, 70.0, 0.5)
	saw(["move_to: the body is stuck"])


func test_with_an_agent_it_goes_round_the_wall_and_gives_up_without_a_path() -> void:
	await region()
	wall(Vector2(100, 0), Vector2(40, 200))
	var target: Node2D = player(Vector2(200, 0))
	var mind: MobMind = enemy(navigator(Vector2.ZERO), doing(CHASE))
	near(await time_until(mind, "won"), 2.9, 0.2)
	near(place(mind).distance_to(target.position), 40.0, 0.5)
	target.position = Vector2(900, 0)
	mind.restart()
	near(await time_until(mind, "lost"), 0.0, 3 * TICK)


func test_it_waits_for_a_map_and_then_says_that_there_is_none() -> void:
	player(Vector2(200, 0))
	var node: Node = navigator(Vector2.ZERO)
	node.get_child(1).navigation_layers = 1 << 20
	var mind: MobMind = enemy(node, doing(CHASE))
	await complains(time_until.bind(mind, "lost"), "bake a NavigationRegion")
	same(place(mind), Vector2.ZERO)


func test_agents_that_avoid_go_round_each_other() -> void:
	await region()
	var minds: Array = []
	for way: int in [1, -1]:
		var node: Node2D = Node2D.new()
		var agent: NavigationAgent2D = NavigationAgent2D.new()
		agent.avoidance_enabled = true
		node.position = Vector2(250 - 100 * way, way)
		node.add_child(agent)
		var top: String = 'vars.spot = { type = "point", value = [%d, 0, 0] }' % (250 + 100 * way)
		minds.append(enemy(node, doing('"move_to(spot, speed = 150)"', top)))
	var nearest: float = INF
	for frame: int in 150:
		await frames(1)
		nearest = minf(nearest, place(minds[0]).distance_to(place(minds[1])))
	check(nearest > 17.0, "they came within %s" % nearest)
	same([minds[0].current_state(), minds[1].current_state()], ["won", "won"])


func test_a_platform_walker_turns_at_a_wall_and_a_ledge_and_flips_its_sprite() -> void:
	wall(Vector2(0, 20), Vector2(200, 20))
	wall(Vector2(-100, 0), Vector2(20, 100))
	var node: Node = character(Vector2(0, -30))
	var sprite: Sprite2D = Sprite2D.new()
	node.add_child(sprite)
	var steps: String = '[{ run = "walk(speed = 120)", optional = true }, "turn()"]'
	var mind: MobMind = enemy(
		node, "state.a = { loop = true, steps = %s }" % steps, {"body_side_on": true}
	)
	var ends: Vector2 = Vector2.ZERO
	var agrees: bool = true
	for frame: int in 300:
		await frames(1)
		ends = Vector2(minf(ends.x, node.position.x), maxf(ends.y, node.position.x))
		agrees = agrees and sprite.flip_h == (mind.get_facing().x < 0)
	check(agrees)
	near(ends.x, -78.0, 2.5)
	near(ends.y, 88.0, 2.5)
	near(node.position.y, 0.0, 0.2)


func test_a_jump_reaches_its_height_and_lands_on_its_mark() -> void:
	wall(Vector2(0, 20), Vector2(900, 20))
	var top: String = 'vars.spot = { type = "point", value = [120, 0, 0] }'
	var brain: String = doing('"jump(60, toward = spot)"', top)
	var mind: MobMind = enemy(character(Vector2.ZERO), brain, {"body_side_on": true})
	await frames(21)
	near(place(mind).y, -60.0, 0.5)
	await time_until(mind, "won")
	near(place(mind).distance_to(Vector2(120, 0)), 0.0, 3.0)


func test_a_node_can_be_turned_or_mirrored_for_art_drawn_either_way() -> void:
	player(Vector2(0, 300))
	player(Vector2(-300, 0), "left")
	var turned: Node2D = Node2D.new()
	enemy(turned, doing(CHASE), {"body_facing_mode": 2})
	var art: Node2D = Node2D.new()
	var mirrored: Node2D = Node2D.new()
	art.name = "Art"
	art.scale = Vector2(-2, 2)
	mirrored.add_child(art)
	var settings: Dictionary = {
		"senses/player": "left", "body_facing_node": ^"../Art", "body_art_is_reversed": true
	}
	same(enemy(mirrored, doing(CHASE), settings).get_facing(), Vector2.RIGHT)
	await frames(30)
	near(turned.rotation, PI / 2)
	same(art.scale, Vector2(2, 2))


func test_it_patrols_a_path_or_markers() -> void:
	var path: Path2D = Path2D.new()
	var markers: Node2D = Node2D.new()
	markers.name = "Waypoints"
	path.curve = Curve2D.new()
	for point: Vector2 in [Vector2(50, 0), Vector2(50, 50)]:
		path.curve.add_point(point)
		markers.add_child(Marker2D.new())
		markers.get_child(-1).position = point
	for route: Node in [path, markers]:
		var node: Node2D = Node2D.new()
		node.position = Vector2(7, 0)
		node.add_child(route)
		var mind: MobMind = enemy(node, doing('"patrol(speed = 100, pause = 0.5)"', ""))
		await frames(45)
		near(place(mind).distance_to(Vector2(57, 0)), 0.0, 0.1)
		await frames(60)
		near(place(mind).distance_to(Vector2(57, 50)), 0.0, 0.1)


func test_knock_back_is_not_overwritten() -> void:
	var brain: String = doing('"walk(speed = 100)"', "")
	var pushed: MobMind = enemy(character(Vector2.ZERO), brain)
	var added: MobMind = enemy(character(Vector2(0, 200)), brain)
	await frames(10)
	pushed.push(Vector2(0, 400))
	added.get_parent().velocity += Vector2(0, 400)
	await frames(110)
	near(place(pushed).distance_to(Vector2(200, 50)), 0.0, 2.0)
	near(place(added).distance_to(Vector2(200, 250)), 0.0, 2.0)


func test_a_script_that_slides_does_not_double_the_speed_and_may_take_over() -> void:
	var node: Skater = shaped(Skater.new(), Vector2.ZERO)
	enemy(node, doing('"walk(speed = 100)"', ""))
	await frames(60)
	near(node.position.x, 100.0, 4.0)
	var from: Vector2 = node.position
	node.knock = Vector2(0, 300)
	await frames(20)
	near(node.position.distance_to(from + Vector2(0, 100)), 0.0, 0.1)


func test_a_method_replaces_a_standard_task_for_its_own_enemy_alone() -> void:
	player(Vector2(140, 0))
	var brain: MobBrain = MobBrain.from_text(doing(CHASE))
	var minds: Array = [enemy(Flyer.new(), brain), enemy(Node2D.new(), brain)]
	await frames(30)
	same([place(minds[0]), minds[0].current_state()], [Vector2(0, 500), "won"])
	near(place(minds[1]).x, 50.0, 2.0)
	same(minds[1].get_tasks().map(func(task: MobTask) -> String: return task.name), ["move_to"])


func test_a_save_goes_on_in_another_enemy_as_in_the_first() -> void:
	player(Vector2(140, 90))
	var steps: String = '"spot = pick_point(player)", "move_to(spot)", "dash(300, drag = 2)"'
	var brain: String = doing(steps + ', "wander(80)"', SENSE + 'vars.spot = { type = "point" }')
	var first: MobMind = enemy(Node2D.new(), brain)
	await frames(100)
	var saved: Variant = bytes_to_var(var_to_bytes(first.save()))
	var second: MobMind = enemy(Node2D.new(), brain, {"random_seed": 9})
	check(second.restore(saved))
	same(place(second), place(first))
	await frames(200)
	near(place(second).distance_to(place(first)), 0.0, 0.01)
	saved.body[9] ^= 1
	await complains(second.restore.bind(saved), "not a saved body")


func test_a_plain_node_goes_on_from_where_the_game_puts_it() -> void:
	player(Vector2(1000, 0))
	var node: Node2D = Node2D.new()
	var mind: MobMind = enemy(node, doing(CHASE), {"auto_step": false})
	for frame: int in 10:
		mind.step(0.1)
	near(node.position.x, 100.0, 0.01)
	mind.auto_step = true
	await frames(10)
	node.position = Vector2(1000, 500)
	mind.push(Vector2(80, 0))
	await frames(120)
	# The push carries it 10 aside, and it walks 200 at the player.
	near(node.position.distance_to(Vector2(1007, 300)), 0.0, 5.0)
	node.position = Vector2(1000, -500)
	await frames(30)
	near(node.position.distance_to(Vector2(1000, -450)), 0.0, 3.0)
