//! What an expression or an action can refer to where it stands.

use super::{Checker, Place, Slot};
use crate::chart::expr::{Expr, Term};
use crate::chart::{Dialect, StateIndex, Tag, Variable};
use crate::frontend::syntax::{Context, Reference, Type, Written};
use crate::report::Report;
use crate::value::{Symbol, Value};

/// The names that an expression may use.
pub(super) struct Names<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub place: Place,
    /// The events that can be at hand.
    pub events: &'c [usize],
}

impl Names<'_, '_> {
    fn field(&mut self, name: Written<'_>) -> Option<Type> {
        let known = self.checker.fields.get(name.text).copied();
        known
            .filter(|_| !self.events.is_empty())
            .unwrap_or_else(|| {
                let found = self.shared_field(name);
                self.checker.fields.insert(name.text.into(), found);
                found
            })
    }

    /// The type of a field that all the events have.
    fn shared_field(&mut self, name: Written<'_>) -> Option<Type> {
        let Checker { chart, report, .. } = &mut *self.checker;
        let mut found = None;
        for event in self.events.iter().map(|&event| &chart.events[event]) {
            let Some((_, field)) = event.field(name.text) else {
                let mut hint = report.suggestion(
                    name.text,
                    event.fields.iter().map(|field| field.name.as_str()),
                );
                if hint.is_empty() {
                    hint = format!(
                        "; declare it under `[events]`, as in `{} = {{ {name} = 0 }}`",
                        event.name
                    );
                }
                return report.fail(
                    name.span,
                    format!("the event `{}` has no field `{name}`{hint}", event.name),
                );
            };
            let (first, own) = (
                *found.get_or_insert(field.kind().into()),
                Type::from(field.kind()),
            );
            if first != own {
                return report.fail(
                    name.span,
                    format!("`{name}` is {first} in some of these events and {own} in others"),
                );
            }
        }
        found.or_else(|| {
            report.fail(
                name.span,
                format!("`event.{name}` can only be read in a transition that has `on`"),
            )
        })
    }
}

impl Context for Names<'_, '_> {
    fn dialect(&self) -> Dialect {
        Dialect::Native
    }

    fn choice(&self, name: &str) -> Option<Symbol> {
        self.checker.choices.get(name).copied()
    }

    fn choices(&self, expr: &Expr) -> Vec<Symbol> {
        let chart = &self.checker.chart;
        let of = |declared: &Variable| declared.domain.choices.to_vec();
        match &expr.term {
            Term::Constant(Value::Choice(choice)) => vec![*choice],
            Term::Var(var) => of(&chart.vars[*var]),
            Term::Param(param) => of(&chart.params[*param]),
            Term::Field(name) => {
                let fields = self
                    .events
                    .iter()
                    .filter_map(|&event| chart.events[event].field(name));
                fields.flat_map(|(_, field)| of(field)).collect()
            }
            Term::If(parts) => parts[1..]
                .iter()
                .flat_map(|part| self.choices(part))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn report(&mut self) -> &mut Report {
        &mut self.checker.report
    }

    fn look_up(&mut self, reference: Reference, name: Written<'_>) -> Option<(Term, Type)> {
        let Self { checker, place, .. } = self;
        let is_declared = checker.scopes[place.scope].values.contains_key(name.text);
        Some(match reference {
            Reference::Value
                if !is_declared && let Some(&choice) = checker.choices.get(name.text) =>
            {
                (Term::Constant(Value::Choice(choice)), Type::Choice)
            }
            Reference::Value if !is_declared && name.text == "none" => {
                (Term::Constant(Value::None), Type::None)
            }
            Reference::Tag => (Term::HasTag(checker.tag(name)), Type::Flag),
            Reference::Value => {
                match checker.slot_named(place.scope, name, "variable or param", "vars") {
                    Slot::Var(var) => (Term::Var(var), checker.chart.vars[var].kind().into()),
                    Slot::Param(param) => (
                        Term::Param(param),
                        checker.chart.params[param].kind().into(),
                    ),
                    Slot::Faulty => return None,
                }
            }
            Reference::Running => (
                Term::Running(checker.timer_named(place.scope, name)?),
                Type::Flag,
            ),
            Reference::Remaining => (
                Term::Remaining(checker.timer_named(place.scope, name)?),
                Type::Number,
            ),
            Reference::In => (Term::In(checker.state_named(*place, name)?), Type::Flag),
            Reference::Since => {
                let state = checker.state_named(*place, name)?;
                checker.chart.states[usize::from(state)].track_exit = true;
                (Term::Since(state), Type::Number)
            }
            Reference::Field => (Term::Field(name.text.into()), self.field(name)?),
        })
    }
}

impl Checker<'_> {
    /// A state further down may be the one that has it, so it is looked for at the end.
    fn tag(&mut self, name: Written<'_>) -> usize {
        let next = self.chart.tags.len();
        let (index, _) = *self
            .tags
            .entry(name.text.into())
            .or_insert((next, name.span));
        if index == next {
            self.chart.tags.push(Tag {
                name: name.text.into(),
                states: Vec::new(),
            });
        }
        index
    }

    pub(super) fn resolve_tags(&mut self) {
        let states = self.chart.states.iter().enumerate();
        for (state, tag) in
            states.flat_map(|(index, state)| state.tags.iter().map(move |tag| (index, tag)))
        {
            if let Some(&(tag, _)) = self.tags.get(tag) {
                self.chart.tags[tag].states.push(state as StateIndex);
            }
        }
        for Tag { name, .. } in self.chart.tags.iter().filter(|tag| tag.states.is_empty()) {
            let known = self.chart.states.iter().flat_map(|state| &state.tags);
            let hint = self.report.suggestion(name, known.map(String::as_str));
            if !self.scopes[0].incomplete {
                self.report.error(
                    self.tags[name].1,
                    format!("no state has the tag `{name}`{hint}"),
                );
            }
        }
    }
}
