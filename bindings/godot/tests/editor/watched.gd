extends Node
## The game that the debugger tab is tested on: a thousand guards, and one captain among them.

const GUARD: String = """
[params]
reach = 150
[vars]
distance = 200
armed = true
[tokens]
melee = { count = 11 }
[timers]
rest = "600s"
[state.patrol]
go = [
    { to = "fight", when = "armed and distance < reach" },
    { to = "stunned", on = "hit", suspend = true },
    { to = "dead", on = "killed" },
]
[state.fight]
claim = "melee"
enter = ["start(rest)", "emit(shout)"]
go = [{ to = "patrol", when = "distance > reach" }]
[state.fight.swing]
steps = [{ run = "until(not armed)", limit = "600s" }]
[state.stunned]
go = [{ return = true, on = "recover" }]
[state.dead]
final = true
"""


func _ready() -> void:
	Engine.max_fps = 30
	# It must not outlive an editor that has failed.
	get_tree().create_timer(280.0).timeout.connect(get_tree().quit)
	var brain: MobBrain = MobBrain.from_text(GUARD, "res://guard.brain.toml")
	brain.set_param("reach", 100)
	for index: int in 1000:
		var mind: MobMind = MobMind.new()
		mind.brain = brain
		mind.set("vars/distance", 50 if index % 100 == 99 else 200)
		mind.blackboard.post = index
		var enemy: Node = Node.new()
		enemy.name = "Captain" if index == 700 else "Guard%d" % index
		enemy.add_child(mind)
		mind.state_entered.connect(_on_entered.bind(enemy))
		add_child(enemy)


func _on_entered(path: String, enemy: Node) -> void:
	if path == "dead":
		enemy.queue_free()
		if enemy.name != "Captain":
			get_tree().quit()
