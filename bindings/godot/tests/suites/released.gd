extends "res://tests/scenes.gd"
## Scenes and scripts made with the first release, which sense and move by themselves.

const GOLEM: String = "res://tests/released/golem.tscn"
const FIGHTER: String = "res://tests/released/fighter.tscn"


func test_a_golem_with_bound_rays_and_animations() -> void:
	block(Rect2(0, 24, 200, 20))
	block(Rect2(200, -100, 20, 144))
	var golem: ReleasedGolem = place(GOLEM, Vector2(100, 0))
	await frames(150)
	near(golem.position.x, 130.0, 0.01)
	same(String(golem.get_node("AnimationPlayer").current_animation), "walk")
	await reach(golem.mind, "idle")
	same(golem.facing, -1)
	place("res://cavern/player.tscn", Vector2(20, 8))
	await frames(4)
	same([golem.mind.current_state(), golem.velocity.x], ["run", -180.0])


func test_duelists_with_state_nodes() -> void:
	var ring: PackedVector2Array = PackedVector2Array([Vector2(200, 0)])
	var blue: ReleasedFighter = place(FIGHTER, Vector2.ZERO, {"waypoints": ring, "attack": 7})
	var orange: ReleasedFighter = place(FIGHTER, Vector2(100, 0), {"side": 1})
	await reach(blue.mind, "attack")
	near(blue.position.x, 62.0, 4.0)
	await reach(blue.mind, "idle")
	check(not is_instance_valid(orange) and blue.health.points < 12, "both strike, and one dies")
