//! Values as C sees them: a small struct for numbers and flags, and a wide one for every type.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::{Mutex, PoisonError};

use mobmind::{Symbol, Value, ValueType};

use crate::pointer::{slice, text};
use crate::status::{MobmindStatus, Outcome, c_string};

/// What a value or a datum holds.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum MobmindType {
    /// Nothing: no entity, no point, or no active state that has the datum.
    None = 0,
    /// A 32-bit float.
    Number = 1,
    /// True or false.
    Flag = 2,
    /// Text, in a datum or in a field of a cue or a task.
    Text = 3,
    /// A whole number.
    Int = 4,
    /// One of the names of a `one_of`.
    Choice = 5,
    /// A 64-bit id of the game's.
    Entity = 6,
    /// Three floats.
    Point = 7,
}

impl MobmindType {
    fn of(value: Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Flag(_) => Self::Flag,
            Value::Text(_) => Self::Text,
            Value::Int(_) => Self::Int,
            Value::Choice(_) => Self::Choice,
            Value::Entity(_) => Self::Entity,
            Value::Point(_) => Self::Point,
            _ => Self::None,
        }
    }

    fn from_kind(kind: u32) -> Option<Self> {
        use MobmindType::{Choice, Entity, Flag, Int, None, Number, Point, Text};
        let all = [None, Number, Flag, Text, Int, Choice, Entity, Point];
        all.into_iter().find(|&known| known as u32 == kind)
    }
}

/// A number, a flag or an int. `mobmind_number` and `mobmind_flag` make one. In a payload it also
/// stands for a value of another type, which `mobmind_entry_value` reads.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MobmindValue {
    /// A `MobmindType`.
    pub kind: u32,
    /// The number; for a flag, 0 or 1.
    pub number: f32,
}

/// A value of any type. `mobmind_any_number`, `mobmind_any_entity` and their like make one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MobmindAny {
    /// A `MobmindType`, which says which field counts.
    pub kind: u32,
    /// A number; for a flag, 0 or 1.
    pub number: f32,
    /// An int.
    pub integer: i64,
    /// An entity.
    pub entity: u64,
    /// A choice's name, or a text. One from the library is never null, lasts as long as the
    /// process, and has one address for one text.
    pub text: *const c_char,
    /// A point's first number.
    pub x: f32,
    /// Its second.
    pub y: f32,
    /// Its third.
    pub z: f32,
}

/// A value from the caller, of either width.
pub trait Given: Copy {
    unsafe fn checked(self) -> Outcome<Value>;
}

impl MobmindValue {
    pub(crate) fn of(kind: MobmindType, number: f32) -> Self {
        Self {
            kind: kind as u32,
            number,
        }
    }

    /// The value of `name`, unless that is of a type which this struct cannot hold.
    pub(crate) fn narrow(name: &str, value: Value, declared: ValueType) -> Outcome<Self> {
        match value {
            Value::Number(_) | Value::Flag(_) | Value::Int(_) => Ok(value.into()),
            _ => Err(MobmindStatus::WrongType.because(format_args!(
                "`{name}` is {declared}: read it with the call whose name ends in `_any`"
            ))),
        }
    }
}

impl Given for MobmindValue {
    unsafe fn checked(self) -> Outcome<Value> {
        match MobmindType::from_kind(self.kind) {
            Some(MobmindType::Number | MobmindType::Int) => Ok(Value::Number(self.number)),
            Some(MobmindType::Flag) => Ok(Value::Flag(self.number != 0.0)),
            _ => Err(MobmindStatus::BadArgument.because(format_args!(
                "a value of kind {} is neither a number nor a flag",
                self.kind
            ))),
        }
    }
}

impl Given for MobmindAny {
    unsafe fn checked(self) -> Outcome<Value> {
        let kind = MobmindType::from_kind(self.kind).ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!("no value is of kind {}", self.kind))
        })?;
        Ok(match kind {
            MobmindType::None => Value::None,
            MobmindType::Number => Value::Number(self.number),
            MobmindType::Flag => Value::Flag(self.number != 0.0),
            MobmindType::Text => Value::text(text(self.text, "text")?),
            MobmindType::Int => Value::Int(self.integer),
            MobmindType::Choice => Value::choice(text(self.text, "text")?),
            MobmindType::Entity => Value::Entity(self.entity),
            MobmindType::Point => Value::Point([self.x, self.y, self.z]),
        })
    }
}

impl From<Value> for MobmindValue {
    #[inline]
    fn from(value: Value) -> Self {
        let number = value.as_number().or(value.as_flag().map(f32::from));
        Self::of(MobmindType::of(value), number.unwrap_or(0.0))
    }
}

impl From<Value> for MobmindAny {
    fn from(value: Value) -> Self {
        let MobmindValue { kind, number } = value.into();
        let [x, y, z] = value.as_point().unwrap_or_default();
        Self {
            kind,
            number,
            integer: match value {
                Value::Int(int) => int,
                _ => 0,
            },
            entity: value.as_entity().unwrap_or(0),
            text: match value {
                Value::Choice(symbol) | Value::Text(symbol) => c_text(symbol),
                _ => c"".as_ptr(),
            },
            x,
            y,
            z,
        }
    }
}

/// A symbol lasts as long as the process, and so does its copy with a NUL.
pub fn c_text(symbol: Symbol) -> *const c_char {
    // Valgrind would tell users that a hash table which is never freed is possibly lost.
    static TEXTS: Mutex<BTreeMap<&str, CString>> = Mutex::new(BTreeMap::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    let text = texts.entry(symbol.as_str());
    text.or_insert_with_key(|text| c_string(text)).as_ptr()
}

/// Checks the caller's payload into `values`, whose memory is used again.
pub unsafe fn read_payload(
    payload: *const impl Given,
    count: usize,
    values: &mut Vec<Value>,
) -> Outcome {
    values.clear();
    for value in slice(payload, count, "payload")? {
        values.push(value.checked()?);
    }
    Ok(())
}
