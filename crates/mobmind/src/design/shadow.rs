//! Transitions that an earlier one always beats.

use super::finding::{Finding, SHADOWED};
use super::outline::{Outline, triggers};
use super::question::{Answer, Params, Question};
use super::solver::{Budget, Fund};
use crate::chart::{Destination, ROOT, StateIndex, Transition};

/// Reports them, and marks them as dead.
pub(super) fn check(outline: &Outline<'_>, dead: &mut [bool], findings: &mut Vec<Finding>) {
    let contest = Contest::new(outline);
    let [mut own, mut fallback] = [dead.len(); 2].map(Fund::new);
    for (index, dead) in dead.iter_mut().enumerate().filter(|(_, dead)| !**dead) {
        let finding = (own.pay(|budget| contest.judge(index, budget)))
            .or_else(|| fallback.pay(|budget| contest.judge_fallback(index, budget)));
        *dead = finding.is_some();
        findings.extend(finding);
    }
}

/// A transition that is tried before the one under test.
#[derive(Clone, Copy)]
enum Rival {
    /// Whenever it is tried and enabled, the one under test is not taken.
    Beats(usize),
    /// An interrupt that may leave the one under test alone, yet keep later interrupts from winning.
    Shields(usize),
}

struct Contest<'a> {
    outline: &'a Outline<'a>,
    /// The states with a lock, in document order.
    locked: Vec<StateIndex>,
    /// Whether a region has interrupts, which can cancel those of the region next to it.
    regions_interrupt: bool,
    /// Whether the target of one suspending transition can be suspended by another.
    suspensions_nest: bool,
}

impl<'a> Contest<'a> {
    fn new(outline: &'a Outline<'a>) -> Self {
        let chart = outline.chart;
        let states = chart.states.iter().zip(0..);
        let mut interrupts = chart
            .transitions
            .iter()
            .filter(|transition| transition.interrupt);
        let suspending = chart
            .transitions
            .iter()
            .filter(|transition| transition.suspend);
        let mut keepers = suspending.flat_map(|transition| outline.targets(transition));
        let first_keeper = keepers.next();
        Self {
            suspensions_nest: keepers.any(|keeper| Some(keeper) != first_keeper),
            outline,
            locked: states
                .filter(|(state, _)| state.lock.is_some() || state.is_locked)
                .map(|(_, index)| index)
                .collect(),
            regions_interrupt: interrupts.any(|interrupt| is_in_region(outline, interrupt.owner)),
        }
    }

    fn judge(&self, index: usize, budget: &mut Budget) -> Option<Finding> {
        let outline = self.outline;
        let transition = &outline.chart.transitions[index];
        let mut rivals = Vec::new();
        for event in triggers(transition) {
            rivals = self.rivals(index, event);
            if !self.always_loses((transition, transition.owner), event, &rivals, budget) {
                return None;
            }
        }

        // Blame as few as possible, and the first ones if there is a choice.
        let event = triggers(transition).last()?;
        *budget = Budget::share(outline.chart.transitions.len());
        for position in (0..rivals.len()).rev() {
            if matches!(rivals[position], Rival::Beats(_)) && budget.spend(1) {
                let rival = rivals.remove(position);
                if !self.always_loses((transition, transition.owner), event, &rivals, budget) {
                    rivals.insert(position, rival);
                }
            }
        }
        let winners = rivals.iter().filter_map(|rival| match *rival {
            Rival::Beats(winner) => Some(self.describe_with_condition(winner)),
            Rival::Shields(_) => None,
        });
        let winners: Vec<String> = winners.collect();

        let mut question = Question::new(outline, Params::AsWritten, transition.owner);
        question.event = event;
        question.require(transition);
        let example = match question.ask(&mut Budget::share(outline.chart.transitions.len())) {
            Answer::Possible(example) => example.to_string(),
            _ => String::new(),
        };
        let winners = match &winners[..] {
            [one] if transition.on.len() <= 1 => one.clone(),
            [one, other] if transition.on.len() <= 1 => format!("either {one} or {other}"),
            _ => "one of the earlier transitions".to_owned(),
        };
        Some(Finding {
            code: SHADOWED,
            span: transition.span,
            states: vec![transition.owner],
            message: format!(
                "{} is never taken: {winners} always wins{example}",
                self.describe_with_condition(index)
            ),
            help: match transition.failed {
true => "`done` is taken after a failure too, so put `failed` first",
false => "put the narrower one first (`any` comes before every `go`), or narrow the other",
}.to_owned(),
        })
    }

    /// A parent's `go` is never taken if, from each leaf below it, something else is found first.
    fn judge_fallback(&self, index: usize, budget: &mut Budget) -> Option<Finding> {
        const MOST_DESCENDANTS: usize = 16;
        let (outline, chart) = (self.outline, self.outline.chart);
        let transition = &chart.transitions[index];
        let owner = transition.owner;
        let below = owner + 1..chart.state(owner).end;
        // A chooser has no child at first, and then counts as a leaf.
        let has_chooser = || (owner..below.end).any(|state| chart.state(state).chooser.is_some());
        if transition.interrupt || !(1..=MOST_DESCENDANTS).contains(&below.len()) || has_chooser() {
            return None;
        }
        for leaf in below.filter(|&state| chart.state(state).children.is_empty()) {
            for event in triggers(transition) {
                let is_inner_rival = |&other: &usize| {
                    let rival = &chart.transitions[other];
                    !rival.interrupt
                        && chart.is_inside(rival.owner, owner)
                        && self.always_competes(rival, transition)
                };
                let inner = outline
                    .in_order(leaf, event)
                    .into_iter()
                    .filter(is_inner_rival);
                let mut rivals = self.rivals(index, event);
                rivals.extend(inner.map(Rival::Beats));
                if !self.always_loses((transition, leaf), event, &rivals, budget) {
                    return None;
                }
            }
        }
        Some(Finding {
            code: SHADOWED,
            span: transition.span,
            states: vec![owner],
            message: format!(
                "{} is never taken: a transition of one of its children always wins",
                self.describe_with_condition(index)
            ),
            help: "a parent's `go` comes after its children's; move it to `any` to come first"
                .to_owned(),
        })
    }

    /// An instant transition is also tried while settling, when plain polled ones are not.
    fn always_competes(&self, rival: &Transition, other: &Transition) -> bool {
        (rival.instant || !other.instant) && !self.may_wait_alone(rival, other)
    }

    fn describe_with_condition(&self, index: usize) -> String {
        let transition = &self.outline.chart.transitions[index];
        let triggers = [
            (
                "on",
                Some(&transition.on_text).filter(|_| !transition.on.is_empty()),
            ),
            ("after", transition.after.as_ref().map(|after| &after.text)),
            ("when", transition.when.as_ref().map(|when| &when.text)),
            (
                "with chance",
                transition.chance.as_ref().map(|chance| &chance.text),
            ),
        ];
        let triggers = triggers
            .into_iter()
            .filter_map(|(word, text)| Some(format!(" {word} `{}`", text?)));
        let ending = match (transition.failed, transition.done) {
            (true, _) => " on `failed`",
            (_, true) => " on `done`",
            _ => "",
        };
        self.outline.describe(index) + ending + &triggers.collect::<String>()
    }

    /// Whether a transition loses whenever `active` is active.
    fn always_loses(
        &self,
        (transition, active): (&'a Transition, StateIndex),
        event: Option<usize>,
        rivals: &[Rival],
        budget: &mut Budget,
    ) -> bool {
        let transitions = &self.outline.chart.transitions;
        if !rivals.iter().any(|rival| matches!(rival, Rival::Beats(_))) {
            return false;
        }
        let mut question = Question::new(self.outline, Params::Any, active);
        question.event = event;
        question.require(transition);
        let mut unshielded = question.problem.truth(true);
        for &rival in rivals {
            let (Rival::Beats(index) | Rival::Shields(index)) = rival;
            let mut enabled = question.enabled(&transitions[index]);
            if matches!(rival, Rival::Shields(_)) {
                let disabled = question.problem.not(enabled);
                unshielded = question.problem.and(unshielded, disabled);
                continue;
            }
            if !is_same_list(&transitions[index], transition) {
                enabled = question.problem.and(unshielded, enabled);
            }
            question.problem.forbid(enabled);
        }
        matches!(question.ask(budget), Answer::Impossible)
    }

    fn rivals(&self, index: usize, event: Option<usize>) -> Vec<Rival> {
        let outline = self.outline;
        let transitions = &outline.chart.transitions;
        let transition = &transitions[index];
        let always_competes = |rival: &Transition| self.always_competes(rival, transition);

        let mut rivals = Vec::new();
        if !(self.regions_interrupt && is_in_region(outline, transition.owner)) {
            let outer = outline
                .in_order(transition.owner, event)
                .into_iter()
                .take_while(|&other| {
                    transitions[other].interrupt && !is_same_list(&transitions[other], transition)
                });
            rivals.extend(outer.map(|other| {
                let rival = &transitions[other];
                let exits_owner = match &rival.destination {
                    Destination::To(_) => outline
                        .targets(rival)
                        .all(|target| outline.are_exclusive(target, transition.owner)),
                    _ => false,
                };
                if exits_owner && always_competes(rival) {
                    Rival::Beats(other)
                } else {
                    Rival::Shields(other)
                }
            }));
        }
        let earlier = outline.earlier(index, event).iter().copied();
        rivals.extend(
            earlier
                .filter(|&other| always_competes(&transitions[other]))
                .map(Rival::Beats),
        );
        rivals
    }

    /// Whether something other than its conditions could hold `rival` back and let `other` through.
    fn may_wait_alone(&self, rival: &Transition, other: &Transition) -> bool {
        let outline = self.outline;
        let chart = outline.chart;
        if rival.suspend && self.suspensions_nest {
            return true;
        }
        if matches!(rival.destination, Destination::Return { .. }) {
            return !rival.force && !self.locked.is_empty();
        }
        let may_meet_lock = |target: StateIndex| {
            let mut around = outline.common_ancestor(rival.owner, chart.state(target).parent);
            if rival.reenter {
                around = chart.state(around).parent;
            }
            let next = self.locked.partition_point(|&state| state <= around);
            self.locked
                .get(next)
                .is_some_and(|&state| chart.contains(around, state))
        };
        if rival.force || !outline.targets(rival).any(may_meet_lock) {
            return false;
        }
        // Moves to children of one state exit the same states, so they wait for the same locks.
        let mut parents = outline
            .targets(rival)
            .chain(outline.targets(other))
            .map(|target| chart.state(target).parent);
        let parent = parents.next().unwrap_or(ROOT);
        let exits_alike = matches!(other.destination, Destination::To(_))
            && is_same_list(rival, other)
            && rival.reenter == other.reenter
            && !chart.state(parent).parallel
            && parents.all(|next| next == parent);
        other.force || !exits_alike
    }
}

fn is_same_list(one: &Transition, other: &Transition) -> bool {
    (one.owner, one.interrupt) == (other.owner, other.interrupt)
}

fn is_in_region(outline: &Outline<'_>, state: StateIndex) -> bool {
    let chart = outline.chart;
    chart
        .lineage(state)
        .skip(1)
        .any(|ancestor| chart.state(ancestor).parallel)
}
