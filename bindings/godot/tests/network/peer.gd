extends SceneTree
## One of three processes in the demo's arena: `server`, `early` or `late`. They keep in step
## through files in a folder, so that nothing depends on how fast each runs.


class Peer:
	extends Suite
	var mail: String
	var arena: Arena = preload("res://arena/arena.tscn").instantiate()
	var charger: Charger
	var entry_times: Array = []
	var caught_up: Array = []

	func _ready() -> void:
		arena.bind_address = LOOPBACK
		add_child(arena)
		arena.get_node("SpawnTimer").stop()
		arena.chargers.child_entered_tree.connect(_watch)

	func _watch(body: Charger) -> void:
		charger = body
		var mind: MobMind = listen(body.get_node("MobMind"))
		mind.state_changed.connect(
			func(last: String, current: String) -> void: note("%s > %s" % [last, current])
		)
		mind.state_entered.connect(_note_entry.bind(mind).unbind(1))

	func _note_entry(mind: MobMind) -> void:
		entry_times.append(mind.state_time())
		caught_up.append(mind.is_catching_up())

	func post(title: String, value: Variant = true) -> void:
		write(mail.path_join("draft " + title), var_to_str(value))
		DirAccess.rename_absolute(mail.path_join("draft " + title), mail.path_join(title))

	func receive(title: String) -> Variant:
		await until(func() -> bool: return FileAccess.file_exists(mail.path_join(title)), title)
		return str_to_var(FileAccess.get_file_as_string(mail.path_join(title)))

	func server() -> void:
		arena.port = 0
		same(arena.host(), OK)
		post("port", multiplayer.multiplayer_peer.host.get_local_port())
		await until(func() -> bool: return arena.players.get_child_count() == 2, "the early player")
		var mind: MobMind = arena.add_charger(Arena.FLOOR.get_center() + Vector2(0, 140)).mind
		mind.add_state("windup", func() -> void: mind.paused = mind.state_time() > 0.299)
		await until(func() -> bool: return mind.paused, "the wind-up")
		post("winding up")
		await receive("early saw it")
		await receive("late saw it")
		var before_late: int = seen.size()
		mind.add_task("dash", func(task: MobTask) -> MobTask: return task)
		mind.switch_to("dash")
		mind.paused = false
		await receive("early dashes")
		await receive("late dashes")
		mind.get_tasks()[0].finish()
		await until(mind.is_in.bind("chase"), "the end of the dash")
		mind.switch_to("spawn")
		charger.free()
		post("for early", seen)
		post("for late", ["enter windup"] + seen.slice(before_late))
		await receive("early done")
		await receive("late done")
		var connection: MultiplayerPeer = multiplayer.multiplayer_peer
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
		connection.close()

	func client(role: String) -> void:
		arena.port = await receive("port")
		arena.local_port = free_port()
		if role == "late":
			await receive("winding up")
		same(arena.join(LOOPBACK), OK)
		await until(func() -> bool: return charger and charger.mind.is_in("windup"), "the wind-up")
		await until(
			func() -> bool: return absf(charger.mind.state_time() - 0.3) < 0.001, "the time"
		)
		near(entry_times[-1], 0.3 if role == "late" else 0.0, 0.001)
		same([caught_up[-1], charger.mind.is_catching_up()], [role == "late", false])
		check(charger.alert.visible, "the enter hook ran")
		var updates: Array = []
		charger.mind.add_state("dash", func(delta: float) -> void: updates.append(delta))
		charger.mind.switch_to("spawn")
		same(charger.mind.current_state(), "windup")
		post(role + " saw it")
		await until(func() -> bool: return not updates.is_empty(), "the update hook")
		post(role + " dashes")
		await until(func() -> bool: return not is_instance_valid(charger), "the despawn")
		same(seen, await receive("for " + role))
		post(role + " done")
		await until(
			func() -> bool: return arena.get_node("Network/Host").visible, "the host's leaving"
		)
		same([arena.players.get_child_count(), arena.chargers.get_child_count()], [1, 0])
		await until(arena.add_charger(Vector2.ZERO).mind.is_in.bind("chase"), "a game alone")


func _initialize() -> void:
	await process_frame
	var role: String = OS.get_cmdline_user_args()[0]
	var peer: Peer = Peer.new()
	peer.mail = OS.get_cmdline_user_args()[1]
	root.add_child(peer)
	if role == "server":
		await peer.server()
	else:
		await peer.client(role)
	if peer.failures == 0:
		print("passed %d checks" % peer.checks)
	quit()
