//! Short names of states that could mean two, where the nearer one hides the other.

use std::collections::HashMap;

use super::finding::{Finding, HIDDEN_NAME};
use super::outline::{Outline, for_each_formula};
use crate::chart::expr::Term;
use crate::chart::{Dialect, ROOT, Span, StateIndex};

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    if chart.dialect == Dialect::Scxml {
        return;
    }
    let states = chart.states.iter().zip(0..).skip(1);
    let children: HashMap<(StateIndex, &str), StateIndex> = states
        .map(|(state, index)| ((state.parent, state.name.as_str()), index))
        .collect();

    // A name is looked up among the owner's children, then its siblings, then from the top.
    let hidden_by = |owner: StateIndex, meant: StateIndex, span: Span| {
        let scopes = [owner, chart.state(owner).parent, ROOT];
        let state = chart.state(meant);
        let found_in = scopes.iter().position(|&scope| scope == state.parent)?;
        let namesakes = scopes[found_in..]
            .iter()
            .filter_map(|&scope| children.get(&(scope, state.name.as_str())));
        // An included file cannot name the states of the file around it.
        namesakes
            .copied()
            .find(|&other| other != meant && chart.state(other).span.source == span.source)
    };
    let mut report = |owner: StateIndex, meant: StateIndex, hidden: StateIndex, span: Span| {
        let path = |state| &chart.state(state).path;
        findings.push(Finding {
            code: HIDDEN_NAME,
            span,
            states: vec![owner, meant],
            message: format!(
                "in {}, the name `{}` means {}, which hides {}",
                outline.name(owner),
                chart.state(meant).name,
                outline.name(meant),
                outline.name(hidden)
            ),
            help: format!(
                "write `.{}` or `.{}`, or rename one",
                path(meant),
                path(hidden)
            ),
        });
    };

    for transition in &chart.transitions {
        let span = transition.span;
        for meant in outline.targets(transition) {
            if let Some(hidden) = hidden_by(transition.owner, meant, span)
                && is_quoted(outline, span, &chart.state(meant).name)
            {
                report(transition.owner, meant, hidden, span);
            }
        }
    }
    for_each_formula(chart, &mut |owner, formula| {
        formula.root.walk(&mut |expr| {
            if let Term::In(meant) | Term::Since(meant) = expr.term
                && let Some(hidden) = hidden_by(owner, meant, formula.span)
                && !formula.written(expr).contains('.')
            {
                report(owner, meant, hidden, formula.span);
            }
        });
    });
}

/// Whether the transition at `span` gives its target by this bare name.
fn is_quoted(outline: &Outline<'_>, span: Span, name: &str) -> bool {
    let source = outline.chart.sources.get(span.source as usize);
    let rest = source
        .and_then(|source| source.text.get(span.start as usize..))
        .unwrap_or_default();
    // A transition written under its own `[[header]]` runs on to the next one.
    let length = match rest.starts_with('{') {
        true => (span.end - span.start) as usize,
        false => rest
            .split_inclusive('\n')
            .enumerate()
            .take_while(|(number, line)| *number == 0 || !line.trim_start().starts_with('['))
            .map(|(_, line)| line.len())
            .sum(),
    };
    let pieces: Vec<&str> = rest
        .get(..length)
        .unwrap_or_default()
        .split(['"', '\''])
        .collect();
    pieces.windows(2).any(|pair| {
        let key = pair[0].trim_end_matches(['=', ' ', '\t']);
        pair[1].trim() == name && key.ends_with("to")
    })
}
