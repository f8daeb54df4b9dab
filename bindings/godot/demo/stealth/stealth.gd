class_name Stealth
extends Node3D
## Steal the gems from six guards. The whole game saves and loads at any moment.

const PICK_UP_DISTANCE: float = 0.9

@export var save_path: String = "user://stealth.save"

@onready var thief: Thief = $Thief
@onready var pool: GuardPool = $Guards
@onready var gems: Array[Node] = $Gems.get_children()


func _ready() -> void:
	($Yard as NavigationRegion3D).bake_navigation_mesh(false)


func _physics_process(delta: float) -> void:
	for gem: Node3D in gems:
		gem.rotate_y(delta * 2.0)
		if gem.visible and (gem.position - thief.position).slide(Vector3.UP).length() < PICK_UP_DISTANCE:
			gem.hide()
			Sound.play(self, Sound.Kind.PRIZE)
	var taken: int = _gems_left().count(false)
	var banner: Label = $Hud/Banner
	banner.text = "The gems are yours\nEnter: play again" if taken == gems.size() else ""
	if thief.health.points == 0:
		banner.text = "Caught\nEnter: try again"
	($Hud/Gems as Label).text = "Gems: %d of %d" % [taken, gems.size()]
	($Hud/Hearts as Hearts).show_health(thief.health)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo():
		match (event as InputEventKey).keycode:
			KEY_S:
				_tell("Saved" if save_game() else "Could not save")
			KEY_L:
				_tell("Loaded" if load_game() else "There is no save to load")
			KEY_ENTER:
				get_tree().reload_current_scene()


func save_game() -> bool:
	var saved: Dictionary = {
		"thief": thief.transform,
		"health": thief.health.points,
		"gems": _gems_left(),
		"guards": pool.save(),
		"squads": MobSquads.save(),
	}
	var file: FileAccess = FileAccess.open(save_path, FileAccess.WRITE)
	if file:
		file.store_var(saved)
	return file != null


func load_game() -> bool:
	var file: FileAccess = FileAccess.open(save_path, FileAccess.READ)
	var saved: Variant = file.get_var() if file else null
	if saved is not Dictionary:
		return false
	thief.transform = saved.thief
	thief.set_health(saved.health)
	for index: int in gems.size():
		(gems[index] as Node3D).visible = saved.gems[index]
	pool.restore(saved.guards)
	MobSquads.restore(saved.squads)
	return true


func _gems_left() -> Array:
	return gems.map(func(gem: Node3D) -> bool: return gem.visible)


func _tell(news: String) -> void:
	var label: Label = $Hud/News
	label.text = news
	create_tween().tween_property(label, "modulate:a", 0.0, 2.0).from(2.0)
