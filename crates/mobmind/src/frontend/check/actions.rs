//! Checks actions against the variables, timers and payloads that they act on.

use super::context::Names;
use super::signals::SignalKind;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{Action, Effect, Span, Variable};
use crate::frontend::definition::Entry;
use crate::frontend::syntax::Written;
use crate::frontend::syntax::action::{ActionContext, Argument, Statement, Verb, statement};
use crate::frontend::syntax::expression::TypedFormula;
use crate::value::Value;

impl Names<'_, '_> {
    pub fn actions(&mut self, entry: &Entry) -> Vec<Action> {
        let written = self.checker.report.texts(entry, "actions");
        written
            .into_iter()
            .filter_map(|written| self.action(written))
            .collect()
    }

    pub fn action(&mut self, written: Written<'_>) -> Option<Action> {
        let scope = self.place.scope;
        let (statement, is_random) = statement(written, self)?;
        self.checker.chart.has_random_actions |= is_random;
        let effect = match statement {
            Statement::Assign(name, value) => self.assignment(name, value)?,
            Statement::Start(timer) => Effect::Start(self.checker.timer_named(scope, timer)?),
            Statement::Stop(timer) => Effect::Stop(self.checker.timer_named(scope, timer)?),
            Statement::Signal(verb, name, given) => {
                let kind = SignalKind::of(verb);
                let signal = self.checker.signal(kind, name)?;
                let fields = self.checker.signals(kind)[signal].fields.clone();
                let args = self.arguments(kind, name, &fields, given)?;
                match verb {
                    Verb::Emit => Effect::Emit { cue: signal, args },
                    Verb::Raise => Effect::Raise {
                        event: signal,
                        args,
                    },
                    Verb::Tell => {
                        self.checker.chart.has_tells = true;
                        Effect::Tell {
                            event: signal,
                            args,
                        }
                    }
                }
            }
        };
        Some(Action {
            text: written.text.into(),
            span: written.span,
            effect,
            is_random,
        })
    }

    fn assignment(&mut self, name: Written<'_>, value: TypedFormula) -> Option<Effect> {
        let var = self.assigned(name)?;
        let domain = self.checker.chart.vars[var].domain.clone();
        let value = value.expect_in(&domain, &format!("`{name}`"), self)?;
        if !self.checker.chart.vars[var].is_shared {
            return Some(Effect::Assign { var, value });
        }
        // The squad combines these with its own value, so that two members' `alarm += 1` add 2.
        Some(match &value.root.term {
            Term::Arithmetic(operator, left, right) if matches!(left.term, Term::Var(own) if own == var) =>
            {
                let (operator, root) = (Some(*operator), (**right).clone());
                Effect::Share {
                    var,
                    operator,
                    value: Formula { root, ..value },
                }
            }
            _ => Effect::Share {
                var,
                operator: None,
                value,
            },
        })
    }

    /// A variable that the brain writes.
    pub fn assigned(&mut self, name: Written<'_>) -> Option<usize> {
        let var = self.checker.var_named(self.place.scope, name, "assigned")?;
        if self.checker.chart.vars[var].is_reading {
            let message = format!("`{name}` is a reading, which only the game writes");
            return self.checker.report.fail(name.span, message);
        }
        self.checker.chart.vars[var].assigned = true;
        Some(var)
    }

    /// One argument for each field: those left out take their defaults.
    pub fn arguments(
        &mut self,
        kind: SignalKind,
        name: Written<'_>,
        fields: &[Variable],
        given: Vec<Argument<'_>>,
    ) -> Option<Vec<Formula>> {
        let mut values: Vec<Option<TypedFormula>> = fields.iter().map(|_| None).collect();
        let mut has_names = false;
        for (position, argument) in given.into_iter().enumerate() {
            let span = argument
                .name
                .map_or(argument.value.formula.span, |name| name.span);
            let field = match argument.name {
                Some(name) => fields.iter().position(|field| field.name == name.text),
                None if has_names => {
                    return self
                        .checker
                        .report
                        .fail(span, "a value without a name cannot follow one with a name");
                }
                None => (position < fields.len()).then_some(position),
            };
            let Some(field) = field else {
                let message = self.no_such_field(kind, name, fields, argument.name);
                return self.checker.report.fail(span, message);
            };
            has_names |= argument.name.is_some();
            if values[field].replace(argument.value).is_some() {
                return self
                    .checker
                    .report
                    .fail(span, format!("`{}` is given twice", fields[field].name));
            }
        }
        let argument = |(field, value): (&Variable, Option<TypedFormula>)| match value {
            Some(value) => {
                value.expect_in(&field.domain, &format!("the field `{}`", field.name), self)
            }
            None => Some(constant(field.start, name.span)),
        };
        // All are checked, so that one run finds every fault.
        let arguments: Vec<_> = fields.iter().zip(values).map(argument).collect();
        arguments.into_iter().collect()
    }

    fn no_such_field(
        &mut self,
        kind: SignalKind,
        name: Written<'_>,
        fields: &[Variable],
        asked: Option<Written<'_>>,
    ) -> String {
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        match asked {
            _ if names.is_empty() && kind == SignalKind::Task => {
                format!("the task `{name}` takes no arguments")
            }
            _ if names.is_empty() => format!(
                "`{name}` has no payload; declare one under `[{}]`, as in `{name} = {{ amount = 0 }}`",
                kind.section()
            ),
            Some(asked) => {
                let mut hint = self
                    .checker
                    .report
                    .suggestion(asked.text, names.iter().copied());
                if hint.is_empty() {
                    hint = format!("; its fields are {}", names.join(", "));
                }
                format!("`{name}` has no field `{asked}`{hint}")
            }
            None => format!(
                "too many values: the payload of `{name}` is only ({})",
                names.join(", ")
            ),
        }
    }
}

impl SignalKind {
    fn of(verb: Verb) -> Self {
        match verb {
            Verb::Emit => Self::Cue,
            Verb::Raise | Verb::Tell => Self::Event,
        }
    }
}

impl ActionContext for Names<'_, '_> {
    fn fields(&mut self, verb: Verb, name: &str) -> Vec<Variable> {
        self.checker.fields_of(SignalKind::of(verb), name)
    }
}

pub(super) fn constant(value: Value, span: Span) -> Formula {
    let text = value.to_string();
    let root = Expr {
        term: Term::Constant(value),
        range: 0..text.len() as u32,
    };
    Formula { text, span, root }
}
