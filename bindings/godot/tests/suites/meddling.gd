extends Suite
## Handlers, hooks and setters that do all they are allowed to, at random. The log must stay clean,
## and each mind's signals must add up to the states that it is in.

const TEXT: String = """
[vars]
x = 0
[tasks]
work = {}
[state.a]
steps = ["work()", "work()"]
go = [{ to = "b", on = "next" }, { to = "b", after = "%s" }]
[state.b]
any = [{ to = "a", when = "x > 3", do = "x = 0" }]
[state.b.c]
enter = ["emit(ping)", "x = x + 1"]
go = [{ to = "d", on = "next" }]
[state.b.d]
go = [{ to = "c", on = "next" }, { to = "a", after = "0.05s" }]
"""
const PATH: String = "user://meddled.brain.toml"
const STATES: Array[String] = ["a", "b", "c", "d"]

var dice: RandomNumberGenerator = RandomNumberGenerator.new()
var brain: MobBrain
var bodies: Array = []
var tasks: Array = []
## How many more times a script may meddle in this frame.
var budget: int = 0
var setters_running: int = 0


class Body:
	extends Node
	var mind: MobMind = MobMind.new()
	var on_set: Callable
	var announced: Dictionary = {}
	## Whether its states have changed without signals.
	var has_jumped: bool = false
	var x: float = 0.0:
		set(value):
			x = value
			on_set.call()


func spawn() -> void:
	var body: Body = Body.new()
	var announced: Dictionary = body.announced
	body.on_set = meddle_in_a_setter
	body.mind.brain = brain
	body.mind.bind_var("x", "x")
	body.mind.state_entered.connect(func(path: String) -> void: announced[path] = true)
	body.mind.state_exited.connect(func(path: String) -> void: announced.erase(path))
	body.mind.state_entered.connect(meddle.unbind(1))
	body.mind.state_exited.connect(meddle.unbind(1))
	body.mind.cue.connect(meddle.unbind(2))
	body.mind.add_state(STATES[dice.randi() % 4], meddle, meddle, meddle)
	body.mind.task_started.connect(meddle.unbind(1))
	body.mind.add_task("work", work)
	body.add_child(body.mind)
	bodies.append(body)
	add_child(body)


func work(task: MobTask) -> MobTask:
	task.cancelled.connect(meddle)
	tasks.append(task)
	meddle()
	return task


func meddle_in_a_setter() -> void:
	setters_running += 1
	meddle()
	setters_running -= 1


func meddle() -> void:
	bodies = bodies.filter(is_instance_valid)
	budget -= 1
	if budget < 0 or bodies.is_empty():
		return
	var body: Body = bodies[dice.randi() % bodies.size()]
	var mind: MobMind = body.mind
	match dice.randi() % 25:
		0, 1, 2:
			mind.send("next")
		3, 4:
			mind.switch_to(STATES[dice.randi() % 4])
		5:
			mind.reenter(STATES[dice.randi() % 4])
		6, 7:
			mind.step(0.03)
		8:
			mind.set_var("x", dice.randi() % 6)
		9:
			mind.paused = not mind.paused
		10:
			mind.auto_step = not mind.auto_step
		11:
			spawn()
		12:
			# Godot refuses to free an object while one of its own methods runs.
			if setters_running == 0:
				body.free()
		13:
			body.has_jumped = true
			var saved: Dictionary = mind.save()
			if saved and is_instance_valid(body):
				mind.restore(saved)
		14:
			write(PATH, TEXT % dice.randf_range(0.01, 0.1))
			brain.reload()
		15:
			body.has_jumped = true
			mind.brain = brain.duplicate() if mind.brain == brain else brain
		16:
			body.has_jumped = true
			mind.replicated = not mind.replicated
		17:
			mind.add_state("a", null, meddle)
		18:
			remove_child(body)
			add_child(body)
		19:
			mind.why_not("a")
		20:
			mind.restart()
		21:
			mind.retire()
		22, 23, 24:
			if tasks:
				tasks.pop_back().finish()


func test_scripts_may_meddle_at_any_moment() -> void:
	brain = load(write(PATH, TEXT % 0.05))
	for attempt: int in 30:
		dice.seed = attempt
		for index: int in 3:
			spawn()
		for frame: int in 20:
			budget = 12
			meddle()
			await frames(1)
		budget = 0
		await frames(1)
		for body: Body in bodies.filter(is_instance_valid):
			if not body.has_jumped:
				same(PackedStringArray(body.announced.keys()), body.mind.active_states())
			body.free()
