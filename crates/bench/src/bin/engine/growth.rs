//! Work that must cost no more than ten times as much at ten times the size.

use std::hint::black_box;

use mobmind::{AgentId, Brain, Crowd, Replica, Snapshot};
use mobmind_bench::{Counted, STEP, charger};

use crate::race::{self, RUNS};

/// What is measured, its unit, the smaller size, and the cost at a size.
type Row = (&'static str, &'static str, usize, fn(usize) -> f64);

const ROWS: &[Row] = &[
    (
        "restoring each agent, then a delta",
        "ms",
        16_000,
        restore_each,
    ),
    ("holding each agent's snapshot", "MB", 16_000, save_each),
    (
        "loading events, each with a state",
        "ms",
        2_000,
        load_events,
    ),
    (
        "loading events, and as many ways in",
        "ms",
        2_000,
        load_ways_in,
    ),
    (
        "a step of agents in an instant loop",
        "ms",
        10_000,
        |agents| spin(agents, "1").0,
    ),
    ("  its log", "MB", 10_000, |agents| spin(agents, "1").1),
    ("the same, counting each round", "ms", 100, |agents| {
        spin(agents, "n + 1").0
    }),
    ("  its log", "MB", 100, |agents| spin(agents, "n + 1").1),
    ("\"why not\" for an event, by regions", "ms", 800, why_send),
    ("design checks, by transitions", "ms", 20_000, check),
];

pub fn run() {
    println!("\nTen times the size");
    for &(work, unit, size, cost) in ROWS {
        let best = |size| (0..RUNS).map(|_| cost(size)).fold(f64::INFINITY, f64::min);
        let (small, large) = (best(size), best(size * 10));
        println!(
            "  {work:<38} {size:>6}: {small:>7.2} {unit}; {:>6}: {large:>7.2} {unit}, {:.1} times",
            size * 10,
            large / small
        );
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    race::time(work).as_secs_f64() * 1e3
}

fn megabytes(work: impl FnOnce()) -> f64 {
    allocation_counter::measure(work).bytes_max as f64 / 1e6
}

fn save_all(crowd: &Crowd) -> Vec<(AgentId, Snapshot)> {
    let save = |agent| (agent, crowd.save_agent(agent).expect("it is alive"));
    crowd.agents().map(save).collect()
}

fn save_each(agents: usize) -> f64 {
    let crowd = Counted::new(&charger::brain(), agents).crowd;
    megabytes(|| drop(black_box(save_all(&crowd))))
}

fn restore_each(agents: usize) -> f64 {
    let mut crowd = Counted::new(&charger::brain(), agents).crowd;
    let saved = save_all(&crowd);
    crowd.step(10.0).expect("a charger has no endless chain");
    let mut replica = Replica::new(crowd.brain());
    replica.apply(&crowd.full_sync()).expect("it is sound");
    let mut delta = Vec::new();
    let time = milliseconds(|| {
        for (agent, snapshot) in &saved {
            crowd.restore_agent(*agent, snapshot).expect("it is alive");
        }
        delta = crowd.delta();
    });
    replica.apply(&delta).expect("it is sound");
    time
}

fn load(text: &str) -> f64 {
    milliseconds(|| {
        drop(black_box(Crowd::new(
            &Brain::from_toml(text).expect("it is valid"),
        )))
    })
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn load_events(events: usize) -> f64 {
    let any = lines(events, |n| format!("{{ to = 's{n}', on = 'e{n}' }},\n"));
    let states = lines(events, |n| format!("[state.s{n}]\n"));
    load(&format!("[state]\nany = [{any}]\n{states}"))
}

fn load_ways_in(events: usize) -> f64 {
    let go = lines(events, |n| format!("{{ to = 's{n}', on = 'e{n}' }},\n"));
    let states = lines(events, |n| {
        format!("[state.s{n}]\ngo = [{{ to = 'hub', after = '1s' }}]\n")
    });
    load(&format!("[state.hub]\ngo = [{go}]\n{states}"))
}

/// The time and the memory of a step in which every agent's chain is cut off.
fn spin(agents: usize, value: &str) -> (f64, f64) {
    let text = format!(
        "[vars]\nn = 0\n[state.calm]\ngo = [{{ to = 'left', when = 'true' }}]\n\
         [state.left]\ngo = [{{ to = 'right', instant = true, do = 'n = {value}' }}]\n\
         [state.right]\ngo = [{{ to = 'left', instant = true }}]"
    );
    let mut crowd = Counted::new(&Brain::from_toml(&text).expect("it is valid"), agents).crowd;
    let mut time = 0.0;
    let memory = megabytes(|| time = milliseconds(|| assert!(crowd.step(STEP).is_err())));
    (time, memory)
}

/// In each region, one transition takes the event and another loses to it.
fn why_send(regions: usize) -> f64 {
    let regions = lines(regions, |n| {
        format!(
            "[state.r{n}]\na = {{ go = [{{ to = 'b', on = 'e' }}, {{ to = 'a', on = 'e' }}] }}\nb = {{}}\n"
        )
    });
    let brain = Brain::from_toml(&format!("[state]\nparallel = true\n{regions}"));
    let mut crowd = Crowd::new(&brain.expect("it is valid"));
    let agent = crowd.spawn().expect("it settles");
    let agent = crowd.agent(agent).expect("it is alive");
    milliseconds(|| drop(black_box(agent.why_not_event("e", &[]))))
}

/// States with 100 rival conditions each.
fn check(transitions: usize) -> f64 {
    let count = transitions / 100;
    let states = lines(count, |state| {
        let go = lines(100, |n| {
            let to = (state + n + 1) % count;
            format!("{{to='s{to}',when='x>{} and y<{n}'}},", 100 - n)
        });
        format!("[state.s{state}]\ngo = [{go}]\n")
    });
    let brain = Brain::from_toml(&format!("[vars]\nx = 0\ny = 0\n{states}")).expect("it is valid");
    milliseconds(|| drop(black_box(brain.design_warnings())))
}
