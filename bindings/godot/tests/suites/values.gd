extends Suite
## Ints, choices, entities, points and texts, in Godot's own types.

enum Weapon { SWORD, LONG_BOW }

const HUNTER: String = """
[params]
ammo = { type = "int", value = 6, min = 1, max = 12 }
stance = { one_of = ["calm", "wild"] }
[vars]
hits = { type = "int", value = 0 }
weapon = { one_of = ["sword", "long_bow"] }
foe = { type = "entity" }
spot = { type = "point" }
[events]
hit = { by = { type = "entity" }, at = { type = "point" } }
[cues]
curse = { at = { type = "entity" }, from = { type = "point" }, sound = { type = "text" } }
[state.watch]
go = [
    { to = "hunt", on = "hit", do = ["foe = event.by", "spot = event.at", "hits += 1"] },
    { to = "hunt", when = "foe != none" },
]
[state.hunt]
enter = ["weapon = long_bow", "emit(curse, foe, spot, 'oi/[b].ogg')"]
go = [
    { to = "watch", when = "foe == none", instant = true },
    { to = "strike", when = "foe.distance < 10" },
    { on = "poke", do = "hits += 1" },
]
[state.strike]
"""


class Body:
	extends Node2D
	var hits: int = 2
	var weapon: Weapon = Weapon.SWORD
	var foe: Node2D
	var spot: Vector2 = Vector2.ONE
	var foe_distance: float = 50.0


func node(title: String, parent: Node = self) -> Node2D:
	var made: Node2D = Node2D.new()
	made.name = title
	parent.add_child(made)
	return made


func hunters() -> MobCrowd:
	var crowd: MobCrowd = MobCrowd.new()
	crowd.brain = MobBrain.from_text(HUNTER)
	return crowd


## As another process would read it: no object that it names is there any more.
func stored(saved: Dictionary) -> Dictionary:
	saved = bytes_to_var(var_to_bytes(saved))
	saved.entities.process = "another"
	return saved


func test_each_type_goes_in_and_comes_out() -> void:
	var mind: MobMind = make_mind(HUNTER)
	var foe: Node = node("Foe")
	same(["hits", "weapon", "foe", "spot"].map(mind.get_var), [0, "sword", null, null])
	var cases: Array = [
		["hits", 16777216, 16777216],
		["hits", -2.9, -2],
		["weapon", Weapon.LONG_BOW, "long_bow"],
		["weapon", &"sword", "sword"],
		["weapon", "LONG_BOW", "long_bow"],
		["foe", foe, foe],
		["foe", null, null],
		["foe", mind.get_path_to(foe), foe],
		["spot", Vector2i(1, 2), Vector2(1, 2)],
		["spot", null, null],
		["foe.distance", 7, 7.0],
	]
	for it: Array in cases:
		mind.set_var(it[0], it[1])
		same(mind.get_var(it[0]), it[2])
	same([mind.get_enum("weapon"), mind.get_enum("stance")], [Weapon.LONG_BOW, 0])
	var solid: MobMind = make_mind(HUNTER, false, Node3D.new())
	solid.set_var("spot", Vector3(1, 2, 3))
	same(solid.get_var("spot"), Vector3(1, 2, 3))


func test_a_wrong_value_names_its_field_and_changes_nothing() -> void:
	var mind: MobMind = make_mind(HUNTER)
	var wrong: Array = [
		["hits", 16777217],
		["hits", NAN],
		["hits", "3"],
		["weapon", "axe"],
		["weapon", 2],
		["weapon", -1],
		["foe", 5],
		["foe", ^"Nobody"],
		["spot", 1.0],
		["spot", self],
	]
	for it: Array in wrong:
		await complains(mind.set_var.bind(it[0], it[1]), "`%s`" % it[0])
	await complains(mind.send.bind("hit", [self, "here"]), "`at`")
	await complains(mind.tune.bind("stance", "odd"), "`stance`")
	await complains(mind.get_enum.bind("hits"), "one_of")
	same(["hits", "weapon", "foe", "spot"].map(mind.get_var), [0, "sword", null, null])
	same(mind.current_state(), "watch")


func test_payloads_carry_nodes_vectors_and_texts() -> void:
	var mind: MobMind = make_mind(HUNTER)
	var foe: Node = node("Foe")
	mind.cue.connect(func(_name: String, args: Array) -> void: seen.append(args))
	mind.send("hit", {"by": foe, "at": Vector2(3, 4)})
	saw([[foe, Vector2(3, 4), "oi/[b].ogg"]])


func test_a_freed_node_is_none_to_the_brain() -> void:
	var brain: MobBrain = MobBrain.from_text(HUNTER)
	var minds: Array = [make_mind(brain, true), make_mind(brain), make_mind(brain)]
	var crowd: MobCrowd = hunters()
	var agents: PackedInt64Array = crowd.spawn_many(2)
	var foe: Node = node("Foe")
	for mind: MobMind in minds:
		mind.send("hit", foe)
		mind.set_var("foe.distance", 20)
	for agent: int in agents:
		crowd.send(agent, "hit", foe)
	foe.free()
	minds[1].step(TICK)
	minds[2].send("poke")
	crowd.send(agents[0], "poke")
	same([minds[1].current_state(), minds[2].current_state()], ["watch", "watch"])
	same([crowd.current_state(agents[0]), crowd.current_state(agents[1])], ["watch", "hunt"])
	crowd.step(TICK)
	await frames(2)
	same([minds[0].current_state(), crowd.current_state(agents[1])], ["watch", "watch"])
	same([minds[0].get_var("foe"), minds[0].get_var("foe.distance")], [null, INF])


func test_bound_properties_keep_their_own_types() -> void:
	var body: Body = Body.new()
	var mind: MobMind = make_mind(HUNTER, true, body)
	mind.bind_by_name = true
	var foe: Node2D = node("Foe")
	mind.send("hit", [foe, Vector2(3, 4)])
	same([body.hits, body.weapon, body.foe, body.spot], [3, Weapon.LONG_BOW, foe, Vector2(3, 4)])
	same([body.foe_distance, mind.get_var("foe.distance")], [50.0, 50.0])
	body.foe = node("Other")
	body.foe_distance = 5.0
	await frames(1)
	same([mind.current_state(), mind.get_var("foe")], ["strike", body.foe])


func test_entities_survive_a_save_by_their_paths() -> void:
	var level: Node = node("Level")
	var mind: MobMind = make_mind(HUNTER)
	mind.get_parent().reparent(level)
	mind.send("hit", node("Foe", level))
	mind.set_var("foe.distance", 20)
	var saved: Dictionary = stored(mind.save())
	level.free()
	# The enemy is restored before it is in the tree, and its foe comes after it.
	level = node("Reloaded")
	var enemy: Node = Node2D.new()
	mind = MobMind.new()
	mind.brain = MobBrain.from_text(HUNTER)
	enemy.add_child(mind)
	check(mind.restore(saved))
	await frames(2)
	level.add_child(enemy)
	mind.send("poke")
	var foe: Node = node("Foe", level)
	await frames(2)
	same([mind.current_state(), mind.get_var("foe")], ["hunt", foe])
	same(mind.get_var("foe.distance"), 20.0)
	foe.name = "Stranger"
	mind.restore(saved)
	await frames(2)
	same([mind.current_state(), mind.get_var("foe")], ["watch", null])


func test_a_restore_changes_no_other_minds_entities_and_knows_its_own_objects() -> void:
	var mind: MobMind = make_mind(HUNTER, true)
	var other: MobMind = make_mind(mind.brain, true)
	var token: RefCounted = RefCounted.new()
	mind.send("hit", token)
	other.send("hit", self)
	var saved: Dictionary = mind.save()
	mind.set_var("foe", null)
	mind.restore(saved)
	same([mind.get_var("foe"), other.get_var("foe")], [token, self])
	mind.restore(stored(saved))
	same([mind.get_var("foe"), other.get_var("foe")], [null, self])


func test_a_crowd_has_columns_and_saves_of_every_type() -> void:
	var crowd: MobCrowd = hunters()
	crowd.is_2d = true
	var foe: Node = node("Foe")
	var agents: Array = [crowd.spawn(), crowd.spawn_with({"hits": 4, "ammo": 9})]
	same([crowd.get_param("ammo"), crowd.get_param("ammo", agents[1])], [6, 9])
	same(crowd.get_column("hits"), PackedInt32Array([0, 4]))
	await complains(crowd.set_column.bind("hits", PackedInt64Array([1, 1 << 30])), "`hits`")
	await complains(crowd.set_column.bind("foe", [foe]), "2 rows")
	await complains(crowd.set_column.bind("spot", Vector2.ONE), "Vector2")
	crowd.set_column("weapon", PackedInt32Array([Weapon.LONG_BOW, Weapon.SWORD]))
	crowd.set_column("spot", PackedVector2Array([Vector2.ONE, Vector2.UP]))
	crowd.set_column("foe", [null, foe])
	same(crowd.get_enum(agents[0], "weapon"), Weapon.LONG_BOW)
	var saved: PackedByteArray = crowd.save()
	foe.free()
	foe = node("Foe")
	crowd = hunters()
	crowd.is_2d = true
	check(crowd.restore(saved))
	var columns: Array = ["hits", "weapon", "spot", "foe"].map(crowd.get_column)
	same(columns.slice(0, 2), [PackedInt32Array([0, 4]), ["long_bow", "sword"]])
	same(columns.slice(2), [[Vector2.ONE, Vector2.UP], [null, foe]])
	crowd.step(TICK)
	same(crowd.get_log()[-1].args, [foe, Vector2.UP, "oi/[b].ogg"])
	for length: int in [7, saved.size() - 1]:
		await complains(crowd.restore.bind(saved.slice(0, length)), "damaged")


func test_the_inspector_has_sliders_enums_and_paths_and_saves_them() -> void:
	var enemy: Node2D = Node2D.new()
	var mind: MobMind = MobMind.new()
	mind.brain = MobBrain.from_text(HUNTER)
	enemy.add_child(mind)
	mind.owner = enemy
	node("Foe", enemy).owner = enemy
	var shown: Dictionary = {}
	for it: Dictionary in mind.get_property_list():
		if it.usage & PROPERTY_USAGE_EDITOR:
			shown[it.name] = [it.type, it.hint, it.hint_string.get_slice(",or", 0)]
	same(shown["params/ammo"], [TYPE_INT, PROPERTY_HINT_RANGE, "1,12,1"])
	same(shown["vars/weapon"], [TYPE_STRING, PROPERTY_HINT_ENUM, "sword,long_bow"])
	same([shown["vars/foe"][0], shown["vars/spot"][0]], [TYPE_NODE_PATH, TYPE_VECTOR2])
	same([shown.has("vars/foe.distance"), shown.has("bind/foe.distance")], [false, true])
	var changes: Dictionary = {
		"params/ammo": 9, "params/stance": "wild", "vars/spot": Vector2.ZERO, "vars/foe": ^"../Foe"
	}
	for property: String in changes:
		mind.set(property, changes[property])
	var scene: PackedScene = PackedScene.new()
	scene.pack(enemy)
	enemy.free()
	enemy = scene.instantiate()
	add_child(enemy)
	mind = enemy.get_child(0)
	same([mind.get_var("foe"), mind.get_var("spot")], [enemy.get_node("Foe"), Vector2.ZERO])
	same([mind.get_param("ammo"), mind.get_param("stance")], [9, "wild"])
	same(mind.brain.get_param("ammo"), 6)
