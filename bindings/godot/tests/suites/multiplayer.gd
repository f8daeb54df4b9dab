extends BodySuite
## Several peers in one process, each on its own branch of the tree, over loopback.

const DOOR: String = """
[state.shut]
go = [{ to = "swing", on = "push" }]
[state.swing]
enter = ["emit(creak)"]
go = [{ to = "open", instant = true }]
[state.open]
go = [{ to = "shut", after = "1s" }]
"""
const SENTRY: String = """
replicate = ["health"]
[vars]
health = 10
[events]
hit = { damage = 0 }
[cues]
ouch = { damage = 0 }
[state.watch]
enter = "emit(awake)"
go = [{ to = "stunned", on = "hit", suspend = true, do = "emit(ouch, event.damage)" }]
[state.stunned]
tags = ["helpless"]
go = [{ return = true, on = "recover" }]
"""
const HUNTER: String = """
replicate = ["foe"]
[vars]
foe = { type = "entity" }
[events]
hit = { by = { type = "entity" }, seen_by = { type = "entity" } }
[cues]
glare = { at = { type = "entity" }, sound = { type = "text" } }
[state.watch]
go = [{ to = "hunt", on = "hit", do = ["foe = event.by", "emit(glare, event.seen_by, oi)"] }]
[state.hunt]
go = [{ to = "watch", when = "foe == none" }]
"""
const OPENING: Array = ["exit shut", "enter swing", "emit creak", "exit swing", "enter open"]

var branches: Array = []
var port: int = 0


func _exit_tree() -> void:
	for node: Node in branches:
		var path: NodePath = "%s/%s" % [get_path(), node.name]
		get_tree().get_multiplayer(path).multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)


func branch() -> Node:
	var node: Node = Node.new()
	add_child(node)
	get_tree().set_multiplayer(SceneMultiplayer.new(), node.get_path())
	branches.append(node)
	return node


func go_online(node: Node) -> Node:
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	peer.set_bind_ip(LOOPBACK)
	if port == 0:
		peer.create_server(0)
		port = peer.host.get_local_port()
		node.multiplayer.multiplayer_peer = peer
	else:
		peer.create_client(LOOPBACK, port, 0, 0, 0, free_port())
		node.multiplayer.multiplayer_peer = peer
		await until(func() -> bool: return branches.all(_knows_everyone))
	return node


func _knows_everyone(node: Node) -> bool:
	return node.multiplayer.get_peers().size() == branches.size() - 1


func door(parent: Node, text: String = DOOR, title: String = "Door") -> MobMind:
	var mind: MobMind = MobMind.new()
	mind.name = title
	mind.brain = MobBrain.from_text(text) if text else null
	mind.auto_step = false
	mind.replicated = true
	parent.add_child(mind)
	return mind


func _with_players(parent: Node) -> Node:
	for title: String in ["Ann", "Bob"]:
		var player: Node = Node.new()
		player.name = title
		parent.add_child(player)
	return parent


func test_a_follower_gets_every_signal_and_decides_nothing() -> void:
	var leader: MobMind = door(await go_online(branch()))
	var follower: MobMind = listen(door(await go_online(branch())))
	same([follower.current_state(), follower.is_in("shut")], ["", false])
	await until(follower.is_in.bind("shut"))
	saw(["enter shut"])
	follower.send("push")
	follower.switch_to("open")
	leader.send("push")
	leader.step(0.25)
	await until(func() -> bool: return follower.is_in("open") and follower.state_time() == 0.25)
	follower.step(5)
	saw(OPENING)
	same([leader.is_deciding(), follower.is_deciding()], [true, false])


func test_hooks_and_their_data_reach_followers_without_a_file() -> void:
	var server: Node = await go_online(branch())
	var client: Node = await go_online(branch())
	var minds: Array = [door(server, ""), door(client, "")]
	for mind: MobMind in minds:
		mind.add_state("a")
	minds[0].add_state("b")
	minds[1].add_state(
		"b", note.bind("update"), func(data: Dictionary) -> void: note(str(data.values()))
	)
	await until(minds[1].is_in.bind("a"))
	minds[0].switch_to("b", {"at": Vector2i(1, 2)})
	minds[0].reenter("b")
	minds[0].reenter("b", {"at": 3})
	await until(func() -> bool: return seen.size() == 3)
	minds[1].step(TICK)
	saw(["[(1, 2)]", "[]", "[3]", "update"])


func test_a_mind_that_started_offline_follows_once_it_joins() -> void:
	var leader: MobMind = door(await go_online(branch()))
	leader.send("push")
	leader.step(0.5)
	var client: Node = branch()
	var follower: MobMind = listen(door(client))
	follower.start()
	await go_online(client)
	await until(follower.is_in.bind("open"))
	saw(["enter shut", "exit shut", "enter open"])
	near(follower.state_time(), 0.5)


func test_a_follower_may_appear_before_its_authority_or_vanish() -> void:
	var server: Node = await go_online(branch())
	var client: Node = await go_online(branch())
	var follower: MobMind = door(client)
	await frames(5)
	var leader: MobMind = door(server)
	await until(follower.is_in.bind("shut"))
	follower.free()
	leader.send("push")
	await frames(5)
	await until(door(client).is_in.bind("open"))


func test_only_the_authoritys_messages_count() -> void:
	var leader: MobMind = door(await go_online(branch()))
	var follower: MobMind = listen(door(await go_online(branch())))
	await until(follower.is_in.bind("shut"))
	var third: Node = await go_online(branch())
	var senders: Array = []
	follower.multiplayer.peer_packet.connect(
		func(id: int, _bytes: PackedByteArray) -> void: senders.append(id)
	)
	var mistaken: MobMind = door(third)
	mistaken.set_multiplayer_authority(third.multiplayer.get_unique_id())
	mistaken.send("push")
	await until(func() -> bool: return third.multiplayer.get_unique_id() in senders)
	await frames(2)
	saw(["enter shut"])
	same([leader.current_state(), mistaken.current_state()], ["shut", "open"])


func test_the_games_own_packets_and_damaged_ones_are_passed_over() -> void:
	var leader: MobMind = door(await go_online(branch()))
	var follower: MobMind = door(await go_online(branch()))
	var packets: Array = []
	follower.multiplayer.peer_packet.connect(
		func(_id: int, bytes: PackedByteArray) -> void: packets.append(bytes)
	)
	await until(follower.is_in.bind("shut"))
	for length: int in range(1, packets[0].size()):
		leader.multiplayer.send_bytes(packets[0].slice(0, length))
	leader.multiplayer.send_bytes(var_to_bytes("hello"))
	leader.send("push")
	await until(follower.is_in.bind("open"))


func test_authority_can_be_handed_over() -> void:
	var first: MobMind = door(await go_online(branch()))
	var second: MobMind = door(await go_online(branch()))
	first.send("push")
	first.step(0.5)
	await until(func() -> bool: return second.is_in("open") and second.state_time() == 0.5)
	listen(first)
	for mind: MobMind in [first, second]:
		mind.set_multiplayer_authority(second.multiplayer.get_unique_id())
	second.step(0.5)
	await until(first.is_in.bind("shut"))
	saw(["exit open", "enter shut"])


func test_a_restore_reaches_followers() -> void:
	var leader: MobMind = door(await go_online(branch()))
	var follower: MobMind = door(await go_online(branch()))
	var saved: Dictionary = leader.save()
	leader.send("push")
	await until(follower.is_in.bind("open"))
	leader.restore(saved)
	await until(follower.is_in.bind("shut"))


func test_another_brain_is_refused_once() -> void:
	door(await go_online(branch()))
	var client: Node = await go_online(branch())
	var listener: Listener = Listener.new()
	OS.add_logger(listener)
	await complains(
		func() -> void:
			door(client, "[state.other]")
			await until(func() -> bool: return not listener.messages.is_empty())
			await frames(60),
		"brain"
	)
	OS.remove_logger(listener)


func test_an_edit_reaches_both_sides() -> void:
	var path: String = write("user://door.brain.toml", DOOR)
	var server: Node = await go_online(branch())
	var client: Node = await go_online(branch())
	var minds: Array = [door(server), door(client)]
	for mind: MobMind in minds:
		mind.brain = load(path)
	minds[0].send("push")
	await until(minds[1].is_in.bind("open"))
	listen(minds[1])
	write(path, "[state.ruin]")
	await until(func() -> bool: return not seen.is_empty())
	saw(["enter ruin"])


func test_a_client_may_be_the_authority_for_another() -> void:
	var peers: Array = []
	for index: int in 3:
		peers.append(await go_online(branch()))
	var minds: Array = peers.map(door)
	for mind: MobMind in minds:
		mind.set_multiplayer_authority(peers[1].multiplayer.get_unique_id())
	minds[1].send("push")
	for mind: MobMind in minds:
		await until(mind.is_in.bind("open"))


func test_a_followers_clock_runs_and_stops_with_its_authoritys() -> void:
	var server: Node = await go_online(branch())
	var client: Node = await go_online(branch())
	var leader: MobMind = door(server, SENTRY)
	var follower: MobMind = listen(door(client, SENTRY))
	leader.auto_step = true
	follower.auto_step = true
	await until(func() -> bool: return follower.state_time() > 0.1)
	leader.set_var("health", 4)
	leader.send("hit", 3)
	await until(follower.is_in.bind("stunned"))
	saw(["enter watch", "emit awake", "suspend watch", "emit ouch 3", "enter stunned"])
	same([follower.get_var("health"), follower.has_tag("helpless")], [4.0, true])
	await frames(5)
	leader.paused = true
	await until(func() -> bool: return follower.state_time() == leader.state_time())
	await frames(10)
	same(follower.state_time(), leader.state_time())
	leader.send("recover")
	await until(follower.is_in.bind("watch"))
	saw(["exit stunned", "return watch"])
	same(follower.state_time(), leader.state_time())


func test_entities_cross_as_their_paths() -> void:
	var peers: Array = [await go_online(branch()), await go_online(branch())]
	var leader: MobMind = door(_with_players(peers[0]), HUNTER)
	var follower: MobMind = door(_with_players(peers[1]), HUNTER)
	follower.cue.connect(func(_name: String, args: Array) -> void: seen.append(args))
	await until(follower.is_in.bind("watch"))
	leader.send("hit", [peers[0].get_node("Ann"), peers[0].get_node("Bob")])
	await until(follower.is_in.bind("hunt"))
	saw([[peers[1].get_node("Bob"), "oi"]])
	same(follower.get_var("foe"), peers[1].get_node("Ann"))
	var late: MobMind = door(_with_players(await go_online(branch())), HUNTER)
	await until(late.is_in.bind("hunt"))
	same(late.get_var("foe"), late.get_node("../Ann"))
	for mind: MobMind in [leader, follower, late]:
		mind.set_multiplayer_authority(follower.multiplayer.get_unique_id())
	follower.step(TICK)
	same([follower.get_var("foe"), follower.current_state()], [peers[1].get_node("Ann"), "hunt"])
	follower.set_var("foe", peers[1].get_node("Bob"))
	await until(func() -> bool: return leader.get_var("foe") == peers[0].get_node("Bob"))
	peers[1].get_node("Bob").free()
	follower.step(TICK)
	await until(leader.is_in.bind("watch"))
	same(leader.get_var("foe"), null)


func test_followers_hear_of_restarts_time_scales_and_retirement() -> void:
	var leader: MobMind = door(await go_online(branch()))
	var follower: MobMind = door(await go_online(branch()))
	leader.send("push")
	leader.time_scale = 0.5
	await until(func() -> bool: return follower.is_in("open") and follower.time_scale == 0.5)
	listen(follower).restart()
	leader.restart()
	await until(follower.is_in.bind("shut"))
	leader.retire()
	await until(func() -> bool: return follower.current_state() == "")
	leader.restart()
	await until(follower.is_in.bind("shut"))
	saw(["exit open", "enter shut", "exit shut", "enter shut"])


func test_followers_see_tasks_and_one_that_takes_over_runs_them() -> void:
	var text: String = """
[vars]
foe = { type = "entity" }
[tasks]
stare = { at = { type = "entity" } }
[state.watch]
go = [{ to = "hunt", when = "foe != none" }]
[state.hunt]
steps = ["stare(foe)"]
go = [{ to = "rest", done = true }]
[state.rest]
"""
	var minds: Array = []
	for title: String in ["first", "early", "late"]:
		var mind: MobMind = door(_with_players(await go_online(branch())), text)
		mind.add_task("stare", func(task: MobTask) -> MobTask: return _note_task(title, task))
		minds.append(mind)
		if title == "early":
			await until(mind.is_in.bind("watch"))
			minds[0].set_var("foe", minds[0].get_node("../Ann"))
			minds[0].step(TICK)
			minds[0].step(0.5)
	for mind: MobMind in minds:
		await until(func() -> bool: return not mind.get_tasks().is_empty())
		same(mind.get_tasks()[0].args, [mind.get_node("../Ann")])
	minds[1].get_tasks()[0].finish()
	same(minds[2].get_tasks()[0].age, 0.5)
	saw(["first stare"])
	for mind: MobMind in minds:
		mind.set_multiplayer_authority(minds[2].multiplayer.get_unique_id())
	await until(func() -> bool: return not seen.is_empty())
	saw(["late stare"])
	minds[2].get_tasks()[0].finish()
	await until(minds[1].is_in.bind("rest"))
	same(minds[1].get_tasks(), [])


func _note_task(who: String, task: MobTask) -> MobTask:
	note("%s %s" % [who, task.name])
	return task


func test_only_the_authority_moves_and_a_follower_animates() -> void:
	var text: String = doing('"move_to(player, speed = 100, within = 40)", "play(swing)"')
	player(Vector2(90, 0))
	var minds: Array = []
	for peer: int in 2:
		var node: Node2D = Node2D.new()
		node.name = "Wolf"
		node.add_child(clips({"Swing": 50.0, "Won": -1.0}))
		(await go_online(branch())).add_child(node)
		minds.append(door(node, text))
	await until(minds[1].is_in.bind("busy"))
	for step: int in 4:
		minds[0].step(0.25)
	var shown: AnimationPlayer = minds[1].get_parent().get_child(0)
	await until(func() -> bool: return shown.current_animation == "Swing")
	minds[1].step(0.25)
	near(place(minds[0]).x, 50.0, 0.1)
	same(place(minds[1]), Vector2.ZERO)
	minds[0].step(50.0)
	minds[0].step(0.25)
	await until(func() -> bool: return shown.current_animation == "Won")
