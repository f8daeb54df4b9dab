//! Gathers a chart's events, and expands each transition's prefixes into the events they match.

use super::Reader;
use super::payloads::declared;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{MAX_NAMES, Signal, Span};
use crate::frontend::syntax::Written;
use crate::value::Value;

const WILDCARD: &str = "*";

/// The most pairs of a transition and an event that it matches. Wildcards multiply them.
const MAX_MATCHES: usize = 2_000_000;

impl Reader {
    /// An event that is raised or sent.
    pub(super) fn event(&mut self, name: Written<'_>) -> Option<usize> {
        self.check_token(name, "an event's name")?;
        Some(self.intern(name.text, name.span))
    }

    /// A word of a transition's `event`: `error`, `error.` and `error.*` all mean the same.
    pub(super) fn descriptor(&mut self, word: Written<'_>) -> Option<usize> {
        let prefix = word
            .text
            .strip_suffix(".*")
            .or(word.text.strip_suffix('.'))
            .unwrap_or(word.text);
        match prefix {
            "" | WILDCARD => Some(self.intern(WILDCARD, word.span)),
            _ => self.event(word.part(0..prefix.len())),
        }
    }

    /// Makes an event of each text that `_event.name` is compared with, so that it keeps its name
    /// where a prefix of it would do for the transitions.
    pub(super) fn know_compared_names(&mut self, formula: &Formula) {
        formula.root.walk(&mut |part| {
            let is_name = |side: &Expr| formula.written(side) == "_event.name";
            if let Term::Same(..) = part.term
                && part.operands().any(is_name)
            {
                for side in part.operands() {
                    if let Term::Constant(Value::Text(name)) = side.term
                        && !name.as_str().is_empty()
                    {
                        self.intern(name.as_str(), formula.span);
                    }
                }
            }
        });
    }

    fn intern(&mut self, name: &str, span: Span) -> usize {
        *self.events.entry(name.into()).or_insert_with(|| {
            if self.chart.events.len() == MAX_NAMES {
                self.report
                    .error(span, format!("too many events: the limit is {MAX_NAMES}"));
            }
            self.chart.events.push(Signal {
                result: None,
                is_standard: false,
                name: name.into(),
                span,
                fields: declared(&self.known.events, name, span),
            });
            self.chart.events.len() - 1
        })
    }

    pub(super) fn add_done_events(&mut self) {
        for (index, can_finish) in self
            .chart
            .which_can_finish()
            .into_iter()
            .enumerate()
            .skip(1)
        {
            if can_finish {
                let state = &self.chart.states[index];
                let event = self.intern(&format!("done.state.{}", state.path), state.span);
                self.chart.states[index].done_event = Some(event);
            }
        }
    }

    pub(super) fn expand_descriptors(&mut self) -> Option<()> {
        let mut matches = 0;
        for (transition, descriptors) in self.chart.transitions.iter_mut().zip(&self.descriptors) {
            for &descriptor in descriptors {
                let known = transition.on.len();
                let name = &self.chart.events[descriptor].name;
                if name == WILDCARD {
                    transition.on.extend(0..self.chart.events.len());
                } else {
                    // `/` is the character after `.`, so this is every name that goes on with a dot.
                    let longer = self.events.range(format!("{name}.")..format!("{name}/"));
                    transition
                        .on
                        .extend(longer.map(|(_, &event)| event).chain([descriptor]));
                }
                matches += transition.on.len() - known;
                if matches > MAX_MATCHES {
                    let message = format!(
                        "wildcards and prefixes match too many events: the limit is {MAX_MATCHES} matches in all"
                    );
                    return self.report.fail(transition.span, message);
                }
            }
            transition.on.sort_unstable();
            transition.on.dedup();
        }
        Some(())
    }
}
