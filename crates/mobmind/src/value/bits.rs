//! A value as fixed bytes, for an agent's record and for exact comparison. They are never saved.

use super::{Symbol, Value};

/// Equal only if nothing has changed, so a NaN equals itself. All zeros is [`Value::None`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits(pub [u8; Self::SIZE]);

impl Bits {
    pub const SIZE: usize = 13;
}

impl From<Value> for Bits {
    fn from(value: Value) -> Self {
        let halves = |whole: u64| [whole as u32, (whole >> 32) as u32, 0];
        let (tag, words) = match value {
            Value::None => (0, [0; 3]),
            Value::Number(number) => (1, [number.to_bits(), 0, 0]),
            Value::Flag(flag) => (2, [flag.into(), 0, 0]),
            Value::Int(int) => (3, halves(int as u64)),
            Value::Choice(symbol) => (4, [symbol.0, 0, 0]),
            Value::Text(symbol) => (5, [symbol.0, 0, 0]),
            Value::Entity(id) => (6, halves(id)),
            Value::Point(point) => (7, point.map(f32::to_bits)),
        };
        let mut bytes = [tag; Self::SIZE];
        bytes[1..].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        Self(bytes)
    }
}

impl From<Bits> for Value {
    fn from(Bits([tag, rest @ ..]): Bits) -> Self {
        let words: [u32; 3] =
            std::array::from_fn(|word| u32::from_le_bytes(rest.as_chunks().0[word]));
        let whole = u64::from(words[1]) << 32 | u64::from(words[0]);
        match tag {
            1 => Self::Number(f32::from_bits(words[0])),
            2 => Self::Flag(words[0] != 0),
            3 => Self::Int(whole as i64),
            4 => Self::Choice(Symbol(words[0])),
            5 => Self::Text(Symbol(words[0])),
            6 => Self::Entity(whole),
            7 => Self::Point(words.map(f32::from_bits)),
            _ => Self::None,
        }
    }
}
