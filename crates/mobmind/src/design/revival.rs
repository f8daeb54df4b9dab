//! Ways out of a state that looks final, through an outer `any`.

use super::finding::{Finding, REVIVAL};
use super::outline::Outline;
use super::question::{Answer, Params, Question};
use super::solver::Budget;
use crate::chart::expr::{Comparison, Term};
use crate::chart::{Chart, ROOT, State, StateIndex, Transition};

/// Shape alone cannot tell `dead` from a `flee` that only interrupts end, so names decide.
const ENDINGS: [&str; 29] = [
    "dead",
    "death",
    "die",
    "died",
    "dies",
    "dying",
    "deceased",
    "kill",
    "killed",
    "slain",
    "corpse",
    "destroy",
    "destroyed",
    "defeat",
    "defeated",
    "despawn",
    "despawned",
    "removed",
    "wreck",
    "wrecked",
    "exploded",
    "gone",
    "done",
    "finished",
    "end",
    "ended",
    "final",
    "terminal",
    "gameover",
];
const ENDINGS_WITHOUT_SPACES: [&str; 6] = ["死", "亡", "结束", "销毁", "終了", "사망"];
const HEALTH: [&str; 5] = ["hp", "health", "life", "lives", "hitpoints"];

/// The most transitions into one state that are tried as the way that an agent came.
const MAX_ARRIVALS: usize = 4;

/// The most interrupts that are tried as ways out of one state.
const MAX_INTERRUPTS: usize = 100;

pub(super) fn check(outline: &Outline<'_>, dead: &[bool], findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let mut arrivals: Vec<Vec<&Transition>> = vec![Vec::new(); chart.states.len()];
    let mut has_way_out = vec![false; chart.states.len()];
    for transition in &chart.transitions {
        for target in outline.targets(transition) {
            arrivals[usize::from(target)].push(transition);
            let left = chart
                .lineage(transition.owner)
                .take_while(|&state| !chart.contains(state, target));
            left.for_each(|state| has_way_out[usize::from(state)] = true);
        }
    }

    // A chooser moves on from a child that ends.
    for (index, state) in chart.states.iter().enumerate().skip(1) {
        has_way_out[index] |=
            chart.state(state.parent).chooser.is_some() && outline.endings[index].can_end;
    }

    let mut reported_below = ROOT;
    for (state, index) in chart.states.iter().zip(0..).skip(1) {
        let arrivals = &arrivals[usize::from(index)];
        let is_named_so = looks_final(state);
        let is_entered_so =
            !arrivals.is_empty() && arrivals.iter().all(|arrival| is_fatal(chart, arrival));
        // A final state at the top ignores everything, and one further in is a step of a sequence.
        let is_settled =
            state.is_final && (state.parent == ROOT || is_followed(chart, state.parent));
        let is_dead_end = chart
            .lineage(index)
            .all(|state| !has_way_out[usize::from(state)]);
        if index < reported_below || is_settled || !is_dead_end || !(is_named_so || is_entered_so) {
            continue;
        }
        let interrupts = chart
            .lineage(state.parent)
            .flat_map(|owner| chart.state(owner).any.clone());
        let mut budget = Budget::share(chart.states.len());
        // One way out is enough to tell of, since the same cure closes them all.
        let found = interrupts
            .take(MAX_INTERRUPTS)
            .filter(|&interrupt| !dead[interrupt])
            .find_map(|interrupt| way_out(outline, index, interrupt, arrivals, &mut budget));
        if found.is_some() {
            reported_below = state.end;
        }
        findings.extend(found);
    }
}

fn is_followed(chart: &Chart, parent: StateIndex) -> bool {
    chart
        .state(parent)
        .go
        .clone()
        .any(|index| chart.transitions[index].done)
}

pub(super) fn looks_final(state: &State) -> bool {
    state
        .tags
        .iter()
        .chain([&state.name])
        .any(|name| names_an_ending(name))
}

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|letter: char| !letter.is_alphabetic())
        .map(str::to_lowercase)
}

fn names_an_ending(name: &str) -> bool {
    // Only the whole name counts: `play_dead` and `attack_end` are not final.
    let joined: String = words(name).collect();
    ENDINGS.contains(&joined.as_str())
        || ENDINGS_WITHOUT_SPACES
            .iter()
            .any(|word| name.ends_with(word))
}

/// Whether it is taken on an event such as `killed`, or when something like `hp <= 0`.
fn is_fatal(chart: &Chart, transition: &Transition) -> bool {
    let is_death = |name: &str| ENDINGS[..11].contains(&name.to_lowercase().as_str());
    let out_of_health = transition.when.as_ref().is_some_and(|when| match &when.root.term {
        Term::Var(var) => is_death(&chart.vars[*var].name),
        Term::Compare(Comparison::LessOrEqual | Comparison::Equal, left, right) => matches!(
            (&left.term, &right.term),
            (Term::Var(var), Term::Constant(limit))
                if limit.as_number() == Some(0.0) && HEALTH.contains(&chart.vars[*var].name.as_str())
        ),
        _ => false,
    });
    out_of_health
        || transition
            .on
            .iter()
            .any(|&event| is_death(&chart.events[event].name))
}

fn way_out<'a>(
    outline: &'a Outline<'a>,
    state: StateIndex,
    index: usize,
    arrivals: &[&'a Transition],
    budget: &mut Budget,
) -> Option<Finding> {
    let chart = outline.chart;
    let interrupt = &chart.transitions[index];
    let exits = |target| {
        outline.are_exclusive(target, state) || interrupt.reenter && chart.is_inside(state, target)
    };
    let mut inside = chart.lineage(state).take_while(|&it| it != interrupt.owner);
    let is_held_off = !interrupt.force && inside.any(|it| chart.state(it).is_locked);
    if is_held_off || !outline.targets(interrupt).any(exits) || !budget.spend(1) {
        return None;
    }
    let event = interrupt.on.first().copied();
    // What killed it is taken to last: `hp > 0` is no way out of a death by `hp <= 0`.
    let mut ask = |arrival: Option<&'a Transition>| {
        let mut question = Question::new(outline, Params::AsWritten, state);
        question.event = event;
        question.require(interrupt);
        for &earlier in outline.earlier(index, event) {
            let earlier = &chart.transitions[earlier];
            if earlier.instant || !interrupt.instant {
                question.forbid(earlier);
            }
        }
        let lasting = arrival.filter(|arrival| arrival.on.is_empty());
        if let Some(when) = lasting.and_then(|arrival| arrival.when.as_ref()) {
            let mut only_values = true;
            when.root.walk(&mut |part| {
                only_values &= !matches!(part.term, Term::In(_) | Term::HasTag(_) | Term::Time)
            });
            if only_values {
                let cause = question.term(&when.root, state);
                question.problem.require(cause);
            }
        }
        match question.ask(budget) {
            Answer::Possible(example) => Some(example),
            _ => None,
        }
    };
    let example = match arrivals {
        [] => ask(None),
        _ => arrivals
            .iter()
            .take(MAX_ARRIVALS)
            .find_map(|&arrival| ask(Some(arrival))),
    }?;
    let trigger = event.map_or_else(String::new, |event| {
        format!(" on `{}`", chart.events[event].name)
    });
    Some(Finding {
        code: REVIVAL,
        span: interrupt.span,
        states: vec![state],
        message: format!(
            "{} looks final, but {} leads out of it{trigger}{example}",
            outline.name(state),
            outline.describe(index)
        ),
        help: "mark it `final = true` at the top level, or move the `any` to a state that does not hold it".to_owned(),
    })
}
