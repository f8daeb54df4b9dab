//! Choosing among several states, by weight or by score.

use super::rng::Roll;
use super::squad::Access;
use super::{Run, Scope};
use crate::agent::{Agent, Slots};
use crate::brain::Offset;
use crate::chart::{Candidate, Destination, StateIndex, Target, Transition};

/// The first of the highest scores.
pub(super) fn best(options: impl Iterator<Item = (Target, f32)>) -> Option<Target> {
    let best = options.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|best| best.0)
}

impl Agent<'_> {
    /// The options that are open, with their weights or scores. One that waits for its squad's answer counts.
    pub(super) fn open_options<'c>(
        &'c self,
        transition: &'c Transition,
        candidates: &'c [Candidate],
        scope: Scope<'c>,
    ) -> impl Iterator<Item = (Target, f32)> + Clone + 'c {
        let is_refused = move |target| {
            matches!(
                self.closed_claim(transition, self.chart().target_state(target)),
                Some((Access::Refused, _))
            )
        };
        self.wanted_options(transition, candidates, scope)
            .filter(move |option| !is_refused(option.0))
    }

    /// A state whose claim alone keeps an option of a transition shut.
    pub(super) fn refused_option(
        &self,
        transition: &Transition,
        scope: Scope<'_>,
    ) -> Option<StateIndex> {
        let (Destination::Pick(candidates) | Destination::Best(candidates)) =
            &transition.destination
        else {
            return None;
        };
        let mut options = self.wanted_options(transition, candidates, scope);
        options.find_map(|option| {
            Some(
                self.closed_claim(transition, self.chart().target_state(option.0))?
                    .1,
            )
        })
    }

    /// The options whose condition holds, whose gates are open but for claims, and whose weight or
    /// score is above zero.
    fn wanted_options<'c>(
        &'c self,
        transition: &'c Transition,
        candidates: &'c [Candidate],
        scope: Scope<'c>,
    ) -> impl Iterator<Item = (Target, f32)> + Clone + 'c {
        let holds = move |option: &&Candidate| {
            option
                .when
                .as_ref()
                .is_none_or(|when| self.holds(&when.root, scope))
                && self
                    .shut_on_way(transition, self.chart().target_state(option.target))
                    .is_none()
        };
        let weighed = candidates
            .iter()
            .filter(holds)
            .map(move |option| (option.target, self.eval(&option.weight.root, scope)));
        weighed.filter(|&(_, weight)| weight > 0.0)
    }

    /// One at random, by weight. `streak` is a `max_run` with the slot that counts for it.
    pub(super) fn pick(
        &self,
        options: impl Iterator<Item = (Target, f32)> + Clone,
        streak: Option<(u32, Offset)>,
        roll: Roll,
    ) -> Option<Target> {
        let overdue =
            streak.and_then(|(most, slot)| self.record.streak(slot).filter(|run| run.1 >= most));
        let is_fresh = |option: &(Target, f32)| {
            overdue.is_none_or(|run| run.0 != self.chart().target_state(option.0))
        };
        let roll = self.peek_roll(roll);
        weighted(options.clone().filter(is_fresh), roll).or_else(|| weighted(options, roll))
    }
}

fn weighted(options: impl Iterator<Item = (Target, f32)> + Clone, roll: f64) -> Option<Target> {
    let finite = |weight: f32| f64::from(weight.min(f32::MAX));
    let total: f64 = options.clone().map(|(_, weight)| finite(weight)).sum();
    let mut left = roll * total;
    let mut picked = None;
    for (target, weight) in options {
        picked = Some(target);
        left -= finite(weight);
        if left < 0.0 {
            break;
        }
    }
    picked
}

impl Run<'_> {
    pub(super) fn count_pick(&mut self, streak: Offset, state: StateIndex) {
        let before = self.record.streak(streak).filter(|run| run.0 == state);
        self.record.set_streak(
            streak,
            state,
            before.map_or(1, |run| run.1.saturating_add(1)),
        );
    }
}
