//! Senses, readings and events.

use glam::Vec3;
use mobmind::Value;
use mobmind_body::Space::{SideOnYUp, TopDown};
use mobmind_body::{Body, Settings, Target, Trouble};

use crate::host::{PLAYER, RADIUS, STEP, World, assert_near, at};

fn watcher(keys: &str) -> World {
    let brain = format!(
        "params.reach = 100
        senses.player = {{ group = 'player', {keys} }}
        [state.a]
        go = [{{ when = 'player.visible and player.position != none and player.distance + player.angle + player.dx + player.dy < 0' }}]"
    );
    World::new(TopDown, &brain)
}

/// Whom it has for a target with the player there, and whether that is visible.
fn sees(world: &mut World, x: f32, y: f32) -> (Option<u64>, bool) {
    world.put(PLAYER, at(x, y));
    world.step(STEP);
    (
        world.get("player").as_entity(),
        world.get("player.visible") == Value::Flag(true),
    )
}

const SEEN: (Option<u64>, bool) = (Some(PLAYER), true);
const REMEMBERED: (Option<u64>, bool) = (Some(PLAYER), false);
const NOBODY: (Option<u64>, bool) = (None, false);

#[test]
fn a_target_is_noticed_at_range_and_lost_further_out() {
    let mut world = watcher("range = 'reach', lose = 150");
    assert_eq!(
        [101.0, 100.0, 150.0, 151.0, 120.0].map(|x| sees(&mut world, x, 0.0)),
        [NOBODY, SEEN, SEEN, NOBODY, NOBODY]
    );
    world.crowd.tune(world.me, "reach", 130.0).unwrap();
    assert_eq!(sees(&mut world, 0.0, -120.0), SEEN);
    let readings = ["distance", "angle", "dx", "dy"]
        .map(|part| world.get(&format!("player.{part}")).as_number().unwrap());
    assert_eq!(readings, [120.0, 90.0, 0.0, -120.0]);
}

#[test]
fn the_cone_and_walls_hide_a_target() {
    let mut world = watcher("cone = 90, sight = true");
    world.wall(at(100.0, -20.0), at(110.0, 20.0));
    let places = [
        (50.0, 49.0),
        (50.0, 51.0),
        (-50.0, 0.0),
        (0.0, 0.0),
        (200.0, 0.0),
        (200.0, 100.0),
    ];
    assert_eq!(
        places.map(|(x, y)| sees(&mut world, x, y)),
        [SEEN, NOBODY, NOBODY, SEEN, NOBODY, SEEN]
    );
}

#[test]
fn a_lost_target_is_remembered_where_it_was_last_seen() {
    let mut world = watcher("range = 100, memory = '1s'");
    assert_eq!(
        [90.0, 500.0].map(|x| sees(&mut world, x, 0.0)),
        [SEEN, REMEMBERED]
    );
    world.run(1.0 - STEP);
    assert_eq!(
        world.get("player.position").as_point(),
        Some([90.0, 0.0, 0.0])
    );
    assert_eq!(sees(&mut world, 500.0, 0.0), NOBODY);
    assert_eq!(world.get("player.distance"), Value::Number(f32::INFINITY));

    assert_eq!(
        [90.0, 500.0].map(|x| sees(&mut world, x, 0.0)),
        [SEEN, REMEMBERED]
    );
    world.targets.remove(PLAYER);
    world.step(STEP);
    assert_eq!(world.get("player"), Value::None);
}

#[test]
fn a_move_goes_to_the_remembered_place_and_fails_when_that_is_forgotten() {
    for (memory, state, x) in [(5, "won", 200.0), (1, "lost", 100.0)] {
        let brain = format!(
            "senses.player = {{ group = 'player', range = 300, memory = {memory} }}
            state.a.go = [{{ to = 'b', when = 'player.visible' }}]
            state.b = {{ steps = 'move_to(player, within = 0, speed = 100)', go = [{{ to = 'lost', failed = true }}, {{ to = 'won', done = true }}] }}
            [state.won]\n[state.lost]"
        );
        let mut world = World::new(TopDown, &brain);
        assert_eq!(
            [0.0, 900.0].map(|y| sees(&mut world, 200.0, y)),
            [SEEN, REMEMBERED]
        );
        world.until(state);
        assert_near(world.position().distance(at(x, 0.0)), 0.0, 2.0);
        assert_eq!(
            world.troubles.pop(),
            (state == "lost").then_some(Trouble::NoPlace)
        );
    }
}

#[test]
fn the_nearest_that_is_in_sight_is_found_behind_many_that_are_hidden() {
    let mut world = watcher("sight = true");
    world.wall(at(10.0, -20.0), at(20.0, 20.0));
    (2..12).for_each(|entity| world.put(entity, at(30.0 + entity as f32, 0.0)));
    world.put(PLAYER, at(-300.0, 0.0));
    world.run(0.25);
    assert_eq!(world.get("player"), Value::Entity(PLAYER));
    assert!(world.level.rays <= 4 * 15);
    world.put(5, at(-200.0, 0.0));
    world.run(0.25);
    assert_eq!(world.get("player"), Value::Entity(5));
}

#[test]
fn rays_are_staggered_over_the_crowd() {
    let mut world = watcher("sight = true, every = '0.25s'");
    (1..150).for_each(|_| _ = world.spawn(Vec3::ZERO));
    world.put(PLAYER, at(50.0, 0.0));
    world.run(0.5);
    let rays = [(); 30].map(|()| {
        world.level.rays = 0;
        world.step(STEP);
        world.level.rays
    });
    assert_eq!(rays.iter().sum::<usize>(), 300);
    assert!(rays.iter().all(|rays| (7..=13).contains(rays)), "{rays:?}");
    assert_eq!(sees(&mut world, 60.0, 0.0), SEEN);
    assert_eq!(world.get("player.distance"), Value::Number(60.0));
}

#[test]
fn a_body_can_look_for_another_group_and_never_finds_itself() {
    let mut world = watcher("range = 500");
    for (entity, x) in [(1000, 0.0), (7, 300.0)] {
        world
            .targets
            .place(entity, Target::at([x, 0.0, 0.0]))
            .unwrap();
        world.targets.join(entity, "monsters").unwrap();
    }
    assert_eq!(sees(&mut world, 10.0, 0.0), SEEN);
    world.body().set_group("player", Some("monsters"));
    assert_eq!(sees(&mut world, 10.0, 0.0), (Some(7), true));
    world.targets.leave(7, "monsters");
    assert_eq!(sees(&mut world, 10.0, 0.0), NOBODY);
}

#[test]
fn a_touch_counts_when_it_begins() {
    let brain = "senses.player = { group = 'player', touch = true }
        [state.a]
        go = [{ on = 'touch', when = 'event.other == player and player.visible', do = 'emit(foe)' }, { on = 'touch', do = 'emit(other)' }]";
    let mut world = World::new(TopDown, brain);
    assert_eq!(sees(&mut world, 30.0, 0.0), NOBODY);
    for x in [21.0, 19.0, 21.0, 19.0, 30.0, 19.0] {
        let mut player = Target::at([x, 0.0, 0.0]);
        player.radius = RADIUS;
        world.targets.place(PLAYER, player).unwrap();
        world.body().touch(77);
        world.step(STEP);
    }
    assert_eq!(
        (
            world.times("emit foe").len(),
            world.times("emit other").len()
        ),
        (2, 1)
    );
}

#[test]
fn a_noise_is_heard_within_its_reach() {
    let brain = "vars.spot = { type = 'point' }
        state.a.go = [{ to = 'b', on = 'noise', do = 'spot = event.at' }]
        state.b.steps = 'move_to(spot, speed = 100)'";
    let mut world = World::new(TopDown, brain);
    let far = world.spawn(at(1000.0, 0.0));
    world.bodies.noise([0.0, 80.0, 0.0], 200.0).unwrap();
    world.bodies.noise([0.0, -150.0, 0.0], 200.0).unwrap();
    world.run(1.0);
    assert_near(world.position().y, 80.0, 0.1);
    assert!(world.crowd.agent(far).unwrap().is_in("a"));
}

#[test]
fn other_entities_have_readings_and_become_none_when_gone() {
    let brain = "vars = { friend = { type = 'entity' }, key = { type = 'entity' } }
        senses.player = { group = 'player', range = 10, memory = '1s' }
        state.a.go = [{ when = 'friend.visible and friend.distance < player.distance' }]";
    let mut world = World::new(TopDown, brain);
    world.put(5, at(30.0, 40.0));
    for (var, entity) in [("friend", 5), ("key", 6), ("player", 5)] {
        world
            .crowd
            .set(world.me, var, Value::Entity(entity))
            .unwrap();
    }
    world.step(STEP);
    assert_eq!(
        ["friend.distance", "friend.visible", "player.distance"].map(|var| world.get(var)),
        [50.0.into(), true.into(), 50.0.into()]
    );
    world.targets.remove(5);
    world.step(STEP);
    assert_eq!(
        ["friend", "key"].map(|var| world.get(var)),
        [Value::None, Value::Entity(6)]
    );
}

#[test]
fn the_first_actions_have_readings() {
    let brain = "params.reach = 10
        senses.player = { group = 'player', range = 'reach', sight = true }
        state.a.steps = ['require(player.distance == 50 and body.wall_ahead and not body.floor_ahead and body.on_floor and body.speed == 0)']";
    let mut world = World::empty(SideOnYUp, brain);
    world.put(PLAYER, at(-50.0, 0.0));
    world.wall(at(11.0, 0.0), at(12.0, 50.0));
    let World {
        crowd,
        bodies,
        targets,
        level,
        ..
    } = &mut world;
    level.walls[0].0.y = -1.0;
    let mut body = Body::new(9, Settings::new(SideOnYUp, RADIUS), [0.0; 3]).unwrap();
    let tuning = [(crowd.brain().param("reach").unwrap(), 100.0.into())];
    bodies
        .first_look(crowd, targets, &mut body, &tuning)
        .iter_mut()
        .for_each(|query| level.answer(query));
    let readings = bodies.first_readings(crowd, targets, &mut body, &tuning);
    let agent = crowd.spawn_with(None, &readings).unwrap();
    assert_eq!(crowd.agent(agent).unwrap().has_succeeded("a"), Some(true));
}

#[test]
fn a_copy_of_a_sense_becomes_none_even_if_it_goes_at_once() {
    let brain = "vars.foe = { type = 'entity' }
        senses.player = { group = 'player' }
        state.a.go = [{ when = 'player != none', do = 'foe = player' }]";
    let mut world = World::new(TopDown, brain);
    world.put(PLAYER, at(5.0, 0.0));
    world.step(STEP);
    assert_eq!(world.get("foe"), Value::Entity(PLAYER));
    world.targets.remove(PLAYER);
    world.step(STEP);
    assert_eq!(world.get("foe"), Value::None);
}

/// A group of one takes a short cut, which a second member that is never in range rules out.
#[test]
fn a_lone_target_is_sensed_as_any_other() {
    let brain = "
        senses.player = { group = 'player', range = 200, lose = 260, memory = '0.3s' }
        vars = { foe = { type = 'entity' }, spot = { type = 'point' }, sum = 0 }
        [state]
        every = [{ period = '0.1s', do = 'sum = player.dx + player.angle + foe.dy + spot.distance + body.speed' }]
        [state.wait]
        go = [{ to = 'hunt', when = 'player.visible', do = ['foe = player', 'spot = player.position'] }]
        [state.hunt]
        steps = ['move_to(player, speed = 90)', 'face(spot)', 'player = none']
        go = [{ to = 'wait', done = true }, { to = 'wait', on = 'noise' }]";
    for seed in 0..8 {
        let mut worlds = [(); 2].map(|()| World::new(TopDown, brain));
        worlds[1].put(PLAYER + 1, at(1e6, 0.0));
        let (mut dice, mut place) = (fastrand::Rng::with_seed(seed), at(100.0, 0.0));
        for _ in 0..600 {
            let (roll, reach) = (dice.u8(..100), if dice.u8(..30) == 0 { 400.0 } else { 6.0 });
            place =
                (place + at(dice.f32() - 0.5, dice.f32() - 0.5) * reach).clamp_length_max(350.0);
            let after = worlds.each_mut().map(|world| {
                match roll {
                    0 => world.targets.remove(PLAYER),
                    1 => world.targets.leave(PLAYER, "player"),
                    2 => world.body().hear([0.0; 3]).unwrap(),
                    _ => world.put(PLAYER, place),
                }
                world.step(STEP);
                (world.crowd.checksum(), world.body().to_bytes())
            });
            assert_eq!(after[0], after[1], "seed {seed}");
        }
        assert!(worlds[0].times("hunt").len() > 1);
    }
}
