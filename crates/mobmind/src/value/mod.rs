//! The values that brains compute with.
//!
//! All that differs from one type of value to another is in this folder, in `wire` (its bytes) and
//! in the front end's `types` (how it is declared). Everything else passes a [`Value`] along.

mod bits;
mod column;
mod datum;
mod domain;
mod parse;
mod symbol;

use std::fmt;

pub(crate) use bits::Bits;
pub use column::VarType;
pub use datum::Datum;
pub use domain::ValueType;
pub(crate) use domain::{Domain, MAX_INT};
pub(crate) use parse::{parse_untyped, without_underscores};
pub use symbol::Symbol;

/// What a variable, a param or a payload field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A 32-bit float. An int takes one too, rounded toward zero.
    Number(f32),
    /// True or false.
    Flag(bool),
    /// A whole number. An int takes those within ±2²⁴, and a number takes any.
    Int(i64),
    /// One of the names that a `one_of` lists.
    Choice(Symbol),
    /// A text constant, in a field of a cue or a task. A choice takes one that is among its names.
    Text(Symbol),
    /// An id of the host's.
    Entity(u64),
    /// A place, as x, y and z.
    Point([f32; 3]),
    /// No entity, or no point.
    None,
}

impl Value {
    /// The choice of this name.
    pub fn choice(name: &str) -> Self {
        Self::Choice(Symbol::new(name))
    }

    /// This text.
    pub fn text(text: &str) -> Self {
        Self::Text(Symbol::new(text))
    }

    /// The number, or the int as a number, unless this is another type.
    #[inline]
    pub fn as_number(self) -> Option<f32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Int(int) => Some(int as f32),
            _ => None,
        }
    }

    /// The flag, unless this is another type.
    #[inline]
    pub fn as_flag(self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    /// The entity's id, unless this is `None` or another type.
    #[inline]
    pub fn as_entity(self) -> Option<u64> {
        match self {
            Self::Entity(id) => Some(id),
            _ => None,
        }
    }

    /// The point, unless this is `None` or another type.
    #[inline]
    pub fn as_point(self) -> Option<[f32; 3]> {
        match self {
            Self::Point(point) => Some(point),
            _ => None,
        }
    }

    /// The choice's name or the text, unless this is another type.
    pub fn as_str(self) -> Option<&'static str> {
        match self {
            Self::Choice(symbol) | Self::Text(symbol) => Some(symbol.as_str()),
            _ => None,
        }
    }

    pub(crate) fn is_flag(self) -> bool {
        matches!(self, Self::Flag(_))
    }

    /// Expressions are typed at load, so in arithmetic a flag is 0 or 1, and no other type occurs.
    #[inline]
    pub(crate) fn raw(self) -> f32 {
        match self {
            Self::Number(number) => number,
            Self::Flag(flag) => f32::from(flag),
            Self::Int(int) => int as f32,
            _ => 0.0,
        }
    }

    /// Whether the two are the same to the bit, so a NaN that stays a NaN has not changed.
    pub(crate) fn is_same(self, other: Self) -> bool {
        Bits::from(self) == Bits::from(other)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number as f32)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number as f32)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<[f32; 3]> for Value {
    fn from(point: [f32; 3]) -> Self {
        Self::Point(point)
    }
}

/// As a trace shows it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Choice(symbol) | Self::Text(symbol) => symbol.fmt(f),
            Self::Entity(id) => id.fmt(f),
            Self::Point([x, y, z]) => write!(f, "{x},{y},{z}"),
            Self::None => "none".fmt(f),
        }
    }
}
