//! When things fall due.

use super::Run;
use crate::agent::{Agent, Claim, Slots};
use crate::brain::{Offset, Wait};
use crate::chart::{Length, StateIndex};
use crate::time::{NEVER, Ticks, variable_ticks};

/// The part of a length that a draw stands for.
#[inline]
pub(crate) fn share(whole: Ticks, draw: u32) -> Ticks {
    ((i128::from(whole) * i128::from(draw)) >> 32) as Ticks
}

impl Agent<'_> {
    /// The length of a duration, with this agent's draw and the params as they are now.
    #[inline(always)]
    pub(crate) fn length(&self, wait: Wait) -> Ticks {
        match (wait.fixed(), wait.captured) {
            (Some(ticks), _) => ticks,
            (None, None) => self.fresh_length(wait),
            (None, Some(slot)) => self.record.ticks(slot),
        }
    }

    /// The same, with the variables as they are now too.
    #[inline(never)]
    fn fresh_length(self, wait: Wait) -> Ticks {
        let shortest = self.end_ticks(wait.shortest);
        match wait.draw {
            None => shortest,
            Some(draw) => shortest + self.share(self.end_ticks(wait.longest) - shortest, draw),
        }
    }

    #[inline]
    pub(crate) fn end_ticks(&self, end: Length) -> Ticks {
        match end {
            Length::Fixed(ticks) => ticks,
            Length::Param(param) => self.board.param(self.id.row(), param).ticks,
            Length::Var(var) => variable_ticks(self.var(var).raw()),
        }
    }

    #[inline]
    pub(super) fn share(&self, whole: Ticks, draw: Offset) -> Ticks {
        share(whole, self.record.word(draw))
    }

    /// When the `after` of a transition with an active owner is over.
    #[inline(always)]
    pub(crate) fn after_ends(&self, transition: usize, owner: StateIndex) -> Option<Ticks> {
        let after = self.layout().transitions[transition].after?;
        Some(self.entered(owner) + self.length(after))
    }

    /// When a transition's condition will have held for long enough; `Ticks::MAX` while it fails.
    #[inline(always)]
    pub(crate) fn held_ends(&self, transition: usize) -> Option<Ticks> {
        let (wait, since) = self.layout().transitions[transition].held?;
        Some(match self.record.ticks(since) {
            NEVER => Ticks::MAX,
            since => since + self.length(wait),
        })
    }

    /// When a transition's `after`, `held` and `done` will all hold, if nothing else changes.
    pub(crate) fn ready_at(&self, transition: usize) -> Ticks {
        let written = &self.chart().transitions[transition];
        if written.done && !self.awaits_answer(written) {
            return Ticks::MAX;
        }
        let ends = self
            .after_ends(transition, written.owner)
            .max(self.held_ends(transition));
        ends.unwrap_or(self.now)
    }

    /// What is left of an active state's lock.
    pub(crate) fn lock_left(&self, state: StateIndex) -> Ticks {
        let lock = self.layout().state(state).lock;
        lock.map_or(0, |lock| (self.length(lock) - self.ticks_in(state)).max(0))
    }

    /// When a step next has work for the rules that no transition or timed entry stands for.
    #[inline(always)]
    pub(crate) fn next_duty(&self) -> Option<Ticks> {
        match self.layout().has_duties {
            true => self.next_native_duty(),
            false => self.next_send(),
        }
    }

    #[inline(never)]
    fn next_native_duty(&self) -> Option<Ticks> {
        let is_buffering = (0..self.layout().buffers.len()).any(|buffer| self.is_buffered(buffer));
        if is_buffering
            || self.claims().any(Claim::is_unread)
            || self.active_from_root().any(|state| self.must_choose(state))
        {
            return Some(self.now);
        }
        self.active()
            .filter_map(|state| self.steps_due(state))
            .min()
    }

    /// When the soonest of SCXML's waiting sends falls due.
    #[inline]
    pub(crate) fn next_send(&self) -> Option<Ticks> {
        let sends = &self.layout().sends;
        let first = (!sends.is_empty()).then(|| self.record.ticks(sends.start));
        first.filter(|&deadline| deadline != NEVER)
    }
}

impl Run<'_> {
    /// Draws a wait afresh, reads its variables, and gives its length.
    pub(super) fn begin_wait(&mut self, wait: Wait) -> Ticks {
        if let Some(draw) = wait.draw {
            self.draw(draw);
        }
        self.capture(wait);
        self.agent().length(wait)
    }

    /// Reads the variables of a wait, whose length then stands.
    pub fn capture(&mut self, wait: Wait) {
        if let Some(slot) = wait.captured {
            self.record.set_ticks(slot, self.agent().fresh_length(wait));
        }
    }
}
