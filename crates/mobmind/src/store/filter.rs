//! Conditions, arranged to be tried on a whole chunk at once.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use super::index::Column;
use crate::brain::{Brain, Layout, VarSlot};
use crate::chart::StateIndex;
use crate::chart::expr::{Comparison, Expr, Term};
use crate::value::Value;

/// A condition, as a way to narrow a set of agents to those that it holds for.
pub(crate) enum Filter {
    /// A state is active or a timer is running, or is not.
    Bit {
        column: Column,
        wanted: bool,
    },
    Flag {
        column: usize,
        wanted: bool,
    },
    /// The same for all agents, unless a param in it is tuned.
    Uniform(Expr),
    /// A variable against something that is the same for all agents.
    Threshold {
        comparison: Comparison,
        column: usize,
        right: Expr,
    },
    /// A choice, an entity or a point is this constant.
    Is {
        column: usize,
        value: Value,
    },
    /// Arithmetic over variables on either side.
    Compare(Comparison, Expr, Expr),
    /// Reads a clock, so it is left to the rules, agent by agent.
    Single {
        owner: StateIndex,
        condition: Expr,
    },
    Not(Box<Filter>),
    All(Vec<Filter>),
    Either(Box<Filter>, Box<Filter>),
}

/// What an expression reads, from the cheapest to the most costly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    Params,
    Numbers,
    Variables,
    Event,
    Record,
}

/// `Record` is the answer that is always safe: it leaves the expression to the rules.
pub fn reads(expr: &Expr, layout: &Layout) -> Reads {
    match &expr.term {
        Term::Constant(_) | Term::Param(_) => Reads::Params,
        Term::Var(var) => match layout.vars[*var] {
            VarSlot::Number(_) | VarSlot::Int(_) => Reads::Numbers,
            VarSlot::Flag(_) | VarSlot::Value(_) => Reads::Variables,
        },
        Term::Field(_) => Reads::Event,
        Term::Time
        | Term::Running(_)
        | Term::Remaining(_)
        | Term::In(_)
        | Term::HasTag(_)
        | Term::Random(..)
        | Term::Since(_) => Reads::Record,
        Term::If(parts) => parts
            .iter()
            .map(|part| reads(part, layout))
            .fold(Reads::Params, Reads::max),
        Term::Not(inner)
        | Term::Negate(inner)
        | Term::Floor(inner)
        | Term::Round(inner)
        | Term::Abs(inner) => reads(inner, layout),
        Term::And(left, right)
        | Term::Or(left, right)
        | Term::Compare(_, left, right)
        | Term::Same(left, right)
        | Term::Arithmetic(_, left, right) => reads(left, layout).max(reads(right, layout)),
    }
}

/// Whether a chunk can work it out for a block of agents.
fn is_arithmetic(expr: &Expr, layout: &Layout) -> bool {
    match &expr.term {
        Term::Var(_) => reads(expr, layout) == Reads::Numbers,
        Term::Negate(inner) | Term::Floor(inner) | Term::Round(inner) | Term::Abs(inner) => {
            is_arithmetic(inner, layout)
        }
        Term::Arithmetic(_, left, right) => {
            is_arithmetic(left, layout) && is_arithmetic(right, layout)
        }
        Term::Constant(_)
        | Term::Param(_)
        | Term::Field(_)
        | Term::Time
        | Term::Running(_)
        | Term::Remaining(_)
        | Term::In(_)
        | Term::Since(_)
        | Term::Not(_)
        | Term::And(..)
        | Term::Or(..)
        | Term::HasTag(_)
        | Term::Same(..)
        | Term::If(_)
        | Term::Random(..)
        | Term::Compare(..) => reads(expr, layout) == Reads::Params,
    }
}

impl Filter {
    /// `timer_column` gives the column that says whether a timer is running.
    pub fn new(
        expr: &Expr,
        owner: StateIndex,
        brain: &Brain,
        timer_column: &mut impl FnMut(usize) -> Column,
    ) -> Self {
        let layout = brain.layout();
        let mut part = |expr| Self::new(expr, owner, brain, timer_column);
        match &expr.term {
            Term::Not(inner) => part(inner).negated(),
            Term::And(left, right) => Self::all(vec![part(left), part(right)]),
            Term::Or(left, right) => {
                let mut both = [part(left), part(right)];
                both.sort_by_key(Self::cost);
                let [first, second] = both.map(Box::new);
                Self::Either(first, second)
            }
            Term::In(state) => Self::Bit {
                column: Column::from(*state),
                wanted: true,
            },
            Term::Running(timer) => Self::Bit {
                column: timer_column(*timer),
                wanted: true,
            },
            Term::Var(var) => match layout.vars[*var] {
                VarSlot::Flag(column) => Self::Flag {
                    column,
                    wanted: true,
                },
                VarSlot::Number(_) | VarSlot::Int(_) | VarSlot::Value(_) => {
                    Self::single(expr, owner)
                }
            },
            _ if reads(expr, layout) == Reads::Params => Self::Uniform(expr.clone()),
            Term::Same(left, right) => Self::is(left, right, layout)
                .or_else(|| Self::is(right, left, layout))
                .unwrap_or_else(|| Self::single(expr, owner)),
            Term::HasTag(tag) => {
                let outside = |&state: &StateIndex| Self::Bit {
                    column: state.into(),
                    wanted: false,
                };
                Self::All(
                    brain.chart().tags[*tag]
                        .states
                        .iter()
                        .map(outside)
                        .collect(),
                )
                .negated()
            }
            Term::Compare(comparison, left, right)
                if is_arithmetic(left, layout) && is_arithmetic(right, layout) =>
            {
                Self::threshold(*comparison, left, right, layout)
                    .or_else(|| Self::threshold(comparison.mirrored(), right, left, layout))
                    .unwrap_or_else(|| Self::Compare(*comparison, *left.clone(), *right.clone()))
            }
            Term::Constant(_)
            | Term::Param(_)
            | Term::Field(_)
            | Term::Time
            | Term::Remaining(_)
            | Term::Since(_)
            | Term::Negate(_)
            | Term::Abs(_)
            | Term::Compare(..)
            | Term::Floor(_)
            | Term::Round(_)
            | Term::If(_)
            | Term::Random(..)
            | Term::Arithmetic(..) => Self::single(expr, owner),
        }
    }

    /// Leaves a condition to the rules.
    pub fn single(condition: &Expr, owner: StateIndex) -> Self {
        Self::Single {
            owner,
            condition: condition.clone(),
        }
    }

    fn is(left: &Expr, right: &Expr, layout: &Layout) -> Option<Self> {
        let (&Term::Var(var), &Term::Constant(value)) = (&left.term, &right.term) else {
            return None;
        };
        let VarSlot::Value(column) = layout.vars[var] else {
            return None;
        };
        Some(Self::Is { column, value })
    }

    fn threshold(
        comparison: Comparison,
        left: &Expr,
        right: &Expr,
        layout: &Layout,
    ) -> Option<Self> {
        let Term::Var(var) = left.term else {
            return None;
        };
        let (VarSlot::Number(column) | VarSlot::Int(column)) = layout.vars[var] else {
            return None;
        };
        let is_uniform = reads(right, layout) == Reads::Params;
        is_uniform.then(|| Self::Threshold {
            comparison,
            column,
            right: right.clone(),
        })
    }

    /// Conditions have no effects, so the cheap parts may go first.
    pub fn all(parts: Vec<Self>) -> Self {
        let flattened = parts.into_iter().flat_map(|part| {
            if let Self::All(inner) = part {
                inner
            } else {
                vec![part]
            }
        });
        let mut parts: Vec<Self> = flattened.collect();
        parts.sort_by_key(Self::cost);
        Self::All(parts)
    }

    fn negated(self) -> Self {
        match self {
            Self::Bit { column, wanted } => Self::Bit {
                column,
                wanted: !wanted,
            },
            Self::Flag { column, wanted } => Self::Flag {
                column,
                wanted: !wanted,
            },
            Self::Not(inner) => *inner,
            Self::Uniform(_)
            | Self::Threshold { .. }
            | Self::Is { .. }
            | Self::Compare(..)
            | Self::Single { .. }
            | Self::All(_)
            | Self::Either(..) => Self::Not(Box::new(self)),
        }
    }

    /// Whether it needs neither arithmetic nor the rules.
    pub fn is_quick(&self) -> bool {
        self.cost() <= 3
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Uniform(_) => 0,
            Self::Bit { .. } => 1,
            Self::Flag { .. } => 2,
            Self::Threshold { .. } => 3,
            Self::Compare(..) | Self::Is { .. } => 4,
            Self::Single { .. } => 5,
            Self::Not(inner) => inner.cost(),
            Self::All(parts) => parts.iter().map(Self::cost).max().unwrap_or(0),
            Self::Either(first, second) => first.cost().max(second.cost()),
        }
    }
}
