//! When a `pick` or a `best` has anything to choose, as a condition that can be tried ahead.

use crate::chart::expr::{Comparison, Expr, Operator, Term};
use crate::chart::{Candidate, Transition};
use crate::value::Value;

/// With more, the condition would be deep, and would seldom fail.
const MAX_OPTIONS: usize = 8;

/// A condition without which no option of this transition is open. None if one always may be.
pub(crate) fn any_option(transition: &Transition) -> Option<Expr> {
    let options = Some(transition.options()).filter(|options| options.len() <= MAX_OPTIONS)?;
    let each: Option<Vec<Expr>> = options.iter().map(is_wanted).collect();
    each?
        .into_iter()
        .reduce(|one, other| join(Term::Or, one, other))
}

fn is_wanted(option: &Candidate) -> Option<Expr> {
    let Candidate {
        weight,
        when,
        // Its gates can only shut it.
        target: _,
    } = option;
    let above = |left, right| Term::Compare(Comparison::Greater, left, right);
    let is_positive = match &weight.root.term {
        Term::Constant(weight) if weight.raw() > 0.0 => None,
        // Floats that differ never have a difference of zero, so this is exact.
        Term::Arithmetic(Operator::Subtract, left, right) => {
            Some(above(left.clone(), right.clone()))
        }
        _ => Some(above(
            weight.root.clone().into(),
            unwritten(Term::Constant(Value::Number(0.0))).into(),
        )),
    };
    let parts = when.iter().map(|when| when.root.clone());
    parts
        .chain(is_positive.map(unwritten))
        .reduce(|one, other| join(Term::And, one, other))
}

fn join(term: fn(Box<Expr>, Box<Expr>) -> Term, left: Expr, right: Expr) -> Expr {
    unwritten(term(left.into(), right.into()))
}

fn unwritten(term: Term) -> Expr {
    Expr { term, range: 0..0 }
}
