//! Seeded random brains that use every feature, and random inputs for them.

mod native;
#[cfg(feature = "scxml")]
mod scxml;
mod steps;
mod values;

use mobmind::{Brain, StateId, Value, ValueInfo, ValueType};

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
    let of_one = |value: &Value| match *value {
        Value::Number(number) => vec![if number.is_nan() { 1 } else { number.to_bits() }],
        Value::Flag(flag) => vec![flag.into()],
        other => format!("{other:?}").bytes().map(u32::from).collect(),
    };
    values.iter().flat_map(of_one).collect()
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

    /// Like [`input`](Self::input), but it may be any variable of this brain.
    pub fn input_for(&mut self, brain: &Brain) -> (String, Value) {
        let is_other = |name| !NUMBERS.contains(&name) && !FLAGS.contains(&name);
        let others = Vec::from_iter(
            brain
                .vars()
                .filter(|var| is_other(var.name()) && !var.is_shared()),
        );
        if others.is_empty() || !self.one_in(3) {
            let (name, value) = self.input();
            return (name.to_owned(), value);
        }
        let var = self.pick(&others);
        (var.name().to_owned(), self.value(var))
    }

    fn value<Id: Copy>(&mut self, holder: ValueInfo<'_, Id>) -> Value {
        match holder.value_type() {
            ValueType::Number if holder.name() == "daze" => self.pick(&[-1.0, 0.1, 0.3]).into(),
            ValueType::Number => (self.below(10) as f32).into(),
            ValueType::Flag => self.one_in(2).into(),
            ValueType::Int => Value::Int(self.below(12) as i64 - 2),
            ValueType::Choice => Value::Choice(*self.pick(&Vec::from_iter(holder.choices()))),
            _ if self.one_in(4) => Value::None,
            ValueType::Entity => Value::Entity(self.pick(&[0, 7, (1 << 53) + 1, u64::MAX])),
            ValueType::Point => Value::Point([self.below(2) as f32, -0.5, 1e9]),
            other => panic!("no value of the type {other} can be made"),
        }
    }

    /// The rate of an agent's clock.
    pub fn time_scale(&mut self) -> f32 {
        self.pick(&[0.0, 0.3, 0.5, 1.0, 1.0, 2.0])
    }

    /// A param and a value for it.
    pub fn param(&mut self, brain: &Brain) -> (&'static str, Value) {
        match self.below(4) {
            3 if let Ok(stance) = brain.param_info("stance") => ("stance", self.value(stance)),
            0 => ("pace", self.pick(&[0.05, 0.2, 0.6]).into()),
            1 => ("limit", (self.below(10) as f32).into()),
            _ => ("eager", self.one_in(2).into()),
        }
    }

    /// An event, with a payload if it has one in this brain.
    pub fn event(&mut self, brain: &Brain) -> (&'static str, Vec<Value>) {
        let has_spot = brain.events().any(|event| event.name() == "spot");
        let name = if has_spot && self.one_in(4) {
            "spot"
        } else {
            self.pick(&EVENTS)
        };
        let fields = brain
            .events()
            .filter(|event| event.name() == name)
            .flat_map(|event| event.field_infos());
        (name, fields.map(|field| self.value(field)).collect())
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
    load(seed, native::brain_text(seed, false))
}

/// The same, with many choices that may have no option and many restarts of timers.
pub fn reflexes(seed: u64) -> Brain {
    load(seed, native::brain_text(seed, true))
}

fn load(seed: u64, mut text: String) -> Brain {
    // A claim that could be entered without waiting is refused, so such a brain loses its claims.
    let loaded = Brain::from_toml(&text).or_else(|faults| {
        if !text.contains("claim =")
            || !faults
                .iter()
                .all(|fault| fault.message().contains("wait for its token"))
        {
            return Err(faults);
        }
        text = text.replace("claim =", "# claim =");
        Brain::from_toml(&text)
    });
    loaded.unwrap_or_else(|faults| panic!("seed {seed}:\n{faults}\n{text}"))
}

/// An SCXML chart with the same variables and events, but no params, timers or payloads.
#[cfg(feature = "scxml")]
pub fn chart(seed: u64) -> Brain {
    let text = scxml::chart_text(seed);
    Brain::load("random.scxml", &text)
        .unwrap_or_else(|faults| panic!("seed {seed}:\n{text}\n{faults}"))
}
