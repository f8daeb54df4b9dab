//! Going back and playing again gives the same future.

use mobmind::{Crowd, Machine, Snapshot, TaskStatus, VectorLevel};

use super::siege::{Log, Vars, agent_reading, log_of, reading, turn};
use super::{CHARGER, brain, through_bytes};
use crate::random::{self, cases};

/// The log and checksum of each of three turns.
fn future(crowd: &mut Crowd, mut play: impl FnMut(&mut Crowd, u64), from: u64) -> Vec<(Log, u64)> {
    let turns = (from..from + 3).map(|seed| {
        crowd.clear_log();
        play(crowd, seed);
        (log_of(crowd), crowd.checksum())
    });
    turns.collect()
}

fn play(crowd: &mut Crowd, seed: u64) {
    turn(crowd, seed);
}

#[test]
fn random_brains_replay_exactly_from_every_step() {
    let (mut snapshot, mut entries) = (Snapshot::new(), 0);
    for seed in cases(40) {
        let mut crowd = Crowd::new(&random::brain(seed));
        for step in (0..25).map(|step| seed * 100 + step) {
            if !turn(&mut crowd, step) {
                break;
            }
            crowd.snapshot_into(&mut snapshot);
            let present = reading(&crowd, Vars::All);
            let expected = future(&mut crowd, play, step + 1);
            entries += expected[0].0.len();

            let mut loaded = Crowd::new(crowd.brain());
            assert!(
                loaded
                    .restore(&through_bytes(&snapshot))
                    .unwrap()
                    .is_empty()
            );
            let mut reloaded = loaded.clone();
            assert!(reloaded.reload(&random::brain(seed)).is_empty());
            crowd.restore(&snapshot).unwrap();
            for (way, crowd) in [&mut crowd, &mut loaded, &mut reloaded]
                .into_iter()
                .enumerate()
            {
                assert_eq!(reading(crowd, Vars::All), present, "step {step}, way {way}");
                assert_eq!(
                    future(crowd, play, step + 1),
                    expected,
                    "step {step}, way {way}"
                );
            }
            crowd.restore(&snapshot).unwrap();
        }
    }
    assert!(entries > 2000, "the brains hardly moved");
}

#[test]
fn any_brain_can_take_over_from_any_other() {
    for seed in cases(40) {
        let mut crowd = Crowd::new(&random::brain(seed));
        for step in 0..30 {
            if step % 10 == 9 {
                let agents = Vec::from_iter(crowd.agents());
                crowd.reload(&random::brain(seed + step));
                assert_eq!(Vec::from_iter(crowd.agents()), agents);
                // Only a sound crowd is its own migration.
                let mut again = Crowd::new(crowd.brain());
                let migration = again.restore(&through_bytes(&crowd.snapshot())).unwrap();
                assert!(migration.is_empty(), "seed {seed}: {migration}");
                assert_eq!(again.checksum(), crowd.checksum(), "seed {seed}");
            }
            if !turn(&mut crowd, seed * 100 + step) {
                break;
            }
        }
    }
}

#[test]
fn a_saved_agent_goes_on_alike_in_a_machine_and_in_a_crowd_with_another_clock() {
    for seed in cases(40) {
        let (brain, mut dice) = (random::brain(seed), random::Dice(seed));
        let mut home = Crowd::new(&brain);
        let is_calm = (0..12).all(|step| turn(&mut home, seed * 100 + step));
        let is_running = |&id: &_| {
            home.agent(id)
                .is_ok_and(|agent| !agent.is_paused() && agent.squad().is_none())
        };
        let Some(agent) = home.agents().find(is_running).filter(|_| is_calm) else {
            continue;
        };
        let saved = home.save_agent(agent).unwrap();
        let mut abroad = home.clone();
        Vec::from_iter(abroad.agents())
            .into_iter()
            .for_each(|id| abroad.despawn(id).unwrap());
        abroad.step(7.013).unwrap();
        let (guest, _) = abroad.spawn_saved(&through_bytes(&saved)).unwrap();
        let machine = brain
            .tasks()
            .fold(Machine::<(), &str>::with_brain(&brain), |machine, task| {
                machine.on_task(task.name(), |_, _| TaskStatus::Running)
            });
        let mut machine = machine.build().unwrap();
        machine.restore(&saved).unwrap();
        for step in 0..20 {
            let expected = agent_reading(home.agent(agent).unwrap(), Vars::All);
            for other in [abroad.agent(guest).unwrap(), machine.agent()] {
                assert_eq!(
                    agent_reading(other, Vars::All),
                    expected,
                    "seed {seed}, step {step}"
                );
            }
            let ((var, value), seconds) = (dice.input_for(&brain), dice.step());
            let outcomes = [
                home.set(agent, &var, value).and(home.step(seconds)),
                abroad.set(guest, &var, value).and(abroad.step(seconds)),
                machine.set(&var, value).and(machine.step(&mut (), seconds)),
            ];
            if outcomes.iter().any(Result::is_err) {
                break;
            }
        }
    }
}

#[test]
fn a_host_that_keeps_state_outside_the_snapshot_is_caught() {
    let mut crowd = Crowd::new(&brain(CHARGER));
    let agent = crowd.spawn().unwrap();
    let mut distance = 400;
    let mut approach = |crowd: &mut Crowd, _| {
        distance -= 60;
        crowd.set(agent, "distance", distance).unwrap();
        crowd.step(0.1).unwrap();
    };
    let before = crowd.snapshot();
    let first = future(&mut crowd, &mut approach, 0);
    crowd.restore(&before).unwrap();
    let second = future(&mut crowd, &mut approach, 0);
    assert_ne!(first[0].1, second[0].1);
    assert_ne!(first[1].0, second[1].0);
}

#[test]
fn one_checksum_holds_for_every_vector_level_and_thread_count() {
    let boss = brain(include_str!("../../samples/ogre.brain.toml"));
    for (position, level) in VectorLevel::available().enumerate() {
        let mut crowd = Crowd::new(&boss);
        assert!(crowd.set_vector_level(level));
        #[cfg(feature = "rayon")]
        crowd.set_threads(1 + position);
        let distance = boss.var::<f32>("distance").unwrap();
        for _ in 0..8300 {
            crowd.spawn().unwrap();
        }
        for step in 0..12 {
            for (row, distance) in crowd.column_mut(distance).unwrap().iter_mut().enumerate() {
                *distance = ((row * 7 + step * 31) % 400) as f32;
            }
            crowd.step(0.125).unwrap();
        }
        assert_eq!(
            crowd.checksum(),
            16_477_135_875_695_224_443,
            "{level}, {} threads",
            1 + position
        );
    }
}
