extends MeshInstance3D
## Paints on the floor what a guard can see, in the colour of its mood.

const RAYS: int = 24
const WALLS: int = 1
const EYES: Vector3 = Vector3(0, 0.9, 0)

@export var mind: MobMind

var _fan: ImmediateMesh = ImmediateMesh.new()


func _ready() -> void:
	mesh = _fan


func _physics_process(_delta: float) -> void:
	var tint: Color = Color(0.75, 0.9, 1.0, 0.4)
	if mind.is_in("fight"):
		tint = Color(1.0, 0.25, 0.2, 0.22)
	elif mind.is_in("search"):
		tint = Color(1.0, 0.8, 0.2, 0.45)
	var last: Vector3 = _edge(0)
	_fan.clear_surfaces()
	_fan.surface_begin(Mesh.PRIMITIVE_TRIANGLES)
	for ray: int in RAYS:
		var next: Vector3 = _edge(ray + 1)
		for corner: Vector3 in [Vector3.ZERO, next, last]:
			var fade: float = 1.0 - 0.8 * corner.length() / mind.get_param("sight")
			_fan.surface_set_color(Color(tint, tint.a * fade))
			_fan.surface_add_vertex(corner)
		last = next
	_fan.surface_end()


func _edge(ray: int) -> Vector3:
	var angle: float = deg_to_rad(mind.get_param("cone")) * (float(ray) / RAYS - 0.5)
	var tip: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, angle) * mind.get_param("sight")
	var query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		to_global(EYES), to_global(EYES + tip), WALLS
	)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(query)
	return to_local(hit.position) - EYES if hit else tip
