//! An agent's beginning and end: spawn, restart and retire.

use super::{Goal, Move, Run, Scope};
use crate::agent::Slots;
use crate::chart::{ROOT, StateIndex};
use crate::log::{Codebook, What};

impl Run<'_> {
    pub fn spawn(&mut self, seed: u64) {
        self.enter_defaults(seed);
        self.settle();
    }

    pub fn enter_defaults(&mut self, seed: u64) {
        self.record.make_blank(self.layout);
        self.seed(seed);
        self.work.log.push(self.id, Codebook::SPAWN);
        self.enter_by_default(ROOT);
    }

    pub(super) fn enter_by_default(&mut self, state: StateIndex) {
        self.work.wanted.clear();
        self.work.defaulted.clear();
        self.enter(state);
    }

    /// Exits every state, the root last. What their actions raise is dropped.
    pub fn exit_all(&mut self) {
        for &top in self.chart.state(ROOT).children.iter().rev() {
            if self.agent().is_active(top) {
                self.leave(&Move::exit(top));
            }
        }
        self.run(
            &self.chart.state(ROOT).exit,
            Scope::at(self.agent().ticks_in(ROOT)),
        );
        self.forget_events();
        self.square_tokens();
    }

    /// The second half of a restart, once the variables have their starting values.
    pub fn enter_afresh(&mut self) {
        let (blank, lasting) = (&self.layout.blank, &self.layout.lasting);
        for part in [0..lasting.start, lasting.end..blank.len()] {
            self.record[part.clone()].copy_from_slice(&blank[part]);
        }
        self.work
            .log
            .push(self.id, self.board.brain.codebook().code(What::Restart));
        self.enter_by_default(ROOT);
        self.settle();
    }
}

impl Move {
    /// Leaves a state and its descendants, and leads nowhere.
    pub(super) fn exit(state: StateIndex) -> Self {
        Self {
            transition: None,
            owner: ROOT,
            time: 0,
            goal: Goal::Stay,
            leaves: Some(state),
            keeper: None,
        }
    }
}
