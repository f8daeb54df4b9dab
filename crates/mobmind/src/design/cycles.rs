//! Proposes rings of transitions that could follow each other without end.
//!
//! This is a guess, made with little regard for actions; running the brain decides.

use std::collections::VecDeque;

use super::STEP;
use super::inputs::{Example, Input};
use super::outline::{Outline, walk};
use super::question::{Answer, Params, Question};
use super::solver::Budget;
use crate::chart::{Action, Destination, Effect, Length, StateIndex, StepKind, Target, Transition};
use crate::time::seconds;

const MAX_HOPS: usize = 100;

/// The most transitions that are followed for one raised event.
const MAX_LISTENERS: usize = 16;

/// One transition, taken from one leaf to another.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub transition: usize,
    pub event: Option<usize>,
    pub from: StateIndex,
    pub to: StateIndex,
}

/// Offers `accept` the rings whose earliest transition is `first`, shortest first, until it takes one.
pub(super) fn propose<'a>(
    outline: &'a Outline<'a>,
    dead: &[bool],
    first: usize,
    budget: &mut Budget,
    mut accept: impl FnMut(&[Hop], &Example<'a>, &mut Budget) -> bool,
) {
    let transition = &outline.chart.transitions[first];
    if dead[first] || waits(outline, transition) {
        return;
    }
    // Where the first hop comes from is only known once the ring closes.
    let from = outline.landings(Target::State(transition.owner))[0];
    let starts = hops(outline, first, transition.on.first().copied(), from);
    let mut paths: VecDeque<Vec<Hop>> = starts.map(|hop| vec![hop]).collect();

    while let Some(path) = paths.pop_front() {
        let mut onward = successors(outline, path[path.len() - 1]);
        if !budget.spend(40 + path.len() + onward.len() * 8) {
            return;
        }
        let closes = |hop: &&Hop| hop.transition == first && hop.to == path[0].to;
        if let Some(&closing) = onward.iter().find(closes) {
            let ring = [&[closing], &path[1..]].concat();
            if let Answer::Possible(example) = ask(outline, &ring, 0, budget)
                && accept(&ring, &example, budget)
            {
                return;
            }
        }
        onward.retain(|hop| {
            let is_new = |old: &Hop| (old.transition, old.to) != (hop.transition, hop.to);
            hop.transition > first && !dead[hop.transition] && path.iter().all(is_new)
        });
        let is_hopeless =
            onward.len() > 1 && matches!(ask(outline, &path, 1, budget), Answer::Impossible);
        if path.len() < MAX_HOPS && !is_hopeless && budget.spend(path.len() * onward.len()) {
            paths.extend(onward.into_iter().map(|hop| [&path[..], &[hop]].concat()));
        }
    }
}

/// Whether it needs more than a step in a state that it leaves.
fn waits(outline: &Outline<'_>, transition: &Transition) -> bool {
    let leaves = outline
        .targets(transition)
        .any(|target| !outline.chart.is_inside(target, transition.owner));
    let mut delays = transition.after.iter().chain(&transition.held);
    // A variable's starting value says little of what the game will make it.
    leaves
        && delays.any(|delay| match delay.shortest {
            Length::Fixed(ticks) => ticks > STEP,
            Length::Param(_) => false,
            Length::Var(_) => true,
        })
}

fn hops(
    outline: &Outline<'_>,
    index: usize,
    event: Option<usize>,
    from: StateIndex,
) -> impl Iterator<Item = Hop> {
    let transition = &outline.chart.transitions[index];
    let landings: Vec<StateIndex> = match transition.destination {
        Destination::Stay if transition.instant || event.is_some() => vec![from],
        _ => transition
            .targets()
            .take(MAX_LISTENERS)
            .flat_map(|target| outline.landings(target))
            .collect(),
    };
    landings.into_iter().map(move |to| Hop {
        transition: index,
        event,
        from,
        to,
    })
}

fn successors(outline: &Outline<'_>, last: Hop) -> Vec<Hop> {
    let chart = outline.chart;
    let mut next = Vec::new();
    for index in outline.in_order(last.to, None) {
        let transition = &chart.transitions[index];
        if !waits(outline, transition) && !rests(outline, transition, last.to) {
            next.extend(hops(outline, index, None, last.to));
        }
    }
    for_each_action_of(outline, last, &mut |action| {
        let Effect::Raise { event, .. } = action.effect else {
            return;
        };
        let nearest = outline.in_order(last.to, Some(event));
        let in_other_regions =
            outline.listeners[event]
                .iter()
                .take(MAX_LISTENERS)
                .filter(|&&index| {
                    let owner = chart.transitions[index].owner;
                    !chart.contains(owner, last.to) && !outline.are_exclusive(owner, last.to)
                });
        for index in nearest {
            next.extend(hops(outline, index, Some(event), last.to));
        }
        for &index in in_other_regions {
            let from = outline.landings(Target::State(chart.transitions[index].owner))[0];
            next.extend(hops(outline, index, Some(event), from));
        }
    });
    next
}

/// Whether a polled transition does nothing because `leaf` is inside its target already.
fn rests(outline: &Outline<'_>, transition: &Transition, leaf: StateIndex) -> bool {
    let chart = outline.chart;
    let has_arrived =
        |target| chart.contains(target, leaf) && transition.yields_to_active(chart, target);
    matches!(transition.destination, Destination::To(_))
        && outline.targets(transition).all(has_arrived)
}

/// Visits the exit, `do` and entry actions of a hop, and those among the steps that it begins.
fn for_each_action_of<'a>(outline: &Outline<'a>, hop: Hop, visit: &mut impl FnMut(&'a Action)) {
    let chart = outline.chart;
    let transition = &chart.transitions[hop.transition];
    walk(&transition.actions, visit);
    let Some(target) = outline
        .targets(transition)
        .find(|&target| chart.contains(target, hop.to))
    else {
        return;
    };
    let domain = outline.common_ancestor(hop.from, chart.state(target).parent);
    let below_domain = |leaf| {
        chart
            .lineage(leaf)
            .take_while(move |&state| state != domain)
    };
    below_domain(hop.from).for_each(|state| walk(&chart.state(state).exit, visit));
    below_domain(hop.to).for_each(|state| walk(&chart.state(state).enter, visit));
    for step in chart.steps_of(chart.state(hop.to)).take(MAX_HOPS) {
        if let StepKind::Action(action) = &chart.steps[step].kind {
            visit(action);
        }
    }
}

/// Looks for inputs with which each hop, from the one at `known` on, is the one chosen.
fn ask<'a>(
    outline: &'a Outline<'a>,
    path: &[Hop],
    known: usize,
    budget: &mut Budget,
) -> Answer<'a> {
    let chart = outline.chart;
    let mut question = Question::new(outline, Params::AsWritten, path[0].from);
    let around = path.iter().fold(path[0].to, |around, hop| {
        outline.common_ancestor(around, hop.to)
    });
    let mut changed = Vec::new();
    for (position, &hop) in path.iter().enumerate() {
        let transition = &chart.transitions[hop.transition];
        let settles = transition.instant || hop.event.is_some();
        question.active = vec![if position < known {
            transition.owner
        } else {
            hop.from
        }];
        question.event = hop.event;

        question.replaced.clear();
        let fresh = question
            .problem
            .constant(if settles { 0.0 } else { seconds(STEP) as f32 });
        for state in chart
            .lineage(hop.from)
            .take_while(|&state| !chart.contains(state, around))
        {
            question.replaced.insert(Input::Time(state), fresh);
        }
        for &input in &changed {
            let anything = question.unknown_like(input);
            question.replaced.insert(input, anything);
        }

        question.require(transition);
        if position >= known {
            let mut is_earlier = true;
            // The entries of an `any` that do nothing here, but hold off the later ones of their list.
            let mut resting: Vec<&Transition> = Vec::new();
            for index in outline.in_order(hop.from, hop.event) {
                let rival = &chart.transitions[index];
                is_earlier &= index != hop.transition;
                // A later instant transition would have been taken before this one is polled.
                let competes = match (rival.instant, transition.instant) {
                    (true, false) => true,
                    (false, true) => false,
                    _ => is_earlier,
                };
                if !competes {
                    continue;
                }
                resting.retain(|earlier| rival.interrupt && earlier.owner == rival.owner);
                let holds_off_hop = transition.interrupt && rival.owner == transition.owner;
                if holds_off_hop || !rests(outline, rival, hop.from) {
                    question.forbid_unless(rival, &resting);
                } else if rival.interrupt {
                    resting.push(rival);
                }
            }
        }
        for_each_action_of(outline, hop, &mut |action| {
            if let Effect::Assign { var, .. } = action.effect {
                changed.push(Input::Var(var));
                changed.extend(chart.vars[var].readings.iter().copied().map(Input::Var));
            }
        });
        if !budget.spend(8 + changed.len()) {
            return Answer::Unknown;
        }
    }
    question.ask(budget)
}
