extends "res://tests/scenes.gd"
## The demo's squad of guards, on a navigation mesh in 3D.

const HIDEOUT: Vector3 = Vector3(-12, 0, 6)

var game: Stealth
var thief: Thief
var guards: Array
## The waypoints of each guard, as the scene has them.
var stops: Dictionary = {}


## Keeps the guards of these names, or else all six.
func begin(names: Array = []) -> void:
	seed(1)
	game = load("res://stealth/stealth.tscn").instantiate()
	for guard: Node in game.get_node("Guards").get_children():
		if names and String(guard.name) not in names:
			guard.free()
		else:
			guard.get_node("SightCone").free()
			guard.get_node("MobOverlay").free()
	var map: RID = get_viewport().find_world_3d().navigation_map
	navigate_in_step(NavigationServer3D, game.get_node("Yard"), map)
	add_child(game)
	thief = game.thief
	thief.health.points = 1000
	guards = game.pool.guards
	for guard: StealthGuard in guards:
		var markers: Array = guard.get_node("Waypoints").get_children()
		stops[guard] = markers.map(func(marker: Node3D) -> Vector3: return marker.global_position)
	await frames(3)


func those_in(state: String) -> Array:
	return guards.filter(func(guard: StealthGuard) -> bool: return guard.mind.is_in(state))


## Stands the squad round the thief in the open, facing inward.
func ambush() -> void:
	thief.position = Vector3.ZERO
	for guard: StealthGuard in guards:
		guard.position = Vector3.RIGHT.rotated(Vector3.UP, guard.get_index()) * 3.5
		guard.mind.set_facing(-guard.position)


## The seconds between the blows of a guard's next combo, and from how far it gave the first.
func combo_of(guard: StealthGuard) -> Array:
	var blows: Array = []
	await time_until(guard.mind.is_in.bind("combo"), 5.0)
	var note_blow: Callable = func(_cue: String, _args: Array) -> void:
		blows.append([guard.mind.state_time(), guard.position.distance_to(thief.position)])
	guard.mind.cue.connect(note_blow)
	await time_until(func() -> bool: return not guard.mind.is_in("combo"), 15.0)
	guard.mind.cue.disconnect(note_blow)
	same(blows.size(), 3)
	return [blows[2][0] - blows[1][0], blows[0][1]]


func test_guards_patrol_their_waypoints() -> void:
	await begin(["Middle", "Elite"])
	thief.position = Vector3(100, 0, 0)
	for frame: int in 24 * 6:
		await frames(10)
		for guard: StealthGuard in guards:
			check(guard.is_on_floor() and guard.velocity.length() < 1.35, "it walks")
			if stops[guard] and guard.position.distance_to(stops[guard][0]) < 0.5:
				stops[guard].pop_front()
	same(stops.values(), [[], []])


func test_sight_needs_the_range_the_cone_and_a_clear_ray() -> void:
	await begin(["Middle"])
	var guard: StealthGuard = guards[0]
	for place_and_state: Array in [
		[Vector3(-3, 0, -3), "calm.patrol"],
		[Vector3(0, 0, -6), "calm.patrol"],
		[Vector3(0, 0, 2), "calm.patrol"],
		[Vector3(4.5, 0, -6), "calm.patrol"],
		[Vector3(1, 0, -3), "fight"],
	]:
		thief.position = place_and_state[0]
		for frame: int in 3:
			guard.position = Vector3.ZERO
			guard.mind.set_facing(Vector3.FORWARD)
			await frames(1)
		check(guard.mind.is_in(place_and_state[1]), str(place_and_state))


func test_a_guard_goes_round_a_wall_to_a_noise_searches_and_gives_up() -> void:
	await begin(["West", "East"])
	thief.position = Vector3(100, 0, 0)
	var guard: StealthGuard = guards[0]
	guard.position = Vector3(-7.5, 0, -3)
	await frames(1)
	var noise: Vector3 = Vector3(-3.5, 0, -3)
	Ripple.spread(thief, noise, 6.0)
	await frames(2)
	same(those_in("search"), [guard])
	var has_come: Callable = func() -> bool: return guard.position.distance_to(noise) < 1.3
	check(await time_until(has_come, 5.0) > 1.8, "the straight way is shut")
	check(await time_until(guard.mind.is_in.bind("patrol"), 15.0) > 1.8, "it looks about")


func test_one_alerts_the_rest_who_search_the_last_known_place() -> void:
	await begin(["Middle", "Elite"])
	var last_seen: Vector3 = Vector3(0, 0, 0.5)
	thief.position = last_seen
	await time_until(guards[0].mind.is_in.bind("fight"), 1.0)
	await frames(3)
	same(those_in("search"), [guards[1]])
	thief.position = HIDEOUT
	near(await time_until(guards[0].mind.is_in.bind("search"), 3.0), 2.0, 0.1)
	for guard: StealthGuard in guards:
		await time_until(func() -> bool: return guard.position.distance_to(last_seen) < 2.0, 8.0)
	await time_until(func() -> bool: return those_in("patrol").size() == 2, 15.0)


func test_the_squad_surrounds_the_thief_and_two_attack_at_once() -> void:
	await begin()
	ambush()
	var turns: Dictionary = {}
	var most: int = 0
	for frame: int in 10 * 60:
		await frames(1)
		most = maxi(most, those_in("combo").size())
		for guard: StealthGuard in those_in("combo"):
			turns[guard] = true
	same([most, turns.size(), those_in("fight").size()], [2, 6, 6])
	check(thief.health.points < 990, "blows land")
	var angles: Array = guards.map(
		func(guard: StealthGuard) -> float: return atan2(guard.position.z, guard.position.x)
	)
	angles.sort()
	angles.append(angles[0] + TAU)
	for index: int in 6:
		check(angles[index + 1] - angles[index] < PI, "no side is open")


func test_the_elite_reaches_further_and_winds_up_faster() -> void:
	for expected: Array in [["Middle", 0.6, 1.3], ["Elite", 0.3, 2.2]]:
		await begin([expected[0]])
		ambush()
		var combo: Array = await combo_of(guards[0])
		near(combo[0], expected[1] + 0.25, 3.0 * TICK)
		near(combo[1], expected[2], 0.1)
		same(thief.health.points, 997)
		game.free()


func test_one_guard_is_slowed() -> void:
	await begin(["West", "North"])
	thief.position = Vector3(-13.5, 0, -7.5)
	thief.slow()
	thief.position = Vector3(100, 0, 0)
	await frames(30)
	var before: Array = guards.map(func(guard: StealthGuard) -> Vector3: return guard.position)
	await frames(60)
	near(guards[0].position.distance_to(before[0]), 1.3 * Thief.SLOW_SCALE, 0.02)
	near(guards[1].position.distance_to(before[1]), 1.3, 0.02)
	guards[1].position = Vector3(12, 0, 6)
	guards = [guards[0]]
	ambush()
	await time_until(func() -> bool: return thief.health.points < 1000, 10.0)
	var animations: AnimationPlayer = guards[0].get_node("AnimationPlayer")
	await time_until(func() -> bool: return animations.current_animation == &"raise", 2.0)
	await frames(72)
	near(animations.current_animation_position, 0.5, 0.03)


func test_a_fallen_guard_gives_up_its_turn_and_returns_from_the_pool() -> void:
	await begin(["West", "North", "Middle"])
	ambush()
	await time_until(func() -> bool: return those_in("combo").size() == 2, 2.0)
	var fallen: StealthGuard = those_in("combo")[0]
	fallen.hurt(thief.position, 3)
	check(not fallen.is_inside_tree())
	await time_until(func() -> bool: return those_in("combo").size() == 2, 1.2)
	thief.position = Vector3(100, 0, 0)
	await time_until(fallen.is_inside_tree, GuardPool.RETURN_SECONDS)
	await frames(1)
	same([fallen.mind.current_state(), fallen.health.points], ["calm.patrol", 3])
	near(fallen.position.distance_to(stops[fallen][-1]), 0.0, 0.2)
	var stop: Vector3 = stops[fallen][0]
	await time_until(func() -> bool: return fallen.position.distance_to(stop) < 0.5, 9.0)


func test_a_save_in_mid_combo_plays_on_the_same_in_a_new_scene() -> void:
	await begin()
	ambush()
	await time_until(func() -> bool: return thief.health.points < 1000, 5.0)
	guards[-1].mind.time_scale = Thief.SLOW_SCALE
	those_in("surround")[0].hurt(thief.position, 3)
	await frames(25)
	check(game.save_game())
	var expected: Array = await play_on()
	game.free()
	await begin()
	check(game.load_game())
	var loaded: Array = await play_on()
	same(loaded[0], expected[0])
	for index: int in expected[1].size():
		near(loaded[1][index].distance_to(expected[1][index]), 0.0, 0.3)
	for index: int in 2:
		near(loaded[2][index], expected[2][index], 0.06)


## The blows of the next moments, where all end up, and how far the attackers had wound up.
func play_on() -> Array:
	var story: Array = [game.pool.get_child_count(), guards[-1].mind.time_scale]
	var poses: Array = []
	same(those_in("combo").size(), 2)
	for frame: int in 80:
		var before: int = thief.health.points
		await frames(1)
		if thief.health.points != before:
			story.append([frame, thief.health.points])
		if frame == 2:
			for guard: StealthGuard in those_in("combo"):
				var animations: AnimationPlayer = guard.get_node("AnimationPlayer")
				story.append([guard.name, animations.current_animation])
				poses.append(animations.current_animation_position)
	check(story.size() >= 6, "the combos go on")
	var place_of: Callable = func(guard: Node3D) -> Vector3: return guard.position
	return [story, game.pool.get_children().map(place_of), poses]
