//! SCXML's data: numbers and flags, and the JavaScript expressions over them.

use std::collections::HashMap;

use super::Reader;
use super::xml::Element;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{Dialect, MAX_NAMES, ROOT, StateIndex, Target, Variable};
use crate::frontend::syntax::characters::lookalike_fault;
use crate::frontend::syntax::expression::{TypedFormula, untyped_formula};
use crate::frontend::syntax::{Context, Reference, Type, Written};
use crate::report::Report;
use crate::value::Value;

/// Words of JavaScript and of SCXML's data model that have no counterpart here.
const FOREIGN_WORDS: [&str; 12] = [
    "_event",
    "_sessionid",
    "_name",
    "_ioprocessors",
    "_x",
    "typeof",
    "undefined",
    "null",
    "new",
    "function",
    "this",
    "return",
];

impl Reader {
    pub(super) fn read_data(
        &mut self,
        root: Element<'_>,
        datamodels: &[(StateIndex, Element<'_>)],
    ) {
        let is_late = root.choice("binding", &["early", "late"], &mut self.report) == Some("late");
        let mut unset = Vec::new();
        for &(state, datamodel) in datamodels {
            datamodel.only_attributes(&[], &mut self.report);
            for data in datamodel.children(&["data"], &mut self.report) {
                if is_late && state != ROOT {
                    self.report.error(
                        data.span(),
                        "`binding=\"late\"` is not supported for `<data>` inside a state",
                    );
                }
                unset.extend(self.declare(data));
            }
        }
        self.infer_types(root, &unset);
    }

    /// Declares one `<data>`, and returns its variable if it was given no value.
    fn declare(&mut self, data: Element<'_>) -> Option<usize> {
        data.only_attributes(&["id", "expr"], &mut self.report);
        let _none = data.children(&[], &mut self.report);
        let id = data.require("id", &mut self.report)?;
        self.report.is_name(id, "a variable");
        if self.vars.contains_key(id.text) {
            return self
                .report
                .fail(id.span, format!("the data `{id}` is declared twice"));
        }
        let written = self.value_of(data);
        // NaN compares and adds as JavaScript's `undefined` does.
        let start = written.map_or(Some(Value::Number(f32::NAN)), |written| {
            self.constant(written)
        });
        let index = self.chart.vars.len();
        if index == MAX_NAMES {
            self.report.error(
                id.span,
                format!("too many variables: the limit is {MAX_NAMES}"),
            );
        }
        self.vars.insert(id.text.into(), start.map(|_| index));
        self.chart
            .vars
            .push(Variable::new(id.text, id.span, start?));
        written.is_none().then_some(index)
    }

    /// Data without a value is a flag if the first thing assigned to it is one.
    fn infer_types(&mut self, root: Element<'_>, unset: &[usize]) {
        let mut open: HashMap<String, usize> = unset
            .iter()
            .map(|&var| (self.chart.vars[var].name.clone(), var))
            .collect();
        // These expressions are read again in their places, and their faults reported then.
        let report = std::mem::take(&mut self.report);
        for assign in root
            .descendants()
            .filter(|element| element.name() == "assign")
        {
            let Some(var) = assign
                .get("location")
                .and_then(|location| open.remove(location.text))
            else {
                continue;
            };
            let value = self
                .value_of(assign)
                .and_then(|written| self.expression(written));
            if value.is_some_and(|value| value.gives == Some(Type::Flag)) {
                let Variable { name, span, .. } = &self.chart.vars[var];
                self.chart.vars[var] = Variable::new(name, *span, Value::Flag(false));
            }
        }
        self.report = report;
    }

    /// The `expr` of `<data>` or `<assign>`, or else the text inside it.
    pub(super) fn value_of<'a>(&mut self, element: Element<'a>) -> Option<Written<'a>> {
        let mut values = element.get("expr").into_iter().chain(element.texts());
        let first = values.next();
        if let Some(second) = values.next() {
            self.report.error(
                second.span,
                format!("`<{}>` already has a value", element.name()),
            );
        }
        first
    }

    pub(super) fn expression(&mut self, written: Written<'_>) -> Option<TypedFormula> {
        untyped_formula(
            written.part(0..written.text.trim_end_matches(';').len()),
            self,
        )
    }

    pub(super) fn condition(&mut self, written: Written<'_>) -> Option<Formula> {
        let TypedFormula { formula, gives } = self.expression(written)?;
        Some(match gives? {
            Type::Flag => formula,
            _ => Formula {
                root: formula.root.truthy(),
                ..formula
            },
        })
    }

    fn constant(&mut self, written: Written<'_>) -> Option<Value> {
        let TypedFormula { formula, gives } = self.expression(written)?;
        let raw = self.fold(&formula.root);
        Some(if gives? == Type::Flag {
            Value::Flag(raw != 0.0)
        } else {
            Value::Number(raw)
        })
    }

    /// The value before any state is entered, with earlier data at its starting values.
    fn fold(&self, expr: &Expr) -> f32 {
        let holds = |expr| self.fold(expr) != 0.0;
        match &expr.term {
            Term::Constant(value) => value.raw(),
            Term::Var(var) => self.chart.vars[*var].start.raw(),
            Term::Not(inner) => f32::from(!holds(inner)),
            Term::Negate(inner) => -self.fold(inner),
            Term::Abs(inner) => self.fold(inner).abs(),
            Term::And(left, right) => f32::from(holds(left) && holds(right)),
            Term::Or(left, right) => f32::from(holds(left) || holds(right)),
            Term::Compare(comparison, left, right) => {
                f32::from(comparison.holds(self.fold(left), self.fold(right)))
            }
            Term::Arithmetic(operator, left, right) => {
                operator.apply(self.fold(left), self.fold(right))
            }
            _ => 0.0,
        }
    }

    pub(super) fn var(&mut self, name: Written<'_>) -> Option<usize> {
        if let Some(&var) = self.vars.get(name.text) {
            return var;
        }
        let first = name.text.split(['.', '[']).next().unwrap_or_default();
        let message = if let Some(fault) = lookalike_fault(name.text) {
            fault
        } else if FOREIGN_WORDS.contains(&first) {
            format!("`{name}` is not supported; expressions use numbers, flags and `In()`")
        } else if first != name.text {
            format!(
                "`{name}` is not supported: there are no objects or arrays, and data is numbers and flags"
            )
        } else {
            let hint = self
                .report
                .suggestion(name.text, self.vars.keys().map(String::as_str));
            format!("no `<data>` has the id `{name}`{hint}")
        };
        self.report.fail(name.span, message)
    }
}

impl Context for Reader {
    fn dialect(&self) -> Dialect {
        Dialect::Scxml
    }

    fn report(&mut self) -> &mut Report {
        &mut self.report
    }

    fn look_up(&mut self, reference: Reference, name: Written<'_>) -> Option<(Term, Type)> {
        if reference != Reference::In {
            let var = self.var(name)?;
            return Some((Term::Var(var), Type::of(self.chart.vars[var].start)));
        }
        match self.target(name)? {
            Target::State(state) => Some((Term::In(state), Type::Flag)),
            // A history is never active.
            _ => Some((Term::Constant(Value::Flag(false)), Type::Flag)),
        }
    }
}
