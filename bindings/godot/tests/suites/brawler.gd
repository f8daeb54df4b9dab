extends "res://tests/scenes.gd"
## The roster in the demo's brawler, against a hero who stands still.

var game: Brawler
var hero: BrawlerHero


func begin(with_waves: bool = false) -> void:
	seed(1)
	game = load("res://brawler/brawler.tscn").instantiate()
	navigate_in_step(NavigationServer2D, game.get_node("Room"), get_viewport().world_2d.navigation_map)
	add_child(game)
	game.set_physics_process(with_waves)
	hero = game.hero
	hero.health.full = 1000
	hero.health.heal(1000)
	await frames(3)


func enemies() -> Array:
	return get_tree().get_nodes_in_group("enemies")


func is_hurt() -> bool:
	return hero.health.fraction() < 1.0


func test_each_of_the_nine_draws_blood() -> void:
	await begin()
	for kind: String in Brawler.WAVES[-1]:
		hero.position = Vector2(480, 280)
		hero.revive()
		game.add_enemy(kind, Vector2(700, 200))
		await time_until(is_hurt, 30.0, kind)
		for node: Node in enemies() + get_tree().get_nodes_in_group("shots"):
			node.free()
		await frames(50)


func test_a_swing_is_shown_before_it_lands_and_a_knock_back_spoils_it() -> void:
	await begin()
	var grunt: BrawlerEnemy = game.add_enemy("grunt", Vector2(600, 280))
	var animations: AnimationPlayer = grunt.get_node("AnimationPlayer")
	await time_until(animations.is_playing, 5.0)
	near(grunt.position.distance_to(hero.position), 40.0, 1.0)
	near(await time_until(is_hurt, 1.0), 0.45, 2.0 * TICK)
	await frames(5)
	hero.revive()
	await time_until(animations.is_playing, 5.0)
	hero.slash()
	await frames(35)
	check(grunt.position.distance_to(hero.position) > grunt.reach and not is_hurt())
	same(grunt.health.points, grunt.health.full - 1)


func test_two_attack_at_once_and_all_get_a_turn() -> void:
	await begin()
	hero.set_physics_process(false)
	var turns: Dictionary = {}
	for kind: String in ["grunt", "grunt", "grunt", "imp", "imp", "fencer"]:
		game.add_enemy(kind, Vector2(600, 100 + 60 * enemies().size()))
	var is_attacking: Callable = func(enemy: BrawlerEnemy) -> bool:
		return enemy.mind.current_state() in ["attack", "combo"]
	var most: int = 0
	for frame: int in 900:
		await frames(1)
		var attackers: Array = enemies().filter(is_attacking)
		most = maxi(most, attackers.size())
		for enemy: BrawlerEnemy in attackers:
			turns[enemy] = true
	same([most, turns.size()], [2, 6])


func test_the_summoner_keeps_three_minions() -> void:
	await begin()
	game.add_enemy("summoner", Vector2(700, 200))
	await frames(20 * 60)
	same(enemies().size(), 4)
	enemies()[-1].hurt(Vector2.ZERO)
	await frames(1)
	same(enemies().size(), 3)
	await time_until(func() -> bool: return enemies().size() == 4, 2.0)


func test_a_slash_sends_a_shot_back() -> void:
	await begin()
	var demon: BrawlerEnemy = game.add_enemy("demon", Vector2(720, 280))
	hero.facing = Vector2.RIGHT
	var is_near: Callable = func() -> bool:
		var shot: Node2D = get_tree().get_first_node_in_group("shots")
		return shot and shot.position.distance_to(hero.position) < 60.0
	demon.mind.cue.connect(demon.mind.set.bind("paused", true).unbind(2))
	await time_until(is_near, 10.0)
	hero.slash()
	await frames(40)
	same([is_hurt(), demon.health.points], [false, demon.health.full - 1])


func test_waves_follow_each_other_to_the_end() -> void:
	await begin(true)
	for wave: Array in Brawler.WAVES:
		await time_until(func() -> bool: return not enemies().is_empty(), 3.0)
		same(enemies().size(), wave.size())
		for enemy: BrawlerEnemy in enemies():
			check(Brawler.FLOOR.grow(40.0).has_point(enemy.position))
			enemy.health.take(100)
		await frames(2)
	contains(game.get_node("Hud/Banner").text, "You beat")


func test_a_beaten_hero_tries_the_wave_again() -> void:
	await begin(true)
	var enter: InputEventKey = InputEventKey.new()
	enter.keycode = KEY_ENTER
	enter.pressed = true
	for moment: String in ["in the break", "in the wave"]:
		hero.health.points = 1
		hero.hurt(Vector2.ZERO)
		await frames(60)
		get_viewport().push_input(enter)
		await frames(1)
		await time_until(func() -> bool: return not enemies().is_empty(), 3.0, moment)
		same([game.wave, enemies().size(), hero.is_in_group("player")], [1, 3, true])


func test_those_who_shoot_do_so_with_their_backs_to_a_wall() -> void:
	await begin()
	for kind: String in ["demon", "thrower"]:
		hero.position = Vector2(140, 150)
		hero.revive()
		var enemy: BrawlerEnemy = game.add_enemy(kind, Vector2(40, 60))
		enemy.mind.switch_to("spit" if kind == "demon" else "throw")
		await time_until(is_hurt, 1.5, kind)
		enemy.free()
		await frames(50)
