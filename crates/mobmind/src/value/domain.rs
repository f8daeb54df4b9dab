//! Which values a variable, a param or a field can hold.

use std::fmt;
use std::sync::Arc;

use super::{Symbol, Value};

/// The largest int. Up to here, a 32-bit float holds every whole number.
pub(crate) const MAX_INT: i64 = 1 << 24;

/// The type of a variable, a param or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// [`Value::Number`].
    Number,
    /// [`Value::Flag`].
    Flag,
    /// [`Value::Int`].
    Int,
    /// [`Value::Choice`].
    Choice,
    /// [`Value::Text`].
    Text,
    /// [`Value::Entity`] or [`Value::None`].
    Entity,
    /// [`Value::Point`] or [`Value::None`].
    Point,
    /// An entity, a point or [`Value::None`]. Only fields of cues and tasks have this type.
    Place,
}

impl ValueType {
    /// A save stores a type as its position here.
    pub(crate) const ALL: [Self; 8] = [
        Self::Number,
        Self::Flag,
        Self::Int,
        Self::Choice,
        Self::Text,
        Self::Entity,
        Self::Point,
        Self::Place,
    ];

    /// What messages call it, such as `number` or `entity`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Flag => "flag",
            Self::Int => "int",
            Self::Choice => "choice",
            Self::Text => "text",
            Self::Entity => "entity",
            Self::Point => "point",
            Self::Place => "place",
        }
    }

    pub(crate) fn of(value: Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Flag(_) => Self::Flag,
            Value::Int(_) => Self::Int,
            Value::Choice(_) => Self::Choice,
            Value::Text(_) => Self::Text,
            Value::Entity(_) | Value::None => Self::Entity,
            Value::Point(_) => Self::Point,
        }
    }

    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Int)
    }

    /// What a result of the brain's own becomes when it is stored. Its type was checked at load.
    #[inline]
    pub(crate) fn cast(self, value: Value) -> Value {
        match self {
            // Processors disagree on the bits of a NaN that they compute, and checksums would too.
            Self::Number if value.raw().is_nan() => Value::Number(f32::NAN),
            Self::Number => Value::Number(value.raw()),
            Self::Flag => Value::Flag(value.raw() != 0.0),
            Self::Int => Value::Int((value.raw() as i64).clamp(-MAX_INT, MAX_INT)),
            Self::Choice | Self::Text | Self::Entity | Self::Point | Self::Place => value,
        }
    }
}

/// With its article: `a number`, `an entity`.
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if matches!(self, Self::Int | Self::Entity) {
            "an"
        } else {
            "a"
        };
        write!(f, "{article} {}", self.name())
    }
}

/// A type, with the names of a choice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Domain {
    pub kind: ValueType,
    pub choices: Arc<[Symbol]>,
}

impl From<ValueType> for Domain {
    fn from(kind: ValueType) -> Self {
        Self {
            kind,
            choices: Arc::default(),
        }
    }
}

impl Domain {
    /// What a value from outside becomes when it is stored, unless it must be refused.
    #[inline]
    pub fn accept(&self, value: Value) -> Option<Value> {
        use ValueType::{Choice, Entity, Flag, Int, Number, Place, Point, Text};
        match (self.kind, value) {
            (Number, Value::Number(_))
            | (Flag, Value::Flag(_))
            | (Entity | Place, Value::Entity(_) | Value::None)
            | (Point | Place, Value::Point(_) | Value::None) => Some(value),
            (Number, Value::Int(int)) => Some(Value::Number(int as f32)),
            (Int, Value::Int(int)) => (-MAX_INT..=MAX_INT).contains(&int).then_some(value),
            (Int, Value::Number(number)) => {
                (number.abs() <= MAX_INT as f32).then(|| Int.cast(value))
            }
            (Choice, Value::Choice(name) | Value::Text(name)) => {
                self.choices.contains(&name).then_some(Value::Choice(name))
            }
            (Text, Value::Choice(text) | Value::Text(text)) => Some(Value::Text(text)),
            _ => None,
        }
    }

    /// The value of a declaration that gives none.
    pub fn default_value(&self) -> Value {
        match self.kind {
            ValueType::Number | ValueType::Flag | ValueType::Int => self.kind.cast(Value::None),
            ValueType::Choice => self
                .choices
                .first()
                .copied()
                .map_or(Value::None, Value::Choice),
            ValueType::Text => Value::text(""),
            ValueType::Entity | ValueType::Point | ValueType::Place => Value::None,
        }
    }

    /// Whether a value has the right type, so that a refusal is because of its range.
    pub fn has_type_of(&self, value: Value) -> bool {
        match self.kind {
            ValueType::Int => value.as_number().is_some(),
            ValueType::Choice => value.as_str().is_some(),
            _ => self.accept(value).is_some(),
        }
    }
}

/// What it holds, for a message: `a whole number from -16777216 to 16777216`.
impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 12;
        match self.kind {
            ValueType::Int => write!(f, "a whole number from -{MAX_INT} to {MAX_INT}"),
            ValueType::Choice => {
                let names: Vec<_> = self
                    .choices
                    .iter()
                    .take(SHOWN)
                    .map(|name| name.as_str())
                    .collect();
                let more = if self.choices.len() > SHOWN {
                    " and more"
                } else {
                    ""
                };
                write!(f, "one of `{}`{more}", names.join("`, `"))
            }
            kind => kind.fmt(f),
        }
    }
}
