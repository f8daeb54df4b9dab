@tool
extends StaticBody3D
## A solid box that stands on its origin.

@export var size: Vector3 = Vector3.ONE:
	set(value):
		size = value
		if is_node_ready():
			_fit()
@export var material: Material

var _shape: CollisionShape3D
var _picture: MeshInstance3D


func _ready() -> void:
	_shape = CollisionShape3D.new()
	_shape.shape = BoxShape3D.new()
	_picture = MeshInstance3D.new()
	_picture.mesh = BoxMesh.new()
	_picture.material_override = material
	_shape.add_child(_picture)
	add_child(_shape)
	_fit()


func _fit() -> void:
	_shape.position.y = size.y / 2.0
	(_shape.shape as BoxShape3D).size = size
	(_picture.mesh as BoxMesh).size = size
