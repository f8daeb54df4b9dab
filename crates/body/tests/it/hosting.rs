//! What a host does besides stepping: clocks, pushes, saves, reloads, its own tasks and bad numbers.

use glam::Vec3;
use mobmind::{Brain, Value};
use mobmind_body::Space::{Flying3d, SideOnYDown, SideOnYUp, TopDown, Walking3d};
use mobmind_body::{Answer, Body, BodyError, Pose, Settings, Target, Trouble};

use crate::host::{PLAYER, STEP, World, assert_near, at};

/// It uses every standard task, with figures that a test can set.
const RESTLESS: &str = "
vars = { spot = { type = 'point' }, n = 60, m = 2 }
senses.player = { group = 'player', range = 400, cone = 200, sight = true, memory = '1s', every = '0.1s' }
[state]
choose = 'random'
go = [{ on = ['touch', 'noise', 'animation_done'] }, { when = 'body.wall_ahead and body.speed < 0 and spot.visible and player.angle < 0' }]
chase.steps = [{ run = 'move_to(player, n, speed = n)', for = '1s' }, 'face(player)', { run = 'play(swing, m)', for = '1s' }]
flee.steps = [{ run = 'move_away(player, n, speed = n, facing = spot)', for = '1s' }, 'turn()']
ring.steps = [{ run = 'circle(player, n, speed = n)', for = '1s' }]
round.steps = [{ run = 'patrol(m, speed = n)', for = '1s' }, 'spot = next_waypoint()']
roam.steps = [{ run = 'wander(n, m)', for = '1s' }, { run = 'walk(speed = n)', for = '0.5s' }, { run = 'brake(m, m)', for = '1s' }]
leap.steps = ['spot = pick_point(player, flank, m, n)', { run = 'dash(n, m, spot, m)', for = '1s' }, { run = 'jump(n, spot)', for = '2s' }]";

fn restless(space: mobmind_body::Space) -> World {
    let mut world = World::new(space, RESTLESS);
    world.wall(at(-1e4, -80.0), at(1e4, -60.0));
    world.wall(at(150.0, -60.0), at(170.0, 30.0));
    world.put(PLAYER, at(100.0, -20.0));
    world
        .body()
        .set_waypoints(&[[-50.0, -50.0, 0.0], [50.0, -50.0, 0.0]])
        .unwrap();
    world
}

#[test]
fn a_body_runs_on_its_agents_clock() {
    let mut world = World::doing(TopDown, "'move_to(spot, speed = 100)', 'play(swing)'");
    world.set("spot", at(100.0, 0.0));
    world.crowd.set_time_scale(world.me, 0.5).unwrap();
    world.run(1.0);
    assert_near(world.velocity().x, 50.0, 1e-3);
    world.crowd.set_time_scale(world.me, 0.0).unwrap();
    world.run(3.0);
    world.crowd.set_time_scale(world.me, 0.5).unwrap();
    world.crowd.pause(world.me).unwrap();
    world.run(3.0);
    assert_near(world.position().x, 50.0, 0.01);
    world.is_alone = true;
    world.step(0.2);
    world.is_alone = false;
    assert_near(world.position().x, 60.0, 0.01);
    world.crowd.unpause(world.me).unwrap();
    assert_near(world.until("won"), 0.8 + 1.0, 2.0 * STEP);
}

#[test]
fn a_push_adds_to_the_move_and_dies_away() {
    let mut world = World::doing(TopDown, "'walk(speed = 100)'");
    world.body().push([0.0, 400.0, 0.0]).unwrap();
    world.run(2.0);
    assert_near(world.position().distance(at(200.0, 400.0 / 8.0)), 0.0, 0.1);
    assert_eq!(world.facing(), Vec3::X);
}

#[test]
fn the_game_can_replace_a_standard_task() {
    let declared = World::new(
        TopDown,
        "tasks.walk = {}\nstate.a.steps = ['walk()', 'dash(100)']",
    );
    let mut left = World::new(TopDown, "state.a.steps = ['walk()', 'dash(100)']");
    left.bodies.leave_to_host("walk");
    for mut world in [declared, left] {
        world.run(2.0);
        assert!(world.position() == Vec3::ZERO && world.body().motion().is_replaced);
        let ticket = world
            .crowd
            .agent(world.me)
            .unwrap()
            .tasks()
            .next()
            .unwrap()
            .ticket();
        world.crowd.finish(world.me, ticket).unwrap();
        world.run(1.0);
        assert_near(world.position().x, 100.0, 0.01);
    }
}

#[test]
fn of_two_regions_the_newest_move_has_the_body() {
    let brain = "[state]\nparallel = true\nlegs.steps = 'walk(speed = 100)'\nflinch.steps = ['wait(1s)', { run = 'dash(10, stop = 0)', for = '1s' }]";
    let mut world = World::new(TopDown, brain);
    world.run(3.0);
    assert_near(world.position().x, 210.0, 0.1);
}

#[test]
fn a_save_after_every_step_changes_nothing() {
    for space in [TopDown, SideOnYUp] {
        let (mut plain, mut saved) = (restless(space), restless(space));
        for step in 0..1500 {
            for world in [&mut plain, &mut saved] {
                world.put(PLAYER, at((step % 400) as f32 - 100.0, -40.0));
                if step % 100 == 0 {
                    world.body().push([50.0, 50.0, 0.0]).unwrap();
                }
                world.step(STEP);
            }
            assert_eq!(
                (plain.position(), plain.facing()),
                (saved.position(), saved.facing()),
                "step {step}"
            );
            let body = Body::from_bytes(&saved.body().to_bytes()).unwrap();
            saved.bodies = Default::default();
            saved.bodies.insert(&saved.crowd, saved.me, body).unwrap();
        }
        assert_eq!(plain.crowd.checksum(), saved.crowd.checksum());
        assert!(
            ["chase", "flee", "ring", "round", "roam", "leap"]
                .iter()
                .all(|state| !plain.times(state).is_empty())
        );
    }
}

#[test]
fn a_damaged_save_is_refused() {
    let bytes = restless(TopDown).body().to_bytes();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x40;
        assert!(
            [&flipped, &bytes[..index]]
                .iter()
                .all(|bytes| Body::from_bytes(bytes).err() == Some(BodyError::BadSave))
        );
    }
}

#[test]
fn a_save_of_version_1_opens() {
    let mut world = World::doing(TopDown, "'patrol(speed = 100)'");
    world.put(PLAYER, at(5.0, 5.0));
    world
        .body()
        .set_waypoints(&[[30.0, 0.0, 0.0], [30.0, 90.0, 0.0]])
        .unwrap();
    world.run(0.5);
    let body = Body::from_bytes(
        &std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/body-v1.bin")).unwrap(),
    )
    .unwrap();
    world.bodies.insert(&world.crowd, world.me, body).unwrap();
    world.run(0.5);
    assert_near(world.position().distance(at(30.0, 70.0)), 0.0, 0.1);
}

#[test]
fn a_body_follows_a_reload_new_ids_and_a_despawn() {
    let brain = |senses| {
        format!(
            "[senses]\n{senses}player = {{ group = 'player', range = 99, memory = '9s' }}\n[state.a]\ngo = [{{ when = 'player.distance < 0' }}]"
        )
    };
    let mut world = World::new(TopDown, &brain(""));
    for x in [50.0, 500.0] {
        world.put(PLAYER, at(x, 0.0));
        world.step(STEP);
    }
    let _ = world
        .crowd
        .reload(&Brain::from_toml(&brain("cat = { group = 'cats' }\n")).unwrap());
    world.targets.remove(PLAYER);
    world.put(PLAYER + 10, at(500.0, 0.0));
    world.crowd.map_entities(|entity| Some(entity + 10));
    world.body().map_entities(|entity| Some(entity + 10));
    world.step(STEP);
    assert_eq!(
        ["cat", "player", "player.distance"].map(|var| world.get(var)),
        [Value::None, Value::Entity(11), 50.0.into()]
    );
    world.crowd.despawn(world.me).unwrap();
    world.step(STEP);
    assert_eq!(world.bodies.iter().count(), 0);
}

#[test]
fn bad_numbers_from_the_host_are_refused() {
    let mut world = World::doing(TopDown, "'move_to(player)'");
    world.put(PLAYER, at(500.0, 0.0));
    world.level.paths = Answer::Yes;
    world.run(0.1);
    let before = world.body().to_bytes();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let (vector, body) = ([0.0, bad, 0.0], world.body());
        let refusals = [
            body.set_pose(Pose::new(vector, [0.0; 3], true)),
            body.set_pose(Pose::new([0.0; 3], vector, true)),
            body.set_facing(vector),
            body.set_waypoints(&[[0.0; 3], vector]),
            body.set_settings(Settings::new(TopDown, bad)),
            body.push(vector),
            body.hear(vector),
            world.targets.place(PLAYER, Target::at(vector)),
            world
                .bodies
                .sense(&mut world.crowd, &mut world.targets, bad)
                .map(drop),
        ];
        assert!(
            refusals
                .iter()
                .all(|refusal| matches!(refusal, Err(BodyError::BadNumber(_)))),
            "{refusals:?}"
        );
    }
    assert_eq!(world.body().to_bytes(), before);

    world.run(0.5);
    let World {
        crowd,
        bodies,
        targets,
        ..
    } = &mut world;
    for _ in 0..2 {
        assert!(bodies.sense(crowd, targets, 1.0).unwrap().is_empty());
        for query in bodies.act(crowd, targets) {
            (query.answer, query.point) = (Answer::Yes, [f32::NAN; 3]);
        }
        assert!(bodies.next_queries(crowd, targets).is_empty());
        if let [notice] = bodies.notices() {
            return assert_eq!(
                (notice.trouble, notice.to_string().as_str()),
                (Trouble::NoPath, "`move_to`: there is no path")
            );
        }
    }
    panic!("a corner that is NaN went unremarked");
}

/// The host checks every motion.
#[test]
fn no_figure_step_or_place_puts_nan_in_a_motion() {
    const FIGURES: [f32; 9] = [
        0.0,
        1e-30,
        1e-3,
        1.0,
        60.0,
        1e30,
        -5.0,
        f32::INFINITY,
        f32::NAN,
    ];
    for (seed, space) in (0..20).zip(
        [TopDown, SideOnYUp, SideOnYDown, Walking3d, Flying3d]
            .into_iter()
            .cycle(),
    ) {
        let (mut world, mut dice) = (restless(space), fastrand::Rng::with_seed(seed));
        for _ in 0..600 {
            for var in ["n", "m"] {
                world
                    .crowd
                    .set(world.me, var, dice.choice(FIGURES).unwrap())
                    .unwrap();
            }
            let offset = dice
                .choice([Vec3::ZERO, Vec3::Y, Vec3::X * 1e-20, Vec3::splat(30.0)])
                .unwrap();
            world.put(PLAYER, (world.position() + offset).min(Vec3::splat(1e9)));
            match dice.u8(..30) {
                0 => world.targets.remove(PLAYER),
                1 => world.set("spot", Vec3::splat(1e30)),
                2 => world
                    .crowd
                    .set_time_scale(
                        world.me,
                        dice.choice([0.0, 1e-30, 1.0, 1.0, 100.0]).unwrap(),
                    )
                    .unwrap(),
                3..8 => world
                    .body()
                    .set_pose(Pose::new([0.0; 3], [0.0; 3], true))
                    .unwrap(),
                _ => {}
            }
            world.step(
                dice.choice([0.0, 1e-40, 1e-6, STEP, 0.3, 0.3, 1e3])
                    .unwrap(),
            );
        }
        assert!(world.log.len() > 10);
    }
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut world = restless(TopDown);
    (0..40).for_each(|index| _ = world.spawn(at(index as f32, 0.0)));
    (2..40).for_each(|entity| world.put(entity, at(entity as f32 * 10.0, 80.0)));
    let run = |world: &mut World| {
        for step in 0..300 {
            world
                .targets
                .place(PLAYER, Target::at([step as f32, 0.0, 0.0]))
                .unwrap();
            world.advance(STEP);
            world.crowd.clear_log();
        }
    };
    (0..3).for_each(|_| run(&mut world));
    assert_eq!(
        allocation_counter::measure(|| run(&mut world)).count_total,
        0
    );
}
