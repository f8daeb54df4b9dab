//! The constants that states carry.

use std::fmt;

use super::Value;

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

impl<T: Into<Value>> From<T> for Datum {
    fn from(value: T) -> Self {
        match value.into() {
            Value::Flag(flag) => Self::Flag(flag),
            value => value
                .as_number()
                .map_or_else(|| Self::Text(value.to_string()), Self::Number),
        }
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
