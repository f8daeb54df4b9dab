//! How cost grows with states, and what turnover does to a step.

use std::fmt::Write;
use std::hint::black_box;

use mobmind::{AgentId, Brain, Crowd};
use mobmind_bench::charger::{InCrowd, brain};
use mobmind_bench::{Contender, STEPS, spread};

use crate::race::{RUNS, time};

pub fn run() {
    println!("\nA ring of states, with 10,000 agents spread over it");
    let costs = [1000, 10_000].map(|states| {
        let text = ring(states);
        let load = best_ms(|| {
            drop(black_box(Crowd::new(
                &Brain::from_toml(&text).expect("it is valid"),
            )))
        });
        let brain = Brain::from_toml(&text).expect("it is valid");
        let check = best_ms(|| drop(black_box(brain.design_warnings())));
        let step = ring_step(&brain);
        println!("  {states:>6} states: load {load:.1} ms, check {check:.1} ms, step {step:.1} ns");
        [load, check, step]
    });
    let [load, check, step] = [0, 1, 2].map(|cost| costs[1][cost] / costs[0][cost]);
    println!("  ten times the states: load {load:.1}, check {check:.1}, step {step:.1} times");

    let ratio = (0..RUNS).map(|_| turnover()).fold(f64::INFINITY, f64::min);
    println!(
        "\nThe step after 10% of 100,000 chargers despawn and respawn: {ratio:.2} times the median"
    );
}

fn best_ms(mut work: impl FnMut()) -> f64 {
    (0..RUNS)
        .map(|_| seconds(&mut work) * 1e3)
        .fold(f64::INFINITY, f64::min)
}

fn seconds(work: impl FnOnce()) -> f64 {
    time(work).as_secs_f64()
}

fn ring(states: usize) -> String {
    let mut text = "[vars]\ndistance = 0\nspeed = 0\n".to_owned();
    for state in 0..states {
        let next = (state + 1) % states;
        let go = format!(r#"{{ to = "s{next}", when = "distance < 1 and speed > 0" }}"#);
        let _ = writeln!(
            text,
            "[state.s{state}]\ngo = [{go}, {{ to = \"s{next}\", after = \"3s\" }}]"
        );
    }
    text
}

fn ring_step(brain: &Brain) -> f64 {
    let agents = 10_000;
    let mut ring = InCrowd::new(brain, agents);
    let states: Vec<_> = brain.states().map(|state| state.id()).collect();
    for agent in ring.counted.crowd.agents().collect::<Vec<AgentId>>() {
        let state = states[(spread(agent.row()) >> 8) as usize % states.len()];
        ring.counted.crowd.goto(agent, state).expect("it is alive");
    }
    let times = (0..STEPS).map(|step| {
        ring.prepare(step);
        seconds(|| ring.step())
    });
    times.sum::<f64>() * 1e9 / f64::from(STEPS) / agents as f64
}

/// The median of the steps that follow a turnover, over the median of all steps.
fn turnover() -> f64 {
    let mut chargers = InCrowd::new(&brain(), 100_000);
    let (mut all, mut after) = (Vec::new(), Vec::new());
    for step in 0..640 {
        let turns_over = step % 100 == 99;
        if turns_over {
            let crowd = &mut chargers.counted.crowd;
            let is_chosen = |agent: &AgentId| (spread(agent.row()) >> 8) % 10 == step / 100;
            let chosen: Vec<AgentId> = crowd.agents().filter(is_chosen).collect();
            chosen
                .iter()
                .for_each(|&agent| crowd.despawn(agent).expect("it is alive"));
            for _ in &chosen {
                crowd.spawn().expect("there is room");
            }
        }
        chargers.prepare(step);
        all.push(seconds(|| chargers.step()));
        after.extend(all.last().filter(|_| turns_over));
    }
    median(after) / median(all)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
