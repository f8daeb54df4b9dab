//! The shipped enemies as one would write them by hand: an enum, a few counters and a `match`.
//!
//! Times are counted in steps, which is as cheap as they get. Each rolls the same dice as its brain,
//! so that both reach the same counts.

mod boss;
mod charger;
mod duelist;
mod elder_golem;
mod golem;
mod guard;
mod kiter;

pub use boss::{Boss, damage};
pub use charger::Charger;
pub use duelist::Duelist;
pub use elder_golem::ElderGolem;
pub use golem::Golem;
pub use guard::Guard;
pub use kiter::Kiter;

use mobmind::Brain;

use crate::game::{Enemy, shipped};

/// An enemy written by hand, and how a game talks to the brain that does the same.
pub trait Twin: Sized + 'static {
    const NAME: &str;
    /// The states and cues that it counts, in the order of its tally.
    const COUNTED: &[&str];
    /// The state in which the game moves it.
    const MOVING: &str;
    /// The inputs that [`hand_over`](Self::hand_over) writes, by their positions here.
    const NUMBERS: &[&str] = &[];
    const FLAGS: &[&str] = &[];
    /// The event that a blow sends, and whether it carries the damage.
    const BLOW: Option<(&str, bool)> = None;
    /// The flag that the game clears when a fight is over.
    const FIGHTING: Option<&str> = None;

    fn hand_over(inputs: &mut impl Inputs);

    fn spawn(seed: u64, tally: &mut Tally) -> Self;
    fn take_blow(&mut self, _damage: f32, _tally: &mut Tally) {}
    fn end_fight(&mut self) {}
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally);
    fn is_moving(&self) -> bool;

    fn brain() -> Brain {
        shipped(&format!("{}.brain.toml", Self::NAME))
    }
}

/// Takes a brain's inputs from the game's enemies.
pub trait Inputs {
    fn number(&mut self, position: usize, read: impl Fn(&Enemy) -> f32);
    fn flag(&mut self, position: usize, read: impl Fn(&Enemy) -> bool);
}

/// How often each state was entered, and each cue given.
#[derive(Default)]
pub struct Tally(pub [u64; 20]);

/// An agent's RNG.
#[derive(Clone)]
struct Dice(u64);

const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0) >> 32
    }

    /// A time of up to so many steps, rounded up to whole ones.
    fn steps_within(&mut self, most: u64) -> u16 {
        const TICKS: u64 = 705_600_000 / 64;
        ((most * TICKS * self.roll()) >> 32).div_ceil(TICKS) as u16
    }

    /// A fraction, for the `pick` of the transition at this position in the brain.
    fn pick(&mut self, transition: u64) -> f64 {
        let bits = mix(self.0 ^ mix(transition + 1));
        self.roll();
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }
}
