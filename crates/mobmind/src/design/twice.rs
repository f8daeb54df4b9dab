//! One event that changes a variable twice, as when damage is taken in both an `any` and a `go`.

use std::collections::BTreeMap;

use super::finding::{APPLIED_TWICE, Finding};
use super::outline::Outline;
use super::question::Question;
use super::solver::Budget;
use super::trial::Trial;
use crate::chart::expr::{Operator, Term};
use crate::chart::{Action, Effect, StateIndex};

/// The most earlier transitions that one is paired with.
const MAX_PARTNERS: usize = 8;

/// What makes two changes of a variable the same one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Amount<'a> {
    Field(&'a str),
    /// The expression, without spaces.
    Written(String),
}

pub(super) fn check<'a>(
    outline: &'a Outline<'a>,
    dead: &[bool],
    trial: &mut Trial,
    findings: &mut Vec<Finding>,
) {
    let transitions = &outline.chart.transitions;
    for (event, listeners) in outline.listeners.iter().enumerate() {
        let mut alike: BTreeMap<_, Vec<(usize, &Action)>> = BTreeMap::new();
        for &index in listeners.iter().filter(|&&index| !dead[index]) {
            for action in &transitions[index].actions {
                if let Some(change) = change(action) {
                    alike.entry(change).or_default().push((index, action));
                }
            }
        }
        for ((var, amount), mut group) in alike {
            group.sort_by_key(|&(index, _)| !transitions[index].interrupt);
            // Regions that each count an event are plausible; ones that each apply its payload are not.
            let firsts = group.iter().take(MAX_PARTNERS).enumerate();
            let firsts = firsts.filter(|(_, (first, _))| {
                transitions[*first].interrupt || matches!(amount, Amount::Field(_))
            });
            for (position, &(first, action)) in firsts {
                let mut budget = Budget::share(transitions.len());
                let found = group[position + 1..].iter().find_map(|&(second, _)| {
                    (budget.spend(50) && trial.is_affordable()).then_some(())?;
                    let pair = [first, second];
                    let example = both_taken(outline, event, pair, trial, &mut budget)?;
                    Some((second, example))
                });
                let Some((second, example)) = found else {
                    continue;
                };
                findings.push(Finding {
                    code: APPLIED_TWICE,
                    span: action.span,
                    states: vec![transitions[first].owner, transitions[second].owner],
                    message: format!(
                        "one `{}` changes `{}` twice: {} and {} are both taken{example}",
                        outline.chart.events[event].name,
                        outline.chart.vars[var].name,
                        outline.describe(first),
                        outline.describe(second)
                    ),
                    help: "keep the action in only one of them".to_owned(),
                });
            }
        }
    }
}

/// The variable that an action changes by some amount, rather than replaces.
fn change(action: &Action) -> Option<(usize, Amount<'_>)> {
    let Effect::Assign { var, value } = &action.effect else {
        return None;
    };
    let (mut reads_itself, mut adds, mut field) = (false, false, None);
    value.root.walk(&mut |part| match &part.term {
        Term::Var(read) => reads_itself |= read == var,
        Term::Field(name) => field = field.or(Some(name.as_str())),
        // `max(worst, event.damage)` does no harm the second time.
        Term::Arithmetic(operator, ..) => {
            adds |= !matches!(operator, Operator::Min | Operator::Max)
        }
        _ => {}
    });
    let written = || Amount::Written(value.text.split_whitespace().collect());
    (reads_itself && adds).then(|| (*var, field.map_or_else(written, Amount::Field)))
}

/// An example with which one sending of the event is seen to take both.
fn both_taken<'a>(
    outline: &'a Outline<'a>,
    event: usize,
    pair: [usize; 2],
    trial: &mut Trial,
    budget: &mut Budget,
) -> Option<String> {
    let chart = outline.chart;
    let [one, other] = pair.map(|index| &chart.transitions[index]);
    let is_one_list = (one.owner, one.interrupt) == (other.owner, other.interrupt);
    if is_one_list || outline.are_exclusive(one.owner, other.owner) {
        return None;
    }
    let example = Question::about_pair(outline, event, pair, budget)?;
    // An interrupt does nothing while its target is active.
    let beside = |target: StateIndex| {
        let siblings = &chart.state(chart.state(target).parent).children;
        siblings.iter().copied().find(|&sibling| sibling != target)
    };
    let mut states = Vec::from_iter(outline.targets(one).next().and_then(beside));
    states.extend([one.owner, other.owner]);
    budget.spend(500);
    trial.stage(&states, &example);
    let chosen = trial.choice(event, &example)?;
    let is_chosen = |&index: &usize| chosen.iter().any(|it| it.transition == Some(index));
    pair.iter().all(is_chosen).then(|| example.to_string())
}
