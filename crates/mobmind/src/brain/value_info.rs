//! Read-only views of variables, params and payloads.

use crate::chart::{Signal, Variable};
use crate::error::Error;
use crate::ids::VarId;
use crate::value::{Symbol, Value, ValueType};

/// Describes a variable, a param, or a field of a payload.
#[derive(Clone, Copy, Debug)]
pub struct ValueInfo<'a, Id> {
    pub(super) id: Id,
    pub(super) declared: &'a Variable,
}

impl<'a, Id> ValueInfo<'a, Id> {
    /// Its handle; for a field, its position.
    pub fn id(self) -> Id {
        self.id
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.declared.name
    }

    /// Its type.
    pub fn value_type(self) -> ValueType {
        self.declared.kind()
    }

    /// The names that a choice can have, in order. Empty for another type.
    pub fn choices(self) -> &'a [Symbol] {
        &self.declared.domain.choices
    }

    /// The low end of an editor's slider, if the brain gives one.
    pub fn min(self) -> Option<f32> {
        self.declared.min
    }

    /// The high end of an editor's slider, if the brain gives one.
    pub fn max(self) -> Option<f32> {
        self.declared.max
    }

    /// What a value becomes when it is stored here, or why it would be refused.
    pub fn accept(self, value: Value) -> Result<Value, Error> {
        self.declared.accept(value)
    }

    /// Reads a value for it, written as in a scenario: `2`, `pistol`, `10,20,0` or `none`.
    pub fn parse(self, text: &str) -> Result<Value, Error> {
        let parsed = self
            .declared
            .domain
            .parse(text.trim())
            .map_err(|advice| Error::BadValue {
                name: self.declared.name.clone(),
                value: text.into(),
                expected: advice.into(),
            });
        self.declared.accept(parsed?)
    }

    /// The value that the brain gives it.
    pub fn start(self) -> Value {
        self.declared.start
    }
}

impl ValueInfo<'_, VarId> {
    /// Whether anything in the brain writes it.
    pub fn is_assigned(self) -> bool {
        self.declared.assigned
    }

    /// Whether it is a variable of the squad.
    pub fn is_shared(self) -> bool {
        self.declared.is_shared
    }

    /// Whether it is a reading such as `foe.distance`, which only the host writes.
    pub fn is_reading(self) -> bool {
        self.declared.is_reading
    }

    /// Whether replicas are sent its value.
    pub fn is_replicated(self) -> bool {
        self.declared.replicated
    }
}

/// Describes an event, a cue or a task.
#[derive(Clone, Copy, Debug)]
pub struct SignalInfo<'a, Id> {
    pub(super) id: Id,
    pub(super) declared: &'a Signal,
}

impl<'a, Id> SignalInfo<'a, Id> {
    /// Its handle.
    pub fn id(self) -> Id {
        self.id
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.declared.name
    }

    /// The names and default values of its payload, in order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Value)> + Clone + use<'a, Id> {
        self.declared
            .fields
            .iter()
            .map(|field| (field.name.as_str(), field.start))
    }

    /// Describes the fields of its payload, in order.
    pub fn field_infos(
        self,
    ) -> impl ExactSizeIterator<Item = ValueInfo<'a, usize>> + Clone + use<'a, Id> {
        let fields = self.declared.fields.iter().enumerate();
        fields.map(|(id, declared)| ValueInfo { id, declared })
    }
}
