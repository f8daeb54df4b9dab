class_name Health
extends Node

signal hurt
signal died

@export var points: int = 3

@onready var full: int = points


func take(damage: int) -> void:
	if damage <= 0 or points == 0:
		return
	points = maxi(points - damage, 0)
	hurt.emit()
	if points == 0:
		died.emit()


func heal(amount: int) -> void:
	points = mini(points + amount, full)


func fraction() -> float:
	return float(points) / full
