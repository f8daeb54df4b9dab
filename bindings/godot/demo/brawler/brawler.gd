class_name Brawler
extends Node2D
## Waves of the roster against one hero.

const FLOOR: Rect2 = Rect2(60, 90, 840, 390)
const WAVES: Array[Array] = [
	["grunt", "grunt", "grunt"],
	["imp", "imp", "grunt", "thrower"],
	["bull", "skirmisher", "grunt", "imp"],
	["fencer", "summoner", "thrower", "skirmisher"],
	["veteran", "demon", "bull", "grunt", "imp"],
	["grunt", "bull", "imp", "skirmisher", "thrower", "fencer", "veteran", "demon", "summoner"],
]
const BREAK_SECONDS: float = 2.0
const HEALING: int = 2
const SAFE_DISTANCE: float = 220.0

## How many have begun.
@export var wave: int = 0

var _break_left: float = BREAK_SECONDS

@onready var hero: BrawlerHero = $Actors/Hero
@onready var _banner: Label = $Hud/Banner


func _ready() -> void:
	($Room as NavigationRegion2D).bake_navigation_polygon(false)
	hero.health.hurt.connect(_shake)
	_announce()


func _physics_process(delta: float) -> void:
	($Hud/Hearts as Hearts).show_health(hero.health)
	if hero.health.points == 0:
		_banner.text = "Beaten in wave %d\nEnter: try it again" % wave
	elif _break_left > 0.0:
		_break_left -= delta
		if _break_left <= 0.0:
			_begin_wave()
	elif _banner.text.is_empty() and get_tree().get_node_count_in_group("enemies") == 0:
		Sound.play(self, Sound.Kind.PRIZE)
		hero.health.heal(HEALING)
		_announce()


func _unhandled_key_input(event: InputEvent) -> void:
	var has_won: bool = wave == WAVES.size() and not _banner.text.is_empty()
	if (has_won or hero.health.points == 0) and event.is_action_pressed("ui_text_newline"):
		get_tree().call_group("enemies", "queue_free")
		wave = maxi(wave - 1, 0) if hero.health.points == 0 else 0
		hero.revive()
		_announce()


func add_enemy(kind: String, at: Vector2) -> BrawlerEnemy:
	var enemy: BrawlerEnemy = load("res://brawler/enemies/%s.tscn" % kind).instantiate()
	enemy.position = at
	$Actors.add_child(enemy, true)
	return enemy


func _announce() -> void:
	if wave == WAVES.size():
		_banner.text = "You beat the whole roster\nEnter: play again"
	else:
		_banner.text = "Wave %d of %d" % [wave + 1, WAVES.size()]
		_break_left = BREAK_SECONDS


func _begin_wave() -> void:
	_banner.text = ""
	for kind: String in WAVES[wave]:
		var at: Vector2 = hero.position
		while not _is_clear(at):
			at = FLOOR.position + FLOOR.size * Vector2(randf(), randf())
		add_enemy(kind, at)
	wave += 1


func _is_clear(at: Vector2) -> bool:
	for block: Block in $Room.get_children():
		if block.rect.grow(20.0).has_point(at):
			return false
	return at.distance_to(hero.position) >= SAFE_DISTANCE


func _shake() -> void:
	var tween: Tween = create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	tween.tween_property($Camera, "offset", Vector2.ZERO, 0.4).from(Vector2(12, 6))
