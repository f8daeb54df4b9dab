extends "res://tests/suites/traces.gd"
## An autoload of the exported demo. Plays the shipped scenarios, then each of the demo's scenes.


func _ready() -> void:
	check(OS.has_feature("template_release"), "this is a release export")
	var stems: Array = scenarios("res://tests/brains")
	check(stems.size() >= 8, "the scenarios are missing")
	for stem: String in stems:
		await play(stem, false)

	var mind: MobMind = make_mind(load(CHARGER), true)
	await until(mind.is_in.bind("chase"), "stepping in physics frames")

	# A template may leave physics out.
	if ClassDB.class_exists("Area2D"):
		await visit("arena", "dash")
		await visit("cavern", "walk")
		await visit("duel", "attack")
		await visit("horde", "")
	print("passed %d checks" % checks if failures == 0 else "FAILED")
	get_tree().quit()


## Plays a scene until one of its minds is in a state, or else for a moment.
func visit(scene: String, state: String) -> void:
	same(get_tree().change_scene_to_file("res://%s/%s.tscn" % [scene, scene]), OK)
	await frames(10)
	if state:
		await until(any_is_in.bind(state), "%s in %s" % [state, scene])


func any_is_in(state: String) -> bool:
	var minds: Array[Node] = get_tree().current_scene.find_children("", "MobMind", true, false)
	return minds.any(func(mind: MobMind) -> bool: return mind.is_in(state))
