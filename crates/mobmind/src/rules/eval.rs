//! The value of an expression for one agent.

use super::Event;
use crate::agent::Agent;
use crate::chart::expr::{Expr, Term};
use crate::time::{Ticks, seconds};
use crate::value::Value;

/// What an expression can see besides the agent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    /// The time in the owning state.
    pub time: Ticks,
    pub event: Option<Event<'a>>,
}

impl Scope<'_> {
    #[inline]
    pub fn at(time: Ticks) -> Self {
        Self { time, event: None }
    }
}

impl Agent<'_> {
    /// The value of a condition.
    pub(crate) fn holds(&self, expr: &Expr, scope: Scope<'_>) -> bool {
        match &expr.term {
            Term::Not(inner) => !self.holds(inner, scope),
            Term::And(left, right) => self.holds(left, scope) && self.holds(right, scope),
            Term::Or(left, right) => self.holds(left, scope) || self.holds(right, scope),
            Term::Compare(comparison, left, right) => {
                comparison.holds(self.eval(left, scope), self.eval(right, scope))
            }
            Term::Running(timer) => self.timer_ticks(*timer) > 0,
            Term::In(state) => self.is_active(*state),
            Term::HasTag(tag) => self.chart().tags[*tag]
                .states
                .iter()
                .any(|&state| self.is_active(state)),
            Term::Same(left, right) => self.value(left, scope) == self.value(right, scope),
            _ => self.eval(expr, scope) != 0.0,
        }
    }

    /// The value of an expression of any type. A computed flag or int comes as a number.
    pub(crate) fn value(&self, expr: &Expr, scope: Scope<'_>) -> Value {
        match &expr.term {
            Term::Constant(value) => *value,
            Term::Param(param) => self.board.param(self.id.row(), *param).value,
            Term::Var(var) => self.var(*var),
            Term::Field(name) => scope
                .event
                .map_or(Value::None, |event| event.field(self.chart(), name)),
            Term::If(parts) => self.value(
                &parts[if self.holds(&parts[0], scope) { 1 } else { 2 }],
                scope,
            ),
            _ => Value::Number(self.eval_compound(expr, scope)),
        }
    }

    /// A variable, with what the call under way has assigned.
    #[inline]
    pub(crate) fn var(&self, var: usize) -> Value {
        match self.writes.iter().find(|write| write.var as usize == var) {
            Some(write) => write.value,
            None => self.board.get(self.id.row(), var),
        }
    }

    /// The value of a number, or of a flag as 0 or 1.
    #[inline]
    pub(crate) fn eval(&self, expr: &Expr, scope: Scope<'_>) -> f32 {
        match &expr.term {
            Term::Constant(value) => value.raw(),
            Term::Param(param) => self.board.param(self.id.row(), *param).value.raw(),
            Term::Var(var) if self.writes.is_empty() => self.board.scalar(self.id.row(), *var),
            Term::Var(var) => self.var(*var).raw(),
            _ => self.eval_compound(expr, scope),
        }
    }

    fn eval_compound(&self, expr: &Expr, scope: Scope<'_>) -> f32 {
        match &expr.term {
            Term::Constant(_) | Term::Param(_) | Term::Var(_) => self.eval(expr, scope),
            Term::Field(_) | Term::If(_) => self.value(expr, scope).raw(),
            Term::Time => seconds(scope.time) as f32,
            Term::Remaining(timer) => seconds(self.timer_ticks(*timer)) as f32,
            Term::Since(state) => self
                .ticks_since(*state)
                .map_or(f32::INFINITY, |ticks| seconds(ticks) as f32),
            Term::Negate(inner) => -self.eval(inner, scope),
            Term::Abs(inner) => self.eval(inner, scope).abs(),
            Term::Floor(inner) => self.eval(inner, scope).floor(),
            Term::Round(inner) => self.eval(inner, scope).round(),
            Term::Random(position, low, high) => {
                self.between(*position, self.eval(low, scope), self.eval(high, scope))
            }
            Term::Arithmetic(operator, left, right) => {
                operator.apply(self.eval(left, scope), self.eval(right, scope))
            }
            Term::Not(_)
            | Term::And(..)
            | Term::Or(..)
            | Term::Compare(..)
            | Term::Running(_)
            | Term::HasTag(_)
            | Term::Same(..)
            | Term::In(_) => f32::from(self.holds(expr, scope)),
        }
    }
}
