//! The whole enemies that ship, by what their `Transform`s do.

use bevy_ecs::prelude::*;
use bevy_mobmind::*;
use glam::Vec3;

use crate::game::Game;
use crate::level::{STEP, assert_near, at};

pub const CHARGER: &str = include_str!("../../../../brains/whole/charger.brain.toml");
const GOLEM: &str = include_str!("../../../../brains/whole/golem.brain.toml");
const DUELIST: &str = include_str!("../../../../brains/whole/duelist.brain.toml");

#[test]
fn the_charger_walks_winds_up_and_dashes_at_where_the_player_was() {
    let mut game = Game::without_physics();
    let player = game.player(300.0, 0.0);
    game.player(-400.0, 0.0);
    let charger = game.enemy(CHARGER, Body::top_down(10.0));
    game.step(39);
    assert_eq!(game.position(charger), Vec3::ZERO);
    assert_near(game.until(charger, "chase"), STEP, 1e-4);

    game.put(player, at(20.0, 200.0));
    for _ in 0..48 {
        assert!(game.velocity(charger).abs_diff_eq(Vec3::X * 40.0, 1e-2));
    }
    game.step(2);
    assert!(game.velocity(charger).abs_diff_eq(Vec3::Y * 40.0, 0.1));

    game.until(charger, "windup");
    assert_near(game.position(charger).y, 50.0, 1.0);
    let speeds = [(); 2].map(|()| game.velocity(charger).length());
    assert_near(speeds[1] / speeds[0], (-15.0 * STEP).exp(), 1e-3);
    game.put(player, at(-150.0, 150.0));
    assert_near(game.until(charger, "dash"), 0.73, 1e-4);

    let first = game.motion(charger).velocity;
    assert!(
        first.abs_diff_eq(Vec3::Y * 400.0 * (-1.5 * STEP).exp(), 1.0),
        "{first}"
    );
    let speeds = [(); 2].map(|()| game.velocity(charger).length());
    assert_near(speeds[1] / speeds[0], (-3.0 * STEP).exp(), 1e-3);
    assert_near(
        game.until(charger, "chase") + 2.0 * STEP,
        (400f32 / 25.0).ln() / 3.0,
        STEP,
    );
    assert_near(
        game.position(charger).y,
        50.0 + 40.0 / 15.0 + 375.0 / 3.0,
        1.5,
    );
    assert_near(game.until(charger, "windup"), 2.0, STEP * 1.1);
}

#[test]
fn the_charger_bears_a_player_on_top_of_it_and_one_that_is_despawned() {
    let mut game = Game::without_physics();
    let player = game.player(0.0, 0.0);
    let charger = game.enemy(CHARGER, Body::top_down(10.0));
    game.until(charger, "windup");
    assert_eq!(game.position(charger), Vec3::ZERO);
    game.until(charger, "dash");
    game.put(player, at(125.0, 10.0));
    // At point blank it does not wait for its cooldown.
    assert!(game.until(charger, "windup") < 1.0);
    game.put(player, at(125.0, 900.0));
    game.until(charger, "chase");
    game.app.world_mut().despawn(player);
    game.step(300);
    assert_eq!(
        game.crowds()
            .get::<Option<Entity>>(charger, "player")
            .unwrap(),
        None
    );
    assert!(game.velocity(charger).y > 39.0);
}

#[test]
fn a_wall_ends_the_chargers_dash() {
    let mut game = Game::level();
    game.player(140.0, 0.0);
    game.wall(at(70.0, 0.0), 10.0, 500.0);
    let charger = game.enemy(CHARGER, (Body::top_down(10.0), Controller::default()));
    game.until(charger, "dash");
    assert!(game.until(charger, "chase") < 0.3);
    assert_near(game.position(charger).x, 50.0, 0.01);
}

#[test]
fn the_golem_patrols_its_platform_and_runs_only_when_it_sees_the_player() {
    let mut game = Game::level();
    game.wall(at(150.0, -10.0), 170.0, 10.0);
    game.wall(at(310.0, 50.0), 10.0, 50.0);
    let player = game.player(340.0, 10.0);
    let golem = game.enemy(
        GOLEM,
        (Body::side_on(10.0), Controller::default(), at(200.0, 40.0)),
    );
    assert_near(game.until(golem, "walk"), 2.0, 1e-4);
    assert!(game.velocity(golem).abs_diff_eq(Vec3::X * 60.0, 0.1));
    assert_near(game.position(golem).y, 10.0, 0.01);

    game.until(golem, "idle");
    assert_near(game.position(golem).x, 287.5, 1.0);
    assert_eq!(game.transform(golem).scale.x, -1.0);
    assert_near(game.until(golem, "walk"), 2.0, STEP * 1.1);
    game.until(golem, "idle");
    assert_near(game.position(golem).x, -7.5, 1.0);
    game.until(golem, "walk");
    assert_near(game.velocity(golem).x, 60.0, 0.1);

    game.put(player, at(200.0, 10.0));
    assert_near(game.until(golem, "run"), STEP, 1e-4);
    game.step(20);
    game.app.world_mut().despawn(player);
    for _ in 0..245 {
        let velocity = game.velocity(golem);
        assert_near(velocity.x.abs(), 180.0, 0.1);
        assert_eq!(game.transform(golem).scale.x, velocity.x.signum());
        assert_near(game.position(golem).y, 10.0, 0.01);
    }
    assert_eq!(game.motion(golem).facing, Vec3::NEG_X);
    assert_near(game.until(golem, "walk"), 0.05, STEP * 1.1);
}

#[test]
fn duelists_go_round_their_waypoints_and_fight_only_the_other_side() {
    let mut game = Game::without_physics();
    let mind = Mind::new(game.brain(DUELIST));
    let mut fighter = |side, foes, waypoints: [Vec3; 2]| {
        let body = Body::walking(0.5)
            .speed(2.0)
            .sense("foe", foes)
            .waypoints(waypoints);
        let start = bevy_transform::components::Transform::from_translation(waypoints[1]);
        game.add((mind.clone(), body, Groups::new([side]), start))
    };
    let red = fighter("red", "blue", [Vec3::X * 4.0, Vec3::ZERO]);
    fighter("red", "blue", [Vec3::X * 2.0; 2]);
    let blue = fighter("blue", "red", [Vec3::NEG_X * 9.0; 2]);

    assert_near(game.until(red, "walk"), 3.0, 1e-4);
    assert!(game.velocity(red).abs_diff_eq(Vec3::X * 2.0, 1e-3));
    assert_near(game.until(red, "idle"), 1.94, 2.0 * STEP);
    assert!((3.9..=4.0).contains(&game.position(red).x));
    assert!(game.transform(red).forward().abs_diff_eq(Vec3::X, 1e-3));
    game.until(red, "walk");
    game.until(red, "idle");
    assert!((0.0..=0.1).contains(&game.position(red).x));

    game.put(blue, at(0.9, 0.0));
    assert_near(game.until(red, "attack"), STEP, 1e-4);
    let strikes = game
        .step_all(305)
        .into_iter()
        .filter(|it| it.1 == "emit strike []");
    assert_eq!(strikes.filter(|it| it.0 == red).count(), 3);
    assert!(game.transform(red).forward().abs_diff_eq(Vec3::X, 1e-3));
    game.app.world_mut().despawn(blue);
    assert_near(game.until(red, "idle"), STEP, 1e-4);
}

#[test]
fn the_roster_fights_together_without_a_fault() {
    let mut game = Game::level();
    let faults = game.hear(|fault: &Fault| Some(fault.error.to_string()));
    let mistakes = game.hear(|on: &Troubled| on.trouble.is_mistake().then_some(on.trouble));
    game.app
        .add_systems(AnswerQueries, |mut queries: ResMut<BodyQueries>| {
            let clips = queries
                .iter_mut()
                .filter(|it| matches!(it.question(), Question::Animation(_)));
            clips.for_each(|query| query.answer_length(0.3));
        });
    game.player(300.0, 0.0);
    let names = [
        "grunt",
        "bull",
        "imp",
        "skirmisher",
        "thrower",
        "fencer",
        "veteran",
        "demon",
        "summoner",
    ];
    let enemies = names.map(|name| {
        let file = format!(
            "{}/../../brains/roster/{name}.brain.toml",
            env!("CARGO_MANIFEST_DIR")
        );
        game.enemy(
            &std::fs::read_to_string(file).unwrap(),
            Body::top_down(12.0),
        )
    });
    game.step(800);
    assert_eq!((faults(), mistakes()), (vec![], vec![]));
    for (name, enemy) in names.into_iter().zip(enemies) {
        assert!(
            (1.0..2000.0).contains(&game.position(enemy).length()),
            "{name}"
        );
    }
}
