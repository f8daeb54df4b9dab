//! Flicker and instant loops. Each one that is reported has been seen to happen.

use super::cycles::{Hop, propose};
use super::finding::{FLICKER, Finding, INSTANT_LOOP};
use super::inputs::{Example, Input};
use super::outline::Outline;
use super::solver::Fund;
use super::trial::Trial;
use crate::chart::{ROOT, StateIndex};

/// How often a ring must come round before it counts as endless.
const LAPS: usize = 4;

pub(super) fn check<'a>(
    outline: &'a Outline<'a>,
    dead: &[bool],
    trial: &mut Trial,
    findings: &mut Vec<Finding>,
) {
    let count = outline.chart.transitions.len();
    // A transition that has been blamed is left out of further rings, which would repeat the news.
    let mut blamed = dead.to_vec();
    let mut fund = Fund::new(count);
    for first in 0..count {
        let found = fund.pay(|budget| {
            let mut found = None;
            propose(outline, &blamed, first, budget, |ring, example, budget| {
                if trial.is_affordable() && budget.spend(500) {
                    found = confirm(outline, ring, example, trial)
                        .map(|finding| (finding, ring.to_vec()));
                }
                found.is_some()
            });
            found
        });
        if let Some((finding, ring)) = found {
            ring.iter().for_each(|hop| blamed[hop.transition] = true);
            findings.push(finding);
        }
    }
    findings.extend(loop_at_spawn(outline, &blamed, trial));
}

fn confirm(
    outline: &Outline<'_>,
    ring: &[Hop],
    example: &Example<'_>,
    trial: &mut Trial,
) -> Option<Finding> {
    let transitions = &outline.chart.transitions;
    let is_in_ring = |taken: &usize| ring.iter().any(|hop| hop.transition == *taken);
    let goes_round = |taken: &[usize]| {
        ring.iter().all(|hop| {
            taken
                .iter()
                .filter(|&&taken| taken == hop.transition)
                .count()
                >= LAPS
        })
    };
    // The first hop's state comes last, to win over the others where they exclude each other.
    let mut starts: Vec<StateIndex> = ring.iter().map(|hop| hop.from).collect();
    starts.retain(|&state| !outline.are_exclusive(state, ring[0].from));
    starts.reverse();
    trial.stage(&starts, example);

    if ring
        .iter()
        .all(|hop| hop.event.is_some() || transitions[hop.transition].instant)
    {
        let is_cut_off = trial.settle(ring[0].event, example).is_some();
        return (is_cut_off && goes_round(&trial.taken()))
            .then(|| instant_loop(outline, ring, example));
    }
    // Entering one state again on every step is a common way to restart its time.
    if states(outline, ring).len() < 2 {
        return None;
    }

    if ring[0].event.is_some() {
        trial.settle(ring[0].event, example);
    }
    let inputs = |trial: &Trial| {
        let vars = example.values.iter().filter_map(|(input, _)| match input {
            Input::Var(var) => Some(trial.bits(*var)),
            _ => None,
        });
        vars.collect::<Vec<_>>()
    };
    let (mut taken, mut seen) = (Vec::new(), Vec::new());
    for _ in 0..ring.len() * (LAPS + 1) {
        let is_cut_off = trial.step().is_some();
        let in_this_step = trial.taken();
        if is_cut_off || !in_this_step.iter().any(is_in_ring) {
            return None;
        }
        taken.extend(&in_this_step);
        seen.push((in_this_step, inputs(trial)));
    }
    // A ring that counts something down will end.
    let last = seen.pop()?;
    let repeats = seen
        .iter()
        .rev()
        .take(ring.len())
        .any(|earlier| *earlier == last);
    (repeats && goes_round(&taken)).then(|| flicker(outline, ring, example))
}

/// The states that a ring passes through, as its transitions name them.
fn states(outline: &Outline<'_>, ring: &[Hop]) -> Vec<StateIndex> {
    let chart = outline.chart;
    let mut states = Vec::new();
    for hop in ring.iter().cycle().skip(ring.len() - 1).take(ring.len()) {
        let transition = &chart.transitions[hop.transition];
        let named = outline
            .targets(transition)
            .find(|&target| chart.contains(target, hop.to));
        let state = named.unwrap_or(transition.owner);
        if !states.contains(&state) {
            states.push(state);
        }
    }
    states
}

fn finding(
    outline: &Outline<'_>,
    code: &'static str,
    ring: &[Hop],
    message: String,
    help: &str,
) -> Finding {
    let transitions = &outline.chart.transitions;
    let owners = ring.iter().map(|hop| transitions[hop.transition].owner);
    Finding {
        code,
        span: transitions[ring[0].transition].span,
        states: owners.chain(states(outline, ring)).collect(),
        message,
        help: help.to_owned(),
    }
}

fn flicker(outline: &Outline<'_>, ring: &[Hop], example: &Example<'_>) -> Finding {
    let names = outline.names(&states(outline, ring), "and");
    let message = format!("{names} flicker: they hand over to each other on every step{example}");
    let help = "leave a gap between the conditions, or give one transition an `after`";
    finding(outline, FLICKER, ring, message, help)
}

const LOOP_HELP: &str = "make one transition polled, or have an action end the loop";

fn instant_loop(outline: &Outline<'_>, ring: &[Hop], example: &Example<'_>) -> Finding {
    let names = outline.names(&states(outline, ring), "and");
    let events = &outline.chart.events;
    let cause = ring[0].event.map_or_else(String::new, |event| {
        format!(" once `{}` comes", events[event].name)
    });
    let message = format!("an instant loop through {names} never settles{cause}{example}");
    finding(outline, INSTANT_LOOP, ring, message, LOOP_HELP)
}

/// A loop that needs no inputs is found however long and winding it is.
fn loop_at_spawn(outline: &Outline<'_>, blamed: &[bool], trial: &mut Trial) -> Option<Finding> {
    let nothing = Example::default();
    trial.stage(&[], &nothing);
    trial.settle(None, &nothing)?;
    let mut taken = trial.taken();
    taken.drain(..taken.len() / 2);
    taken.sort_unstable();
    taken.dedup();
    if taken.iter().any(|&transition| blamed[transition]) {
        return None;
    }
    let transitions = &outline.chart.transitions;
    let mut states: Vec<StateIndex> = taken
        .iter()
        .map(|&transition| transitions[transition].owner)
        .collect();
    states.dedup();
    Some(Finding {
        code: INSTANT_LOOP,
        span: taken
            .first()
            .map_or(outline.chart.state(ROOT).span, |&first| {
                transitions[first].span
            }),
        message: format!(
            "an instant loop through {} is cut off at spawn",
            outline.names(&states, "and")
        ),
        states,
        help: LOOP_HELP.to_owned(),
    })
}
