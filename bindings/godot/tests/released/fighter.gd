class_name ReleasedFighter
extends CharacterBody2D
## MobState nodes attached by name to the states of a brain file.

const PIXELS_PER_UNIT: float = 40.0
const COLOURS: Array[Color] = [Color(0.35, 0.7, 1.0), Color(1.0, 0.6, 0.3)]

@export_enum("Blue", "Orange") var side: int = 0
@export var waypoints: PackedVector2Array = []
@export var attack: int = 4
@export var defence: int = 1
## In world units a second.
@export var speed: float = 2.5

var foe: ReleasedFighter
var waypoint_index: int = 0

## Bound both ways: the brain sets it on contact, and the Attack state clears it.
var engaged: bool = false
var waypoint: Vector2:
	get:
		return position if waypoints.is_empty() else waypoints[waypoint_index]
var waypoint_distance: float:
	get:
		return position.distance_to(waypoint) / PIXELS_PER_UNIT

@onready var mind: MobMind = $MobMind
@onready var health: Health = $Health
@onready var sprite: Sprite2D = $Sprite
@onready var touch: Area2D = $Touch
@onready var _full_health: int = health.points


func _ready() -> void:
	sprite.modulate = COLOURS[side]
	health.hurt.connect(queue_redraw)
	health.died.connect(queue_free)
	touch.body_entered.connect(_on_touch)
	mind.cue.connect(_on_cue)


func _draw() -> void:
	draw_rect(Rect2(-15, 20, 30.0 * health.points / _full_health, 4), Color.LIGHT_GREEN)


func has_foe() -> bool:
	return is_instance_valid(foe) and foe.health.points > 0 and touch.overlaps_body(foe)


func _on_touch(body: Node2D) -> void:
	if body is ReleasedFighter and (body as ReleasedFighter).side != side:
		foe = body
		mind.send("contact")


func _on_cue(cue: String, _args: Array) -> void:
	match cue:
		"next_waypoint":
			waypoint_index = (waypoint_index + 1) % maxi(waypoints.size(), 1)
		"strike":
			if has_foe():
				foe.health.take(maxi(attack - foe.defence, 0))
