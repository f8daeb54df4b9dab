extends BodySuite
## Bodies in levels as people build them: ramps, decks, crates, and shapes that are not round.

const CHASE: String = '"move_to(player, speed = 5)"'


## A floor, a ramp from x = 0 to 10 up to a deck that is this high, and a crate at x = -15.
func level(height: float) -> Node:
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	add_child(region)
	var slope: Vector2 = Vector2(10, height)
	var middle: Vector3 = Vector3(5, height / 2, 0) + Vector3(height, -10, 0).normalized() / 10
	var ramp: Node3D = wall(middle, Vector3(slope.length(), 0.2, 8))
	ramp.rotation.z = slope.angle()
	var ground: Node = wall(Vector3(0, -0.5, 0), Vector3(50, 1, 20))
	var deck: Node = wall(Vector3(14, height - 0.1, 0), Vector3(8, 0.2, 8))
	for part: Node in [ramp, ground, deck, wall(Vector3(-15, 0.4, 0), Vector3(2, 0.8, 2))]:
		part.reparent(region)
	region.bake_navigation_mesh(false)
	var map: RID = region.get_navigation_map()
	var top: Vector3 = Vector3(14, height, 0)
	await until(
		func() -> bool:
			return (
				NavigationServer3D.map_get_iteration_id(map) > 0
				and NavigationServer3D.map_get_closest_point(map, top).distance_to(top) < 0.6
			)
	)
	return region


func walker(at: Vector3, steps: String = CHASE) -> MobMind:
	var node: Node = character(at)
	node.add_child(NavigationAgent3D.new())
	return enemy(node, doing(steps))


func test_it_climbs_ramps_straight_and_aslant() -> void:
	for height: float in [1.2, 3.0, 5.0]:
		var region: Node = await level(height)
		var target: Node3D = player(Vector3(14, height, -2))
		for side: float in [-2.0, 3.0]:
			var mind: MobMind = walker(Vector3(-5, 0, side))
			near(await time_until(mind, "won"), 4.2, 0.7)
			near(place(mind).y, height, 0.1)
			mind.get_parent().free()
		target.free()
		region.free()


func test_from_straight_below_its_target_it_sets_out_for_the_ramp() -> void:
	await level(4.0)
	player(Vector3(14, 4, 0))
	var mind: MobMind = walker(Vector3(14, 0, 0))
	await frames(60)
	near(place(mind).distance_to(Vector3(14, 0, 0)), 5.0, 0.3)


func test_it_goes_as_near_as_it_can_to_a_target_that_is_just_off_the_mesh() -> void:
	await level(4.0)
	var target: Node3D = player(Vector3(-15, 0.8, 0))
	var mind: MobMind = walker(Vector3(-5, 0, 0))
	mind.task_failed.connect(func(_task: String, why: String) -> void: note(why))
	await time_until(mind, "lost")
	near(place(mind).distance_to(Vector3(-15, 0, 0)), 1.6, 0.4)
	saw(["there is no path"])

	target.position = Vector3(-5, 2.5, 5)
	mind.restart()
	await frames(60)
	target.position.y = 0.0
	await time_until(mind, "won")


func test_it_arrives_at_a_tall_target_from_every_side() -> void:
	var tall: Vector2 = Vector2(20, 64)
	for target: Node in [CharacterBody2D.new(), StaticBody2D.new()]:
		shaped(target, Vector2.ZERO, tall).add_to_group("player")
		add_child(target)
		for eighth: int in 8:
			var at: Vector2 = Vector2.from_angle(eighth * TAU / 8) * 150
			var node: Node = shaped(CharacterBody2D.new(), at, tall)
			await time_until(enemy(node, doing('"move_to(player, speed = 300)"')), "won", 0.6)
			check(node.position.length() < 70)
			node.free()
		target.free()


func test_a_character_that_is_stepped_by_hand_dashes_up_to_a_wall() -> void:
	wall(Vector2(100, 0), Vector2(20, 900))
	var mind: MobMind = enemy(character(Vector2.ZERO), doing('"dash(200)"', ""), {"auto_step": false})
	var seconds: float = 0.0
	while not mind.is_in("won") and seconds < 2.0:
		await frames(1)
		mind.step(TICK)
		seconds += TICK
	# It takes 0.4 s to get there, and is held up for 0.1 s.
	near(seconds, 0.5, 3 * TICK)
	near(place(mind).x, 80.0, 0.5)


func test_a_pause_does_not_give_speed_to_one_that_presses_against_a_wall() -> void:
	wall(Vector2(100, 0), Vector2(20, 900))
	player(Vector2(500, 0))
	var brain: String = doing('"move_to(player, speed = 200)"').replace(
		"go = [", 'go = [{ to = "won", after = "0.5s", when = "body.speed > 50" }, '
	)
	var mind: MobMind = enemy(character(Vector2.ZERO), brain)
	await frames(40)
	mind.paused = true
	await frames(3)
	mind.paused = false
	await frames(3)
	same(mind.current_state(), "busy")


func test_a_fall_that_is_restored_in_a_pause_goes_on_to_the_floor() -> void:
	wall(Vector2(0, 20), Vector2(2000, 20))
	var brain: String = doing('"wait(0.2s)", "jump(150)"', "")
	var mind: MobMind = enemy(character(Vector2.ZERO), brain, {"body_side_on": true})
	await frames(55)
	var saved: Dictionary = mind.save()
	check(place(mind).y < -100.0)
	var rest: float = await time_until(mind, "won")
	get_tree().paused = true
	mind.restore(saved)
	await frames(3)
	get_tree().paused = false
	near(await time_until(mind, "won"), rest, 1.5 * TICK)
	near(place(mind).y, 0.0, 0.5)


func test_a_save_in_mid_jump_lands_on_the_same_mark() -> void:
	wall(Vector2(0, 20), Vector2(2000, 20))
	player(Vector2(300, 0)).collision_layer = 2
	var brain: String = doing('"wait(0.2s)", "jump(100, toward = player)"')
	var first: MobMind = enemy(character(Vector2.ZERO), brain, {"body_side_on": true})
	await frames(16)
	var saved: Dictionary = first.save()
	var rest: float = await time_until(first, "won")
	first.restore(saved)
	near(await time_until(first, "won"), rest)
	near(place(first).x, 300.0, 1.0)

	var node: Node = first.get_parent()
	remove_child(node)
	node.position = Vector2(-500, 0)
	first.restore(saved)
	add_child(node)
	near(await time_until(first, "won"), rest, 1.5 * TICK)
	near(place(first).x, 300.0, 1.0)


func test_a_pooled_enemy_gives_up_its_token_and_hears_nothing() -> void:
	player(Vector2(900, 0))
	var text: String = """
tokens.melee = {}
state.any = [{ to = "startled", on = "noise" }]
state.idle.go = [{ to = "strike" }]
state.strike = { claim = "melee", go = [{ to = "idle", failed = true }] }
state.startled = {}
"""
	var pooled: MobMind = enemy(Node2D.new(), SENSE + text)
	await time_until(pooled, "strike")
	var other: MobMind = enemy(character(Vector2(500, 0)), SENSE + text)
	var node: Node = pooled.get_parent()
	node.reparent(other.get_parent(), true)
	await frames(10)
	same([pooled.current_state(), other.current_state()], ["strike", "idle"])
	node.get_parent().remove_child(node)
	await time_until(other, "strike", 0.1)
	MobMind.make_noise(Vector2.ZERO, 100.0)
	add_child(node)
	await frames(10)
	same([pooled.current_state(), other.current_state()], ["idle", "strike"])


func test_a_route_under_the_enemy_does_not_turn_with_it() -> void:
	var node: Node3D = Node3D.new()
	var route: Node3D = Node3D.new()
	route.name = "Waypoints"
	route.add_child(Marker3D.new())
	route.get_child(0).position.x = 4.0
	node.add_child(route)
	var mind: MobMind = enemy(node, 'state.a.steps = ["patrol(speed = 8)"]')
	for start: Vector3 in [Vector3.ZERO, Vector3(0, 0, 10), Vector3(-3, 0, 0)]:
		node.position = start
		mind.restart()
		await frames(45)
		near(node.position.distance_to(start + Vector3(4, 0, 0)), 0.0, 0.01)


func test_play_goes_by_the_nodes_speed_scale() -> void:
	var node: Node2D = Node2D.new()
	node.add_child(clips({"swing": 1.0}))
	node.get_child(0).speed_scale = 2.0
	near(await time_until(enemy(node, doing('"play(swing)"', "")), "won"), 0.5, 3 * TICK)
