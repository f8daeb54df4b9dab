extends MultiMeshInstance2D
## Whole chargers without nodes, after the mouse. The crowd senses and moves; this gives colours.

const FIELD: Vector2 = Vector2(960, 540)
const BLAST_RADIUS: float = 220.0
const BLAST_SPEED: float = 2400.0
const COLOURS: Dictionary = {
	"spawn": Color.DIM_GRAY,
	"chase": Color.STEEL_BLUE,
	"windup": Color.GOLD,
	"dash": Color.ORANGE_RED
}

@export var count: int = 5000

var crowd: MobCrowd = MobCrowd.new()

@onready var player: Node2D = $Player


func _ready() -> void:
	crowd.brain = preload("res://brains/whole/charger.brain.toml")
	crowd.body_radius = 3.0
	for index: int in count:
		crowd.spawn_at(FIELD * Vector2(randf(), randf()))


func _physics_process(delta: float) -> void:
	crowd.step(delta)
	crowd.fill_multimesh(multimesh)
	for state: String in COLOURS:
		for row: int in crowd.rows_entered(state):
			multimesh.set_instance_color(row, COLOURS[state])


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		player.position = get_local_mouse_position()
	if event is InputEventMouseButton and event.is_pressed():
		blast()


func blast() -> void:
	Sound.play(self, Sound.Kind.DEATH)
	var positions: PackedVector2Array = crowd.get_position_column()
	for row: int in positions.size():
		var away: Vector2 = positions[row] - player.global_position
		if away.length() < BLAST_RADIUS:
			crowd.push(crowd.agent_at(row), away.normalized() * BLAST_SPEED * randf_range(0.3, 1.0))
