//! The types of expressions, and where one may stand for another.

use std::fmt;

use crate::value::{Value, ValueType};

/// An int is a number here: it differs only when it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Flag,
    Choice,
    Text,
    Entity,
    Point,
    Place,
    /// Of the word `none`, which is an entity or a point.
    None,
}

impl From<ValueType> for Type {
    fn from(kind: ValueType) -> Self {
        match kind {
            ValueType::Number | ValueType::Int => Self::Number,
            ValueType::Flag => Self::Flag,
            ValueType::Choice => Self::Choice,
            ValueType::Text => Self::Text,
            ValueType::Entity => Self::Entity,
            ValueType::Point => Self::Point,
            ValueType::Place => Self::Place,
        }
    }
}

impl Type {
    pub fn of(value: Value) -> Self {
        match value {
            Value::None => Self::None,
            _ => ValueType::of(value).into(),
        }
    }

    /// Whether the rules compute with it as a 32-bit float.
    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Number | Self::Flag)
    }

    pub fn is_place(self) -> bool {
        matches!(self, Self::Entity | Self::Point | Self::Place | Self::None)
    }

    /// Whether it may stand where a `wanted` must.
    pub fn fits(self, wanted: Self) -> bool {
        self == wanted
            || self.is_place() && wanted.is_place() && (self == Self::None || wanted == Self::Place)
    }

    /// The end of a message that says how to make `text`, of this type, into a `wanted`.
    pub fn cure(self, wanted: Self, text: &str) -> String {
        match (self, wanted) {
            _ if text == "none" && wanted.is_place() => {
                "; this file's own `none` hides the built-in one, so rename it".into()
            }
            (Self::Number, Self::Flag) => format!("; compare it, as in `{text} > 0`"),
            (Self::Entity | Self::Point, Self::Flag) => {
                format!("; compare it, as in `{text} != none`")
            }
            (Self::Entity | Self::Point, Self::Number) => {
                format!("; did you mean `{text}.distance`?")
            }
            (Self::Entity, Self::Point) => format!("; did you mean `{text}.position`?"),
            (_, Self::Text) => "; write text as a bare word or in single quotes".into(),
            _ => String::new(),
        }
    }
}

/// With its article.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Flag => "a flag",
            Self::Choice => "a choice",
            Self::Text => "a text",
            Self::Entity => "an entity",
            Self::Point => "a point",
            Self::Place => "an entity or a point",
            Self::None => "no entity or point",
        })
    }
}
