//! Brains that sense and move by themselves, in each world.

use mobmind::Brain;
use mobmind_worlds::arena::{self, Arena};
use mobmind_worlds::cavern::{self, Cavern, Facing};
use mobmind_worlds::duel::{self, Duel};
use mobmind_worlds::{Effect, Kind, Look, PlayerId, Pose, Vec2, World};

use crate::helpers::*;

fn shipped(file: &str) -> Brain {
    let path = format!(
        "{}/../../brains/{file}.brain.toml",
        env!("CARGO_MANIFEST_DIR")
    );
    Brain::load_with(&path, std::fs::read(&path).unwrap(), |name| {
        std::fs::read(name)
    })
    .unwrap()
}

fn arena_with(brain: &Brain, distance: f32) -> (Arena, PlayerId) {
    let mut arena = Arena::with_brain(quiet(), brain);
    let ada = arena.join("Ada");
    arena.set_ready(ada, true);
    arena.step();
    arena
        .spawn(Kind::Charger, CENTRE + Vec2::X * distance)
        .unwrap();
    (arena, ada)
}

#[test]
fn the_charger_meets_its_figures() {
    let (mut arena, ada) = arena_with(&shipped("whole/charger"), 300.0);
    assert_eq!(arena.notes(), [""; 0]);
    let charger = |arena: &Arena| arena.scene().enemies[0];
    let reach = |arena: &mut Arena, state| {
        run_until(arena, |arena| {
            is_in(arena, Kind::Charger, charger(arena).agent, state)
        })
    };
    assert_eq!(reach(&mut arena, "chase"), 24);
    run(&mut arena, 60);
    assert_near(charger(&arena).velocity.x, -40.0);
    reach(&mut arena, "windup");
    assert!((148.0..150.0).contains(&charger(&arena).position.distance(CENTRE)));
    walk(&mut arena, ada, Vec2::Y);
    assert_eq!(reach(&mut arena, "dash"), 45);
    assert!((385.0..400.0).contains(&-charger(&arena).velocity.x));
    assert_eq!(reach(&mut arena, "chase"), 56);
    assert!(
        charger(&arena)
            .position
            .distance(CENTRE + Vec2::X * (147.0 - 125.0))
            < 2.0,
        "it was dodged"
    );
}

#[test]
fn the_roster_fights_in_the_arena_and_the_same_each_time() {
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
        let (mut arena, _) = arena_with(&shipped(&format!("roster/{enemy}")), 300.0);
        assert_eq!(arena.notes(), [""; 0], "{enemy}");
        run(&mut arena, 30);
        let mut copy = arena.clone();
        let effects = run(&mut arena, 1200);
        assert!(
            effects
                .iter()
                .any(|effect| matches!(effect, Effect::PlayerHit { .. })),
            "{enemy}"
        );
        assert_eq!(
            (run(&mut copy, 1200), copy.scene()),
            (effects, arena.scene())
        );
    }
    let (mut arena, _) = arena_with(&shipped("roster/summoner"), 300.0);
    run(&mut arena, 60);
    assert!(arena.scene().enemies.len() > 1);
}

#[test]
fn the_first_step_has_a_target_and_a_reload_gives_a_body() {
    let rush = brain(
        "senses.player = { group = 'player' }\nstate.a.steps = 'move_to(player, speed = 100, within = 50)'",
    );
    let (mut arena, _) = arena_with(&rush, 200.0);
    run(&mut arena, 60);
    assert_near(arena.scene().enemies[0].position.x, CENTRE.x + 100.0);

    let (mut arena, _) = arena_with(&brain("[state.idle]"), 200.0);
    run(&mut arena, 5);
    let _ = arena.reload(Kind::Charger, &brain("state.b.steps = 'walk(speed = 100)'"));
    run(&mut arena, 60);
    assert_near(arena.scene().enemies[0].position.x, CENTRE.x + 100.0);
}

#[test]
fn a_world_says_which_groups_and_tasks_it_lacks() {
    let brain = brain(
        "senses.prey = { group = 'sheep' }\ntasks.howl = {}\nstate.a.steps = ['jump()', 'howl()']",
    );
    assert_eq!(
        Arena::with_brain(arena::Settings::default(), &brain).notes(),
        [
            "the arena does not have the group `sheep`, only `player`",
            "the arena cannot do the tasks `howl` and `jump`"
        ]
    );
}

#[test]
fn golems_walk_at_a_third_of_top_speed_and_keep_to_their_platforms() {
    let settings = cavern::Settings {
        with_player: false,
        elders: 0,
        guards: 0,
        ..Default::default()
    };
    let mut cavern = Cavern::with_brain(settings, &shipped("whole/golem"));
    assert_eq!(cavern.notes(), [""; 0]);
    run(&mut cavern, 60);
    let landed = cavern.scene().enemies;
    let mut ways = vec![[false; 2]; landed.len()];
    for _ in 0..2400 {
        cavern.step();
        for ((golem, start), ways) in cavern.scene().enemies.iter().zip(&landed).zip(&mut ways) {
            assert_near(golem.position.y, start.position.y);
            if golem.velocity.x != 0.0 {
                assert_near(golem.velocity.x, 60.0 * golem.facing.sign());
                ways[usize::from(golem.facing == Facing::Left)] = true;
            }
        }
    }
    assert!(!ways.is_empty() && ways.iter().all(|ways| *ways == [true; 2]));
}

#[test]
fn a_golem_runs_at_a_player_whom_it_faces() {
    let settings = cavern::Settings {
        golems: 0,
        elders: 0,
        guards: 0,
        ..Default::default()
    };
    for (facing, speed) in [(Facing::Left, -180.0), (Facing::Right, 0.0)] {
        let mut cavern = Cavern::with_brain(settings.clone(), &shipped("whole/golem"));
        cavern
            .spawn(
                Kind::Golem,
                settings.player.start + Vec2::new(200.0, -10.0),
                facing,
            )
            .unwrap();
        run(&mut cavern, 40);
        assert_near(cavern.scene().enemies[0].velocity.x, speed);
    }
}

#[test]
fn one_brain_serves_both_sides_of_a_duel() {
    let mut duel = Duel::with_brain(duel::Settings::default(), &shipped("whole/duelist"));
    assert_eq!(duel.notes(), [""; 0]);
    let start = duel.scene().fighters[0].clone();
    assert_eq!(
        run_until(&mut duel, |duel| is_in(
            duel,
            Kind::Duelist,
            start.agent,
            "walk"
        )),
        180
    );
    let mut hits = 0;
    while duel.outcome().is_none() {
        assert!(duel.steps() < 60 * 600, "{hits} hits");
        hits += run(&mut duel, 1)
            .iter()
            .filter(|effect| matches!(effect, Effect::EnemyHit { .. }))
            .count();
    }
    assert!(hits > 0);
}

#[test]
fn a_gang_takes_turns_in_the_arena_and_shows_its_wind_ups() {
    let mut settings = quiet();
    settings.player.health = 10_000;
    let mut arena = Arena::with_brain(settings, &shipped("roster/gang"));
    assert_eq!(arena.notes(), [""; 0]);
    let ada = arena.join("Ada");
    arena.set_ready(ada, true);
    for place in 0..12 {
        arena.spawn(
            Kind::Charger,
            CENTRE + Vec2::from_angle(place as f32) * 150.0,
        );
    }
    let (mut most, mut had_turns, mut wind_ups) = (0, std::collections::HashSet::new(), 0);
    for _ in 0..1800 {
        arena.step();
        let crowd = arena.crowd(Kind::Charger).unwrap();
        let holders: Vec<_> = crowd.holders("", "melee").collect();
        most = most.max(holders.len());
        wind_ups += holders
            .iter()
            .filter(|&&it| Look::of(crowd, it).pose == Pose::Windup)
            .count();
        had_turns.extend(holders);
    }
    assert_eq!(most, 2);
    assert!(
        had_turns.len() >= 6 && wind_ups > 100,
        "{had_turns:?} {wind_ups}"
    );
}

#[test]
fn each_side_of_a_duel_is_a_squad_and_a_reload_can_bring_the_first() {
    let mut duel = Duel::with_brain(duel::Settings::default(), &brain("[state.idle]"));
    let turns = "tokens.turn = {}\nstate.idle.go = [{ to = 'act' }]\nstate.act.claim = 'turn'";
    duel.reload(Kind::Duelist, &brain(turns));
    run(&mut duel, 5);
    let crowd = duel.crowd(Kind::Duelist).unwrap();
    assert!(crowd.len() > 2);
    assert_eq!(crowd.agents_in("act").unwrap().count(), 2);
}
