//! What a game does to bodies, and what it gets wrong.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_mobmind::mobmind::Brain;
use bevy_mobmind::mobmind_body::Trouble;
use bevy_mobmind::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use glam::{Quat, Vec3};

use crate::game::Game;
use crate::level::{STEP, assert_near, at, warnings_with};
use crate::whole::CHARGER;

const GRUNT: &str = r#"
    params.sight = 500
    senses.player = { group = "player", range = "sight", sight = true }
    [state]
    any = [{ to = "hop", on = "noise" }, { to = "rest", on = "touch" }]
    [state.chase]
    steps = ["move_to(player, speed = 100, within = 50)", "play(swing)"]
    go = [{ to = "lost", failed = true }, { to = "rest", done = true }]
    [state.hop]
    steps = ["jump(30)"]
    go = [{ to = "rest", done = true }]
    [state.rest]
    [state.lost]
"#;

fn grunt() -> Body {
    Body::top_down(10.0).animation("swing", 0.5)
}

#[test]
fn it_moves_in_the_world_whatever_its_parent_and_its_depth() {
    let mut game = Game::level();
    game.add((
        Groups::new(["player"]),
        Transform::from_xyz(100.0, 150.0, 900.0),
    ));
    let turned = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let parent = game.add(
        at(100.0, 0.0)
            .with_rotation(turned)
            .with_scale(Vec3::splat(2.0)),
    );
    let body = grunt().facing(Facing::Turn).reversed();
    let enemy = game.enemy(
        GRUNT,
        (body, ChildOf(parent), Transform::from_xyz(0.0, 0.0, 7.0)),
    );
    game.step(110);
    assert!(
        game.position(enemy)
            .abs_diff_eq(Vec3::new(50.0, 0.0, 7.0), 0.1)
    );
    assert!(game.transform(enemy).right().abs_diff_eq(Vec3::NEG_X, 1e-3));
    assert_eq!(game.motion(enemy).animation.unwrap().name.as_str(), "swing");
    assert_near(game.until(enemy, "rest"), 0.41, 2.0 * STEP);
}

#[test]
fn it_flies_to_an_entity_that_the_game_hands_it() {
    let mut game = Game::level();
    let perch = game.add(Transform::from_xyz(0.0, 30.0, 40.0));
    let brain = game.brain(
        "vars.perch.type = 'entity'\nstate.fly.steps = ['move_to(perch, speed = 50, within = 0)']",
    );
    let bat = game.add((Mind::new(brain).set("perch", perch), Body::flying(1.0)));
    game.step(50);
    assert!(
        game.position(bat)
            .abs_diff_eq(Vec3::new(0.0, 15.0, 20.0), 0.01)
    );
    assert!(
        game.transform(bat)
            .forward()
            .abs_diff_eq(Vec3::new(0.0, 0.6, 0.8), 1e-3)
    );
}

#[test]
fn a_disabled_target_is_none_until_it_is_enabled() {
    let mut game = Game::level();
    let player = game.player(400.0, 0.0);
    let enemy = game.enemy(GRUNT, grunt());
    game.step(1);
    game.put(player, Disabled);
    assert_near(game.until(enemy, "lost"), STEP, 1e-4);
    game.app.world_mut().entity_mut(player).remove::<Disabled>();
    game.step(1);
    assert_eq!(
        game.crowds().get::<Entity>(enemy, "player").unwrap(),
        player
    );
}

#[test]
fn the_game_answers_for_paths_and_animations() {
    let mut game = Game::level();
    let troubles = game.hear(|on: &Troubled| Some((on.during, on.trouble)));
    game.app
        .add_systems(AnswerQueries, |mut queries: ResMut<BodyQueries>| {
            for query in queries.iter_mut() {
                match query.question() {
                    Question::Path(_) if query.to().x > 300.0 => query.answer(false),
                    Question::Path(_) if query.to().x < 0.0 => query.later(),
                    Question::Path(_) if query.from().y < 29.0 => {
                        query.answer_point(Vec3::Y * 30.0)
                    }
                    Question::Animation("swing") => query.answer_length(f32::INFINITY),
                    _ => {}
                }
            }
        });
    let player = game.player(150.0, 30.0);
    let enemy = game.enemy(GRUNT, grunt());
    game.step(30);
    assert!(game.position(enemy).abs_diff_eq(Vec3::Y * 30.0, 1e-3));
    game.step(300);
    game.crowds().end_animation(enemy).unwrap();
    assert_near(game.until(enemy, "rest"), STEP, 1e-4);

    for (x, seconds, trouble) in [
        (400.0, STEP, Trouble::NoPath),
        (-100.0, 2.0, Trouble::NoMap),
    ] {
        game.put(player, at(x, 30.0));
        game.step(1);
        game.crowds().goto(enemy, "chase").unwrap();
        assert_near(game.until(enemy, "lost"), seconds, STEP * 1.1);
        assert_eq!(troubles(), [("move_to", trouble)]);
    }
}

#[test]
fn a_wall_hides_the_player_from_the_first_action_on() {
    let mut game = Game::level();
    game.player(150.0, 0.0);
    game.wall(at(70.0, 0.0), 10.0, 20.0);
    let brain = game.brain(GRUNT);
    let [blind, short_sighted, seeing] =
        [(0.0, 500.0), (300.0, 100.0), (300.0, 500.0)].map(|(x, sight)| {
            game.add((
                Mind::new(brain.clone()).tune("sight", sight),
                grunt(),
                at(x, 0.0),
            ))
        });
    game.step(1);
    assert_eq!(
        [blind, short_sighted, seeing].map(|it| game.leaf(it)),
        ["lost", "lost", "chase"]
    );
}

#[test]
fn pushes_noises_and_touches_reach_it() {
    let mut game = Game::level();
    let floor = game.wall(at(0.0, -20.0), 500.0, 10.0);
    let enemy = game.enemy(
        GRUNT,
        (Body::side_on(10.0), Controller::default(), at(0.0, 0.01)),
    );
    game.step(5);
    game.crowds().push(enemy, Vec3::X * -160.0).unwrap();
    game.crowds().noise(Vec3::X * 300.0, 200.0).unwrap();
    assert_eq!(game.step(100), [""; 0]);
    assert_near(game.position(enemy).x, -20.0, 0.1);

    game.crowds()
        .noise(Vec3::new(100.0, 0.0, 900.0), 200.0)
        .unwrap();
    game.step(32);
    assert_near(game.position(enemy).y, 30.0, 0.1);
    assert_near(game.until(enemy, "rest"), 0.32, 2.0 * STEP);
    game.crowds().goto(enemy, "lost").unwrap();
    game.crowds().touch(enemy, floor).unwrap();
    game.crowds().set_facing(enemy, Vec3::NEG_X).unwrap();
    assert_near(game.until(enemy, "rest"), STEP, 1e-4);
    assert_eq!(game.transform(enemy).scale.x, -1.0);
}

#[test]
fn it_follows_its_agents_clock_and_changes_of_its_components() {
    let mut game = Game::level();
    let player = game.player(400.0, 0.0);
    game.add((Groups::new(["rival"]), at(0.0, 450.0)));
    let enemy = game.enemy(GRUNT, grunt());
    game.step(1);
    game.crowds().set_time_scale(enemy, 0.5).unwrap();
    assert_near(game.velocity(enemy).x, 50.0, 0.01);
    game.crowds().pause(enemy).unwrap();
    assert_eq!(game.velocity(enemy), Vec3::ZERO);
    game.crowds().unpause(enemy).unwrap();

    game.put(player, Groups::new(["ghost"]));
    game.until(enemy, "lost");
    game.put(enemy, grunt().sense("player", "rival"));
    game.step(1);
    game.crowds().goto(enemy, "chase").unwrap();
    assert_near(game.velocity(enemy).y, 50.0, 0.01);
    game.app.world_mut().entity_mut(enemy).remove::<Body>();
    game.until(enemy, "lost");
    assert_eq!(game.motion(enemy), Motion::default());
}

#[test]
fn a_sense_that_a_reload_adds_looks_for_the_bodys_own_group() {
    let mut game = Game::level();
    game.add((Groups::new(["rival"]), at(0.0, 450.0)));
    let brain = game.brain("[state.rest]");
    let enemy = game.spawn((Mind::new(brain.clone()), grunt().sense("player", "rival")));
    let edited = Brain::from_toml(GRUNT).unwrap();
    game.brains().insert(&brain, edited.into()).unwrap();
    game.step(1);
    game.crowds().goto(enemy, "chase").unwrap();
    assert_near(game.velocity(enemy).y, 100.0, 0.01);
}

#[test]
fn a_task_of_the_games_takes_the_bodys_place() {
    struct Blink;
    let mut game = Game::level();
    game.app.add_task("move_to", |_| Blink);
    game.player(400.0, 0.0);
    let enemy = game.enemy(GRUNT, grunt());
    game.step(10);
    assert!(game.motion(enemy).is_replaced && game.position(enemy) == Vec3::ZERO);
    game.app
        .world_mut()
        .get_mut::<Running<Blink>>(enemy)
        .unwrap()
        .finish();
    assert_near(game.until(enemy, "rest"), 0.5, 2.0 * STEP);
}

#[test]
fn a_restart_begins_afresh_where_the_entity_is() {
    let mut game = Game::level();
    game.player(100.0, 0.0);
    let enemy = game.enemy(GRUNT, grunt());
    game.until(enemy, "rest");
    game.crowds().push(enemy, Vec3::Y * 900.0).unwrap();
    let mut commands = game.app.world_mut().commands();
    commands.entity(enemy).insert(at(400.0, 0.0)).queue(restart);
    game.app.world_mut().flush();
    assert!(game.velocity(enemy).abs_diff_eq(Vec3::X * -100.0, 0.1));

    game.crowds().push(enemy, Vec3::Y * 900.0).unwrap();
    game.crowds().restart(enemy).unwrap();
    assert_eq!(game.velocity(enemy), Vec3::ZERO);
    game.crowds().goto(enemy, "chase").unwrap();
    assert_near(game.velocity(enemy).x, -100.0, 0.1);
}

#[test]
fn a_save_in_mid_dash_goes_on_alike_in_another_game() {
    let mut old = Game::level();
    let (brain, hero) = (old.brain(CHARGER), old.player(140.0, 30.0));
    let charger = old.add((Mind::new(brain.clone()), Body::top_down(10.0)));
    old.until(charger, "dash");
    old.crowds().push(charger, Vec3::Y * 200.0).unwrap();
    old.step(10);
    let (place, crowds) = (old.transform(charger), old.crowds());
    let (agent, body) = (
        crowds.agent(charger).unwrap().id(),
        crowds.save_body(charger).unwrap(),
    );
    let snapshot = crowds.crowd(&brain).unwrap().snapshot();

    let mut new = Game::level();
    new.add(());
    let (brain, player) = (new.brain(CHARGER), new.player(140.0, 30.0));
    new.step(1);
    let twin = new.add((
        Mind::adopt(brain.clone(), agent),
        Body::top_down(10.0),
        place,
    ));
    let mut crowds = new.crowds();
    crowds.restore(&brain, &snapshot).unwrap();
    assert!(crowds.restore_body(&brain, agent, &body[1..]).is_err());
    crowds.restore_body(&brain, agent, &body).unwrap();
    crowds
        .map_entities(&brain, |saved| (saved == hero).then_some(player))
        .unwrap();
    for _ in 0..500 {
        assert_eq!(new.step(1), old.step(1));
        assert_eq!(new.transform(twin), old.transform(charger));
    }
}

#[test]
fn a_replica_stands_still_until_it_takes_over() {
    let mut game = Game::level();
    game.player(900.0, 0.0);
    let brain = game.brain(CHARGER);
    let charger = game.add((
        Mind::new(brain.clone()),
        Body::top_down(10.0),
        Controller::default(),
    ));
    game.step(50);
    game.crowds().follow(&brain);
    game.step(1);
    assert_eq!(game.velocity(charger), Vec3::ZERO);
    game.crowds().take_over(&brain).unwrap();
    game.step(1);
    assert_near(game.velocity(charger).x, 40.0, 0.01);
}

#[test]
fn steps_of_no_length_or_of_a_day_neither_jitter_nor_overshoot() {
    let mut game = Game::level();
    game.player(400.0, 0.0);
    let enemy = game.enemy(GRUNT, grunt());
    game.step(10);
    for (seconds, x) in [
        (0, 10.0),
        (0, 10.0),
        (86_400, 350.0),
        (0, 350.0),
        (86_400, 350.0),
    ] {
        let world = game.app.world_mut();
        world
            .resource_mut::<Time>()
            .advance_by(Duration::from_secs(seconds));
        world.run_schedule(FixedUpdate);
        assert!(
            game.position(enemy).abs_diff_eq(Vec3::X * x, 0.1),
            "{seconds}"
        );
    }
    assert_eq!(game.leaf(enemy), "chase");
    game.until(enemy, "rest");
}

#[test]
fn nan_from_the_game_is_named_once_and_spreads_nowhere() {
    let mut game = Game::level();
    let player = game.player(900.0, 0.0);
    let brain = game
        .brains()
        .add(Brain::load("spoilt.brain.toml", CHARGER).unwrap());
    let [sound, spoilt] =
        [(); 2].map(|()| game.add((Mind::new(brain.clone()), Body::top_down(10.0))));
    let shapeless = game.add((Mind::new(brain), Body::top_down(f32::NAN)));
    game.step(50);
    assert!(game.crowds().push(sound, Vec3::NAN).is_err());
    assert!(game.crowds().noise(Vec3::INFINITY, 1.0).is_err());
    game.put(player, at(f32::NAN, 0.0));
    game.put(spoilt, at(0.0, f32::NAN));
    game.step(100);
    assert_near(game.velocity(sound).x, 40.0, 0.01);
    assert!(game.motion(spoilt).velocity.is_finite());
    assert_eq!(game.transform(shapeless), Transform::IDENTITY);
    game.put(spoilt, at(0.0, 0.0));
    game.step(200);
    assert_near(game.velocity(spoilt).x, 40.0, 0.01);

    let warnings = warnings_with("`spoilt`");
    assert!(
        warnings.len() == 2 && warnings[0].contains("radius") && warnings[1].contains("position"),
        "{warnings:?}"
    );
    assert_eq!(
        warnings_with(&format!("cannot sense entity {player}")).len(),
        1
    );
}

#[test]
fn what_a_body_lacks_is_warned_of_once_by_name() {
    let mut game = Game::without_physics();
    let brain = Brain::load(
        "needy.brain.toml",
        r#"
        senses.prey = { group = "shep" }
        [state.try]
        loop = true
        steps = [
            { run = "patrol()", optional = true },
            { run = "jump(5)", optional = true },
            "play(howl)",
            { run = "walk()", for = "0.1s" },
        ]
        "#,
    );
    let brain = game.brains().add(brain.unwrap());
    game.add(Groups::new(["sheep"]));
    for _ in 0..3 {
        game.add((
            Mind::new(brain.clone()),
            Body::side_on(1.0).sense("pray", "sheep"),
        ));
        game.add(Mind::new(brain.clone()));
    }
    game.step(700);
    let warnings = warnings_with("`needy`");
    let names = [
        "no `Body`",
        "\"pray\"",
        "`Body::waypoints`",
        "`Controller`",
        "\"howl\"",
        "`AnswerQueries`",
    ];
    assert_eq!(warnings.len(), names.len(), "{warnings:#?}");
    for name in names {
        assert!(
            warnings.iter().any(|it| it.contains(name)),
            "{name} {warnings:#?}"
        );
    }
    assert_eq!(warnings_with("\"shep\"").len(), 1);
}
