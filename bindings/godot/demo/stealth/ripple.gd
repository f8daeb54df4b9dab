class_name Ripple
extends MeshInstance3D
## A noise: the guards hear it, and a ring shows how far it carries.


static func spread(source: Node3D, at: Vector3, within: float) -> void:
	MobMind.make_noise(at, within)
	var ring: TorusMesh = TorusMesh.new()
	ring.inner_radius = 0.97
	ring.ring_segments = 4
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	ring.material = paint
	var ripple: Ripple = Ripple.new()
	ripple.mesh = ring
	ripple.position = at + Vector3.UP * 0.1
	ripple.scale = Vector3(0.2, 1, 0.2)
	source.add_sibling(ripple)
	var tween: Tween = ripple.create_tween().set_parallel()
	tween.tween_property(ripple, "scale", Vector3(within, 1, within), 0.5)
	tween.tween_property(paint, "albedo_color:a", 0.0, 0.5)
	tween.chain().tween_callback(ripple.queue_free)
