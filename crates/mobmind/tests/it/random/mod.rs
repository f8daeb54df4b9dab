//! Seeded random brains that use every feature, and random inputs for them.

mod native;
#[cfg(feature = "scxml")]
mod scxml;

use mobmind::{Brain, StateId, Value};
pub use native::brain_text;

pub const NUMBERS: [&str; 3] = ["a", "b", "c"];
pub const FLAGS: [&str; 2] = ["f", "g"];
/// `hit` carries a number.
pub const EVENTS: [&str; 3] = ["ping", "pong", "hit"];

/// More cases with `MOBMIND_CASES=100000 cargo test --release`.
pub fn cases(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("MOBMIND_CASES").map_or(default, |cases| cases.parse().unwrap())
}

/// Values as bits, so that a NaN equals itself.
pub fn bits(values: &[Value]) -> Vec<u32> {
    let number = |value: &Value| {
        value
            .as_number()
            .unwrap_or(f32::from(value.as_flag() == Some(true)))
    };
    values
        .iter()
        .map(number)
        .map(|number| if number.is_nan() { 1 } else { number.to_bits() })
        .collect()
}

/// SplitMix64, so that a seed means the same everywhere.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// A variable and a value for it; now and then one that is not finite.
    pub fn input(&mut self) -> (&'static str, Value) {
        match self.below(40) {
            0 => (
                self.pick(&NUMBERS),
                self.pick(&[f32::NAN, f32::INFINITY, -0.0]).into(),
            ),
            1..15 => (self.pick(&FLAGS), self.one_in(2).into()),
            _ => (self.pick(&NUMBERS), (self.below(10) as f32).into()),
        }
    }

    /// A param and a value for it.
    pub fn param(&mut self) -> (&'static str, Value) {
        match self.below(3) {
            0 => ("pace", self.pick(&[0.05, 0.2, 0.6]).into()),
            1 => ("limit", (self.below(10) as f32).into()),
            _ => ("eager", self.one_in(2).into()),
        }
    }

    /// An event, with a payload if it has one in this brain.
    pub fn event(&mut self, brain: &Brain) -> (&'static str, Vec<Value>) {
        let name = self.pick(&EVENTS);
        let fields = brain
            .events()
            .filter(|event| event.name() == name)
            .flat_map(|event| event.fields());
        (
            name,
            fields.map(|_| (self.below(10) as f32).into()).collect(),
        )
    }

    pub fn state(&mut self, brain: &Brain) -> StateId {
        self.pick(&brain.states().map(|state| state.id()).collect::<Vec<_>>())
    }

    /// The length of a step: mostly the same, sometimes zero, odd or long.
    pub fn step(&mut self) -> f64 {
        match self.below(12) {
            0 => self.pick(&[0.0, 0.013, 1.0 / 60.0, 0.35]),
            _ => 0.05,
        }
    }
}

/// The brain of this seed. Its chains of transitions may be cut off.
pub fn brain(seed: u64) -> Brain {
    let text = brain_text(seed);
    Brain::from_toml(&text).unwrap_or_else(|faults| panic!("seed {seed}:\n{text}\n{faults}"))
}

/// An SCXML chart with the same variables and events, but no params, timers or payloads.
#[cfg(feature = "scxml")]
pub fn chart(seed: u64) -> Brain {
    let text = scxml::chart_text(seed);
    Brain::load("random.scxml", &text)
        .unwrap_or_else(|faults| panic!("seed {seed}:\n{text}\n{faults}"))
}
