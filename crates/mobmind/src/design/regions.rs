//! Events that one region's move takes from another's.

use std::collections::HashSet;

use super::finding::{Finding, STOLEN_EVENT};
use super::inputs::Example;
use super::outline::Outline;
use super::question::Question;
use super::solver::Budget;
use super::trial::Trial;
use crate::chart::{ROOT, StateIndex, Transition};
use crate::rules::Event;

pub(super) fn check<'a>(
    outline: &'a Outline<'a>,
    dead: &[bool],
    trial: &mut Trial,
    findings: &mut Vec<Finding>,
) {
    let chart = outline.chart;
    let mut robbed = HashSet::new();
    for (event, listeners) in outline.listeners.iter().enumerate() {
        let mut by_owner: Vec<usize> = listeners
            .iter()
            .copied()
            .filter(|&index| !dead[index])
            .collect();
        by_owner.sort_by_key(|&index| chart.transitions[index].owner);
        let from = |state: StateIndex| {
            by_owner.partition_point(|&index| chart.transitions[index].owner < state)
        };

        for &leaver in &by_owner {
            let mut budget = Budget::share(chart.transitions.len());
            for (parallel, region) in regions_left(outline, &chart.transitions[leaver]) {
                let before = &by_owner[from(parallel + 1)..from(region)];
                let after =
                    &by_owner[from(chart.state(region).end)..from(chart.state(parallel).end)];
                for &other in before.iter().chain(after) {
                    if !budget.spend(50) || !trial.is_affordable() {
                        break;
                    }
                    if !robbed.contains(&other)
                        && !robbed.contains(&leaver)
                        && let Some((loser, finding)) =
                            clash(outline, event, [leaver, other], trial, &mut budget)
                    {
                        robbed.insert(loser);
                        findings.push(finding);
                    }
                }
            }
        }
    }
}

/// Each parallel state above a transition whose other regions it disturbs, with its own region.
fn regions_left(outline: &Outline<'_>, transition: &Transition) -> Vec<(StateIndex, StateIndex)> {
    let chart = outline.chart;
    // SCXML never takes a parallel state as a domain, so restarting a region restarts them all.
    let leaves = |region| {
        outline
            .targets(transition)
            .any(|target| !chart.is_inside(target, region))
    };
    let regions = chart
        .lineage(transition.owner)
        .filter(|&state| state != ROOT);
    let regions = regions.map(|region| (chart.state(region).parent, region));
    regions
        .filter(|&(parent, region)| chart.state(parent).parallel && leaves(region))
        .collect()
}

/// If only one of the pair is taken when both are enabled: the loser, and the warning.
fn clash<'a>(
    outline: &'a Outline<'a>,
    event: usize,
    pair: [usize; 2],
    trial: &mut Trial,
    budget: &mut Budget,
) -> Option<(usize, Finding)> {
    let chart = outline.chart;
    let owners = pair.map(|index| chart.transitions[index].owner);
    let example = Question::about_pair(outline, event, pair, budget)?;
    budget.spend(500);
    trial.stage(&owners, &example);
    let [winner, loser] = observe(trial, event, pair, &example)?;

    let (won, lost) = (&chart.transitions[winner], &chart.transitions[loser]);
    // Nothing is lost when both would do the same.
    if lost.actions.is_empty() && won.targets().eq(lost.targets()) {
        return None;
    }
    let finding = Finding {
        code: STOLEN_EVENT,
        span: lost.span,
        states: owners.to_vec(),
        message: format!(
            "{} loses the event `{}` to {}, in another region{example}",
            outline.describe(loser),
            chart.events[event].name,
            outline.describe(winner)
        ),
        help: "only one of them can be taken; let the first raise a second event for the other"
            .to_owned(),
    };
    Some((loser, finding))
}

/// The winner and the loser, if the rules drop one of the pair because of the other.
fn observe(
    trial: &Trial,
    event: usize,
    pair: [usize; 2],
    example: &Example<'_>,
) -> Option<[usize; 2]> {
    let agent = trial.agent();
    let chart = agent.chart();
    let chosen = trial.choice(event, example)?;
    let args = &trial.payload(event, example);
    let event = Event { index: event, args };
    [pair, [pair[1], pair[0]]]
        .into_iter()
        .find(|&[winner, loser]| {
            let owner = chart.transitions[loser].owner;
            let won = chosen.iter().find(|kept| kept.transition == Some(winner));
            let is_answered = chosen.iter().any(|kept| chart.contains(owner, kept.owner));
            let lost = agent
                .is_active(owner)
                .then(|| agent.consider(loser, Some(event)).ok())
                .flatten();
            !is_answered
                && won
                    .zip(lost)
                    .is_some_and(|(won, lost)| agent.preempts(won, &lost))
        })
}
