//! The values that brains compute with, and the constants that states carry.

use std::fmt;

/// What a variable, a param or a payload field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A 32-bit float.
    Number(f32),
    /// True or false.
    Flag(bool),
}

impl Value {
    /// The number, unless this is another type.
    pub fn as_number(self) -> Option<f32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Flag(_) => None,
        }
    }

    /// The flag, unless this is another type.
    pub fn as_flag(self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(flag),
            Self::Number(_) => None,
        }
    }

    pub(crate) fn is_flag(self) -> bool {
        matches!(self, Self::Flag(_))
    }

    pub(crate) fn type_name(self) -> &'static str {
        if self.is_flag() { "flag" } else { "number" }
    }

    /// Expressions are typed at load, so at run time a flag is simply 0 or 1.
    #[inline]
    pub(crate) fn raw(self) -> f32 {
        match self {
            Self::Number(number) => number,
            Self::Flag(flag) => f32::from(flag),
        }
    }

    /// A raw result as a value of this one's type.
    #[inline]
    pub(crate) fn with_raw(self, raw: f32) -> Self {
        match self {
            Self::Number(_) => Self::Number(raw),
            Self::Flag(_) => Self::Flag(raw != 0.0),
        }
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

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

/// A constant that a state carries for the host, such as the name of its animation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    /// A 32-bit float.
    Number(f32),
    /// True or false.
    Flag(bool),
    /// Any text.
    Text(String),
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The types that a variable can have: `f32` and `bool`.
pub trait VarType: Copy + Into<Value> + sealed::Stored {}

impl VarType for f32 {}

impl VarType for bool {}

mod sealed {
    pub trait Stored: Sized {
        const IS_FLAG: bool;
        fn choose<'a>(numbers: &'a [f32], flags: &'a [bool]) -> &'a [Self];
        fn choose_mut<'a>(numbers: &'a mut [f32], flags: &'a mut [bool]) -> &'a mut [Self];
    }

    impl Stored for f32 {
        const IS_FLAG: bool = false;

        fn choose<'a>(numbers: &'a [f32], _: &'a [bool]) -> &'a [f32] {
            numbers
        }

        fn choose_mut<'a>(numbers: &'a mut [f32], _: &'a mut [bool]) -> &'a mut [f32] {
            numbers
        }
    }

    impl Stored for bool {
        const IS_FLAG: bool = true;

        fn choose<'a>(_: &'a [f32], flags: &'a [bool]) -> &'a [bool] {
            flags
        }

        fn choose_mut<'a>(_: &'a mut [f32], flags: &'a mut [bool]) -> &'a mut [bool] {
            flags
        }
    }
}
