extends Suite
## What the tests of whole scenes share.


func place(path: String, at: Vector2, properties: Dictionary = {}) -> Node2D:
	var body: Node2D = load(path).instantiate()
	body.position = at
	for key: String in properties:
		body.set(key, properties[key])
	add_child(body)
	return body


func block(rect: Rect2) -> void:
	var solid: Block = Block.new()
	solid.rect = rect
	add_child(solid)


func reach(mind: MobMind, path: String, most_frames: int = 900) -> void:
	for frame: int in most_frames:
		if mind.is_in(path):
			break
		await frames(1)
	same(mind.current_state(), path)


## Waits for a condition by the game's clock, and gives the seconds that it took.
func time_until(condition: Callable, most: float, what: String = "a wait") -> float:
	var count: int = 0
	while not condition.call() and count * TICK < most:
		await frames(1)
		count += 1
	check(condition.call(), what + " timed out")
	return count * TICK


## The engine builds navigation maps on a thread, which a game faster than real time outruns.
func navigate_in_step(server: Object, region: Node, map: RID) -> void:
	server.map_set_use_async_iterations(map, false)
	server.region_set_use_async_iterations(region.get_rid(), false)
