extends MobState

@onready var fighter: ReleasedFighter = owner


func update(_delta: float) -> void:
	fighter.engaged = fighter.has_foe()
	if fighter.engaged:
		fighter.sprite.look_at(fighter.foe.global_position)
