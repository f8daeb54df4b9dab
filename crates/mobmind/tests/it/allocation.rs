//! What must not allocate once it is warm, and how small a machine is.

use allocation_counter::measure;
use mobmind::{Brain, Crowd, HookQueue, Machine, Snapshot};

const OGRE: &str = include_str!("../samples/ogre.brain.toml");

fn horde() -> Crowd {
    let mut crowd = Crowd::new(&Brain::from_toml(OGRE).unwrap());
    (0..200).for_each(|_| drop(crowd.spawn()));
    crowd
}

/// Ten seconds, with a blow for some agent in each step. Says how much happened.
fn fight(crowd: &mut Crowd) -> usize {
    let distance = crowd.brain().var::<f32>("distance").unwrap();
    let steps = (0..100).map(|step| {
        crowd.clear_log();
        crowd.column_mut(distance).unwrap().fill(step as f32);
        crowd.send(crowd.agent_at(step).unwrap(), "stun").unwrap();
        crowd.step(0.1).unwrap();
        crowd.log().count()
    });
    steps.sum()
}

#[test]
fn steady_steps_and_rollbacks_allocate_nothing() {
    let (mut crowd, mut snapshot) = (horde(), Snapshot::new());
    let mut round = || {
        crowd.snapshot_into(&mut snapshot);
        assert!(fight(&mut crowd) > 5000);
        crowd.restore(&snapshot).unwrap();
    };
    assert_ne!(measure(&mut round).count_total, 0);
    assert_eq!(measure(&mut round).count_total, 0);
}

#[test]
fn a_warm_hook_queue_allocates_nothing() {
    let (mut crowd, mut hooks) = (horde(), HookQueue::new());
    let start = crowd.snapshot();
    hooks.watch_ticks();
    let mut round = || {
        crowd.restore(&start).unwrap();
        for _ in 0..20 {
            crowd.step(0.1).unwrap();
            hooks.after_step(0.1);
            assert!(std::iter::from_fn(|| hooks.next(&mut crowd)).count() >= 200);
        }
    };
    round();
    assert_eq!(measure(round).count_total, 0);
}

#[test]
fn a_machine_takes_at_most_256_bytes_and_steps_without_allocating() {
    let prototype = Machine::<u32>::builder()
        .on_update("left", |_, mind| mind.switch_to("right"))
        .on_update("right", |_, mind| mind.switch_to("left"))
        .on_enter("right", |turns, _| *turns += 1)
        .build()
        .unwrap();
    let mut machines = Vec::new();
    let heap = measure(|| machines = vec![prototype.clone(); 100]).bytes_current;
    assert!(heap <= 100 * 256, "{heap}");

    let (mut turns, mut snapshot) = (0, Snapshot::new());
    let mut round = || {
        for _ in 0..4 {
            machines[0].step(&mut turns, 0.1).unwrap();
            machines[0].snapshot_into(&mut snapshot);
            machines[0].restore(&snapshot).unwrap();
        }
    };
    round();
    assert_eq!(measure(round).count_total, 0);
    assert_eq!(turns, 4);
}

#[test]
fn a_saved_agent_or_machine_takes_little_more_than_its_record() {
    let crowd = horde();
    let machine = Machine::<(), &str>::with_brain(crowd.brain())
        .build()
        .unwrap();
    let mut saved = Vec::with_capacity(2);
    let agent = measure(|| saved.push(crowd.save_agent(crowd.agent_at(7).unwrap()).unwrap()));
    let machine = measure(|| saved.push(machine.snapshot()));
    assert!(
        agent.bytes_total.max(machine.bytes_total) < 512,
        "{agent:?} {machine:?}"
    );
}

#[test]
fn restoring_an_agent_for_replicas_costs_the_same_in_any_size_of_crowd() {
    let costs = [200, 2000].map(|agents| {
        let mut crowd = horde();
        (200..agents).for_each(|_| drop(crowd.spawn()));
        crowd.delta();
        // Going through the crowd would find that each of these has changed, and describe it.
        crowd
            .agents()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|agent| crowd.pause(agent).unwrap());
        let agent = crowd.agent_at(0).unwrap();
        let saved = crowd.save_agent(agent).unwrap();
        measure(|| drop(crowd.restore_agent(agent, &saved))).bytes_total
    });
    assert_eq!(costs[0], costs[1]);
}
