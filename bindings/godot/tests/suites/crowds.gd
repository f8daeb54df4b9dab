extends Suite


func chargers(count: int) -> MobCrowd:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = load(CHARGER)
	crowd.spawn_many(count)
	return crowd


func test_columns_go_in_and_rows_come_out() -> void:
	var crowd: MobCrowd = chargers(3)
	crowd.step(0.4)
	same(crowd.rows_entered("spawn"), PackedInt32Array([0, 1, 2]))
	crowd.set_column("distance", PackedFloat32Array([500, 100, 500]))
	crowd.step(0.25)
	same(crowd.rows_entered("spawn"), PackedInt32Array())
	same(crowd.rows_entered("windup"), PackedInt32Array([1]))
	same(crowd.rows_exited("chase"), PackedInt32Array([1]))
	same(crowd.rows_cued("acquire_target"), PackedInt32Array([1]))
	same(crowd.rows_in(&"chase"), PackedInt32Array([0, 2]))
	same(crowd.get_column("distance"), PackedFloat32Array([500, 100, 500]))
	same(crowd.get_state_column(), PackedInt32Array([1, 2, 1]))
	same(crowd.brain.get_states()[2], "windup")
	same(crowd.get_time_column(), PackedFloat32Array([0.25, 0, 0.25]))
	var agent: int = crowd.agent_at(1)
	same(crowd.get_log()[1], {"agent": agent, "what": "enter", "name": "windup", "args": []})


func test_columns_of_flags_and_of_other_numbers() -> void:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text("[vars]\nx = 0\nseen = false\n[state.a]")
	var agents: PackedInt64Array = crowd.spawn_many(2)
	crowd.set_column("seen", PackedByteArray([0, 7]))
	same(crowd.get_column("seen"), PackedByteArray([0, 1]))
	for column: Variant in [PackedFloat64Array([1, 2]), PackedInt32Array([3, 4]), [5, 6.0]]:
		crowd.set_column("x", column)
		same(crowd.get_var(agents[1], "x"), float(column[1]))
	await complains(func() -> void: crowd.set_column("x", PackedFloat32Array([9])), "2 rows")
	await complains(func() -> void: crowd.set_column("x", [9, "9"]), "String")
	await complains(func() -> void: crowd.set_column("seen", PackedFloat32Array([1, 1])), "seen")
	same(crowd.get_column("x"), PackedFloat32Array([5, 6]))


func test_a_stale_id_is_an_error() -> void:
	var crowd: MobCrowd = chargers(0)
	var old: int = crowd.spawn()
	crowd.despawn(old)
	var young: int = crowd.spawn()
	same([crowd.has(old), crowd.has(young), crowd.has(0), crowd.size()], [false, true, false, 1])
	for id: int in [old, 0, -5]:
		await complains(func() -> void: crowd.switch_to(id, "dash"), "agent")
	same(crowd.current_state(young), "spawn")
	same(crowd.agent_at(-1), 0)


func test_a_crowd_without_a_brain_or_past_its_limit_is_an_error() -> void:
	await complains(func() -> void: MobCrowd.new().spawn(), "brain")
	var crowd: MobCrowd = chargers(0)
	await complains(func() -> void: crowd.spawn_many(-1), "-1")
	await complains(func() -> void: crowd.spawn_many(1 << 40), "at most")
	same(crowd.size(), 0)


func test_one_agent_can_be_paused() -> void:
	var crowd: MobCrowd = chargers(2)
	crowd.set_paused(crowd.agent_at(0), true)
	crowd.step(1)
	same(crowd.rows_in("spawn"), PackedInt32Array([0]))


func test_save_and_restore() -> void:
	var crowd: MobCrowd = chargers(2)
	crowd.step(0.3)
	var other: MobCrowd = chargers(5)
	check(other.restore(crowd.save()))
	other.step(0.1)
	same(other.rows_entered("chase"), PackedInt32Array([0, 1]))
	same(other.rows_entered("spawn"), PackedInt32Array())
	await complains(func() -> void: same(other.restore(PackedByteArray([1, 2])), false), "restore")
	same(other.size(), 2)


func test_the_workload_reaches_its_known_counts() -> void:
	var workload: GDScript = load("res://tests/workload.gd")
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(workload.BRAIN)
	crowd.spawn_many(1000)
	var counts: Dictionary = {"spawn": 0, "chase": 0, "windup": 0, "dash": 0}
	for step: int in workload.STEPS:
		workload.fill_columns(crowd, step)
		crowd.step(workload.DELTA)
		for title: String in counts:
			counts[title] += crowd.rows_entered(title).size()
	same(counts.values(), [1000, 3562, 2871, 2684])
