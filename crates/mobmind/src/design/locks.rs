//! Locks that drop the only event that leads out of their state.

use std::collections::HashSet;

use super::finding::{DROPPED_EXIT, Finding};
use super::outline::{Outline, for_each_action};
use crate::chart::{Destination, Effect, Length, Schedule, State, StateIndex, Transition};

pub(super) fn check(outline: &Outline<'_>, dead: &[bool], findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let mut raises = vec![0; chart.events.len()];
    for_each_action(chart, &mut |_, action| {
        if let Effect::Raise { event, .. } = action.effect {
            raises[event] += 1;
        }
    });
    let is_buffered: HashSet<usize> = chart.buffers.iter().map(|it| it.event).collect();
    // A parent's `go` is a way on for its children; its `any` is for emergencies.
    let mut has_fallback = vec![false; chart.states.len()];
    let mut exits: Vec<Vec<usize>> = vec![Vec::new(); chart.states.len()];
    for (index, transition) in chart.transitions.iter().enumerate() {
        if dead[index] || matches!(transition.destination, Destination::Stay) {
            continue;
        }
        has_fallback[usize::from(transition.owner)] |= !transition.interrupt;
        let locked = chart.lineage(transition.owner);
        for state in locked.filter(|&state| chart.state(state).lock.is_some()) {
            if leaves(outline, transition, state) {
                exits[usize::from(state)].push(index);
            }
        }
    }

    for (state, index) in chart.states.iter().zip(0..) {
        let exits = &exits[usize::from(index)];
        let (Some(lock), Some(&first)) = (&state.lock, exits.first()) else {
            continue;
        };
        let &[event] = &chart.transitions[first].on[..] else {
            continue;
        };
        let waits_for_it = |&exit: &usize| {
            let exit = &chart.transitions[exit];
            exit.on == [event] && !exit.force && exit.after.is_none()
        };
        let mut above = chart.lineage(state.parent);
        if lock.longest.unwrap_or(lock.shortest) == Length::Fixed(0)
            || is_buffered.contains(&event)
            || chart.state(state.parent).chooser.is_some()
                && outline.endings[usize::from(index)].can_end
            || !exits.iter().all(waits_for_it)
            || above.any(|outer| has_fallback[usize::from(outer)])
            || raises[event] > early_raises(state, lock.shortest, event)
        {
            continue;
        }
        findings.push(Finding {
            code: DROPPED_EXIT,
            span: chart.transitions[first].span,
            states: vec![index],
            message: format!(
                "`{}` is the only way on from {}, and is dropped if it comes during the lock of `{}`",
                chart.events[event].name,
                outline.name(index),
                lock.text
            ),
            help: "keep the event under `[buffers]`, add `force = true`, or add a transition with `after`".to_owned(),
        });
    }
}

/// Whether a transition in or below `state` can lead out of it.
fn leaves(outline: &Outline<'_>, transition: &Transition, state: StateIndex) -> bool {
    let mut targets = outline.targets(transition);
    targets.any(|target| !outline.chart.contains(state, target))
}

/// How many of a state's own actions raise the event while its lock is sure to last.
fn early_raises(state: &State, lock: Length, event: usize) -> usize {
    let early = state.timed.iter().filter(|timed| {
        let moment = timed.duration.longest.unwrap_or(timed.duration.shortest);
        timed.schedule == Schedule::Once
            && matches!((moment, lock), (Length::Fixed(moment), Length::Fixed(lock)) if moment < lock)
    });
    (early.flat_map(|timed| &timed.actions).chain(&state.enter))
        .filter(|action| matches!(action.effect, Effect::Raise { event: it, .. } if it == event))
        .count()
}
