//! The value of an expression for one agent.

use crate::agent::Agent;
use crate::brain::{Brain, Key};
use crate::chart::expr::{Expr, Term};
use crate::chart::{Chart, MAX_FIELDS};
use crate::error::Error;
use crate::ids::EventId;
use crate::time::{Ticks, seconds};
use crate::value::Value;

/// An event with its payload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub index: usize,
    pub args: [f32; MAX_FIELDS],
}

impl Event {
    pub fn plain(index: usize) -> Self {
        Self {
            index,
            args: [0.0; MAX_FIELDS],
        }
    }

    /// An event from the host, unless the brain does not know it.
    pub fn from_host(
        brain: &Brain,
        event: impl Key<EventId>,
        args: &[Value],
    ) -> Result<Option<Self>, Error> {
        event
            .try_find(brain)
            .map(|index| Self::checked(brain.chart(), index, args))
            .transpose()
    }

    /// Fields that `args` leaves out have their defaults.
    pub fn checked(chart: &Chart, index: usize, args: &[Value]) -> Result<Self, Error> {
        let declared = &chart.events[index];
        if args.len() > declared.fields.len() {
            let (event, fields) = (declared.name.clone(), declared.fields.len());
            return Err(Error::TooManyValues { event, fields });
        }
        let mut event = Self::plain(index);
        for (position, (field, default)) in declared.fields.iter().enumerate() {
            let value = args.get(position).unwrap_or(default);
            if value.is_flag() != default.is_flag() {
                let name = format!("{}.{field}", declared.name);
                return Err(Error::WrongType {
                    name,
                    expected: default.type_name(),
                });
            }
            event.args[position] = value.raw();
        }
        Ok(event)
    }
}

/// What an expression can see besides the agent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    /// The time in the owning state.
    pub time: Ticks,
    pub event: Option<&'a Event>,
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
            _ => self.eval(expr, scope) != 0.0,
        }
    }

    /// The value of any expression, with a flag as 0 or 1.
    #[inline]
    pub(crate) fn eval(&self, expr: &Expr, scope: Scope<'_>) -> f32 {
        match &expr.term {
            Term::Constant(value) => value.raw(),
            Term::Param(param) => self.board.params.value(*param).raw(),
            Term::Var(var) => match self.writes.iter().find(|write| write.var as usize == *var) {
                Some(write) => write.raw,
                None => self.board.get(self.id.row(), *var).raw(),
            },
            _ => self.eval_compound(expr, scope),
        }
    }

    fn eval_compound(&self, expr: &Expr, scope: Scope<'_>) -> f32 {
        match &expr.term {
            Term::Constant(_) | Term::Param(_) | Term::Var(_) => self.eval(expr, scope),
            Term::Field(name) => scope.event.map_or(0.0, |event| {
                let fields = &self.chart().events[event.index].fields;
                let position = fields.iter().position(|(field, _)| field == name);
                position.map_or(0.0, |position| event.args[position])
            }),
            Term::Time => seconds(scope.time) as f32,
            Term::Remaining(timer) => seconds(self.timer_ticks(*timer)) as f32,
            Term::Since(state) => self
                .ticks_since(*state)
                .map_or(f32::INFINITY, |ticks| seconds(ticks) as f32),
            Term::Negate(inner) => -self.eval(inner, scope),
            Term::Abs(inner) => self.eval(inner, scope).abs(),
            Term::Arithmetic(operator, left, right) => {
                operator.apply(self.eval(left, scope), self.eval(right, scope))
            }
            Term::Not(_)
            | Term::And(..)
            | Term::Or(..)
            | Term::Compare(..)
            | Term::Running(_)
            | Term::In(_) => f32::from(self.holds(expr, scope)),
        }
    }
}
