//! The best and the worst case: agents that all wait, and agents that all change.

use mobmind::{AgentId, Brain};
use mobmind_bench::charger::write_distances;
use mobmind_bench::{Contender, Counted, STEP, spread};

use crate::chart::Chart;
use crate::race::Race;

const AGENTS: usize = 100_000;

const SLEEPER: &str = r#"
[state.asleep]
go = [{ to = "listening", after = "60s" }]
[state.listening]
go = [{ to = "asleep", on = "lullaby" }]
"#;

const FLIPPER: &str = r#"
[vars]
distance = 0
[state.left]
go = [{ to = "right", when = "distance < 1000" }]
[state.right]
go = [{ to = "left", when = "distance < 2000" }]
"#;

pub fn waiting(chart: &mut Chart) {
    // A run lasts 10 s, so those who begin it with that much of their 60 s left sleep through it.
    for (work, oldest) in [("all waiting", 49), ("waiting, 13 waking", 60)] {
        let times = race_sleepers(work, oldest);
        chart.add(&format!("The step: 100,000 {work}"), times[0], times[1]);
    }
}

/// Half await an event. Half are asleep, and have been for up to `oldest` seconds.
fn race_sleepers(work: &str, oldest: u32) -> Vec<f64> {
    let steps_asleep = |agent| match (spread(agent) >> 8) % (2 * oldest * 64) {
        steps if steps < oldest * 64 => steps,
        _ => 60 * 64,
    };
    let brain = Brain::from_toml(SLEEPER).expect("it is valid");
    let sleepers = || {
        let mut counted = Counted::new(&brain, AGENTS);
        for agent in counted.crowd.agents().collect::<Vec<AgentId>>() {
            let age = steps_asleep(agent.row()) as f32 * STEP;
            counted.crowd.step_agent(agent, age).expect("it is alive");
        }
        counted.crowd.clear_log();
        Sleepers(counted)
    };
    let by_hand = || {
        let ages = (0..AGENTS).map(|agent| steps_asleep(agent) as f32 * STEP);
        let sleepers = ages.map(|age| {
            if age < 60.0 {
                Sleeper::Asleep(age)
            } else {
                Sleeper::Listening
            }
        });
        SleepersByHand {
            sleepers: sleepers.collect(),
            woken: 0,
        }
    };
    Race::new(&format!("Agents {work}"), AGENTS)
        .with("hand-written", by_hand)
        .with("mobmind", sleepers)
        .run()
}

/// Nobody wakes during a run.
pub fn waiting_in_steps() {
    const AGENTS: usize = 10_000;
    let waiting = |setting: &str| {
        let text = format!("tasks.work = {{}}\n[state.asleep]\n{setting}\n[state.listening]");
        Sleepers(Counted::new(
            &Brain::from_toml(&text).expect("it is valid"),
            AGENTS,
        ))
    };
    let in_step = |step| {
        waiting(&format!(
            "steps = ['{step}']\ngo = [{{ to = 'listening', done = true }}]"
        ))
    };
    let by_hand = || SleepersByHand {
        sleepers: (0..AGENTS).map(|_| Sleeper::Asleep(0.0)).collect(),
        woken: 0,
    };
    Race::new("Agents that wait", AGENTS)
        .with("on after", || {
            waiting("go = [{ to = 'listening', after = '60s' }]")
        })
        .with("in a wait", || in_step("wait(60s)"))
        .with("in a task", || in_step("work()"))
        .with("hand-written", by_hand)
        .run();
}

pub fn churn(chart: &mut Chart) {
    let brain = Brain::from_toml(FLIPPER).expect("it is valid");
    let by_hand = || FlippersByHand {
        flippers: vec![(Side::Left, 0.0); AGENTS],
        distances: vec![0.0; AGENTS],
        entries: [AGENTS as u64, 0],
    };
    let times = Race::new("Every agent changes on every step", AGENTS)
        .with("hand-written", by_hand)
        .with("mobmind", || Flippers(Counted::new(&brain, AGENTS)))
        .run();
    println!(
        "  mobmind: {:.2} times the hand-written time",
        times[1] / times[0]
    );
    chart.add("The step: 100,000 all changing", times[0], times[1]);
}

struct Sleepers(Counted);

impl Contender for Sleepers {
    fn prepare(&mut self, _: u32) {}

    fn step(&mut self) {
        self.0.step();
    }

    fn counts(&self) -> Vec<u64> {
        self.0.counts()
    }
}

enum Sleeper {
    Asleep(f32),
    Listening,
}

struct SleepersByHand {
    sleepers: Vec<Sleeper>,
    woken: u64,
}

impl Contender for SleepersByHand {
    fn prepare(&mut self, _: u32) {}

    fn step(&mut self) {
        for sleeper in &mut self.sleepers {
            if let Sleeper::Asleep(time) = sleeper {
                *time += STEP;
                if *time >= 60.0 {
                    *sleeper = Sleeper::Listening;
                    self.woken += 1;
                }
            }
        }
    }

    fn counts(&self) -> Vec<u64> {
        vec![self.sleepers.len() as u64, self.woken]
    }
}

struct Flippers(Counted);

impl Contender for Flippers {
    fn prepare(&mut self, step: u32) {
        let distance = self.0.crowd.brain().var("distance").expect("it has one");
        write_distances(
            self.0
                .crowd
                .column_mut(distance)
                .expect("it is this brain's"),
            step,
        );
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn counts(&self) -> Vec<u64> {
        self.0.counts()
    }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

struct FlippersByHand {
    /// Each with its time in state.
    flippers: Vec<(Side, f32)>,
    distances: Vec<f32>,
    entries: [u64; 2],
}

impl Contender for FlippersByHand {
    fn prepare(&mut self, step: u32) {
        write_distances(&mut self.distances, step);
    }

    fn step(&mut self) {
        for ((side, time), &distance) in self.flippers.iter_mut().zip(&self.distances) {
            *time += STEP;
            *side = match side {
                Side::Left if distance < 1000.0 => Side::Right,
                Side::Right if distance < 2000.0 => Side::Left,
                _ => continue,
            };
            *time = 0.0;
            self.entries[*side as usize] += 1;
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.entries.to_vec()
    }
}
