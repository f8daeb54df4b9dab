//! The arena's boss: nested and parallel, with timers, chance, a lock, payloads and a suspension.
//!
//! Its distance and speed are the charger workload's. Health falls through all three phases, at a
//! different time for each agent, and on each step one agent in 256 is hit.

use mobmind::{Brain, EventId, Value, Var};
use mobmind_bench::charger::{InCrowd, Inputs};
use mobmind_bench::{Contender, spread};

use crate::chart::Chart;
use crate::race::Race;

const AGENTS: usize = 100_000;

pub fn run(chart: &mut Chart) {
    let text = mobmind_brains::text("boss.brain.toml").expect("it is shipped");
    let brain = Brain::load("boss.brain.toml", text).expect("it is valid");
    let times = Race::new("Boss", AGENTS)
        .with("hand-written", || ByHand::new(&brain))
        .with("mobmind", || Bosses::new(&brain))
        .run();
    chart.add("100,000 bosses", times[0], times[1]);
}

fn write_healths(healths: &mut [f32], step: u32) {
    for (agent, health) in healths.iter_mut().enumerate() {
        *health = 1.0 - (step + (spread(agent) >> 12) % 256) as f32 / 900.0;
    }
}

/// Enough to stun half of the agents.
fn damage(agent: usize) -> f32 {
    [10.0, 20.0][agent % 2]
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

/// What the hand-written boss counts: its states in document order, then its cues.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Spawn,
    Fight,
    Body,
    Hunt,
    Chase,
    Windup,
    Dash,
    Barrage,
    Stunned,
    Roar,
    Phase,
    Stalking,
    Summoning,
    Frenzy,
    Shoot = 15,
    Volley,
    Summon,
    AcquireTarget,
    Alarm,
}

struct Tally {
    counts: [u64; 20],
    /// The same dice give the same counts only if a choice is rolled as the engine rolls it.
    pick_salt: u64,
}

impl Tally {
    fn add(&mut self, marks: &[Mark]) {
        marks
            .iter()
            .for_each(|&mark| self.counts[mark as usize] += 1);
    }
}

/// Times are counted in steps, which is as cheap as they get.
#[derive(Clone)]
struct Boss {
    body: Mark,
    phase: Mark,
    suspended: Mark,
    body_time: u16,
    phase_time: u16,
    suspended_time: u16,
    rest: u16,
    strain: f32,
    dice: u64,
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Boss {
    fn roll(&mut self) -> u64 {
        self.dice = self.dice.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.dice) >> 32
    }

    fn is_hunting(&self) -> bool {
        matches!(
            self.body,
            Mark::Chase | Mark::Windup | Mark::Dash | Mark::Barrage
        )
    }

    fn enter(&mut self, body: Mark, tally: &mut Tally) {
        (self.body, self.body_time) = (body, 0);
        tally.add(&[body]);
        match body {
            Mark::Chase => {
                tally.add(&[Mark::AcquireTarget]);
                let extra = (705_600_000 * self.roll()) >> 32;
                self.rest = 96 + extra.div_ceil(705_600_000 / 64) as u16;
            }
            Mark::Windup => tally.add(&[Mark::AcquireTarget]),
            Mark::Stunned => self.strain = 0.0,
            Mark::Roar => {
                tally.add(&[Mark::Alarm, Mark::Summon]);
                self.strain = 0.0;
            }
            _ => {}
        }
    }

    fn pick_attack(&mut self, distance: f32, tally: &Tally) -> Mark {
        let (dash, barrage) = (
            f64::from((260.0 - distance).max(0.0)),
            f64::from(distance.min(260.0) / 2.0),
        );
        let roll = (mix(self.dice ^ tally.pick_salt) >> 11) as f64 / (1_u64 << 53) as f64;
        self.roll();
        if roll * (dash + barrage) < dash {
            Mark::Windup
        } else {
            Mark::Barrage
        }
    }

    /// Says whether the body's state stayed as it was.
    fn move_body(&mut self, distance: f32, speed: f32, tally: &mut Tally) -> bool {
        let next = match self.body {
            Mark::Chase if self.rest == 0 => self.pick_attack(distance, tally),
            Mark::Windup if self.body_time >= 48 => Mark::Dash,
            Mark::Dash if self.body_time < 32 => return true,
            Mark::Dash if speed < 25.0 => Mark::Chase,
            Mark::Barrage if self.body_time >= 64 => Mark::Chase,
            Mark::Stunned if self.body_time >= 64 => {
                (self.body, self.body_time) = (self.suspended, self.suspended_time);
                return false;
            }
            Mark::Roar if self.body_time >= 96 => {
                tally.add(&[Mark::Hunt]);
                Mark::Chase
            }
            _ if self.strain >= 20.0 && self.is_hunting() => {
                (self.suspended, self.suspended_time) = (self.body, self.body_time - 1);
                Mark::Stunned
            }
            _ => return true,
        };
        self.enter(next, tally);
        false
    }

    fn step(&mut self, (distance, speed, health): (f32, f32, f32), tally: &mut Tally) {
        self.body_time += 1;
        if self.body == Mark::Spawn {
            if self.body_time >= 64 {
                tally.add(&[
                    Mark::Fight,
                    Mark::Body,
                    Mark::Hunt,
                    Mark::Phase,
                    Mark::Stalking,
                ]);
                self.enter(Mark::Chase, tally);
            }
            return;
        }
        self.phase_time += 1;
        self.rest = self.rest.saturating_sub(1);
        let stayed = self.move_body(distance, speed, tally);
        let next_phase = match self.phase {
            Mark::Stalking if health < 2.0 / 3.0 => Some(Mark::Summoning),
            Mark::Summoning if health < 1.0 / 3.0 => Some(Mark::Frenzy),
            _ => None,
        };
        if let Some(phase) = next_phase {
            (self.phase, self.phase_time) = (phase, 0);
            tally.add(&[phase]);
            if self.body != Mark::Roar {
                self.enter(Mark::Roar, tally);
            }
            return;
        }
        match self.body {
            Mark::Chase if stayed && self.body_time.is_multiple_of(32) => {
                tally.add(&[Mark::AcquireTarget])
            }
            Mark::Barrage if stayed && self.body_time == 39 => {
                tally.add(&[Mark::AcquireTarget, Mark::Volley])
            }
            _ => {}
        }
        match self.phase {
            Mark::Summoning if self.phase_time.is_multiple_of(7 * 64) => tally.add(&[Mark::Summon]),
            Mark::Frenzy if self.phase_time.is_multiple_of(2 * 64) => tally.add(&[Mark::Shoot; 3]),
            _ => {}
        }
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
    fn new(brain: &Brain) -> Self {
        let pick = brain
            .transitions()
            .position(|transition| transition.weights().count() > 0);
        let mut tally = Tally {
            counts: [0; 20],
            pick_salt: mix(pick.expect("it picks") as u64 + 1),
        };
        tally.counts[Mark::Spawn as usize] = AGENTS as u64;
        let boss = |seed| Boss {
            body: Mark::Spawn,
            phase: Mark::Stalking,
            suspended: Mark::Chase,
            body_time: 0,
            phase_time: 0,
            suspended_time: 0,
            rest: 0,
            strain: 0.0,
            dice: mix(seed),
        };
        let bosses = (0..AGENTS as u64).map(boss).collect();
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
            if self.bosses[agent].is_hunting() {
                self.bosses[agent].strain += damage(agent);
            }
        }
        let inputs = self.inputs.iter().zip(&self.healths);
        for (boss, ((&distance, &speed), &health)) in self.bosses.iter_mut().zip(inputs) {
            boss.step((distance, speed, health), &mut self.tally);
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.tally.counts.to_vec()
    }
}
