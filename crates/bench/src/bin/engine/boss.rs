//! The arena's boss: nested and parallel, with timers, chance, a lock, payloads and a suspension.
//!
//! Its distance and speed are the charger workload's. Health falls through all three phases, at a
//! different time for each agent, and on each step one agent in 256 is hit.

use mobmind::{Brain, EventId, Value, Var};
use mobmind_bench::charger::{InCrowd, Inputs};
use mobmind_bench::{Contender, spread};

use crate::chart::Chart;
use crate::game;
use crate::race::Race;
use crate::twins::{Boss, Tally, Twin, damage};

const AGENTS: usize = 100_000;

pub fn run(chart: &mut Chart) {
    let brain = Boss::brain();
    let times = Race::new("Boss", AGENTS)
        .with("hand-written", ByHand::new)
        .with("mobmind", || Bosses::new(&brain))
        .run();
    chart.add("The step: 100,000 bosses", times[0], times[1]);
}

fn write_healths(healths: &mut [f32], step: u32) {
    for (agent, health) in healths.iter_mut().enumerate() {
        *health = game::health(agent, step);
    }
}

fn list_hits(hit: &mut Vec<usize>, step: u32) {
    hit.clear();
    hit.extend((0..AGENTS).filter(|&agent| ((spread(agent) >> 16) + step).is_multiple_of(256)));
}

struct Bosses {
    inner: InCrowd,

    health: Var<f32>,
    hit_event: EventId,
    hit: Vec<usize>,
}

impl Bosses {
    fn new(brain: &Brain) -> Self {
        let inner = InCrowd::new(brain, AGENTS);
        Self {
            health: brain.var("health").expect("it has one"),
            hit_event: brain.event("hit").expect("it takes it"),
            hit: Vec::new(),
            inner,
        }
    }
}

impl Contender for Bosses {
    fn prepare(&mut self, step: u32) {
        self.inner.prepare(step);
        write_healths(
            self.inner
                .counted
                .crowd
                .column_mut(self.health)
                .expect("it has one"),
            step,
        );
        list_hits(&mut self.hit, step);
    }

    fn step(&mut self) {
        for &agent in &self.hit {
            let crowd = &mut self.inner.counted.crowd;
            let id = crowd.agent_at(agent).expect("none is despawned");
            crowd
                .send_with(id, self.hit_event, &[Value::Number(damage(agent))])
                .expect("it is alive");
        }
        self.inner.step();
    }

    fn counts(&self) -> Vec<u64> {
        self.inner.counts()
    }
}

struct ByHand {
    bosses: Vec<Boss>,
    inputs: Inputs,
    healths: Vec<f32>,
    hit: Vec<usize>,
    tally: Tally,
}

impl ByHand {
    fn new() -> Self {
        let mut tally = Tally::default();
        let bosses = (0..AGENTS as u64)
            .map(|seed| Boss::spawn(seed, &mut tally))
            .collect();
        Self {
            bosses,
            inputs: Inputs::new(AGENTS),
            healths: vec![0.0; AGENTS],
            hit: Vec::new(),
            tally,
        }
    }
}

impl Contender for ByHand {
    fn prepare(&mut self, step: u32) {
        self.inputs.prepare(step);
        write_healths(&mut self.healths, step);
        list_hits(&mut self.hit, step);
    }

    fn step(&mut self) {
        for &agent in &self.hit {
            self.bosses[agent].take_blow(damage(agent), &mut self.tally);
        }
        let inputs = self.inputs.iter().zip(&self.healths);
        for (boss, ((&distance, &speed), &health)) in self.bosses.iter_mut().zip(inputs) {
            boss.think((distance, speed, health), &mut self.tally);
        }
    }

    fn counts(&self) -> Vec<u64> {
        let mut counts = self.tally.0[..Boss::COUNTED.len()].to_vec();
        // Nobody enters `dead`, the last of the states.
        counts.insert(14, 0);
        counts
    }
}
