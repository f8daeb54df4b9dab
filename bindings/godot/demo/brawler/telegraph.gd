extends Node2D
## Marks the floor where the animation that is playing will hurt.

const DANGER: Color = Color(1.0, 0.3, 0.25)
const MAGIC: Color = Color(0.7, 0.45, 1.0)

## Each animation takes this from 0 to 1.
@export var progress: float = 0.0

@onready var _enemy: BrawlerEnemy = get_parent()
@onready var _animations: AnimationPlayer = $"../AnimationPlayer"
@onready var _puppet: Puppet = $"../Puppet"


func _process(_delta: float) -> void:
	visible = _animations.is_playing()
	rotation = _enemy.mind.get_facing().angle()
	_puppet.lean = lerpf(_puppet.lean, -0.5 * progress if visible else 0.0, 0.4)
	queue_redraw()


func _draw() -> void:
	# The whole shape faintly, and over it the part that has filled.
	for filled: float in [1.0, maxf(progress, 0.05)]:
		match _animations.current_animation:
			&"swing":
				var radius: float = _enemy.reach * filled
				var half: float = Slash.HALF_ANGLE
				draw_arc(Vector2.ZERO, radius / 2.0, -half, half, 16, Color(DANGER, 0.28), radius)
			&"paw":
				draw_rect(Rect2(0, -24, 630.0 * filled, 48), Color(DANGER, 0.16))
			&"hurl", &"inhale":
				draw_rect(Rect2(0, -2, 150.0 * filled, 4), Color(DANGER, 0.35))
			&"summon":
				draw_circle(Vector2.ZERO, 44.0 * filled, Color(MAGIC, 0.22))
			&"stagger":
				draw_arc(Vector2.ZERO, 24.0, 0.0, TAU * filled, 24, Color(Color.GOLD, 0.3), 3.0)
