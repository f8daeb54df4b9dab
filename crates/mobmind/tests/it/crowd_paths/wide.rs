//! Crowds of more than one chunk.

use mobmind::{AgentId, Crowd, VectorLevel, What};

use super::{Alone, poll_tasks, reading, take_traces, unmarked};
use crate::random::{self, Dice, bits, cases};

/// Agents whose rows differ by this get the same seed and inputs. It is prime, so that each kind
/// falls on every position in a block.
const KINDS: usize = 37;

#[test]
fn every_agent_of_a_full_crowd_has_the_trace_that_it_would_have_alone() {
    let mut entries = 0;
    for seed in cases(4).take(300) {
        let (brain, mut dice) = (random::brain(seed), Dice(seed));
        let (mut crowd, prototype) = (Crowd::new(&brain), Alone::new(&brain));
        #[cfg(feature = "rayon")]
        crowd.set_threads(2);
        let mut kinds = vec![prototype; KINDS];
        if !(0..)
            .zip(&mut kinds)
            .all(|(seed, alone)| alone.start(seed).is_ok())
        {
            continue;
        }
        let spawn = |row: usize| crowd.spawn_seeded((row % KINDS) as u64).unwrap();
        let agents: Vec<AgentId> = (0..4200).map(spawn).collect();
        for _ in 0..8 {
            let seconds = dice.step() * 2.0;
            let inputs = kinds.iter().map(|_| dice.input()).collect::<Vec<_>>();
            let step = |(alone, &(var, value)): (&mut Alone, _)| {
                alone.machine.set(var, value).unwrap();
                alone.machine.step(&mut alone.trace, seconds).is_err()
            };
            if kinds
                .iter_mut()
                .zip(&inputs)
                .map(step)
                .fold(false, |any, one| any | one)
            {
                // Cutting off thousands of chains would be slow. The kinds are a step ahead now.
                kinds.clear();
                break;
            }
            for (&agent, &(var, value)) in agents.iter().zip(inputs.iter().cycle()) {
                crowd.set(agent, var, value).unwrap();
            }
            crowd.step(seconds).unwrap();
            assert!(agents.iter().all(|&agent| poll_tasks(&mut crowd, agent)));
        }
        let traces = take_traces(&mut crowd);
        let expected = kinds
            .iter()
            .map(|alone| (&alone.trace, reading(alone.machine.agent())));
        for (agent, (trace, state)) in agents
            .iter()
            .zip(expected.collect::<Vec<_>>().iter().cycle())
        {
            assert_eq!(&unmarked(&traces[agent]), *trace, "seed {seed}, {agent}");
            assert_eq!(
                &reading(crowd.agent(*agent).unwrap()),
                state,
                "seed {seed}, {agent}"
            );
            entries += trace.len();
        }
    }
    assert!(entries > 20_000, "the brains hardly moved: {entries}");
}

/// The whole log of a crowd that spans three chunks, with most rows empty to keep it quick.
fn wide_log(seed: u64, level: VectorLevel, threads: usize) -> Vec<(AgentId, What, Vec<u32>)> {
    let (mut crowd, mut dice) = (Crowd::new(&random::brain(seed)), Dice(seed));
    assert!(crowd.set_vector_level(level));
    #[cfg(feature = "rayon")]
    crowd.set_threads(threads);
    let _ = threads;
    let mut agents: Vec<AgentId> = (0..8300).map_while(|_| crowd.spawn().ok()).collect();
    agents.retain(|&id| id.row() % 41 == 0 || crowd.despawn(id).is_err());
    crowd.clear_log();
    for _ in 0..12 {
        for &id in &agents {
            let (var, value) = dice.input();
            crowd.set(id, var, value).unwrap();
        }
        if crowd.step(dice.step()).is_err() {
            break;
        }
    }
    crowd
        .log()
        .map(|entry| (entry.agent, entry.what, bits(entry.args)))
        .collect()
}

#[test]
fn the_order_between_agents_is_the_same_for_every_vector_level_and_thread_count() {
    let mut entries = 0;
    for seed in cases(4).take(300) {
        let expected = wide_log(seed, VectorLevel::Portable, 1);
        for (position, level) in VectorLevel::available().enumerate() {
            assert!(
                wide_log(seed, level, 2 + position) == expected,
                "seed {seed}, {level}"
            );
        }
        entries += expected.len();
    }
    assert!(entries > 1000, "the brains hardly moved");
}
