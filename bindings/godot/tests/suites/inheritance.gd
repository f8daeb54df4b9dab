extends Suite
## What the Inspector sets is saved in scenes that inherit or hold other scenes.

const BRAIN: String = "[vars]\nhp = 10\nspeed = 1\n[state.a]"
const INHERITING: String = """[gd_scene format=3]
[ext_resource type="PackedScene" path="%s" id="1"]
[node name="Enemy" instance=ExtResource("1")]
"""

var folder: String = "user://inheritance_%d/" % get_instance_id()
var count: int = 0


func save(scene_root: Node) -> String:
	var scene: PackedScene = PackedScene.new()
	count += 1
	var path: String = folder + "%d.tscn" % count
	same([scene.pack(scene_root), ResourceSaver.save(scene, path)], [OK, OK])
	scene_root.queue_free()
	return path


## Opens a scene as the editor does, sets properties of its mind, and saves it under a new name.
func edit(path: String, changes: Array, inherit: bool = false) -> String:
	var scene: PackedScene = load(
		write(path + ".heir.tscn", INHERITING % path) if inherit else path
	)
	var enemy: Node = scene.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	add_child(enemy)
	for change: Array in changes:
		enemy.get_node("Mind").set(change[0], change[1])
	return save(enemy)


func base() -> String:
	var enemy: Node2D = Node2D.new()
	var mind: MobMind = MobMind.new()
	mind.name = "Mind"
	mind.brain = load(write(folder + "it.brain.toml", BRAIN))
	mind.set("vars/hp", 50)
	mind.set("bind/speed", "rotation")
	enemy.add_child(mind)
	mind.owner = enemy
	return save(enemy)


func shown(path: String, mind_path: String = "Mind") -> Array:
	var enemy: Node = load(path).instantiate()
	var mind: MobMind = enemy.get_node(mind_path)
	var values: Array = [mind.get("vars/hp"), mind.get("bind/speed"), mind.get_var("hp")]
	enemy.free()
	return values


func test_a_value_set_back_or_a_binding_cleared_is_saved_down_a_line_of_scenes() -> void:
	var plain: String = edit(base(), [["vars/hp", 10], ["bind/speed", ""]], true)
	same(shown(plain), [10.0, "", 10.0])
	same(shown(edit(plain, [])), [10.0, "", 10.0])
	same(shown(edit(plain, [], true)), [10.0, "", 10.0])
	for hp: float in [50.0, 7.0]:
		var again: String = edit(plain, [["vars/hp", hp], ["bind/speed", "rotation"]], true)
		same(shown(again), [hp, "rotation", hp])
		same(shown(edit(again, [])), [hp, "rotation", hp])
		same(shown(edit(again, [["vars/hp", 10]], true)), [10.0, "rotation", 10.0])


func test_a_value_set_back_follows_the_file_again() -> void:
	var plain: String = edit(base(), [["vars/hp", 10]], true)
	var brain: MobBrain = load(write(folder + "it.brain.toml", BRAIN.replace("10", "12")))
	brain.reload()
	same(shown(plain), [12.0, "rotation", 12.0])


func test_an_instance_in_a_level_and_its_duplicate_keep_a_value_set_back() -> void:
	var level: Node = Node.new()
	var enemy: Node = load(base()).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	enemy.name = "Enemy"
	level.add_child(enemy)
	enemy.owner = level
	level.set_editable_instance(enemy, true)
	add_child(level)
	enemy.get_node("Mind").set("vars/hp", 10)
	var copy: Node = enemy.duplicate()
	same(copy.get_node("Mind").get("vars/hp"), 10.0)
	copy.free()
	same(shown(save(level), "Enemy/Mind"), [10.0, "rotation", 10.0])


func test_a_scene_holds_nothing_for_what_the_file_decides() -> void:
	var undone: String = edit(base(), [["vars/speed", 4], ["vars/speed", 1]])
	check(not "vars/speed" in FileAccess.get_file_as_string(undone))
	var reopened: String = edit(edit(base(), [["vars/hp", 10]]), [])
	check(not "vars/" in FileAccess.get_file_as_string(reopened))
