class_name Slash
extends Node2D
## The arc of a blow: whom it reaches, and its flash.

const HALF_ANGLE: float = 1.0

var _reach: float
var _sweep: float = 0.2:
	set(value):
		_sweep = value
		queue_redraw()


static func victims(attacker: Node2D, way: Vector2, reach: float, group: String) -> Array[Node]:
	var is_reached: Callable = func(victim: Node2D) -> bool:
		var away: Vector2 = victim.global_position - attacker.global_position
		return away.length() <= reach and absf(way.angle_to(away)) <= HALF_ANGLE
	return attacker.get_tree().get_nodes_in_group(group).filter(is_reached)


static func flash(attacker: Node2D, way: Vector2, reach: float, tint: Color) -> void:
	var slash: Slash = Slash.new()
	slash._reach = reach
	slash.rotation = way.angle()
	slash.modulate = tint
	attacker.add_child(slash)
	Sound.play(attacker, Sound.Kind.SWING)


func _ready() -> void:
	z_index = 4
	var tween: Tween = create_tween()
	tween.tween_property(self, "_sweep", 1.0, 0.06)
	tween.tween_property(self, "modulate:a", 0.0, 0.14)
	tween.tween_callback(queue_free)


func _draw() -> void:
	var outer: PackedVector2Array = []
	var inner: PackedVector2Array = []
	for index: int in 13:
		var way: Vector2 = Vector2.from_angle(HALF_ANGLE * (index / 6.0 * _sweep - 1.0))
		outer.append(way * _reach)
		inner.insert(0, way * (_reach - 1.0 - 18.0 * sin(PI * pow(index / 12.0, 2.0))))
	draw_colored_polygon(outer + inner, Color.WHITE)
