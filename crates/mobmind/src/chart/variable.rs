//! Variables, params and payload fields.

use super::Span;
use crate::error::Error;
use crate::value::{Domain, Value, ValueType};

/// A variable, a param, or a field of a payload.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub span: Span,
    pub domain: Domain,
    pub start: Value,
    /// The ends of an editor's slider. Nothing enforces them.
    pub min: Option<f32>,
    pub max: Option<f32>,
    pub replicated: bool,
    /// Something in the brain writes it.
    pub assigned: bool,
    /// It is the squad's, and the agent has a copy.
    pub is_shared: bool,
    /// The host writes it, as `foe.distance`, and the brain only reads it.
    pub is_reading: bool,
    /// The variables that are readings of this one. They start afresh when it changes.
    pub readings: Vec<usize>,
}

impl Variable {
    /// One that has the type of its starting value.
    pub fn new(name: &str, span: Span, start: Value) -> Self {
        Self {
            start,
            ..Self::of(name, span, ValueType::of(start).into())
        }
    }

    pub fn of(name: &str, span: Span, domain: Domain) -> Self {
        Self {
            name: name.into(),
            span,
            start: domain.default_value(),
            domain,
            min: None,
            max: None,
            replicated: false,
            assigned: false,
            is_shared: false,
            is_reading: false,
            readings: Vec::new(),
        }
    }

    #[inline]
    pub fn kind(&self) -> ValueType {
        self.domain.kind
    }

    /// What a host's value becomes when it is stored here.
    #[inline]
    pub fn accept(&self, value: Value) -> Result<Value, Error> {
        self.domain
            .accept(value)
            .ok_or_else(|| self.refusal("", value))
    }

    /// The same for a field of the payload of `owner`.
    #[inline]
    pub fn accept_field(&self, owner: &str, value: Value) -> Result<Value, Error> {
        self.domain
            .accept(value)
            .ok_or_else(|| self.refusal(&format!("{owner}."), value))
    }

    #[cold]
    fn refusal(&self, prefix: &str, value: Value) -> Error {
        let name = format!("{prefix}{}", self.name);
        match self.domain.has_type_of(value) {
            true => Error::BadValue {
                name,
                value: value.to_string(),
                expected: format!("it holds {}", self.domain),
            },
            false => Error::WrongType {
                name,
                expected: self.kind().name(),
            },
        }
    }
}
