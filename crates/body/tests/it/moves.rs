//! The standard tasks.

use glam::Vec3;
use mobmind::Symbol;
use mobmind_body::Space::{Flying3d, SideOnYDown, SideOnYUp, TopDown, Walking3d};
use mobmind_body::{Answer, Target, Trouble};

use crate::host::{PLAYER, RADIUS, STEP, World, assert_near, at};

const FRAME: f32 = STEP * 1.01;

fn chasing(player: Vec3) -> World {
    let mut world = World::doing(TopDown, "'move_to(player, speed = 100, within = 40)'");
    world.put(PLAYER, player);
    world
}

#[test]
fn move_to_keeps_its_speed_and_arrives_without_overshooting_in_every_space() {
    for (space, goal) in [
        (TopDown, at(120.0, 160.0)),
        (SideOnYUp, at(-200.0, 0.0)),
        (Walking3d, Vec3::new(120.0, 0.0, 160.0)),
        (Flying3d, Vec3::new(0.0, 120.0, 160.0)),
    ] {
        let mut world = World::doing(space, "'move_to(spot, speed = 100)'");
        world.set("spot", goal);
        world.run(1.0);
        assert_near(world.position().distance(goal / 2.0), 0.0, 0.01);
        assert_near(world.facing().dot(goal.normalize()), 1.0, 1e-4);
        assert_near(world.until("won"), 1.0, FRAME);
        assert_near(world.position().distance(goal), 0.0, 0.06);
    }
}

#[test]
fn zero_and_huge_steps_neither_move_nor_overshoot() {
    let mut world = chasing(at(300.0, 0.0));
    (0..200).for_each(|_| world.step(0.0));
    assert_eq!(
        (world.position(), world.velocity(), world.is_in("busy")),
        (Vec3::ZERO, Vec3::ZERO, true)
    );
    world.step(3600.0);
    assert_near(world.position().x, 260.0, 0.1);
    world.step(0.0);
    assert!(world.is_in("won"));
}

#[test]
fn move_to_catches_a_target_that_flees() {
    let mut world = chasing(at(100.0, 0.0));
    while !world.is_in("won") && world.time < 5.0 {
        world.put(PLAYER, at(100.0 + 40.0 * world.time, 0.0));
        world.step(STEP);
    }
    assert_near(world.time, 1.0, 3.0 * FRAME);
}

#[test]
fn move_to_goes_round_a_wall_by_the_hosts_path() {
    let mut world = chasing(at(300.0, 0.0));
    world.wall(at(100.0, -88.0), at(120.0, 200.0));
    world.level.paths = Answer::Yes;
    let way = at(88.0, 100.0).length() + 44.0 + at(168.0, 100.0).length() - 40.0;
    assert_near(world.until("won"), way / 100.0, 4.0 * FRAME);

    let mut world = World::doing(Walking3d, "'move_to(spot, speed = 100)'");
    world.level.walls.push((
        Vec3::new(100.0, -50.0, -88.0),
        Vec3::new(120.0, 50.0, 200.0),
    ));
    world.level.paths = Answer::Yes;
    world.set("spot", at(300.0, 0.0));
    assert_near(world.until("won"), (way + 40.0) / 100.0, 4.0 * FRAME);
}

#[test]
fn move_to_fails_and_says_why() {
    let mut freed = chasing(at(300.0, 0.0));
    freed.run(0.5);
    freed.targets.remove(PLAYER);
    assert_near(freed.until("lost"), STEP, 1e-4);
    assert_eq!(
        (freed.velocity(), &*freed.troubles),
        (Vec3::ZERO, &[Trouble::NoPlace][..])
    );

    for (paths, seconds, trouble) in [
        (Answer::Unknown, 1.9, Trouble::Stuck),
        (Answer::Yes, 0.0, Trouble::NoPath),
        (Answer::Later, 2.0, Trouble::NoMap),
    ] {
        let mut world = chasing(at(300.0, 0.0));
        world.wall(at(100.0, -500.0), at(400.0, 500.0));
        world.level.paths = paths;
        assert_near(world.until("lost"), seconds, 0.1);
        assert_eq!(world.troubles, [trouble]);
    }
}

#[test]
fn a_body_waits_for_the_navigation_map() {
    let mut world = World::doing(
        TopDown,
        "'spot = pick_point(player, near = 0, far = 0)', 'move_to(spot, speed = 100)'",
    );
    world.put(PLAYER, at(100.0, 0.0));
    world.level.paths = Answer::Later;
    world.run(1.0);
    assert_eq!(world.position(), Vec3::ZERO);
    world.level.paths = Answer::Yes;
    assert_near(world.until("won"), 1.0, 2.0 * FRAME);
}

#[test]
fn a_target_on_top_of_the_body_makes_no_jitter() {
    let mut world = World::doing(
        TopDown,
        "'move_to(player, within = 0)', 'face(player)', 'move_away(player, 50, speed = 100, facing = player)'",
    );
    world.put(PLAYER, Vec3::ZERO);
    assert_near(world.until("won"), 0.5, 2.0 * FRAME);
    assert_near(world.position().x, -50.0, 0.1);
    assert_eq!(world.facing(), Vec3::X);

    // On a platform overhead, it is not reached.
    let mut world = World::doing(SideOnYUp, "'move_to(player, speed = 100, within = 0)'");
    world.put(PLAYER, at(50.0, 200.0));
    while !world.is_in("lost") {
        world.step(STEP);
        assert!(world.facing() == Vec3::X && world.velocity().x >= 0.0 && world.time < 2.0);
    }
    assert_eq!(world.troubles, [Trouble::Stuck]);
}

#[test]
fn move_away_fails_in_a_corner() {
    let mut world = World::doing(TopDown, "'move_away(player, 500, speed = 100)'");
    world.put(PLAYER, at(30.0, 0.0));
    world.wall(at(-200.0, -500.0), at(-60.0, 500.0));
    assert_near(world.until("lost"), 1.5, 0.1);
}

#[test]
fn those_who_circle_keep_to_the_ring_and_spread_out() {
    let mut world = World::doing(TopDown, "'circle(player, radius = 100, speed = 120)'");
    let centre = at(400.0, 0.0);
    world.put(PLAYER, centre);
    (0..3).for_each(|_| _ = world.spawn(Vec3::ZERO));
    world.run(20.0);
    let seats = Vec::from_iter(
        world
            .bodies
            .iter()
            .map(|(_, body)| Vec3::from(body.position()) - centre),
    );
    for (index, seat) in seats.iter().enumerate() {
        assert_near(seat.length(), 100.0, 0.1);
        assert!(
            seats[..index]
                .iter()
                .all(|other| other.angle_between(*seat).to_degrees() > 85.0),
            "{seats:?}"
        );
    }
    assert_near(world.velocity().length(), 120.0, 5.0);
    assert!(world.facing().dot(-seats[0].normalize()) > 0.99);
    assert_eq!(world.troubles, []);
}

#[test]
fn patrol_pauses_wraps_and_goes_on_from_where_it_left_off() {
    let mut world = World::doing(
        TopDown,
        "{ run = 'patrol(0.5, speed = 100)', for = '2s' }, 'wait(1s)', 'patrol(speed = 100)'",
    );
    world
        .body()
        .set_waypoints(&[[100.0, 0.0, 0.0], [100.0, 100.0, 0.0]])
        .unwrap();
    for (seconds, y) in [
        (1.4, 0.0),
        (1.6, 50.0),
        (1.0, 50.0),
        (0.5, 0.0),
        (0.5, 50.0),
    ] {
        world.run(seconds);
        assert_near(world.position().distance(at(100.0, y)), 0.0, 2.0);
    }
    let mut world = World::doing(TopDown, "'patrol()'");
    world.until("lost");
    assert_eq!(world.troubles, [Trouble::NoWaypoints]);
}

#[test]
fn patrol_passes_over_a_waypoint_that_it_cannot_reach_and_stands_on_its_only_one() {
    let mut world = World::doing(TopDown, "'patrol(speed = 100)'");
    world.wall(at(50.0, -50.0), at(150.0, 50.0));
    world.level.paths = Answer::Yes;
    world
        .body()
        .set_waypoints(&[[100.0, 0.0, 0.0], [-100.0, 0.0, 0.0]])
        .unwrap();
    world.run(1.2);
    assert_eq!(world.troubles, [Trouble::NoPath]);
    assert_near(world.position().x, -95.0, 2.0);
    world.body().set_waypoints(&[[-100.0, 0.0, 0.0]]).unwrap();
    world.run(1.0);
    assert_eq!((world.velocity(), world.facing()), (Vec3::ZERO, -Vec3::X));
}

#[test]
fn next_waypoint_goes_round_the_ring_and_costs_no_frames() {
    let mut world = World::doing(TopDown, "{ repeat = 5, run = 'spot = next_waypoint()' }");
    world
        .body()
        .set_waypoints(&[[1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [3.0, 0.0, 0.0]])
        .unwrap();
    world.step(STEP);
    assert!(world.is_in("won"));
    assert_eq!(world.get("spot").as_point(), Some([2.0, 0.0, 0.0]));

    let mut world = World::doing(TopDown, "{ repeat = 100, run = 'turn()' }");
    assert_near(world.until("won"), 4.0 * STEP, 1e-4);
}

#[test]
fn wander_stays_near_the_spawn_and_follows_the_agents_seed() {
    let ends = [1, 1, 2].map(|seed| {
        let mut world = World::empty(TopDown, "[state.a]\nsteps = 'wander(100, speed = 200)'");
        world.crowd.set_seed(seed);
        world.me = world.spawn(at(500.0, 0.0));
        let mut furthest = 0.0_f32;
        for _ in 0..600 {
            world.step(STEP);
            furthest = furthest.max(world.position().distance(at(500.0, 0.0)));
        }
        assert!((70.0..=100.0).contains(&furthest), "{furthest}");
        world.position()
    });
    assert!(ends[0] == ends[1] && ends[0] != ends[2]);
}

const PACER: &str =
    "[state.a]\nloop = true\nsteps = [{ run = 'walk(speed = 180)', optional = true }, 'turn()']";

#[test]
fn walk_turns_at_a_wall_and_a_ledge_whatever_the_step() {
    for seconds in [STEP, 0.25, 1000.0] {
        let mut world = World::new(SideOnYUp, PACER);
        world.wall(at(-100.0, -50.0), at(300.0, -RADIUS));
        world.wall(at(100.0, -50.0), at(120.0, 100.0));
        let (mut least, mut most) = (0.0_f32, 0.0_f32);
        for _ in 0..300 {
            world.step(seconds);
            assert_eq!(world.position().y, 0.0);
            (least, most) = (least.min(world.position().x), most.max(world.position().x));
        }
        assert!(
            (-100.0..=-87.0).contains(&least) && (87.0..=90.0).contains(&most),
            "{least} to {most}"
        );
    }
}

#[test]
fn a_walker_on_a_pillar_does_not_turn_on_every_step() {
    let mut world = World::new(SideOnYUp, PACER);
    world.wall(at(-8.0, -50.0), at(8.0, -RADIUS));
    world.run(3.0);
    assert_eq!(world.position(), Vec3::ZERO);
    assert!(
        (5..=8).contains(&world.troubles.len()),
        "{:?}",
        world.troubles
    );
}

#[test]
fn a_dash_goes_as_far_at_any_frame_rate() {
    for seconds in [1.0 / 144.0, STEP, 0.2, 50.0] {
        let mut world = World::doing(TopDown, "'dash(400, drag = 3, toward = player, stop = 25)'");
        world.put(PLAYER, at(0.0, 50.0));
        while !world.is_in("won") {
            world.step(seconds);
            assert!(world.time < 0.93 + 2.0 * seconds);
        }
        assert_near(world.position().y, (400.0 - 25.0) / 3.0, 0.05);
    }
}

#[test]
fn a_brake_takes_over_the_velocity_and_a_wall_ends_a_dash() {
    let mut world = World::doing(
        TopDown,
        "{ run = 'walk(speed = 150)', for = '1s' }, 'brake(15, stop = 0)'",
    );
    world.until("won");
    assert_near(world.position().x, 150.0 + 150.0 / 15.0, 0.05);

    let mut world = World::doing(TopDown, "'dash(400)'");
    world.wall(at(210.0, -50.0), at(300.0, 50.0));
    assert_near(world.until("won"), 0.6, 3.0 * FRAME);
}

#[test]
fn a_jump_reaches_its_height_and_lands_on_its_place() {
    let mut world = World::doing(SideOnYUp, "'jump(75, toward = spot)'");
    world.set("spot", at(-120.0, 0.0));
    let mut top = 0.0_f32;
    while !world.is_in("won") && world.time < 2.0 {
        world.step(STEP);
        top = top.max(world.position().y);
    }
    assert_near(top, 75.0, 0.1);
    assert_near(world.time, 1.0, 2.0 * FRAME);
    assert_near(world.position().distance(at(-120.0, 0.0)), 0.0, 0.1);

    let mut world = World::doing(SideOnYUp, "'jump(75)'");
    world.wall(at(-50.0, 20.0), at(50.0, 30.0));
    assert!(world.until("won") < 0.3, "a ceiling ends the rise");

    for (space, trouble) in [
        (SideOnYDown, Trouble::NotOnFloor),
        (TopDown, Trouble::NoGravity),
    ] {
        let mut world = World::doing(space, "'wait(0.5s)', 'jump()'");
        world.run(1.0);
        assert_eq!(world.troubles, [trouble]);
        assert_near(
            world.position().y,
            if space == TopDown { 0.0 } else { 300.0 },
            0.1,
        );
    }
}

#[test]
fn face_turns_at_the_bodys_rate_and_the_readings_are_fresh_after_it() {
    for space in [TopDown, Walking3d, Flying3d] {
        let mut world = World::doing(
            space,
            "'require(player.angle > 179)', 'face(player)', 'require(player.angle < 1)', 'turn()', 'require(player.angle > 179)'",
        );
        world.put(PLAYER, at(-100.0, 0.0));
        assert_near(world.until("won"), 0.25, FRAME);
    }
}

#[test]
fn pick_point_goes_by_the_way_that_the_place_faces() {
    for (side, degrees) in [("front", 0.0), ("flank", 90.0), ("behind", 180.0)] {
        let mut world = World::new(
            TopDown,
            &format!(
                "senses.player = {{ group = 'player' }}\nvars.spot = {{ type = 'point' }}\n[state.a]\nloop = true\nsteps = ['spot = pick_point(player, {side}, 50, 80)']"
            ),
        );
        let mut player = Target::at([200.0, 0.0, 0.0]);
        player.facing = [0.0, 1.0, 0.0];
        world.put(PLAYER, Vec3::ZERO);
        world.targets.place(PLAYER, player).unwrap();
        world.wall(at(245.0, -30.0), at(300.0, 30.0));
        world.level.paths = Answer::Yes;
        world.run(0.1);
        for _ in 0..50 {
            world.step(STEP);
            let offset = Vec3::from(world.get("spot").as_point().unwrap()) - at(200.0, 0.0);
            assert_near(offset.length(), 65.0, 15.01);
            assert_near(offset.angle_between(Vec3::Y).to_degrees(), degrees, 30.01);
            assert!(
                offset.x < 36.0 || offset.y.abs() > 39.0,
                "{offset} is in the wall"
            );
        }
    }
    let mut world = World::doing(TopDown, "'spot = pick_point(body.position)'");
    world.level.paths = Answer::No;
    world.step(STEP);
    assert_eq!(world.troubles, [Trouble::NoPoint]);
}

#[test]
fn play_ends_with_its_animation() {
    for (steps, state, seconds) in [
        ("'play(swing)'", "won", 0.5),
        ("'play(swing, speed = 2)', 'play(swing)'", "won", 0.75),
        ("'play(swing, wait = false)'", "won", 0.0),
        ("'play(run)'", "won", 0.0),
        ("{ run = ['play(swing)', 'play(paw)'] }", "won", 0.5),
        ("'play(missing)'", "lost", 0.0),
    ] {
        let mut world = World::doing(TopDown, steps);
        assert_near(world.until(state), STEP + seconds, 1e-3);
        assert_eq!(
            world.troubles.pop(),
            (state == "lost").then(|| Trouble::NoAnimation(Symbol::new("missing")))
        );
    }
    let mut world = World::new(
        TopDown,
        "[state.a]\nsteps = 'play(tree, wait = false)'\ngo = [{ to = 'b', on = 'animation_done' }]\n[state.b]",
    );
    world.run(5.0);
    assert_eq!(
        (world.is_in("a"), world.times("play tree").len()),
        (true, 1)
    );
    world.body().end_animation();
    assert_near(world.until("b"), STEP, 1e-3);
}

#[test]
fn wander_and_move_away_keep_to_their_platform() {
    for steps in ["'wander(400, speed = 120)'", "'move_away(player, 900)'"] {
        let mut world = World::doing(SideOnYUp, steps);
        world.level.walls.clear();
        world.wall(at(-100.0, -50.0), at(100.0, -RADIUS));
        world.put(PLAYER, at(50.0, 0.0));
        world.run(10.0);
        assert_near(world.position().y, 0.0, 0.01);
        assert!(world.troubles.contains(&Trouble::Blocked), "{steps}");
    }
}

#[test]
fn falling_for_ever_is_no_progress() {
    let mut world = World::doing(SideOnYUp, "'move_to(player, speed = 100)'");
    world.level.walls.clear();
    world.put(PLAYER, at(200.0, 0.0));
    assert_near(world.until("lost"), 2.7, 0.2);
    assert_eq!(world.troubles, [Trouble::Stuck]);
}

#[test]
fn an_upward_push_lifts_it_whether_it_comes_before_or_after_the_pose() {
    for is_before in [false, true] {
        let mut world = World::doing(SideOnYUp, "'wait(9s)'");
        world.run(0.1);
        world.body().push([0.0, 300.0, 0.0]).unwrap();
        if is_before {
            let pose = mobmind_body::Pose::new([0.0; 3], [0.0; 3], true);
            world.body().set_pose(pose).unwrap();
        }
        world.run(0.5);
        assert_near(world.position().y, 75.0, 0.1);
    }
}
