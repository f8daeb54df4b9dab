//! A running task's arguments, by their standard names.

use mobmind::{RunningTask, Value};

use super::{Field, Kind, Signature};
use crate::LIMIT;

#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub task: &'a RunningTask,
    pub signature: &'a Signature,
}

impl Args<'_> {
    pub fn kind(self) -> Kind {
        self.signature.kind
    }

    pub fn ticket(self) -> u32 {
        self.task.ticket().to_bits()
    }

    #[inline]
    pub fn value(self, field: Field) -> Value {
        self.signature.fields[field as usize]
            .and_then(|position| self.task.args().get(position).copied())
            .unwrap_or(Value::None)
    }

    /// `None` for one that is left out, negative or NaN.
    #[inline]
    pub fn number(self, field: Field) -> Option<f32> {
        self.value(field)
            .as_number()
            .filter(|&number| number >= 0.0)
            .map(|number| number.min(LIMIT))
    }
}
