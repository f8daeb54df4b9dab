use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_mobmind::mobmind::Value;
use bevy_mobmind::*;
use glam::{Vec2, Vec3};

use crate::game::{Game, HUNTER};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Weapon {
    Sword,
    LongBow,
}

choices!(Weapon { Sword = "sword", LongBow = "long_bow" });

#[derive(Component)]
struct Senses {
    foe: Option<Entity>,
    distance: f32,
}

fn hunting() -> (Game, Handle<BrainAsset>, Entity) {
    let mut game = Game::new();
    // A reading comes first here, and must still be written after its entity.
    game.app
        .add_brain_input("foe.distance", |senses: &Senses| senses.distance)
        .add_brain_value("foe", |senses: &Senses| senses.foe);
    let (brain, player) = (game.brain(HUNTER), game.spawn(()));
    (game, brain, player)
}

fn near(foe: Entity) -> Senses {
    let (foe, distance) = (Some(foe), 50.0);
    Senses { foe, distance }
}

#[test]
fn bevys_types_go_in_and_come_out() {
    let (mut game, brain, player) = hunting();
    let shots = game.hear(|cue: &Cue| {
        let (at, with) = (cue.get::<Entity>("at")?, cue.get::<Weapon>("with")?);
        Some((at, with, cue.get::<u8>("left")?, cue.get::<&str>("sound")?))
    });
    let hunter = game.spawn((Mind::new(brain), near(player)));
    assert_eq!(game.leaf(hunter), "aim");

    let mut crowds = game.crowds();
    let hit = [player.to_value(), Vec3::new(1.0, 2.0, 3.0).to_value()];
    crowds.send_with(hunter, "hit", &hit).unwrap();
    crowds
        .set(hunter, "weapon", Weapon::LongBow.to_value())
        .unwrap();
    assert_eq!(crowds.get(hunter, "den").ok(), Some(Vec2::new(1.0, 2.0)));
    let error = crowds.get::<Entity>(hunter, "den").unwrap_err().to_string();
    assert!(error.starts_with("`den` holds `1,2,3`"), "{error}");
    game.step(5);
    assert_eq!(shots(), [(player, Weapon::LongBow, 2, "bow/弦.ogg")]);
}

#[test]
fn a_despawned_entity_is_none_even_if_an_input_still_has_it() {
    let (mut game, brain, player) = hunting();
    let fed = game.spawn((Mind::new(brain.clone()), near(player)));
    let told = game.spawn(Mind::new(brain).set("foe", player).set("foe.distance", 1.0));
    game.app.world_mut().despawn(player);
    game.spawn(());
    for hunter in [fed, told] {
        assert_eq!(game.leaf(hunter), "rest");
        assert_eq!(game.crowds().get(hunter, "foe").ok(), Some(None::<Entity>));
    }
    assert_eq!(game.step(3), [""; 0]);
}

#[test]
fn a_despawned_entity_is_none_by_whatever_way_it_came() {
    type Way = fn(&mut Crowds, &Handle<BrainAsset>, Entity, Value);
    let ways: [Way; 5] = [
        |crowds, _, entity, foe| crowds.set(entity, "foe", foe).unwrap(),
        |crowds, _, entity, foe| crowds.send_with(entity, "hit", &[foe]).unwrap(),
        |crowds, _, entity, foe| {
            crowds.tune(entity, "rival", foe).unwrap();
            crowds.send(entity, "recall").unwrap();
        },
        |crowds, _, entity, foe| {
            let task = crowds.agent(entity).unwrap().tasks().next().unwrap();
            crowds.finish(entity, task.ticket(), Some(foe)).unwrap();
        },
        |crowds, brain, entity, foe| {
            let agent = crowds.agent(entity).unwrap().id();
            crowds
                .crowd_mut(brain)
                .unwrap()
                .set(agent, "foe", foe)
                .unwrap();
        },
    ];
    let mut game = Game::new();
    game.app.add_task("seek", |_| ());
    let brain = game.brain(
        "params.rival = { type = 'entity' }
        vars.foe = { type = 'entity' }
        events.hit = { by = { type = 'entity' } }
        tasks.seek = { result = { type = 'entity' } }
        state.idle.steps = ['foe = seek()']
        state.idle.go = [{ on = 'hit', do = 'foe = event.by' }, { on = 'recall', do = 'foe = rival' }]",
    );
    for way in ways {
        let (hunter, player) = (game.spawn(Mind::new(brain.clone())), game.spawn(()));
        way(&mut game.crowds(), &brain, hunter, player.to_value());
        game.step(2);
        assert_eq!(game.crowds().get(hunter, "foe").ok(), Some(player));
        game.app.world_mut().despawn(player);
        game.step(1);
        assert_eq!(game.crowds().get(hunter, "foe").ok(), Some(Value::None));
    }
}

#[test]
fn an_elite_is_tuned_from_its_first_moment_and_stays_so_in_a_pool() {
    let (mut game, brain, player) = hunting();
    let restarts = game.hear(|event: &Restarted| Some(event.entity));
    let mind = Mind::new(brain)
        .tune("favourite", Weapon::LongBow)
        .set("arrows", 9)
        .time_scale(2.0);
    let elite = game.spawn((mind, near(player)));
    assert_eq!(
        game.crowds().get(elite, "weapon").ok(),
        Some(Weapon::LongBow)
    );
    game.crowds().tune(elite, "windup", 0.4).unwrap();
    game.step(2);
    assert_eq!(game.leaf(elite), "spent");

    game.crowds().restart(elite).unwrap();
    game.crowds().untune(elite, "windup").unwrap();
    assert_eq!(
        game.step(3),
        ["exit spent", "enter rest", "exit rest", "enter aim"]
    );
    assert_eq!(restarts(), [elite]);
    assert_eq!(game.crowds().get(elite, "arrows").ok(), Some(9));
    game.crowds().set_time_scale(elite, 0.0).unwrap();
    assert_eq!(game.step(9), [""; 0]);

    game.crowds().retire(elite).unwrap();
    assert_eq!(game.step(1), ["exit aim", "emit lower []"]);
    assert!(!game.has::<Mind>(elite) && !game.has::<Member>(elite));
}

#[test]
fn a_wrong_setting_is_one_fault_and_the_agent_spawns_plain() {
    let (mut game, brain, _) = hunting();
    let faults = game.hear(|fault: &Fault| Some(fault.error.to_string()));
    let mind = || Mind::new(brain.clone()).set("arrows", 9);
    for (mind, named) in [
        (mind().tune("windupp", 1), "`windup`"),
        (mind().tune("windup", -1.0), "`windup`"),
        (mind().set("foe", 2), "`foe`"),
        (mind().time_scale(-1.0), "-1"),
    ] {
        let hunter = game.spawn(mind);
        assert_eq!(
            game.crowds().get(hunter, "arrows").ok(),
            Some(Value::Int(3))
        );
        let faults = faults();
        assert!(faults.len() == 1 && faults[0].contains(named), "{faults:?}");
    }
}

#[test]
fn entities_are_mapped_after_a_load() {
    let (mut old, brain, player) = hunting();
    let stray = old.spawn(());
    let agents = [player, stray].map(|foe| {
        let hunter = old.spawn((Mind::new(brain.clone()), near(foe)));
        old.crowds().agent(hunter).unwrap().id()
    });
    let saved = old.crowds().crowd(&brain).unwrap().snapshot();

    let (mut game, brain, _) = hunting();
    let [_, twin] = [(); 2].map(|()| game.spawn(()));
    game.crowds().restore(&brain, &saved).unwrap();
    let map = |old| (old == player).then_some(twin);
    game.crowds().map_entities(&brain, map).unwrap();
    let foes = agents.map(|agent| {
        let hunter = game.spawn(Mind::adopt(brain.clone(), agent));
        game.crowds().get::<Option<Entity>>(hunter, "foe").unwrap()
    });
    assert_eq!(foes, [Some(twin), None]);
}
