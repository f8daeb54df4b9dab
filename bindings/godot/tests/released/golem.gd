class_name ReleasedGolem
extends CharacterBody2D
## Senses bound to the brain's variables, cues answered from a signal, and an animation for each
## state that the mind plays by itself.

const TOP_SPEED: float = 180.0
const GRAVITY: float = 900.0

## The picture and all three rays are children of one node, which this mirrors. 1 is right.
@export_enum("Left:-1", "Right:1") var facing: int = 1:
	set(value):
		facing = value
		if is_node_ready():
			_face()
@export var art_faces_left: bool = true

var sees_player: bool:
	get:
		return sight.get_collider() is CavernPlayer
var wall_ahead: bool:
	get:
		return wall_ray.is_colliding()
var floor_ahead: bool:
	get:
		return floor_ray.is_colliding()

@onready var mind: MobMind = $MobMind
@onready var sprite: Sprite2D = $Facing/Sprite
@onready var wall_ray: RayCast2D = $Facing/Wall
@onready var floor_ray: RayCast2D = $Facing/Floor
@onready var sight: RayCast2D = $Facing/Sight


func _ready() -> void:
	sprite.flip_h = art_faces_left
	_face()
	mind.cue.connect(_on_cue)
	($Health as Health).died.connect(queue_free)


func _physics_process(delta: float) -> void:
	var pace: float = 0.0
	match mind.current_state():
		"walk":
			pace = TOP_SPEED / 3.0
		"run":
			pace = TOP_SPEED
			if is_on_floor() and (wall_ahead or not floor_ahead):
				facing = -facing
	velocity.x = facing * pace if floor_ahead else 0.0
	velocity.y += GRAVITY * delta
	move_and_slide()


func _on_cue(cue: String, _args: Array) -> void:
	if (cue == "turn_if_wall" and wall_ahead) or (cue == "turn_if_ledge" and not floor_ahead):
		facing = -facing


func _face() -> void:
	($Facing as Node2D).scale.x = facing
	# Rays keep their last answer until the next physics frame.
	for ray: RayCast2D in [wall_ray, floor_ray, sight]:
		ray.force_raycast_update()
