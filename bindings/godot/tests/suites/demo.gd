extends "res://tests/scenes.gd"
## The demo's charger, golem and duelist, each a file of `brains/whole`, and its horde.

const FIGHTER: String = "res://duel/fighter.tscn"


func speed_of(body: Node2D) -> float:
	var before: Vector2 = body.position
	await frames(1)
	return body.position.distance_to(before) / TICK


func place_fighter(at: Vector2, ring: Array, properties: Dictionary = {}) -> Fighter:
	var waypoints: Node2D = Node2D.new()
	add_child(waypoints)
	for point: Vector2 in ring:
		var marker: Marker2D = Marker2D.new()
		marker.position = point
		waypoints.add_child(marker)
	var fighter: Fighter = place(FIGHTER, at, properties)
	fighter.mind.body_waypoints = waypoints.get_path()
	return fighter


func test_the_charger_grows_then_walks_at_the_nearest_living_player() -> void:
	place("res://arena/player.tscn", Vector2(0, 300)).health.take(3)
	place("res://arena/player.tscn", Vector2(-500, 0))
	place("res://arena/player.tscn", Vector2(400, 0))
	var charger: Charger = place("res://arena/charger.tscn", Vector2.ZERO)
	await frames(1)
	check(charger.picture.scale.x < 0.3)
	await frames(14)
	check(charger.picture.scale.x > 1.0, "it overshoots")
	await frames(8)
	same([charger.mind.current_state(), charger.position], ["spawn", Vector2.ZERO])
	await frames(1)
	same([charger.mind.current_state(), charger.picture.scale], ["chase", Vector2.ONE])
	same(String(charger.get_node("AnimationPlayer").current_animation), "chase")
	var before: float = charger.position.x
	await frames(60)
	near(charger.position.x - before, 40.0, 0.01)


func test_the_charger_picks_its_target_every_half_second_and_keeps_the_last() -> void:
	var player: ArenaPlayer = place("res://arena/player.tscn", Vector2(400, 0))
	var charger: Charger = place("res://arena/charger.tscn", Vector2.ZERO)
	await reach(charger.mind, "chase")
	for way: float in [1.0, -1.0, 1.0]:
		player.position = Vector2(0, 400 * way)
		var has_turned: Callable = func() -> bool: return charger.velocity.y * way > 39.0
		near(await time_until(has_turned, 1.0), 0.5, 0.001)
	player.health.take(3)
	player.position = Vector2(400, 0)
	await frames(60)
	near(charger.velocity.y, 40.0, 0.1)


func test_the_charger_winds_up_and_dashes_through_the_player() -> void:
	var player: ArenaPlayer = place("res://arena/player.tscn", Vector2(160, 0))
	player.set_physics_process(false)
	var charger: Charger = place("res://arena/charger.tscn", Vector2.ZERO)
	await reach(charger.mind, "windup")
	near(160.0 - charger.position.x, 149.0, 1.0)
	player.position.x = 90
	var slowing: float = await speed_of(charger)
	near(await speed_of(charger) / slowing, exp(-15.0 * TICK), 0.001)
	await frames(4)
	near(charger.alert.scale.x, 0.5, 0.001)
	await frames(6)
	check(charger.alert.visible and not charger.hitbox.monitoring)
	near(charger.alert.scale.x, 1.0)
	await frames(33)
	same(charger.mind.current_state(), "dash")
	check(charger.hitbox.monitoring and not charger.alert.visible)
	# A frame's speed is the mean over that frame.
	near(charger.velocity.x, 400.0 * exp(-3.0 * TICK / 2.0), 0.1)
	near(await speed_of(charger), 400.0 * exp(-3.0 * TICK * 1.5), 0.1)
	var seconds: float = await time_until(charger.mind.is_in.bind("chase"), 2.0)
	near(seconds + TICK, log(400.0 / 25.0) / 3.0, TICK)
	near(charger.position.x, 13.0 + (400.0 - 25.0) / 3.0, 2.0)
	same([player.health.points, charger.hitbox.monitoring, charger.collision_layer], [2, false, 4])
	near(charger.mind.timer_remaining("cooldown"), 2.0)


func test_only_point_blank_cuts_the_cooldown_short() -> void:
	for distance: float in [120.0, 30.0]:
		var player: ArenaPlayer = place("res://arena/player.tscn", Vector2(distance, 0))
		player.collision_layer = 0
		player.set_physics_process(false)
		var charger: Charger = place("res://arena/charger.tscn", Vector2.ZERO)
		charger.mind.switch_to("dash")
		charger.mind.switch_to("chase")
		var seconds: float = await time_until(charger.mind.is_in.bind("windup"), 3.0)
		near(seconds, minf(2.0, (distance - 16.0) / 40.0), 2.5 * TICK)
		player.free()
		charger.free()


func test_a_dash_can_be_dodged_and_stops_at_a_wall() -> void:
	block(Rect2(80, -100, 20, 200))
	var player: ArenaPlayer = place("res://arena/player.tscn", Vector2(140, 0))
	var charger: Charger = place("res://arena/charger.tscn", Vector2.ZERO)
	await reach(charger.mind, "windup")
	player.position = Vector2(0, 400)
	await reach(charger.mind, "dash")
	await reach(charger.mind, "chase")
	near(charger.position.x, 67.0, 1.0)
	near(charger.position.y, 0.0, 2.0)
	same(player.health.points, 3)


func test_the_golem_patrols_facing_the_way_that_it_goes() -> void:
	block(Rect2(0, 24, 200, 20))
	block(Rect2(200, -100, 20, 144))
	place("res://cavern/player.tscn", Vector2(900, 0))
	var golem: CharacterBody2D = place("res://cavern/golem.tscn", Vector2(100, 0))
	var mind: MobMind = golem.get_node("MobMind")
	near(await time_until(mind.is_in.bind("walk"), 3.0), 2.0)
	near(await speed_of(golem), 60.0, 0.01)
	var turns: Array = []
	for frame: int in 900:
		await frames(1)
		var facing: float = mind.get_facing().x
		same(golem.get_node("Sprite").flip_h, facing > 0.0)
		check(golem.is_on_floor() and golem.position.x > 12.0, "it stays on the platform")
		check(golem.get_position_delta().x * facing >= -0.1, "it moves the way that it faces")
		var now: String = "%s %d" % [golem.get_node("AnimationPlayer").current_animation, facing]
		if turns.is_empty() or turns[-1] != now:
			turns.append(now)
	same(turns.slice(0, 6), ["walk 1", "idle -1", "walk -1", "idle -1", "walk 1", "idle -1"])


func test_the_golem_runs_only_if_the_player_is_the_first_thing_in_sight() -> void:
	block(Rect2(-1000, 24, 2000, 20))
	block(Rect2(100, -100, 20, 124))
	var golem: CharacterBody2D = place("res://cavern/golem.tscn", Vector2.ZERO)
	var mind: MobMind = golem.get_node("MobMind")
	var player: CavernPlayer = place("res://cavern/player.tscn", Vector2(200, 8))
	for hidden: float in [200.0, -70.0]:
		player.position.x = hidden
		await frames(10)
		same(mind.current_state(), "idle")
	player.position.x = 70
	await frames(4)
	same([mind.current_state(), golem.velocity.x], ["run", 180.0])
	player.position.x = 500
	for frame: int in 148:
		near(await speed_of(golem), 180.0, 0.1)
	same([mind.current_state(), mind.get_facing()], ["run", Vector2.LEFT])
	await frames(5)
	same(mind.current_state(), "walk")
	player.position = golem.position + Vector2(30, 8)
	player.strike.swing()
	await frames(6)
	check(not is_instance_valid(golem), "a strike kills it")


func test_the_duelist_rests_and_walks_its_ring() -> void:
	var ring: Array = [Vector2(0, 101), Vector2.ZERO]
	var fighter: Fighter = place_fighter(Vector2.ZERO, ring)
	place_fighter(Vector2(500, 0), [Vector2(500, 0)], {"side": 1})
	for index: int in [0, 1, 0]:
		near(await time_until(fighter.mind.is_in.bind("walk"), 4.0), 3.0)
		while fighter.mind.is_in("walk"):
			await frames(1)
			near(fighter.position.y, 50.5, 50.501)
		near(fighter.position.distance_to(ring[index]), 0.0, 0.101)
		near(sin(fighter.sprite.rotation), 1.0 - 2.0 * index)
		same(fighter.velocity, Vector2.ZERO)


func test_duelists_fight_only_the_other_side_and_armour_does_not_heal() -> void:
	var blue: Fighter = place_fighter(Vector2.ZERO, [Vector2.ZERO], {"attack": 7, "defence": 9})
	var friend: Fighter = place_fighter(Vector2(-30, 0), [Vector2.ZERO])
	var orange: Fighter = place_fighter(Vector2(30, 0), [Vector2.ZERO], {"side": 1})
	await reach(blue.mind, "attack", 5)
	await frames(59 - roundi(blue.mind.state_time() / TICK))
	same(orange.health.points, 12)
	await frames(1)
	same([blue.health.points, orange.health.points], [12, 6])
	same(friend.mind.current_state(), "idle")
	await frames(62)
	check(not is_instance_valid(orange))
	same(blue.mind.current_state(), "idle")


func test_the_horde_closes_on_the_player_and_is_blasted_back() -> void:
	seed(1)
	var horde: MultiMeshInstance2D = place("res://horde/horde.tscn", Vector2.ZERO, {"count": 500})
	var count_near: Callable = func() -> int:
		var places: Array = Array(horde.crowd.get_position_column())
		var centre: Vector2 = horde.player.position
		return places.filter(func(at: Vector2) -> bool: return at.distance_to(centre) < 40.0).size()
	var at_first: int = count_near.call()
	await frames(110)
	same(horde.multimesh.instance_count, 500)
	var gathered: int = count_near.call()
	check(gathered > 3 * at_first and horde.crowd.rows_in("dash").size() > 40)
	horde.blast()
	await frames(10)
	check(count_near.call() < gathered / 3)


func test_every_scene_of_the_menu_runs() -> void:
	for path: String in ["res://menu.tscn"] + load("res://menu.gd").SCENES.values():
		var scene: Node = load(path).instantiate()
		add_child(scene)
		await frames(5)
		check(scene.is_inside_tree())
		scene.free()
