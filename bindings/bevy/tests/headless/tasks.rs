use bevy_app::prelude::*;
use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_mobmind::mobmind::Value;
use bevy_mobmind::*;
use glam::Vec3;

use crate::game::{Game, SENTRY};

struct FindCover;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunTo {
    pub place: Vec3,
    pub since: f64,
}

pub fn add_tasks(game: &mut Game) {
    let find_cover = |mut seekers: Query<&mut Running<FindCover>>| {
        seekers
            .iter_mut()
            .for_each(|mut task| task.finish_with(Vec3::X));
    };
    game.app
        .add_task("find_cover", |_| FindCover)
        .add_task("run_to", |task| RunTo {
            place: task.get("place").unwrap(),
            since: task.age(),
        })
        .add_systems(FixedUpdate, find_cover.after(MobmindSystems::Deliver));
}

pub fn run_of(game: &mut Game, entity: Entity) -> Option<Mut<'_, Running<RunTo>>> {
    game.app.world_mut().get_mut(entity)
}

fn hiding() -> (Game, Handle<BrainAsset>, Entity) {
    let mut game = Game::new();
    add_tasks(&mut game);
    let brain = game.brain(SENTRY);
    let sentry = game.spawn(Mind::new(brain.clone()));
    game.crowds().goto(sentry, "hide").unwrap();
    game.step(1);
    (game, brain, sentry)
}

#[test]
fn a_component_is_there_until_it_answers_or_is_cancelled() {
    let (mut game, _, sentry) = hiding();
    let cancels = game.hear(|event: &TaskCancelled| Some(event.name().to_owned()));
    assert!(!game.has::<Running<FindCover>>(sentry));
    let mut run = run_of(&mut game, sentry).unwrap();
    assert_eq!(run.place, Vec3::X);
    run.finish();
    run.fail();
    assert_eq!(game.step(1), ["emit peek []", "exit hide", "enter watch"]);
    assert!(!game.has::<Running<RunTo>>(sentry));

    game.crowds().goto(sentry, "hide").unwrap();
    game.step(10);
    assert_eq!(game.step(1), ["exit hide", "enter cower"]);
    assert_eq!(cancels(), ["run_to"]);
    assert!(!game.has::<Running<RunTo>>(sentry));

    game.crowds().goto(sentry, "hide").unwrap();
    game.step(1);
    game.app.world_mut().entity_mut(sentry).remove::<Mind>();
    game.step(1);
    assert!(!game.has::<Running<RunTo>>(sentry));
}

#[test]
fn a_late_answer_harms_nothing_and_a_restore_hands_tasks_back() {
    let (mut game, brain, sentry) = hiding();
    game.step(2);
    let saved = game.crowds().crowd(&brain).unwrap().snapshot();
    run_of(&mut game, sentry).unwrap().fail();
    game.crowds().reenter(sentry, "hide").unwrap();
    assert_eq!(game.step(1), ["exit hide", "enter hide"]);

    // The same ticket runs after each restore, and the answer was for the run before.
    for _ in 0..2 {
        run_of(&mut game, sentry).unwrap().fail();
        game.crowds().restore(&brain, &saved).unwrap();
        assert_eq!(game.step(1), [""; 0]);
        assert_eq!(run_of(&mut game, sentry).unwrap().since, 0.3);
    }
    run_of(&mut game, sentry).unwrap().fail();
    assert_eq!(game.step(1), ["exit hide", "enter cower"]);
}

#[test]
fn a_wrong_result_is_a_fault_and_fails() {
    let (mut game, _, sentry) = hiding();
    let faults = game.hear(|fault: &Fault| Some(fault.error.to_string()));
    run_of(&mut game, sentry).unwrap().finish_with(5);
    assert_eq!(game.step(1), ["exit hide", "enter cower"]);
    assert_eq!(faults(), ["the task `run_to` gives no result"]);
}

#[test]
fn a_task_without_a_component_is_reported_once_and_fails() {
    let mut game = Game::new();
    let faults = game.hear(|fault: &Fault| Some(fault.error.to_string()));
    let brain = game.brain(SENTRY);
    for _ in 0..2 {
        let sentry = game.spawn(Mind::new(brain.clone()));
        game.crowds().goto(sentry, "hide").unwrap();
        game.step(1);
        assert_eq!(game.leaf(sentry), "cower");
    }
    assert_eq!(
        faults(),
        ["nothing implements the task `find_cover`, so it fails"]
    );
}

#[test]
fn runs_of_one_task_take_turns_with_its_component() {
    let mut game = Game::new();
    game.app
        .add_task("say", |task| task.get::<f32>("word").unwrap());
    let brain = game.brain(
        "tasks.say = { word = 0 }
        state.talk = { steps = [{ run = ['say(1)', 'say(2)'] }], go = [{ to = 'over', done = true }] }
        state.over = {}",
    );
    let talker = game.spawn(Mind::new(brain));
    for word in [1.0, 2.0] {
        let mut run = game
            .app
            .world_mut()
            .get_mut::<Running<f32>>(talker)
            .unwrap();
        assert_eq!(**run, word);
        run.finish();
        game.step(1);
    }
    assert_eq!(game.leaf(talker), "over");
}

#[test]
fn minds_of_any_brains_share_a_squad_unless_they_name_another() {
    let mut game = Game::new();
    add_tasks(&mut game);
    game.app.add_task("swing", |_| ());
    // It has joined before any brain had a use for squads.
    let listener = game.brain("state = { doze.go = [{ to = 'wake', on = 'help' }], wake = {} }");
    let dog = game.spawn(Mind::new(listener));
    let [first, second, third] = [(); 3].map(|()| {
        let brain = game.brain(SENTRY);
        game.spawn(Mind::new(brain))
    });
    let (brain, player) = (game.brain(SENTRY), game.spawn(()));
    let stranger = game.spawn(Mind::new(brain).squad("tower"));
    let play = |game: &mut Game| {
        game.step(4);
        [dog, first, second, third, stranger]
            .map(|it| game.leaf(it))
            .join(" ")
    };
    game.crowds()
        .send_with(first, "spotted", &[player.to_value()])
        .unwrap();
    assert_eq!(play(&mut game), "wake hide strike close_in watch");
    assert_eq!(game.crowds().get(third, "intruder").ok(), Some(player));
    assert!(game.crowds().goto(first, "strike").is_err());

    game.app.world_mut().despawn(player);
    game.crowds()
        .squads_mut()
        .set_token_count(DEFAULT_SQUAD, "melee", Some(3));
    assert_eq!(play(&mut game), "wake hide strike strike watch");
    assert_eq!(game.crowds().get(third, "intruder").ok(), Some(Value::None));
    game.crowds().goto(first, "strike").unwrap();
    game.crowds().set(first, "alarm", 7).unwrap();
    game.crowds().set_squad(second, "tower").unwrap();
    assert_eq!(play(&mut game), "wake strike watch strike watch");
    assert_eq!(game.crowds().get(third, "alarm").ok(), Some(7.0));
}

#[test]
fn tasks_that_fail_for_ever_cannot_hang_a_frame() {
    let mut game = Game::new();
    let brain = game.brain(
        "tasks.dig = {}
        state.mine = { steps = ['dig()'], go = [{ to = 'mine', failed = true }] }",
    );
    game.spawn(Mind::new(brain));
    assert!((2..100).contains(&game.step(1).len()));
}
