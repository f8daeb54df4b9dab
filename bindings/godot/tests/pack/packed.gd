extends "res://tests/suite.gd"
## Runs from an exported pack, with no project folder beside it.


func _ready() -> void:
	check(not FileAccess.file_exists("res://project.godot"), "this is a pack")
	check(not FileAccess.file_exists("res://tests/fixtures/settings.toml"), "other TOML stays out")
	check(not DirAccess.dir_exists_absolute("res://addons/mobmind/editor"), "the editor stays out")
	same($Major.get_var("rank"), 2.0)
	same($Major.current_state(), "duty.rest.sit")
	await until($Major.is_in.bind("duty.march"))
	$Major.set_var("rank", 4)
	await until($Major.is_finished)
	$Lamp.send("switch.on")
	same($Lamp.current_state(), "lit")
	if failures == 0:
		print("passed %d checks" % checks)
	get_tree().quit()
