//! Amounts below one that are added to an int, and lost when it is stored.

use super::finding::{Finding, ROUNDED_AWAY};
use super::outline::{Outline, for_each_action};
use crate::chart::Effect;
use crate::chart::expr::{Expr, Operator, Term};
use crate::value::ValueType;

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let is_fraction = |amount: &Expr| {
        let amount = match amount.term {
            Term::Constant(value) => value,
            Term::Param(param) => chart.params[param].start,
            _ => return false,
        };
        amount.raw() != 0.0 && amount.raw().abs() < 1.0
    };
    for_each_action(chart, &mut |owner, action| {
        if let Effect::Assign { var, value } = &action.effect
            && chart.vars[*var].kind() == ValueType::Int
            && let Term::Arithmetic(Operator::Add | Operator::Subtract, own, amount) =
                &value.root.term
            && matches!(own.term, Term::Var(read) if read == *var)
            && is_fraction(amount)
        {
            let name = &chart.vars[*var].name;
            findings.push(Finding {
                code: ROUNDED_AWAY,
                span: action.span,
                states: vec![owner],
                message: format!(
                    "`{}` loses its fraction each time: `{name}` is an int",
                    action.text
                ),
                help: format!("declare `{name}` as a plain number, or change it by a whole one"),
            });
        }
    });
}
