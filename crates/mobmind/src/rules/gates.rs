//! Whether a state may be entered.

use super::{Obstacle, Scope};
use crate::agent::{Agent, Mark};
use crate::chart::{Destination, StateIndex, Transition};
use crate::time::Ticks;

/// Why a gate is shut, its claim aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shut {
    /// Its `when` is false.
    Condition,
    /// Its cooldown has this long to go.
    Cooldown(Ticks),
    /// It has `once`, and has been entered.
    Used,
    /// It has failed in this round of its chooser, and a polled transition would enter it again.
    FailedThisRound,
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) fn shut(&self, state: StateIndex) -> Option<Shut> {
        let slots = self.layout().state(state);
        if slots.used.is_some_and(|slot| self.record[slot] != 0) {
            return Some(Shut::Used);
        }
        let left = slots.cooldown.and_then(|wait| {
            self.ticks_since(state)
                .map(|since| self.length(wait) - since)
        });
        if let Some(left @ 1..) = left {
            return Some(Shut::Cooldown(left));
        }
        let when = self.chart().state(state).gate.when.as_ref();
        when.is_some_and(|when| !self.holds(&when.root, Scope::default()))
            .then_some(Shut::Condition)
    }

    /// The states whose gates a transition must pass to reach a target, innermost first.
    pub(crate) fn gated_way(
        &self,
        transition: &Transition,
        target: StateIndex,
    ) -> impl Iterator<Item = StateIndex> + use<'a> {
        let is_gated = self.layout().has_gates
            && !matches!(transition.destination, Destination::Return { .. });
        let domain = if is_gated {
            self.native_domain(transition, target)
        } else {
            target
        };
        self.chart()
            .lineage(target)
            .take_while(move |&state| state != domain)
    }

    /// The first shut gate on the way to a target.
    #[inline]
    pub(super) fn shut_on_way(
        &self,
        transition: &Transition,
        target: StateIndex,
    ) -> Option<Obstacle> {
        let mut way = self.gated_way(transition, target).peekable();
        while let Some(state) = way.next() {
            // Only the outermost has a chooser that stays active, and so stays in its round.
            let is_retry = way.peek().is_none()
                && transition.on.is_empty()
                && !self
                    .chart()
                    .is_inside(transition.owner, self.chart().state(state).parent)
                && self.mark(state) == Mark::Failed;
            if let Some(shut) = self
                .shut(state)
                .or(is_retry.then_some(Shut::FailedThisRound))
            {
                return Some(Obstacle::Shut(state, shut));
            }
        }
        None
    }
}
