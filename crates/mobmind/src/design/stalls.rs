//! States in which an agent would stay for good, although its brain expects it to move on.

use super::finding::{Finding, STALL};
use super::outline::Outline;
use super::revival::looks_final;
use crate::chart::{Destination, ROOT, StateIndex, Transition};

/// A state with more transitions than this above it is taken to have a way out among them.
const MAX_ABOVE: usize = 200;

pub(super) fn check(outline: &Outline<'_>, dead: &[bool], findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let exits = Exits::new(outline, dead);
    let mut reported_below = ROOT;
    for (state, index) in chart.states.iter().zip(0..).skip(1) {
        let can_end = outline.endings[usize::from(index)].can_end;
        let is_picked = |state| chart.state(chart.state(state).parent).chooser.is_some();
        let is_stuck = match state.is_locked {
            true => !(can_end && chart.lineage(index).any(is_picked)),
            false => is_picked(index) && !can_end,
        };
        if index < reported_below
            || !is_stuck
            || state.is_final
            || looks_final(state)
            || exits.lead_out_of(index)
        {
            continue;
        }
        reported_below = state.end;
        let name = outline.name(index);
        let (message, help) = match state.is_locked {
            true => (
                format!("{name} has `lock = true`, and no way out"),
                "give it a transition of its own, or add `force = true` to one that leaves it",
            ),
            false => (
                format!(
                    "{name} can neither end nor be left, so {} never picks again",
                    outline.name(state.parent)
                ),
                "give it steps that end (`for` ends any step), or add a transition that leaves it",
            ),
        };
        findings.push(Finding {
            code: STALL,
            span: state.span,
            states: vec![index],
            message,
            help: help.to_owned(),
        });
    }
}

/// The transitions by which an agent moves on: not by dying, nor by a suspension.
struct Exits<'a> {
    outline: &'a Outline<'a>,
    dead: &'a [bool],
    /// For each state, whether a transition in or below it leaves it; and whether a forced one does.
    from_inside: Vec<[bool; 2]>,
}

impl<'a> Exits<'a> {
    fn new(outline: &'a Outline<'a>, dead: &'a [bool]) -> Self {
        let chart = outline.chart;
        let mut from_inside = vec![[false; 2]; chart.states.len()];
        for (transition, _) in chart
            .transitions
            .iter()
            .zip(dead)
            .filter(|(it, dead)| !**dead && !it.suspend)
        {
            for target in outline.targets(transition) {
                let left = chart
                    .lineage(transition.owner)
                    .take_while(|&state| !chart.contains(state, target));
                for state in left.map(usize::from) {
                    from_inside[state] = [true, from_inside[state][1] || transition.force];
                }
            }
        }
        Self {
            outline,
            dead,
            from_inside,
        }
    }

    fn lead_out_of(&self, state: StateIndex) -> bool {
        let chart = self.outline.chart;
        let needs_force = chart.state(state).is_locked;
        let above = chart.lineage(chart.state(state).parent);
        let is_left_by_region = |outer: StateIndex| {
            chart.state(outer).parallel
                && self.from_inside[usize::from(outer)][usize::from(needs_force)]
        };
        let mut outer = above
            .map(|outer| chart.state(outer))
            .flat_map(|outer| outer.any.clone().chain(outer.go.clone()));
        let leaves = |index: usize| {
            let transition = &chart.transitions[index];
            !self.dead[index]
                && (transition.force || !needs_force)
                && self.moves_on(transition, state)
        };
        self.from_inside[usize::from(state)][0]
            || chart.lineage(state).any(is_left_by_region)
            || outer.by_ref().take(MAX_ABOVE).any(leaves)
            || outer.next().is_some()
    }

    fn moves_on(&self, transition: &Transition, state: StateIndex) -> bool {
        let chart = self.outline.chart;
        let leaves = |target| {
            let is_restarted =
                chart.is_inside(state, target) && (transition.reenter || !transition.interrupt);
            !looks_final(chart.state(target))
                && (is_restarted || self.outline.are_exclusive(target, state))
        };
        // While the state stays, nothing above it ends.
        let is_return = matches!(transition.destination, Destination::Return { .. });
        !transition.suspend
            && (!transition.done
                || chart.state(transition.owner).parallel
                    && self.outline.endings[usize::from(state)].can_end)
            && (is_return || self.outline.targets(transition).any(leaves))
    }
}
