extends Area2D
## Flies straight until it meets a wall or the hero. A slash sends it back.

const ENEMIES_AND_WALLS: int = 5

@export var speed: float = 260.0
@export var spin: float = 0.0
@export var tint: Color = Color.WHITE


func _ready() -> void:
	Sound.play(self, Sound.Kind.SHOT)
	body_entered.connect(_on_body_entered)


func _physics_process(delta: float) -> void:
	position += transform.x * speed * delta
	($Sprite as Sprite2D).rotation += spin * delta


func hurt(_from: Vector2) -> void:
	remove_from_group("shots")
	rotation += PI
	speed *= 1.6
	modulate = Color(0.6, 1.4, 2.0)
	collision_mask = ENEMIES_AND_WALLS


func _on_body_entered(body: Node2D) -> void:
	if body is BrawlerHero and not (body as BrawlerHero).hurt(position):
		return
	if body is BrawlerEnemy:
		(body as BrawlerEnemy).hurt(position)
	Sparks.burst(self, tint, 8)
	queue_free()
