//! Checks actions against the variables, timers and payloads that they act on.

use super::declarations::SignalKind;
use super::naming::Names;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{Action, Effect};
use crate::frontend::definition::Entry;
use crate::frontend::syntax::action::{Statement, statement};
use crate::frontend::syntax::expression::TypedFormula;
use crate::frontend::syntax::{Type, Written};
use crate::value::Value;

impl Names<'_, '_> {
    pub fn actions(&mut self, entry: &Entry) -> Vec<Action> {
        let written = self.checker.report.texts(entry, "actions");
        let action = |written: Written<'_>| {
            Some(Action {
                effect: self.effect(written)?,
                text: written.text.into(),
                span: written.span,
            })
        };
        written.into_iter().filter_map(action).collect()
    }

    fn effect(&mut self, written: Written<'_>) -> Option<Effect> {
        let scope = self.place.scope;
        Some(match statement(written, self)? {
            Statement::Assign(name, value) => {
                let var = self.checker.var_named(scope, name, "assigned")?;
                let wanted = Type::of(self.checker.chart.vars[var].start);
                Effect::Assign {
                    var,
                    value: value.expect(wanted, &format!("`{name}`"), self)?,
                }
            }
            Statement::Start(timer) => Effect::Start(self.checker.timer_named(scope, timer)?),
            Statement::Stop(timer) => Effect::Stop(self.checker.timer_named(scope, timer)?),
            Statement::Emit(name, given) => {
                let (cue, args) = self.payload(SignalKind::Cue, name, given)?;
                Effect::Emit { cue, args }
            }
            Statement::Raise(name, given) => {
                let (event, args) = self.payload(SignalKind::Event, name, given)?;
                Effect::Raise { event, args }
            }
        })
    }

    /// The signal, and one argument for each of its fields: those left out take their defaults.
    fn payload(
        &mut self,
        kind: SignalKind,
        name: Written<'_>,
        given: Vec<TypedFormula>,
    ) -> Option<(usize, Vec<Formula>)> {
        let signal = self.checker.signal(kind, name)?;
        let fields = self.checker.signals(kind)[signal].fields.clone();
        if let Some(extra) = given.get(fields.len()) {
            let names: Vec<_> = fields.iter().map(|(field, _)| field.as_str()).collect();
            let message = match names[..] {
                [] => format!(
                    "`{name}` has no payload; declare one under `[{}]`, as in `{name} = {{ amount = 0 }}`",
                    kind.section()
                ),
                _ => format!(
                    "too many values: the payload of `{name}` is only ({})",
                    names.join(", ")
                ),
            };
            return self.checker.report.fail(extra.formula.span, message);
        }
        let mut given = given.into_iter();
        let argument = |(field, default): &(String, Value)| match given.next() {
            Some(value) => value.expect(Type::of(*default), &format!("the field `{field}`"), self),
            None => Some(constant(*default, name.span)),
        };
        let arguments: Vec<_> = fields.iter().map(argument).collect();
        Some((signal, arguments.into_iter().collect::<Option<_>>()?))
    }
}

pub(super) fn constant(value: Value, span: crate::chart::Span) -> Formula {
    let text = value.to_string();
    let root = Expr {
        term: Term::Constant(value),
        range: 0..text.len() as u32,
    };
    Formula { text, span, root }
}
