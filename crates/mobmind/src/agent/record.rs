//! Reading and writing the slots of an agent's record.

use std::ops::Range;

use crate::brain::{Layout, Offset};
use crate::chart::{ROOT, StateIndex};
use crate::time::{MAX_CLOCK, NEVER, Ticks};
use crate::value::{Bits, Value};

/// The slots of a record, as laid out by [`Layout`].
pub(crate) trait Slots {
    fn read<const N: usize>(&self, offset: Offset) -> [u8; N];
    fn write<const N: usize>(&mut self, offset: Offset, bytes: [u8; N]);

    #[inline]
    fn ticks(&self, offset: Offset) -> Ticks {
        Ticks::from_le_bytes(self.read(offset))
    }

    #[inline]
    fn set_ticks(&mut self, offset: Offset, ticks: Ticks) {
        self.write(offset, ticks.to_le_bytes());
    }

    #[inline]
    fn word(&self, offset: Offset) -> u32 {
        u32::from_le_bytes(self.read(offset))
    }

    /// One of the values that start at `base`.
    #[inline]
    fn value(&self, base: Offset, position: usize) -> Value {
        Bits(self.read(base + position * Bits::SIZE)).into()
    }

    #[inline]
    fn set_value(&mut self, base: Offset, position: usize, value: Value) {
        self.write(base + position * Bits::SIZE, Bits::from(value).0);
    }

    /// The state that was picked last, and how often in a row.
    fn streak(&self, offset: Offset) -> Option<(StateIndex, u32)> {
        Some((self.state(offset)?, self.word(offset + 2)))
    }

    fn set_streak(&mut self, offset: Offset, state: StateIndex, count: u32) {
        self.write(offset, state.to_le_bytes());
        self.write(offset + 2, count.to_le_bytes());
    }

    /// Makes it the record of an agent that has yet to spawn.
    fn make_blank(&mut self, layout: &Layout);

    /// The state in a slot, if there is one. The root stands for none.
    #[inline]
    fn state(&self, offset: Offset) -> Option<StateIndex> {
        Some(StateIndex::from_le_bytes(self.read(offset))).filter(|&state| state != ROOT)
    }

    /// The state in one of the lanes that start at `base`: zero, or a stack slot.
    #[inline]
    fn lane(&self, base: Offset, lane: usize) -> Option<StateIndex> {
        self.state(base + lane * Layout::LANE_SIZE)
    }

    #[inline]
    fn lane_time(&self, base: Offset, lane: usize) -> Ticks {
        self.ticks(base + lane * Layout::LANE_SIZE + 2)
    }

    #[inline]
    fn fill_lane(&mut self, base: Offset, lane: usize, state: StateIndex, time: Ticks) {
        self.write(base + lane * Layout::LANE_SIZE, state.to_le_bytes());
        self.set_ticks(base + lane * Layout::LANE_SIZE + 2, time);
    }

    #[inline]
    fn clear_lane(&mut self, base: Offset, lane: usize) {
        self.fill_lane(base, lane, ROOT, 0);
    }

    /// The states in these lanes, in document order.
    #[inline]
    fn states(
        &self,
        base: Offset,
        lanes: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = StateIndex> + Clone {
        lanes.filter_map(move |lane| self.lane(base, lane))
    }

    /// Moves every point in time by `ticks`, for when the agent changes clocks.
    fn shift_time(&mut self, layout: &Layout, ticks: Ticks) {
        let shifted = |time: Ticks| time.saturating_add(ticks).max(-2 * MAX_CLOCK);
        for lane in 0..layout.lanes {
            if let Some(state) = self.lane(0, lane) {
                self.fill_lane(0, lane, state, shifted(self.lane_time(0, lane)));
            }
        }
        for &moment in &layout.moments {
            if self.ticks(moment) != NEVER {
                self.set_ticks(moment, shifted(self.ticks(moment)));
            }
        }
    }
}

impl Slots for [u8] {
    fn make_blank(&mut self, layout: &Layout) {
        self[..layout.blank.len()].copy_from_slice(&layout.blank);
    }

    #[inline]
    fn read<const N: usize>(&self, offset: Offset) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self[offset..offset + N]);
        bytes
    }

    #[inline]
    fn write<const N: usize>(&mut self, offset: Offset, bytes: [u8; N]) {
        self[offset..offset + N].copy_from_slice(&bytes);
    }
}
