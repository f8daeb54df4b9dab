//! Random numbers. Each agent has its own RNG, so that no other agent can affect its trace.

use super::Run;
use crate::agent::{Agent, Slots};
use crate::brain::Offset;
use crate::chart::StateIndex;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// What a roll is for. Those made from one state of the RNG are independent of each other.
#[derive(Clone, Copy)]
pub(super) enum Roll {
    /// The `pick` of a transition.
    Pick(usize),
    /// The `chance` of a transition.
    Chance(usize),
    /// A `random` of the action at hand.
    Random(u32),
    /// A random chooser's pick.
    Child(StateIndex),
    /// The `chance` of a chooser's child.
    Entry,
}

impl Agent<'_> {
    /// A seed for chance that is drawn outside the rules, as a body's is. It follows from the agent's
    /// seed and its draws so far, and changes neither. It is the same for all agents of a brain that
    /// leaves nothing to chance.
    pub fn chance_seed(&self) -> u64 {
        let slot = self.layout().rng;
        mix(!slot.map_or(0, |slot| u64::from_le_bytes(self.record.read(slot))))
    }

    /// A fraction in `[0, 1)`. Looking does not advance the RNG, so that choosing stays free of
    /// effects; acting on the result does.
    pub(super) fn peek_roll(&self, roll: Roll) -> f64 {
        let salt = match roll {
            Roll::Pick(transition) => transition as u64 + 1,
            Roll::Chance(transition) => 1 << 32 | transition as u64,
            Roll::Random(position) => 2 << 32 | u64::from(position),
            Roll::Child(state) => 3 << 32 | u64::from(state),
            Roll::Entry => 4 << 32,
        };
        let rng = self
            .layout()
            .rng
            .map_or(0, |slot| u64::from_le_bytes(self.record.read(slot)));
        let roll = mix(rng ^ mix(salt));
        (roll >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(super) fn is_lucky(&self, roll: Roll, chance: f32) -> bool {
        self.peek_roll(roll) < f64::from(chance)
    }

    /// From `low` up to, but never reaching, `high`.
    pub(super) fn between(&self, position: u32, low: f32, high: f32) -> f32 {
        let share = (f64::from(high) - f64::from(low)) * self.peek_roll(Roll::Random(position));
        let number = (f64::from(low) + share) as f32;
        if number == high { low } else { number }
    }
}

impl Run<'_> {
    pub fn seed(&mut self, seed: u64) {
        if let Some(slot) = self.layout.rng {
            self.record.write(slot, mix(seed).to_le_bytes());
        }
    }

    pub fn roll(&mut self) -> u32 {
        let Some(slot) = self.layout.rng else {
            return 0;
        };
        let rng = u64::from_le_bytes(self.record.read(slot)).wrapping_add(GOLDEN_GAMMA);
        self.record.write(slot, rng.to_le_bytes());
        (mix(rng) >> 32) as u32
    }

    pub fn draw(&mut self, slot: Offset) {
        let roll = self.roll();
        self.record.write(slot, roll.to_le_bytes());
    }
}
