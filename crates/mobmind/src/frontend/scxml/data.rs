//! SCXML's data: numbers, flags and texts, and the JavaScript expressions over them.

use super::Reader;
use super::names::Surroundings;
use super::payloads::{Clue, undefined};
use super::xml::Element;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{MAX_NAMES, ROOT, StateIndex, Variable};
use crate::frontend::syntax::expression::{TypedFormula, untyped_formula};
use crate::frontend::syntax::{Type, Written};
use crate::value::{Value, ValueType};

/// The labels of `datamodel` under which expressions are read as JavaScript.
const JAVASCRIPT: [&str; 3] = ["ecmascript", "javascript", "null"];

impl Reader {
    pub(super) fn read_data(
        &mut self,
        root: Element<'_>,
        datamodels: &[(StateIndex, Element<'_>)],
    ) {
        let label = root.get("datamodel").map(|label| label.text);
        self.foreign = label
            .filter(|label| !JAVASCRIPT.contains(&label.to_lowercase().as_str()))
            .map(str::to_owned);
        let is_late = root.choice("binding", &["early", "late"], &mut self.report) == Some("late");
        for &(state, datamodel) in datamodels {
            datamodel.only_attributes(&[], &mut self.report);
            for data in datamodel.children(&["data"], &mut self.report) {
                if is_late && state != ROOT {
                    self.report.error(
                        data.span(),
                        "`binding=\"late\"` is not supported for `<data>` inside a state",
                    );
                }
                self.declare(data);
            }
        }
        self.found.vars.clear();
        for &var in &self.unset {
            let var = &mut self.chart.vars[var];
            if let Some(&kind) = self.known.vars.get(&var.name) {
                *var = Variable::new(&var.name, var.span, undefined(kind));
            }
        }
    }

    fn declare(&mut self, data: Element<'_>) -> Option<()> {
        data.only_attributes(&["id", "expr"], &mut self.report);
        let _none = data.children(&[], &mut self.report);
        let id = data.require("id", &mut self.report)?;
        self.report.is_name(id, "a variable");
        if self.vars.contains_key(id.text) {
            return self
                .report
                .fail(id.span, format!("the data `{id}` is declared twice"));
        }
        let is_nothing =
            |it: &Written<'_>| it.text == "undefined" && !self.vars.contains_key(it.text);
        let written = data
            .get("expr")
            .filter(is_nothing)
            .map_or_else(|| self.value_of(data), |_| None);
        let start = written.map_or(Some(undefined(ValueType::Number)), |written| {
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
        self.unset.extend(written.is_none().then_some(index));
        Some(())
    }

    /// Data without a value has the type of the first thing that it is given or compared with.
    pub(super) fn learn_type(&mut self, var: usize, kind: ValueType) {
        if self.unset.contains(&var) {
            let name = self.chart.vars[var].name.clone();
            self.found.vars.entry(name).or_insert(kind);
        }
    }

    /// What a value says of the type of the place where it is put.
    pub(super) fn clue_of(&self, value: &TypedFormula) -> Clue {
        match (&value.formula.root.term, value.gives) {
            (Term::Var(var), _) if self.unset.contains(var) => {
                self.clue_from(&self.chart.vars[*var].name)
            }
            (_, Some(Type::Number)) => Clue::Is(ValueType::Number),
            (_, Some(Type::Flag)) => Clue::Is(ValueType::Flag),
            (_, Some(Type::Text)) => Clue::Is(ValueType::Text),
            _ => Clue::PassedOn,
        }
    }

    /// The `expr` of `<data>`, `<assign>` or `<content>`, or else the text inside it.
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

    /// `alone` is what it would say of the type of a name, if that were all of it.
    pub(super) fn expression(&mut self, written: Written<'_>, alone: Clue) -> Option<TypedFormula> {
        let written = written.part(0..written.text.trim_end_matches(';').len());
        self.surroundings = Surroundings {
            text: written.text.into(),
            address: written.text.as_ptr().addr(),
            alone: Some(alone),
        };
        let Some(label) = self.foreign.clone() else {
            return untyped_formula(written, self)
                .inspect(|it| self.know_compared_names(&it.formula));
        };
        // In another language, what would be a fault in JavaScript is beside the point.
        let report = std::mem::take(&mut self.report);
        let formula = untyped_formula(written, self);
        self.report = report;
        let is_neutral = |it: &TypedFormula| it.gives.is_some() && is_neutral(&it.formula.root);
        formula.filter(is_neutral).or_else(|| {
            let message = format!(
                "`datamodel=\"{label}\"` is not supported for expressions other than constants and `In()` of a state; if this is JavaScript too, write `datamodel=\"ecmascript\"`"
            );
            self.report.fail(written.span, message)
        })
    }

    pub(super) fn condition(&mut self, written: Written<'_>) -> Option<Formula> {
        let typed = self.expression(written, Clue::Truth)?;
        match typed.gives? {
            Type::Number if self.foreign.is_none() => Some(Formula {
                root: typed.formula.root.truthy(),
                ..typed.formula
            }),
            _ => typed.expect(Type::Flag, "`cond`", self),
        }
    }

    fn constant(&mut self, written: Written<'_>) -> Option<Value> {
        let TypedFormula { formula, gives } = self.expression(written, Clue::PassedOn)?;
        gives.map(|_| self.fold(&formula.root))
    }

    /// The value before any state is entered, with earlier data at its starting values.
    fn fold(&self, expr: &Expr) -> Value {
        let number = |expr| self.fold(expr).raw();
        let holds = |expr| number(expr) != 0.0;
        match &expr.term {
            Term::Constant(value) => *value,
            Term::Var(var) => self.chart.vars[*var].start,
            Term::Not(inner) => (!holds(inner)).into(),
            Term::Negate(inner) => (-number(inner)).into(),
            Term::Abs(inner) => number(inner).abs().into(),
            Term::And(left, right) => (holds(left) && holds(right)).into(),
            Term::Or(left, right) => (holds(left) || holds(right)).into(),
            Term::Same(left, right) => (self.fold(left) == self.fold(right)).into(),
            Term::Compare(how, left, right) => how.holds(number(left), number(right)).into(),
            Term::Arithmetic(how, left, right) => how.apply(number(left), number(right)).into(),
            _ => false.into(),
        }
    }
}

/// Whether it means the same in every data model.
fn is_neutral(expr: &Expr) -> bool {
    match &expr.term {
        Term::Constant(_) | Term::In(_) => true,
        Term::Negate(_) | Term::Not(_) | Term::And(..) | Term::Or(..) => {
            expr.operands().all(is_neutral)
        }
        _ => false,
    }
}
