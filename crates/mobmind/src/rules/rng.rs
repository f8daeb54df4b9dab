//! Random numbers. Each agent has its own RNG, so that no other agent can affect its trace.

use super::Run;
use crate::agent::{Agent, Slots};
use crate::brain::Offset;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Agent<'_> {
    /// A fraction in `[0, 1)` for this transition. Looking does not move the RNG, so that
    /// choosing stays free of effects; taking the transition does.
    pub(super) fn peek_roll(&self, transition: usize) -> f64 {
        let rng = self
            .layout()
            .rng
            .map_or(0, |slot| u64::from_le_bytes(self.record.read(slot)));
        let roll = mix(rng ^ mix(transition as u64 + 1));
        (roll >> 11) as f64 / (1_u64 << 53) as f64
    }
}

impl Run<'_> {
    pub fn seed(&mut self, seed: u64) {
        if let Some(slot) = self.layout.rng {
            self.record.write(slot, mix(seed).to_le_bytes());
        }
    }

    pub(super) fn roll(&mut self) -> u32 {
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
