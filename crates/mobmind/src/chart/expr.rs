//! Checked expressions: every name is an index, and every type is right.

use std::ops::Range;

use super::{Span, StateIndex};
use crate::value::Value;

/// An expression with the text that it was written as.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: String,
    pub span: Span,
    pub root: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub term: Term,
    /// The bytes of [`Formula::text`] that this part was written as.
    pub range: Range<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Constant(Value),
    /// An index into `Chart::vars`.
    Var(usize),
    /// An index into `Chart::params`.
    Param(usize),
    /// The payload field of this name, of the event at hand.
    Field(String),
    /// Seconds in the owning state.
    Time,
    /// An index into `Chart::timers`.
    Running(usize),
    /// Seconds left of a timer; zero when it is not running.
    Remaining(usize),
    In(StateIndex),
    /// Seconds since a state with `State::track_exit` was last left; `inf` if it never was.
    Since(StateIndex),
    /// An index into `Chart::tags`.
    HasTag(usize),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Floor(Box<Expr>),
    /// To the nearest whole number; halves go away from zero.
    Round(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// Both sides are numbers or, for `==` and `!=`, both flags.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Arithmetic(Operator, Box<Expr>, Box<Expr>),
    /// `==` of two choices, entities, points or texts.
    Same(Box<Expr>, Box<Expr>),
    /// A flag, then the value if it is true and the value if not.
    If(Box<[Expr; 3]>),
    /// From the first number up to the second. The position tells it from the others in its action.
    Random(u32, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// With the sign of the divisor.
    Remainder,
    Min,
    Max,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: f32, right: f32) -> bool {
        match self {
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, left: f32, right: f32) -> f32 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => match left % right {
                rest if rest != 0.0 && (rest < 0.0) != (right < 0.0) => rest + right,
                rest => rest + 0.0,
            },
            Self::Min if left < right => left,
            Self::Max if left > right => left,
            Self::Min | Self::Max => right,
        }
    }

    /// Applies it to each pair. The choice of operator stays outside the loop, which vectorises.
    pub fn apply_all<const N: usize>(self, lefts: &mut [f32; N], rights: &[f32; N]) {
        #[inline(always)]
        fn each(operator: Operator, lefts: &mut [f32], rights: &[f32]) {
            for (left, &right) in lefts.iter_mut().zip(rights) {
                *left = operator.apply(*left, right);
            }
        }
        match self {
            Self::Add => each(Self::Add, lefts, rights),
            Self::Subtract => each(Self::Subtract, lefts, rights),
            Self::Multiply => each(Self::Multiply, lefts, rights),
            Self::Divide => each(Self::Divide, lefts, rights),
            Self::Remainder => each(Self::Remainder, lefts, rights),
            Self::Min => each(Self::Min, lefts, rights),
            Self::Max => each(Self::Max, lefts, rights),
        }
    }
}

impl Expr {
    /// The parts directly inside this one, left to right.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let parts: [Option<&Expr>; 3] = match &self.term {
            Term::Not(only)
            | Term::Negate(only)
            | Term::Abs(only)
            | Term::Floor(only)
            | Term::Round(only) => [Some(only), None, None],
            Term::And(left, right)
            | Term::Or(left, right)
            | Term::Compare(_, left, right)
            | Term::Arithmetic(_, left, right)
            | Term::Same(left, right)
            | Term::Random(_, left, right) => [Some(left), Some(right), None],
            Term::If(parts) => parts.each_ref().map(Some),
            Term::Constant(_)
            | Term::Var(_)
            | Term::Param(_)
            | Term::Field(_)
            | Term::Time
            | Term::Running(_)
            | Term::Remaining(_)
            | Term::In(_)
            | Term::Since(_)
            | Term::HasTag(_) => [None; 3],
        };
        parts.into_iter().flatten()
    }

    /// Calls `visit` for this part and every part inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }
}

impl Formula {
    /// One of its parts, as it was written.
    pub(crate) fn written(&self, part: &Expr) -> &str {
        let range = part.range.start as usize..part.range.end as usize;
        self.text.get(range).unwrap_or(&self.text)
    }
}
