extends VBoxContainer

const SCENES: Dictionary = {
	"Brawler: nine enemies, a file each": "res://brawler/brawler.tscn",
	"Stealth: a squad of guards in 3D": "res://stealth/stealth.tscn",
	"Arena: chargers, alone or over the network": "res://arena/arena.tscn",
	"Cavern: lava golems": "res://cavern/cavern.tscn",
	"Duel: two sides on patrol": "res://duel/duel.tscn",
	"Horde: 5,000 chargers without nodes": "res://horde/horde.tscn",
}


func _ready() -> void:
	for title: String in SCENES:
		var button: Button = Button.new()
		button.text = title
		button.custom_minimum_size.y = 48.0
		button.pressed.connect(get_tree().change_scene_to_file.bind(SCENES[title]))
		add_child(button)
	(get_child(1) as Button).grab_focus()
