extends MobState

@onready var fighter: ReleasedFighter = owner


func update(delta: float) -> void:
	var way: Vector2 = fighter.waypoint - fighter.position
	fighter.sprite.rotation = way.angle()
	fighter.velocity = (way / delta).limit_length(fighter.speed * ReleasedFighter.PIXELS_PER_UNIT)
	fighter.move_and_slide()


func exit() -> void:
	fighter.velocity = Vector2.ZERO
