//! Interrupt and return.
//!
//! The target of a suspending transition **keeps** the states that it displaced, in its stack slot. A
//! state keeps one suspension at most, which bounds the depth. If it is left by anything but a
//! `return` or its own re-entry, the states that it keeps are exited after it.

use super::{Goal, Move, Obstacle, Run};
use crate::agent::{Agent, Slots};
use crate::chart::StateIndex;
use crate::log::Change;

impl Agent<'_> {
    /// The outermost of the states that `keeper` keeps.
    pub(crate) fn first_kept(&self, keeper: StateIndex) -> Option<StateIndex> {
        let stack_slot = self.layout().state(keeper).stack_slot?;
        self.record
            .states(stack_slot, 0..self.layout().lanes)
            .next()
    }

    /// Who keeps `top` and its descendants on the way to `target`. Nobody, if the way leads back
    /// into `top`: a state cannot be both active and suspended.
    pub(super) fn keeper_for(
        &self,
        target: StateIndex,
        top: StateIndex,
    ) -> Result<Option<StateIndex>, Obstacle> {
        let chart = self.chart();
        if chart.contains(top, target) {
            return Ok(None);
        }
        match self
            .suspended()
            .find(|&(state, _)| chart.contains(state, target))
        {
            Some((state, _)) => Err(Obstacle::Suspended(state)),
            None => Ok(Some(target)),
        }
    }
}

impl Run<'_> {
    pub(super) fn suspend(&mut self, state: StateIndex, keeper: StateIndex) {
        let Some(stack_slot) = self.layout.state(keeper).stack_slot else {
            return;
        };
        // The step under way does not count for it, or its timed actions would miss that stretch.
        let uncounted = if self.work.returned.contains(&state) {
            0
        } else {
            self.untimed
        };
        let time = (self.agent().ticks_in(state) - uncounted).max(0);
        let lane = self.layout.state(state).lanes.start;
        self.log(Change::Suspend, state);
        self.record.fill_lane(stack_slot, lane, state, time);
        self.record.clear_lane(0, lane);
    }

    /// Whether a keeper that this move exits holds on to what it keeps.
    pub(super) fn spares(&self, taken: &Move, keeper: StateIndex) -> bool {
        match (taken.goal, taken.leaves, self.agent().first_kept(keeper)) {
            (Goal::Return(returning), ..) => returning == keeper,
            (Goal::One(target), Some(top), Some(first)) => {
                self.chart.target_state(target) == keeper && !self.chart.is_inside(first, top)
            }
            _ => false,
        }
    }

    /// Exits the states that `keeper` keeps, and those that they keep.
    pub fn abandon(&mut self, keeper: StateIndex) {
        let mut keepers = std::mem::take(&mut self.work.abandoning);
        keepers.push(keeper);
        // A stack of our own, since a chain of keepers can be as long as the brain.
        while let Some(&keeper) = keepers.last() {
            let stack_slot = self.layout.state(keeper).stack_slot;
            let innermost = |stack_slot| {
                self.record
                    .states(stack_slot, 0..self.layout.lanes)
                    .next_back()
            };
            let Some((stack_slot, state)) = stack_slot.zip(stack_slot.and_then(innermost)) else {
                keepers.pop();
                continue;
            };
            let lane = self.layout.state(state).lanes.start;
            let time = self.record.lane_time(stack_slot, lane);
            self.record.clear_lane(stack_slot, lane);
            self.exit(state, time);
            keepers.push(state);
        }
        self.work.abandoning = keepers;
    }

    pub(super) fn bring_back(&mut self, keeper: StateIndex) {
        let Some(stack_slot) = self.layout.state(keeper).stack_slot else {
            return;
        };
        for lane in 0..self.layout.lanes {
            if let Some(state) = self.record.lane(stack_slot, lane) {
                let entered = self.now - self.record.lane_time(stack_slot, lane);
                self.record.fill_lane(0, lane, state, entered);
                self.record.clear_lane(stack_slot, lane);
                self.forget_held(state);
                self.work.returned.push(state);
                self.log(Change::Return, state);
                self.restart_tasks(state);
            }
        }
    }
}
