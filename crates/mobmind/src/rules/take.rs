//! Taking the chosen transitions as one: exits, actions, entries.

use std::cmp::Reverse;

use super::{Event, Goal, Move, Run, Scope};
use crate::agent::Slots;
use crate::chart::{ROOT, StateIndex};
use crate::log::{Change, Codebook};
use crate::time::Ticks;

impl Run<'_> {
    pub fn take(&mut self, moves: &[Move], event: Option<Event<'_>>) {
        match moves {
            [only] => {
                self.remember(only);
                self.leave(only);
                self.perform(only, event);
                self.arrive(only);
            }
            _ => self.take_several(moves, event),
        }
        self.square_tokens();
    }

    /// What they leave never overlaps, so ordering the moves orders all their states.
    fn take_several(&mut self, moves: &[Move], event: Option<Event<'_>>) {
        let mut ordered = std::mem::take(&mut self.work.ordered);
        ordered.extend_from_slice(moves);
        ordered.sort_unstable_by_key(|taken| Reverse(taken.leaves));
        for taken in &ordered {
            self.remember(taken);
        }
        for taken in &ordered {
            self.leave(taken);
        }
        for taken in moves {
            self.perform(taken, event);
        }
        for taken in ordered.iter().rev() {
            self.arrive(taken);
        }
        ordered.clear();
        self.work.ordered = ordered;
    }

    /// Notes what is active below each resumable state that is about to be left.
    #[inline]
    pub(super) fn remember(&mut self, taken: &Move) {
        let Some(top) = taken.leaves.filter(|_| self.layout.has_memories) else {
            return;
        };
        for lane in self.layout.state(top).lanes.clone() {
            let Some(slots) = self
                .record
                .lane(0, lane)
                .map(|state| self.layout.state(state))
            else {
                continue;
            };
            let Some(memory) = slots.memory else { continue };
            for (position, lane) in slots.lanes.clone().enumerate() {
                let state = self.record.lane(0, lane).unwrap_or(ROOT);
                self.record
                    .write(memory + 2 * position, state.to_le_bytes());
            }
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, taken: &Move) {
        let Some(top) = taken.leaves else { return };
        for lane in self.layout.state(top).lanes.clone().rev() {
            let Some(state) = self.record.lane(0, lane) else {
                continue;
            };
            self.cancel_tasks(state);
            if let Some(keeper) = taken.keeper {
                self.suspend(state, keeper);
                continue;
            }
            self.exit(state, self.now - self.record.lane_time(0, lane));
            self.record.clear_lane(0, lane);
            if self.layout.state(state).stack_slot.is_some() && !self.spares(taken, state) {
                self.abandon(state);
            }
        }
    }

    /// All of an exit but freeing the state's lane.
    #[inline]
    pub(super) fn exit(&mut self, state: StateIndex, time: Ticks) {
        self.log(Change::Exit, state);
        self.run(&self.chart.state(state).exit, Scope::at(time));
        if let Some(left) = self.layout.state(state).left {
            self.record.set_ticks(left, self.now);
        }
    }

    #[inline]
    fn perform(&mut self, taken: &Move, event: Option<Event<'_>>) {
        let Some(index) = taken.transition else {
            return self.work.log.push(self.id, Codebook::GOTO);
        };
        self.work
            .log
            .push(self.id, self.board.brain.codebook().transition(index));
        let transition = &self.chart.transitions[index];
        if transition.rolls() {
            self.roll();
        }
        if let (Some(streak), Goal::One(target)) =
            (self.layout.transitions[index].streak, taken.goal)
        {
            self.count_pick(streak, self.chart.target_state(target));
        }
        if transition.done
            && let Some(answered) = self.layout.state(taken.owner).answered
        {
            self.record[answered] = 1;
        }
        self.run(
            &transition.actions,
            Scope {
                time: taken.time,
                event,
            },
        );
    }

    #[inline]
    fn arrive(&mut self, taken: &Move) {
        let Some(left) = taken.leaves else { return };
        self.work.wanted.clear();
        self.work.defaulted.clear();
        match (taken.goal, taken.transition) {
            (Goal::Return(keeper), _) => return self.bring_back(keeper),
            (Goal::One(target), _) => self.want(target),
            (Goal::Several, Some(index)) => {
                self.chart.transitions[index]
                    .targets()
                    .for_each(|target| self.want(target));
            }
            (Goal::Stay | Goal::Several, _) => {}
        }
        let domain = self.chart.state(left).parent;
        // A history's default actions belong to the entry of its parent, and the domain stays active.
        let histories = &self.chart.histories;
        self.work
            .defaulted
            .retain(|&history| histories[history].parent != domain);
        match self.chart.state(domain).parallel {
            true => self.enter(left),
            false => self.enter_children(domain),
        }
    }
}
