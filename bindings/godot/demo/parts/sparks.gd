class_name Sparks
extends CPUParticles2D
## A burst of particles that frees itself.


## The burst outlasts `source`, which may be dying.
static func burst(source: Node2D, tint: Color, count: int) -> void:
	var sparks: Sparks = Sparks.new()
	sparks.position = source.global_position
	sparks.color = tint
	sparks.amount = count
	source.get_viewport().add_child.call_deferred(sparks)


func _ready() -> void:
	z_index = 5
	one_shot = true
	explosiveness = 1.0
	lifetime = 0.4
	spread = 180.0
	gravity = Vector2.ZERO
	initial_velocity_min = 80.0
	initial_velocity_max = 240.0
	damping_min = 300.0
	damping_max = 500.0
	scale_amount_min = 2.0
	scale_amount_max = 5.0
	create_tween().tween_callback(queue_free).set_delay(lifetime)
