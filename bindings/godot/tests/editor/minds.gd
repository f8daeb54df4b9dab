@tool
extends "flow.gd"
## Minds in the editor, where they are only configured.

const FAULTY: String = "res://faulty.brain.toml"


func test_scenes_open_without_warnings() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	same(files.get_file_type("res://brains/golem.brain.toml"), "MobBrain")
	same(files.get_file_type("res://tests/fixtures/settings.toml"), "TextFile")
	for path: String in [
		"arena/charger",
		"cavern/golem",
		"duel/duel",
		"brawler/enemies/veteran",
		"stealth/stealth",
		"tests/released/golem",
		"tests/released/fighter",
	]:
		EditorInterface.open_scene_from_path("res://%s.tscn" % path)
		await frames(5)
		var scene: Node = EditorInterface.get_edited_scene_root()
		var minds: Array[Node] = scene.find_children("", "MobMind", true, false)
		EditorInterface.inspect_object(listen(minds[0]))
		await frames(5)
		for mind: MobMind in minds:
			same(mind.get_warnings(), PackedStringArray())
	saw([])


func test_minds_show_warnings() -> void:
	var mind: MobMind = make_mind()
	contains(mind.get_warnings()[0], "no states")
	var state: MobState = MobState.new()
	state.name = "Wlak"
	mind.add_child(state)
	same(mind.get_warnings(), PackedStringArray())
	mind.brain = load("res://brains/golem.brain.toml")
	mind.set("vars/floor_ahead", 3)
	mind.set("bind/sees_player", "eyes")
	same(mind.get_warnings().size(), 3)
	for part: String in ["Wlak", "floor_ahead", "eyes"]:
		contains(str(mind.get_warnings()), part)
	state.free()
	write(FAULTY, "[state.a]\nenetr = []")
	await complains(func() -> void: mind.brain = load(FAULTY), FAULTY + ":2:1")
	contains(mind.get_warnings()[0], "enetr")
	same(mind.get("vars/floor_ahead"), 3.0)
	write(FAULTY, "[state.a]\n[state.lost]")
	await complains(mind.brain.reload, "unreachable")
	write(
		FAULTY, "[vars]\nhp = 3\n[state.a]\ngo = [{ to = 'b', when = 'hp < 1' }]\n[state.b]"
	)
	await until(func() -> bool: return mind.get("vars/hp") != null, "an edit on disk")
	same(mind.brain.get_warnings(), PackedStringArray())
