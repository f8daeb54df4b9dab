extends Node
## A flash, sparks and a sound on every peer when a [Health] is hurt.

@export var health: Health
@export var picture: Node2D
@export var tint: Color = Color.WHITE


func _ready() -> void:
	health.hurt.connect(func() -> void: _show.rpc(health.points == 0))


@rpc("authority", "call_local", "reliable")
func _show(is_fatal: bool) -> void:
	Sparks.burst(picture, tint, 28 if is_fatal else 8)
	Sound.play(self, Sound.Kind.DEATH if is_fatal else Sound.Kind.HIT)
	picture.modulate = Color(6, 6, 6)
	create_tween().tween_property(picture, "modulate", Color.WHITE, 0.2)
