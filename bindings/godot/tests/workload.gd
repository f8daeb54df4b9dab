extends RefCounted
## The charger workload: its brain, and the inputs of agent `index` before each step.

const STEPS: int = 640
const DELTA: float = 1.0 / 64.0
const BRAIN: String = """
[params]
reach = 150
point_blank = 16
spent = 25
[vars]
distance = inf
speed = 0
[timers]
cooldown = "2s"
[state.spawn]
go = [{ to = "chase", after = "0.5s" }]
[state.chase]
go = [
{ to = "windup", when = "distance < reach and (not running(cooldown) or distance < point_blank)" },
]
[state.windup]
go = [{ to = "dash", after = "0.75s" }]
[state.dash]
exit = ["start(cooldown)"]
go = [{ to = "chase", when = "speed < spent" }]
"""


static func distances(count: int, step: int) -> PackedFloat32Array:
	var column: PackedFloat32Array = []
	for index: int in count:
		column.append(absi((((index * 2654435761 & 0xffffffff) >> 8) + step) % 512 - 256))
	return column


static func speeds(count: int, step: int) -> PackedFloat32Array:
	var column: PackedFloat32Array = []
	for index: int in count:
		column.append(400.0 - 6.25 * ((((index * 2654435761 & 0xffffffff) >> 20) + step) % 64))
	return column


static func fill_columns(crowd: MobCrowd, step: int) -> void:
	crowd.set_column("distance", distances(crowd.row_count(), step))
	crowd.set_column("speed", speeds(crowd.row_count(), step))
