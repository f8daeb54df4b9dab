extends Suite
## Tokens, shared variables and told events, across brains, minds and crowds.

const GUARD: String = """
[tokens]
melee = { count = 2 }
[shared]
alarm = 0
quarry = { type = "entity" }
[state.circle]
go = [{ to = "strike" }, { on = "spot", do = ["alarm += 1", "tell(shout)"] }]
[state.strike]
claim = "melee"
go = [{ to = "rest", after = "0.2s" }]
[state.rest]
go = [{ on = "spot", do = ["alarm += 1", "tell(shout)"] }]
"""
const DOG: String = "[state.doze]\ngo = [{ to = 'bark', on = 'shout' }]\n[state.bark]"


func guards(count: int, squad: String = "", auto_step: bool = true) -> Array:
	var brains: Array = [MobBrain.from_text(GUARD), MobBrain.from_text(GUARD)]
	var minds: Array = []
	for index: int in count:
		minds.append(make_mind(brains[index % 2], auto_step))
		minds[-1].squad = squad
		minds[-1].replicated = index == 2
	return minds


func count_in(minds: Array, state: String) -> int:
	return minds.filter(func(mind: MobMind) -> bool: return mind.is_in(state)).size()


func test_each_squad_has_its_tokens_and_all_get_a_turn() -> void:
	var squads: Array = [guards(6), guards(3, "gate")]
	var most: Array = [0, 0]
	for frame: int in 60:
		await frames(1)
		for index: int in 2:
			most[index] = maxi(most[index], count_in(squads[index], "strike"))
	same([most, count_in(squads[0] + squads[1], "rest")], [[2, 2], 9])


func test_minds_and_crowds_that_are_stepped_by_hand_get_tokens_at_any_pace() -> void:
	for frames_between: int in [0, 3]:
		var minds: Array = guards(3, str(frames_between), false)
		var crowd: MobCrowd = MobCrowd.new()
		crowd.brain = minds[0].brain
		for agent: int in crowd.spawn_many(3):
			crowd.set_squad(agent, str(frames_between))
		var most: int = 0
		for step: int in 20:
			for stepped: Object in minds + [crowd]:
				stepped.step(0.1)
			most = maxi(most, count_in(minds, "strike") + crowd.rows_in("strike").size())
			if frames_between > 0:
				await frames(frames_between)
		same([most, count_in(minds, "rest"), crowd.rows_in("rest").size()], [2, 3, 3])


func test_the_game_sets_the_count_and_a_freed_holder_gives_its_token_back() -> void:
	MobSquads.set_token_count("melee", 1)
	var minds: Array = guards(2)
	await frames(4)
	same(count_in(minds, "strike"), 1)
	var holder: int = 0 if minds[0].is_in("strike") else 1
	await complains(minds[1 - holder].switch_to.bind("strike"), "melee")
	minds[holder].free()
	await frames(3)
	same(minds[1 - holder].current_state(), "strike")
	MobSquads.set_token_count("melee", -1)
	var third: MobMind = guards(1)[0]
	third.switch_to("strike")
	same(third.current_state(), "strike")
	await complains(MobSquads.set_token_count.bind("melee", -2), "-2")


func test_shared_variables_add_up_and_told_events_reach_any_brain() -> void:
	var dogs: Array = [listen(make_mind(DOG, true)), make_mind(DOG, true)]
	dogs[1].squad = "kennel"
	await frames(1)
	var minds: Array = guards(2)
	for mind: MobMind in minds:
		mind.send("spot")
	await frames(1)
	saw(["enter doze", "exit doze", "enter bark"])
	same([minds[0].get_var("alarm"), MobSquads.get_var("alarm")], [2.0, 2.0])
	same(dogs[1].current_state(), "doze")
	minds[0].set_var("alarm", 7)
	await frames(1)
	same(minds[1].get_var("alarm"), 7.0)
	await complains(MobSquads.set_var.bind("alarm", "high"), "`alarm`")


func test_squads_are_saved_and_forgotten_with_their_level() -> void:
	var quarry: Node = Node.new()
	quarry.name = "Quarry"
	add_child(quarry)
	MobSquads.set_var("alarm", 3)
	var minds: Array = guards(2)
	minds[0].set_var("quarry", quarry)
	await frames(4)
	var saves: Array = [minds[0].save(), minds[1].save(), MobSquads.save()]
	for node: Node in minds + [quarry]:
		node.free()
	same(MobSquads.get_var("alarm"), null)
	quarry = Node.new()
	quarry.name = "Quarry"
	add_child(quarry)
	minds = guards(3)
	check(minds[0].restore(saves[0]) and minds[1].restore(saves[1]) and MobSquads.restore(saves[2]))
	await complains(MobSquads.restore.bind(saves[2].slice(0, -1)), "damaged")
	await frames(3)
	same([minds[2].get_var("alarm"), minds[2].get_var("quarry")], [3.0, quarry])
	same([count_in(minds, "strike"), minds[2].current_state()], [2, "circle"])
	quarry.free()
	await frames(1)
	same([MobSquads.get_var("quarry"), minds[2].get_var("quarry")], [null, null])


func test_why_not_names_who_holds_the_tokens() -> void:
	var minds: Array = guards(4)
	for index: int in 4:
		minds[index].get_parent().name = "Guard%d" % index
	await frames(5)
	for mind: MobMind in minds.filter(func(it: MobMind) -> bool: return it.is_in("strike")):
		var waiting: Array = minds.filter(func(it: MobMind) -> bool: return it.is_in("circle"))
		contains(waiting[0].why_not("strike"), mind.get_parent().name)
