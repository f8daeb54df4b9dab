//! The type of a variable, a param or a field, for brains built in code.

use super::builder::text;
use super::{Kind, Table};
use crate::value::{Value, ValueType};

/// What a brain file's table says of a variable, a param or a field.
///
/// ```
/// use mobmind::{Brain, Declaration, ValueType};
///
/// let brain = Brain::builder("duelist")
///     .declare_var("foe", Declaration::of(ValueType::Entity))
///     .declare_var("weapon", Declaration::one_of(["sword", "pistol"]))
///     .declare_param("reach", Declaration::new(60).range(20.0, 200.0))
///     .state("ready", |s| s)
///     .build()?;
/// # Ok::<(), mobmind::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Declaration(Table);

impl Declaration {
    /// One that starts as this value, and has its type.
    pub fn new(start: impl Into<Value>) -> Self {
        let start = start.into();
        match ValueType::of(start) {
            ValueType::Choice => Self::one_of(start.as_str()),
            kind => Self::of(kind).value(start),
        }
    }

    /// The key `type`.
    pub fn of(kind: ValueType) -> Self {
        Self(Table::default()).set("type", text(kind.name()))
    }

    /// A choice among these names.
    pub fn one_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| text(name.as_ref()).into());
        Self(Table::default()).set("one_of", Kind::List(names.collect()))
    }

    /// The starting value.
    pub fn value(self, start: impl Into<Value>) -> Self {
        self.set("value", start.into().into())
    }

    /// The ends of an editor's slider: the keys `min` and `max`.
    pub fn range(self, min: f32, max: f32) -> Self {
        self.set("min", Kind::Value(min.into()))
            .set("max", Kind::Value(max.into()))
    }

    fn set(mut self, key: &str, value: Kind) -> Self {
        self.0.set(key, value);
        self
    }
}

impl From<Declaration> for Kind {
    fn from(declaration: Declaration) -> Self {
        declaration.0.into()
    }
}

/// A number or a flag needs no table.
pub(super) fn declared(start: Value) -> Kind {
    match start {
        Value::Number(_) | Value::Flag(_) => Kind::Value(start),
        _ => Declaration::new(start).into(),
    }
}
