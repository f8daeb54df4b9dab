//! The nine enemies of `brains/roster`, each against a player.

use glam::Vec3;
use mobmind_body::Space::TopDown;
use mobmind_body::Target;

use crate::host::{PLAYER, STEP, World, assert_near, at};

const CENTRE: Vec3 = Vec3::new(200.0, 0.0, 0.0);

/// The player stands at the centre, and faces where the enemy starts.
fn facing(enemy: &str) -> World {
    let file = format!(
        "{}/../../brains/roster/{enemy}.brain.toml",
        env!("CARGO_MANIFEST_DIR")
    );
    let mut world = World::new(TopDown, &std::fs::read_to_string(file).unwrap());
    let mut player = Target::at(CENTRE.into());
    player.facing = [-1.0, 0.0, 0.0];
    world.put(PLAYER, CENTRE);
    world.targets.place(PLAYER, player).unwrap();
    world
}

/// Steps until the log gains this line, and gives the way from the player to the enemy.
#[track_caller]
fn next(world: &mut World, what: &str) -> Vec3 {
    let (count, start) = (world.times(what).len(), world.time);
    while world.times(what).len() == count {
        assert!(world.time < start + 120.0, "no {what} in {:?}", world.log);
        world.step(STEP);
    }
    world.position() - CENTRE
}

fn picks<'a>(world: &'a World, among: &[&str]) -> Vec<&'a str> {
    world
        .log
        .iter()
        .map(|line| line.1.as_str())
        .filter(|line| among.contains(line))
        .collect()
}

#[test]
fn all_bear_losing_the_player() {
    for enemy in [
        "grunt",
        "bull",
        "imp",
        "skirmisher",
        "thrower",
        "fencer",
        "veteran",
        "demon",
    ] {
        let mut world = facing(enemy);
        world.run(3.0);
        world.targets.remove(PLAYER);
        world.run(10.0);
        world.log.clear();
        world.put(PLAYER, at(0.0, 100.0));
        world.run(20.0);
        assert!(
            world.log.iter().any(|line| line.1.starts_with("play")),
            "{enemy}"
        );
        assert!(
            !world.troubles.iter().any(|trouble| trouble.is_mistake()),
            "{enemy}"
        );
    }
}

#[test]
fn the_grunt_chases_for_two_seconds_at_most_and_swings() {
    let mut world = facing("grunt");
    assert_near(next(&mut world, "play swing").length(), 40.0, 0.1);
    assert_near(world.time, 0.75 + 160.0 / 140.0, 0.3);
    world.put(PLAYER, at(160.0, 2000.0));
    assert_near(next(&mut world, "play swing").y, 280.0, 3.0);
    assert_near(world.facing().y, 1.0, 1e-3);
}

#[test]
fn the_bull_paws_on_a_distant_flank_and_charges_straight() {
    let mut world = facing("bull");
    let from = next(&mut world, "play paw");
    assert!(
        from.length() >= 179.0 && from.y.abs() > from.x.abs(),
        "{from}"
    );
    assert_near(world.until("charge"), 0.5, 1e-3);
    world.put(PLAYER, at(900.0, 0.0));
    world.run(1.5 - STEP);
    assert_near(
        world
            .position()
            .distance(CENTRE + from - from.normalize() * 630.0),
        0.0,
        0.5,
    );
}

#[test]
fn the_imp_scurries_half_of_the_time() {
    let mut world = facing("imp");
    world.run(200.0);
    let (scurries, attacks) = (
        world.times("scurry").len() as f32,
        world.times("attack").len() as f32,
    );
    assert_near(scurries / (scurries + attacks), 0.5, 0.12);
    assert_near(world.times("play swing").len() as f32, attacks, 1.0);
}

#[test]
fn the_skirmisher_gets_behind_strikes_and_backs_away_facing_the_player() {
    let mut world = facing("skirmisher");
    assert!(next(&mut world, "strike").x > 45.0);
    next(&mut world, "back_away");
    world.run(0.5);
    assert_near(world.velocity().dot(world.facing()), -120.0, 0.1);
    world.run(30.0);
    assert_eq!(world.times("dazed").len(), 1);
    let strikes = world.times("strike");
    assert!(strikes.len() > 3 && strikes.windows(2).all(|pair| pair[1] - pair[0] > 3.0));
}

#[test]
fn the_thrower_throws_three_times_from_afar_and_only_when_lined_up() {
    let mut world = facing("thrower");
    assert_near(next(&mut world, "emit shoot").length(), 250.0, 30.1);
    world.run(1.1);
    assert_eq!(world.times("emit shoot").len(), 3);
    world.run(90.0);
    let changes = world.times("change_flank");
    assert!(changes.len() > 2 && changes.windows(2).all(|pair| pair[1] - pair[0] > 6.0));
    world.wall(CENTRE - 20.0, CENTRE + 20.0);
    world.run(2.0);
    world.log.clear();
    world.run(10.0);
    assert_eq!(world.times("emit shoot"), []);
}

#[test]
fn the_fencer_lunges_with_each_of_three_swings() {
    let mut world = facing("fencer");
    world.until("combo");
    assert_near(world.until("line_up"), 1.5, 2.0 * STEP);
    assert_eq!(world.times("play swing").len(), 3);
    assert_near(world.position().x, 70.0 + 3.0 * (300.0 - 8.0) / 8.0, 0.5);
}

#[test]
fn the_veteran_never_does_the_same_three_times_running() {
    let mut world = facing("veteran");
    world.run(200.0);
    let all = ["throw", "flank", "two_hits"];
    assert!(
        picks(&world, &all)
            .windows(3)
            .all(|run| run[0] != run[1] || run[1] != run[2])
    );
    let [throws, flanks, attacks] = all.map(|state| world.times(state).len());
    assert!(0 < throws && throws < flanks && throws < attacks);
    assert!(world.times("play swing").len().abs_diff(2 * attacks) <= 2);
}

#[test]
fn the_demon_strikes_backs_away_and_spits() {
    let mut world = facing("demon");
    world.put(PLAYER, at(50.0, 0.0));
    next(&mut world, "emit shoot");
    assert_eq!(
        picks(&world, &["strike", "back_away", "spit"])[..3],
        ["strike", "back_away", "spit"]
    );
    assert_near(world.position().distance(at(50.0, 0.0)), 230.0, 30.1);
    next(&mut world, "rest");
}

#[test]
fn the_summoner_calls_every_six_seconds_until_it_has_three() {
    let mut world = facing("summoner");
    world.run(30.0);
    let calls = world.times("call");
    assert!(
        calls.len() == 3
            && calls
                .windows(2)
                .all(|pair| (pair[1] - pair[0] - 6.0).abs() < 0.02),
        "{calls:?}"
    );
    world.crowd.send(world.me, "minion_died").unwrap();
    next(&mut world, "emit summon");
    assert_near(
        world
            .position()
            .distance(world.get("spot").as_point().unwrap().into()),
        70.0,
        20.1,
    );
    assert_ne!(world.position(), Vec3::ZERO);
}

#[test]
fn a_squad_of_guards_patrols_sees_and_takes_turns() {
    let guard = "senses.player = { group = 'player', range = 500, cone = 140, sight = true, memory = '3s' }
        tokens.melee = { count = 2 }
        [state.watch]
        steps = ['patrol(speed = 60)']
        go = [{ to = 'fight', when = 'player.visible' }]
        [state.fight]
        choose = 'first'
        go = [{ to = 'watch', when = 'player == none' }]
        [state.fight.strike]
        when = 'player.distance < 300'
        cooldown = '2s'
        claim = 'melee'
        steps = [{ run = 'move_to(player, speed = 160, within = 60)', limit = '2s' }, 'face(player)', 'wait(0.2s)', 'play(swing)']
        [state.fight.flank]
        steps = [{ run = 'circle(player, radius = 150)', for = '1s to 2s' }]";
    let mut world = World::empty(TopDown, guard);
    for index in 0..6 {
        world.me = world.spawn(at(0.0, index as f32 * 30.0));
        world.body().set_waypoints(&[[400.0, 0.0, 0.0]]).unwrap();
        world.crowd.set_squad(world.me, Some("guards")).unwrap();
    }
    world.put(PLAYER, at(700.0, 0.0));
    world.run(3.0);
    assert_eq!(world.times("fight"), []);
    let mut strikers = std::collections::HashSet::new();
    for _ in 0..1200 {
        world.step(STEP);
        assert!(world.crowd.agents_in("strike").unwrap().count() <= 2);
        let swinging = world
            .bodies
            .iter()
            .filter(|(_, body)| body.motion().animation.is_some());
        for (agent, body) in swinging {
            assert!(Vec3::from(body.position()).distance(at(700.0, 0.0)) <= 60.0);
            strikers.insert(agent);
        }
    }
    assert_eq!(strikers.len(), 6);
    world.targets.remove(PLAYER);
    assert_near(world.until("watch"), STEP, 1e-3);
}
