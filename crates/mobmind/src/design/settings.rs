//! Settings that were written as a table, and so became a child state.

use super::finding::{Finding, SETTING_AS_STATE};
use super::outline::Outline;
use crate::chart::{Chart, Dialect, State};

/// The settings that take a list of tables.
const LISTS: [&str; 8] = [
    "data", "params", "vars", "steps", "go", "any", "at", "every",
];

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    if chart.dialect == Dialect::Scxml {
        return;
    }
    let mut is_named = vec![false; chart.states.len()];
    for target in chart.transitions.iter().flat_map(|it| outline.targets(it)) {
        for state in chart.lineage(target) {
            is_named[usize::from(state)] = true;
        }
    }
    for (state, index) in chart.states.iter().zip(0..).skip(1) {
        let name = state.name.as_str();
        // Under a header of its own, `go` or `steps` may well be meant as a state.
        let is_suspect =
            LISTS[..2].contains(&name) || LISTS.contains(&name) && !has_header(chart, state);
        let inside = &chart.states[usize::from(index)..usize::from(state.end)];
        let is_in_use = || {
            let has_transitions = |it: &State| !it.go.is_empty() || !it.any.is_empty();
            is_named[usize::from(index)] || state.host_entered || inside.iter().any(has_transitions)
        };
        if is_suspect && !is_in_use() {
            findings.push(Finding {
                code: SETTING_AS_STATE,
                span: state.span,
                states: vec![index],
                message: format!(
                    "this makes a state, {}, and does not set the `{name}` of {}",
                    outline.name(index),
                    outline.name(state.parent)
                ),
                help: format!(
                    "a table is always a child state; for the setting, write `{name} = [{{ ... }}]`"
                ),
            });
        }
    }
}

fn has_header(chart: &Chart, state: &State) -> bool {
    let source = chart.sources.get(state.span.source as usize);
    let before = source.and_then(|source| source.text.get(..state.span.start as usize));
    let key_start = before.and_then(|before| before.rfind(['\n', '[', '{', ',']));
    key_start.is_some_and(|start| before.is_some_and(|before| before[start..].starts_with('[')))
}
