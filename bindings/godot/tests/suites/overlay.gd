extends Suite
## What `MobOverlay` says and draws.

const GUARD: String = """
[params]
reach = 40
[vars]
health = 10
alert = false
[timers]
rest = "2s"
[state.calm]
go = [{ to = "swing", on = "hit", do = ["health = health - 1", "start(rest)"] }]
[state.fight.swing]
[state.fight.second_phase]
parallel = true
[state.fight.second_phase.arms.spin]
[state.fight.second_phase.legs.run]
"""


func overlay_on(enemy: Node) -> MobOverlay:
	make_mind(GUARD, false, enemy).name = "Mind"
	var overlay: MobOverlay = MobOverlay.new()
	enemy.add_child(overlay)
	return overlay


func camera() -> Camera3D:
	var eye: Camera3D = Camera3D.new()
	add_child(eye)
	eye.look_at_from_position(Vector3(0, 6, 10), Vector3.ZERO)
	return eye


func test_it_is_one_short_line_unless_asked_for_more() -> void:
	for enemy: Node in [Node2D.new(), Node3D.new(), Node.new()]:
		var overlay: MobOverlay = overlay_on(enemy)
		var mind: MobMind = enemy.get_node("Mind")
		mind.send("hit")
		mind.step(0.5)
		await frames(1)
		same(overlay.get_text(), "fight.swing 0.5 s")
		overlay.show_vars = true
		same(overlay.get_text(), "fight.swing 0.5 s\nhealth 9\nalert false\nrest 1.5 s left")
		overlay.show_vars = false
		mind.switch_to("second_phase")
		same(overlay.get_text(), "spin, run 0.0 s")


func test_the_texts_of_six_enemies_close_together_in_3d_do_not_overlap() -> void:
	camera()
	var overlays: Array = []
	for index: int in 6:
		var enemy: Node3D = Node3D.new()
		enemy.position = Vector3(index % 3, 0, index % 2) * 0.1
		overlays.append(overlay_on(enemy))
	await frames(3)
	var places: Array = []
	for overlay: MobOverlay in overlays:
		var label: Label = overlay.get_child(0, true)
		check(label.visible and not places.any(label.get_rect().intersects), "room for a text")
		places.append(label.get_rect())
	same(overlays[0]._get_lines().size(), 0)
	same(overlays[5]._get_lines()[0][1].y, places[5].end.y)


func test_ranges_follow_params_and_cones_the_facing() -> void:
	var enemy: Node2D = Node2D.new()
	enemy.position = Vector2(100, 100)
	var overlay: MobOverlay = overlay_on(enemy)
	overlay.ranges = ["reach", "health, 90", "inf"]
	enemy.get_node("Mind").brain.set_param("reach", 55)
	enemy.rotation = PI / 2
	await frames(2)
	same(overlay._get_lines().size(), 2)
	for point: Vector2 in overlay._get_lines()[0]:
		near(point.distance_to(enemy.position), 55.0, 0.01)
	var cone: PackedVector2Array = overlay._get_lines()[1]
	same([cone[0], cone[-1]], [enemy.position, enemy.position])
	near(absf((cone[1] - cone[0]).angle_to(Vector2.DOWN)), PI / 4)
	var sprite: Sprite2D = Sprite2D.new()
	sprite.flip_h = true
	enemy.add_child(sprite)
	overlay.facing_path = overlay.get_path_to(sprite)
	await frames(2)
	cone = overlay._get_lines()[1]
	near(absf((cone[1] - cone[0]).angle_to(Vector2.UP)), PI / 4)
	overlay.ranges = ["raech"]
	await complains(frames.bind(3), "raech")


func test_a_3d_cone_lies_on_the_floor_ahead() -> void:
	var eye: Camera3D = camera()
	var overlay: MobOverlay = overlay_on(Node3D.new())
	overlay.ranges = ["3, 180"]
	await frames(2)
	var cone: Array = overlay._get_lines()[0]
	for place: Vector3 in [Vector3.LEFT, Vector3.FORWARD, Vector3.RIGHT]:
		var point: Vector2 = eye.unproject_position(place * 3)
		check(cone.any(func(it: Vector2) -> bool: return it.distance_to(point) < 0.1), str(place))


func test_it_draws_the_navigation_agents_path() -> void:
	var region: NavigationRegion2D = NavigationRegion2D.new()
	var polygon: NavigationPolygon = NavigationPolygon.new()
	polygon.vertices = [Vector2(0, 0), Vector2(300, 0), Vector2(300, 300), Vector2(0, 300)]
	polygon.add_polygon([0, 1, 2, 3])
	region.navigation_polygon = polygon
	add_child(region)
	var enemy: Node2D = Node2D.new()
	enemy.position = Vector2(20, 30)
	var overlay: MobOverlay = overlay_on(enemy)
	overlay.show_path = true
	var agent: NavigationAgent2D = NavigationAgent2D.new()
	enemy.add_child(agent)
	var has_path: Callable = func() -> bool:
		agent.target_position = Vector2(200, 250)
		agent.get_next_path_position()
		return not overlay._get_lines().is_empty()
	await until(has_path)
	var line: PackedVector2Array = overlay._get_lines()[0]
	same([line[0], line[-1].round()], [enemy.position, Vector2(200, 250)])


func test_it_draws_a_sense_the_way_that_the_body_faces() -> void:
	var brain: String = 'senses.foe = { group = "foe", range = 80, cone = 90 }\n[state.a]'
	var mind: MobMind = make_mind(brain)
	var overlay: MobOverlay = MobOverlay.new()
	overlay.show_senses = true
	mind.add_sibling(overlay)
	mind.set_facing(Vector2.DOWN)
	await frames(2)
	var cone: Array = overlay._get_lines()[0]
	check(cone.any(func(it: Vector2) -> bool: return it.distance_to(Vector2(0, 80)) < 0.1))
	check(cone.all(func(it: Vector2) -> bool: return it.y >= absf(it.x) - 0.1))
