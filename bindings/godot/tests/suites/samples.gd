extends BodySuite
## What a release has saved keeps opening. The samples are never made again.

const BRAIN: String = """
senses.player = { group = "player" }
state.hunt.steps = ["move_to(player, speed = 100, within = 40)", "dash(200, drag = 2)"]
state.hunt.go = [{ to = "rest", done = true }]
state.rest = {}
"""


func sample(title: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes("res://tests/samples/%s.sav" % title)


func level() -> Node:
	name = "Samples"
	var target: Node = player(Vector2(140, 0))
	target.name = "Player"
	return target


func test_a_mind_with_entities_and_a_body() -> void:
	var target: Node = level()
	var mind: MobMind = enemy(Node2D.new(), BRAIN)
	check(mind.restore(bytes_to_var(sample("mind-with-body-v1"))))
	same(mind.get_var("player"), target)
	near(place(mind).x, 50.0, 0.01)
	await time_until(mind, "rest")
	near(place(mind).x, 193.6, 0.2)


func test_a_crowd_with_entities_and_bodies() -> void:
	var target: Node = level()
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(BRAIN)
	crowd.is_2d = true
	check(crowd.restore(sample("crowd-with-bodies-v1")))
	var agent: int = crowd.agent_at(0)
	same([crowd.get_var(agent, "player"), crowd.get_position(agent)], [target, Vector2(50, 0)])
	for step: int in 200:
		crowd.step(TICK)
	same(crowd.current_state(agent), "rest")
	near(crowd.get_position(agent).x, 193.6, 0.2)
