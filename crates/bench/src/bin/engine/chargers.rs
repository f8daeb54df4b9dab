//! The charger workload, in all its variations.

use std::hint::black_box;

use mobmind::{Machine, VectorLevel};
use mobmind_bench::charger::{ByHand, InCrowd, Inputs, brain};
use mobmind_bench::{Contender, STEP, measure};
use statig::prelude::*;

use crate::chart::Chart;
use crate::columns::InColumns;
use crate::race::Race;
use mobmind::{AgentId, Crowd, Error};

pub fn against_peers(agents: usize, in_words: &str, chart: &mut Chart) {
    let brain = brain();
    let times = Race::new("Charger", agents)
        .with("hand-written", || ByHand::new(agents))
        .with("statig", || WithStatig::new(agents))
        .with("mobmind", || InCrowd::new(&brain, agents))
        .with("branch-free columns", || InColumns::new(agents))
        .with("only reading the inputs", || Floor(Inputs::new(agents)))
        .run();
    println!(
        "  mobmind: {:.2} times the faster peer's speed",
        times[0].min(times[1]) / times[2]
    );
    chart.add(
        &format!("The step: {in_words} chargers"),
        times[0],
        times[2],
    );
}

pub fn vector_levels() {
    let (brain, agents) = (&brain(), 100_000);
    let mut race =
        Race::new("Charger by vector level", agents).with("hand-written", || ByHand::new(agents));
    for level in VectorLevel::available() {
        race = race.with(&level.to_string(), move || {
            let mut chargers = InCrowd::new(brain, agents);
            chargers.counted.crowd.set_vector_level(level);
            chargers
        });
    }
    race.run();
}

pub fn threads() {
    let (brain, agents) = (brain(), 1_000_000);
    let on = |threads| {
        let mut chargers = InCrowd::new(&brain, agents);
        chargers.counted.crowd.set_threads(threads);
        chargers
    };
    Race::new("Charger by threads", agents)
        .with_threads()
        .with("one thread", || on(1))
        .with("two threads", || on(2))
        .run();
}

pub fn machines() {
    let agents = 1000;
    let times = Race::new("Charger as one Machine each", agents)
        .with("hand-written", || ByHand::new(agents))
        .with("closures", || InMachines::new(agents, &with_closures()))
        .with("brain file", || InMachines::new(agents, &with_file()))
        .run();
    for (name, prototype, time) in [
        ("closures", with_closures(), times[1]),
        ("brain file", with_file(), times[2]),
    ] {
        let mut kept = Vec::new();
        let heap = allocation_counter::measure(|| kept = vec![prototype.clone(); agents]);
        let bytes = heap.bytes_current as f64 / kept.len() as f64;
        println!(
            "  {name}: {:.1} times the hand-written time, {bytes:.0} bytes each",
            time / times[0]
        );
    }
}

/// Every agent has its own reach, or its own clock, that differs too little to change the counts.
pub fn tuned() {
    const AGENTS: usize = 100_000;
    let brain = brain();
    let with = |change: fn(&mut Crowd, AgentId) -> Result<(), Error>| {
        let mut chargers = InCrowd::new(&brain, AGENTS);
        let crowd = &mut chargers.counted.crowd;
        for agent in Vec::from_iter(crowd.agents()) {
            change(crowd, agent).expect("it is alive");
        }
        chargers
    };
    Race::new("Chargers that are tuned one by one", AGENTS)
        .with("hand-written, not tuned", || ByHand::new(AGENTS))
        .with("mobmind, not tuned", || InCrowd::new(&brain, AGENTS))
        .with("each with its own reach", || {
            with(|crowd, agent| crowd.tune(agent, "reach", 149.5))
        })
        .with("each with a time scale", || {
            with(|crowd, agent| crowd.set_time_scale(agent, 1.000_001))
        })
        .run();
}

pub fn memory() {
    println!("\nMemory per charger, with inputs, index and log, after a run");
    let brain = brain();
    for agents in [1000, 100_000, 1_000_000] {
        let mut kept = None;
        let heap = allocation_counter::measure(|| {
            measure(
                kept.insert(InCrowd::new(&brain, agents)),
                agents,
                &mut || (),
            );
        });
        println!(
            "  {agents:>9} agents: {:.1} bytes",
            heap.bytes_current as f64 / agents as f64
        );
    }
}

/// No contender can do less than look at every input.
struct Floor(Inputs);

impl Contender for Floor {
    fn prepare(&mut self, step: u32) {
        self.0.prepare(step);
    }

    fn step(&mut self) {
        for column in [&self.0.distances, &self.0.speeds] {
            black_box(column.iter().fold(0, |all, value| all | value.to_bits()));
        }
    }

    fn counts(&self) -> Vec<u64> {
        Vec::new()
    }
}

#[derive(Default)]
struct Charger {
    time: f32,
    cooldown: f32,
}

struct Frame {
    distance: f32,
    speed: f32,
}

#[state_machine(initial = "State::spawn()")]
impl Charger {
    #[state]
    fn spawn(&mut self, context: &mut [u64; 4]) -> Outcome<State> {
        self.advance();
        if self.time >= 0.5 {
            self.go(State::chase(), &mut context[1])
        } else {
            Handled
        }
    }

    #[state]
    fn chase(&mut self, context: &mut [u64; 4], event: &Frame) -> Outcome<State> {
        self.advance();
        let strikes = event.distance < 150.0 && (self.cooldown <= 0.0 || event.distance < 16.0);
        if strikes {
            self.go(State::windup(), &mut context[2])
        } else {
            Handled
        }
    }

    #[state]
    fn windup(&mut self, context: &mut [u64; 4]) -> Outcome<State> {
        self.advance();
        if self.time >= 0.75 {
            self.go(State::dash(), &mut context[3])
        } else {
            Handled
        }
    }

    #[state(exit_action = "cool_down")]
    fn dash(&mut self, context: &mut [u64; 4], event: &Frame) -> Outcome<State> {
        self.advance();
        if event.speed < 25.0 {
            self.go(State::chase(), &mut context[1])
        } else {
            Handled
        }
    }

    #[action]
    fn cool_down(&mut self) {
        self.cooldown = 2.0;
    }
}

impl Charger {
    fn advance(&mut self) {
        self.time += STEP;
        self.cooldown -= STEP;
    }

    fn go(&mut self, state: State, entries: &mut u64) -> Outcome<State> {
        self.time = 0.0;
        *entries += 1;
        Transition(state)
    }
}

struct WithStatig {
    chargers: Vec<statig::blocking::InitializedStateMachine<Charger>>,
    inputs: Inputs,
    entries: [u64; 4],
}

impl WithStatig {
    fn new(agents: usize) -> Self {
        let mut entries = [agents as u64, 0, 0, 0];
        let spawn = |_| {
            Charger::default()
                .uninitialized_state_machine()
                .init_with_context(&mut entries)
        };
        Self {
            chargers: (0..agents).map(spawn).collect(),
            inputs: Inputs::new(agents),
            entries,
        }
    }
}

impl Contender for WithStatig {
    fn prepare(&mut self, step: u32) {
        self.inputs.prepare(step);
    }

    fn step(&mut self) {
        for (charger, (&distance, &speed)) in self.chargers.iter_mut().zip(self.inputs.iter()) {
            charger.handle_with_context(&Frame { distance, speed }, &mut self.entries);
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.entries.to_vec()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Spawn,
    Chase,
    Windup,
    Dash,
}

/// What a machine's hooks are lent.
#[derive(Default)]
struct Body {
    distance: f32,
    speed: f32,
    cooldown: f32,
    entries: [u64; 4],
}

type Mind = Machine<Body, Mode>;

fn counting(builder: mobmind::MachineBuilder<Body, Mode>) -> Mind {
    let modes = [Mode::Spawn, Mode::Chase, Mode::Windup, Mode::Dash];
    let counting = modes.into_iter().fold(builder, |builder, mode| {
        builder.on_enter(mode, move |body, _| body.entries[mode as usize] += 1)
    });
    counting.build().expect("the states are valid")
}

fn with_closures() -> Mind {
    let builder = Mind::builder()
        .on_update(Mode::Spawn, |_, mind| {
            if mind.time() >= 0.5 {
                mind.switch_to(Mode::Chase);
            }
        })
        .on_update(Mode::Chase, |body, mind| {
            if body.distance < 150.0 && (body.cooldown <= 0.0 || body.distance < 16.0) {
                mind.switch_to(Mode::Windup);
            }
        })
        .on_update(Mode::Windup, |_, mind| {
            if mind.time() >= 0.75 {
                mind.switch_to(Mode::Dash);
            }
        })
        .on_update(Mode::Dash, |body, mind| {
            if body.speed < 25.0 {
                mind.switch_to(Mode::Chase);
            }
        })
        .on_exit(Mode::Dash, |body, _| body.cooldown = 2.0);
    counting(builder)
}

fn with_file() -> Mind {
    counting(Mind::with_brain(&brain()))
}

struct InMachines {
    /// Each with its cooldown.
    minds: Vec<(Mind, f32)>,
    inputs: Inputs,
    body: Body,
}

impl InMachines {
    fn new(agents: usize, prototype: &Mind) -> Self {
        Self {
            minds: vec![(prototype.clone(), 0.0); agents],
            inputs: Inputs::new(agents),
            body: Body::default(),
        }
    }
}

impl Contender for InMachines {
    fn prepare(&mut self, step: u32) {
        self.inputs.prepare(step);
        for ((mind, _), (&distance, &speed)) in self.minds.iter_mut().zip(self.inputs.iter()) {
            if mind.brain().vars().len() > 0 {
                mind.set("distance", distance)
                    .and(mind.set("speed", speed))
                    .expect("it has them");
            }
        }
    }

    fn step(&mut self) {
        let body = &mut self.body;
        for ((mind, cooldown), (&distance, &speed)) in self.minds.iter_mut().zip(self.inputs.iter())
        {
            (body.distance, body.speed, body.cooldown) = (distance, speed, *cooldown - STEP);
            mind.step(body, STEP).expect("its hooks make no mistake");
            *cooldown = body.cooldown;
        }
    }

    fn counts(&self) -> Vec<u64> {
        self.body.entries.to_vec()
    }
}
