class_name BodySuite
extends Suite
## Enemies, targets and walls for the tests of bodies.

const SENSE: String = 'senses.player = { group = "player" }\n'


## A brain that runs these steps, and is then `won` or `lost`.
func doing(steps: String, top: String = SENSE) -> String:
	var ends: String = '[{ to = "lost", failed = true }, { to = "won", done = true }]'
	return "%s\n[state.busy]\nsteps = [%s]\ngo = %s\n[state.lost]\n[state.won]\n" % [top, steps, ends]


## Under `node`, which is put at a place and not yet in the tree.
func shaped(node: Node, at: Variant, size: Variant = null) -> Node:
	var holder: Node = CollisionShape2D.new() if node is Node2D else CollisionShape3D.new()
	if size != null:
		holder.shape = RectangleShape2D.new() if node is Node2D else BoxShape3D.new()
		holder.shape.size = size
	elif node is Node2D:
		holder.shape = CircleShape2D.new()
	else:
		holder.shape = CapsuleShape3D.new()
		holder.position.y = 1.0
	node.add_child(holder)
	node.position = at
	return node


## A character: 10 pixels or half a metre in radius.
func character(at: Variant) -> Node:
	return shaped(CharacterBody2D.new() if at is Vector2 else CharacterBody3D.new(), at)


func wall(at: Variant, size: Variant) -> Node:
	var node: Node = shaped(StaticBody2D.new() if at is Vector2 else StaticBody3D.new(), at, size)
	add_child(node)
	return node


func player(at: Variant, group: String = "player") -> Node:
	var node: Node = character(at)
	node.add_to_group(group)
	add_child(node)
	return node


func enemy(node: Node, brain: Variant, settings: Dictionary = {}) -> MobMind:
	var mind: MobMind = MobMind.new()
	mind.name = "MobMind"
	mind.brain = MobBrain.from_text(brain) if brain is String else brain
	mind.random_seed = 1
	for property: String in settings:
		mind.set(property, settings[property])
	node.add_child(mind)
	add_child(node)
	return mind


func place(mind: MobMind) -> Variant:
	return mind.get_parent().global_position


## The seconds until it is in a state.
func time_until(mind: MobMind, state: String, most: float = 10.0) -> float:
	var seconds: float = 0.0
	while not mind.is_in(state) and seconds < most:
		await frames(1)
		seconds += TICK
	same(mind.current_state(), state)
	return seconds


## An AnimationPlayer with clips of these lengths. A negative one loops.
func clips(lengths: Dictionary, library_name: String = "") -> AnimationPlayer:
	var library: AnimationLibrary = AnimationLibrary.new()
	for title: String in lengths:
		var clip: Animation = Animation.new()
		clip.length = absf(lengths[title])
		clip.loop_mode = Animation.LOOP_LINEAR if lengths[title] < 0 else Animation.LOOP_NONE
		library.add_animation(title, clip)
	var node: AnimationPlayer = AnimationPlayer.new()
	node.name = "Clips"
	node.add_animation_library(library_name, library)
	return node
