class_name Figure
extends Node3D
## A walking figure's colour, flash and waddle.

@export var colour: Color = Color.WHITE

var _cloth: StandardMaterial3D = StandardMaterial3D.new()
var _flash: float = 0.0
var _stride: float = 0.0

@onready var _body: CharacterBody3D = get_parent()


func _ready() -> void:
	($Coat as MeshInstance3D).material_override = _cloth
	($Hat as MeshInstance3D).material_override = _cloth


func _process(delta: float) -> void:
	_flash = move_toward(_flash, 0.0, delta * 5.0)
	_cloth.albedo_color = colour.lerp(Color.WHITE, _flash)
	var speed: float = _body.velocity.length()
	_stride += delta * speed * 5.0
	rotation.z = sin(_stride) * 0.08 * minf(speed, 1.0)


func flash() -> void:
	_flash = 1.0
	Sound.play(self, Sound.Kind.HIT)
