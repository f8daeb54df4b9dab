extends BodySuite
## The templates of "New Brain" move as they are, with no script.


func template(title: String) -> MobBrain:
	var path: String = "res://addons/mobmind/editor/templates/%s.brain.toml" % title
	return MobBrain.from_text(FileAccess.get_file_as_string(path))


func test_the_chaser_hunts_the_player_in_2d_and_in_3d() -> void:
	wall(Vector3(0, -0.5, 0), Vector3(90, 1, 90))
	for at: Variant in [Vector2(200, 100), Vector3(8, 0, 4)]:
		var target: Node = player(at)
		var mind: MobMind = listen(enemy(character(at * 0), template("chaser")))
		await time_until(mind, "alive.attack")
		check(place(mind).distance_to(at) < at.length() / 7)
		await frames(30)
		same(seen.back(), "emit strike")
		target.free()
		await time_until(mind, "alive.roam", 2.0)
		mind.get_parent().free()


func test_the_patroller_goes_its_round_gives_chase_and_searches() -> void:
	var target: Node2D = player(Vector2(-100, 0))
	var node: Node2D = character(Vector2.ZERO)
	var path: Path2D = Path2D.new()
	path.curve = Curve2D.new()
	path.curve.add_point(Vector2(80, 0))
	path.curve.add_point(Vector2.ZERO)
	node.add_child(path)
	var mind: MobMind = enemy(node, template("patroller"))
	near(await time_until(mind, "alive.chase"), 2.5, 0.1)
	await frames(20)
	target.position = Vector2(0, 900)
	await time_until(mind, "alive.search", 0.1)
	await time_until(mind, "alive.patrol")
	near(node.position.distance_to(Vector2(-100, 0)), 0.0, 2.0)


func test_the_platform_walker_stays_on_its_platform() -> void:
	wall(Vector2(0, 20), Vector2(120, 20))
	var node: Node2D = character(Vector2.ZERO)
	listen(enemy(node, template("platform_walker"), {"body_side_on": true}))
	await frames(300)
	same(seen.count("enter alive.turn"), 3)
	near(node.position.y, 0.0, 0.2)


func test_the_boss_uses_all_its_attacks_and_dies() -> void:
	player(Vector2(150, 0))
	var mind: MobMind = listen(enemy(character(Vector2.ZERO), template("boss")))
	mind.send("hit", 50)
	await frames(1500)
	for line: String in ["emit roar", "emit slam", "emit shoot 7", "enter fight.moves.charge"]:
		check(line in seen, line)
	mind.send("hit", 50)
	await time_until(mind, "dead", 0.1)
