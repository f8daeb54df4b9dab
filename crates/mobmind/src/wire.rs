//! What saves, replication messages and recordings are written in. Everything is little-endian.

use twox_hash::XxHash64;

use crate::error::DecodeError;
use crate::time::{TICKS_PER_SECOND, Ticks};
use crate::value::{Domain, Value, ValueType};

pub(crate) type Decoded<T> = Result<T, DecodeError>;

/// Refuses data of which `holds` is not true.
#[inline]
pub(crate) fn require(holds: bool, fault: &'static str) -> Decoded<()> {
    match holds {
        true => Ok(()),
        false => Err(DecodeError::Malformed(fault)),
    }
}

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    XxHash64::oneshot(0, bytes)
}

/// A hash of texts in which white space does not count, to recognise them after an edit.
pub(crate) fn signature<'a>(texts: impl IntoIterator<Item = &'a str>) -> u32 {
    let words = texts
        .into_iter()
        .flat_map(|text| text.split_whitespace().chain(["\n"]));
    hash(words.collect::<String>().as_bytes()) as u32
}

/// How a kind of data begins: a mark, then a version.
pub(crate) struct Format {
    pub name: &'static str,
    pub mark: &'static [u8],
    /// The one that is written. All from 1 on are read.
    pub version: u8,
}

impl Format {
    pub fn begin(&self) -> Vec<u8> {
        [self.mark, &[self.version]].concat()
    }

    /// What follows the version.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Decoded<&'a [u8]> {
        let rest = bytes.strip_prefix(self.mark);
        match rest.ok_or(DecodeError::WrongFormat(self.name))? {
            [] => Err(DecodeError::Damaged),
            [found, rest @ ..] if (1..=self.version).contains(found) => Ok(rest),
            &[found, ..] => Err(DecodeError::UnknownVersion {
                found,
                newest: self.version,
            }),
        }
    }

    /// The version of bytes that [`open`](Self::open) has accepted.
    pub fn version_of(&self, bytes: &[u8]) -> u8 {
        bytes[self.mark.len()]
    }

    /// What lies between the version and a checksum of `N` bytes.
    pub fn open_sealed<'a, const N: usize>(&self, bytes: &'a [u8]) -> Decoded<&'a [u8]> {
        self.open(bytes)?;
        self.open(unseal::<N>(bytes)?)
    }
}

/// Appends a checksum of `N` bytes over all from `start` on.
pub(crate) fn seal<const N: usize>(bytes: &mut Vec<u8>, start: usize) {
    let sum = hash(&bytes[start..]).to_le_bytes();
    bytes.extend_from_slice(&sum[..N]);
}

pub(crate) fn unseal<const N: usize>(bytes: &[u8]) -> Decoded<&[u8]> {
    let parts = bytes.split_last_chunk::<N>();
    let sound = parts.filter(|(body, sum)| hash(body).to_le_bytes()[..N] == sum[..]);
    sound.map(|(body, _)| body).ok_or(DecodeError::Damaged)
}

/// The steps of the common frame rates are multiples of this, and so take fewer bytes.
const COARSE_TICKS: Ticks = TICKS_PER_SECOND / 14_400;

/// Appending to a buffer. [`Reader`] has the reverse of each.
pub(crate) trait Put {
    fn put_bytes(&mut self, bytes: &[u8]);

    /// Seven bits to a byte, lowest first.
    fn put_integer(&mut self, integer: u64);

    #[inline]
    fn put_index(&mut self, index: impl Into<usize>) {
        self.put_integer(index.into() as u64);
    }

    #[inline]
    fn put_flag(&mut self, flag: bool) {
        self.put_integer(flag.into());
    }

    /// Never negative.
    #[inline]
    fn put_ticks(&mut self, ticks: Ticks) {
        self.put_integer(match ticks % COARSE_TICKS {
            0 => ((ticks / COARSE_TICKS) as u64) << 1,
            _ => (ticks as u64) << 1 | 1,
        });
    }

    fn put_block(&mut self, bytes: &[u8]) {
        self.put_index(bytes.len());
        self.put_bytes(bytes);
    }

    fn put_text(&mut self, text: &str) {
        self.put_block(text.as_bytes());
    }

    /// A value whose type the reader knows. Only numbers and flags can do without a tag.
    #[inline]
    fn put_value(&mut self, value: Value) {
        match value {
            Value::Number(number) => self.put_number(number),
            Value::Flag(flag) => self.put_flag(flag),
            _ => self.put_typed_value(value),
        }
    }

    /// Processors disagree on the bits of a NaN.
    #[inline]
    fn put_number(&mut self, number: f32) {
        self.put_bytes(&if number.is_nan() {
            [0, 0, 0xc0, 0x7f]
        } else {
            number.to_le_bytes()
        });
    }

    fn put_typed_value(&mut self, value: Value) {
        // No value is a place, so that tag is free for `None`.
        let kind = if value == Value::None {
            ValueType::Place
        } else {
            ValueType::of(value)
        };
        self.put_index(kind as usize);
        match value {
            Value::Number(number) => self.put_number(number),
            Value::Flag(flag) => self.put_flag(flag),
            Value::Int(int) => self.put_integer((int << 1 ^ int >> 63) as u64),
            Value::Choice(symbol) | Value::Text(symbol) => self.put_text(symbol.as_str()),
            Value::Entity(id) => self.put_integer(id),
            Value::Point(point) => point.into_iter().for_each(|part| self.put_number(part)),
            Value::None => {}
        }
    }
}

impl Put for Vec<u8> {
    #[inline]
    fn put_bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline]
    fn put_integer(&mut self, mut integer: u64) {
        while integer >= 0x80 {
            self.push(integer as u8 | 0x80);
            integer >>= 7;
        }
        self.push(integer as u8);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    const TOO_SHORT: DecodeError = DecodeError::Malformed("it ends too soon");

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finish(self) -> Decoded<()> {
        require(self.is_empty(), "it goes on after its end")
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.0.split_off(..count).ok_or(Self::TOO_SHORT)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or(Self::TOO_SHORT)?;
        self.0 = rest;
        Ok(*array)
    }

    #[inline]
    pub fn integer(&mut self) -> Decoded<u64> {
        let mut integer = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            integer |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && (shift < 63 || byte < 2) {
                return Ok(integer);
            }
        }
        Err(DecodeError::Malformed("an integer is too long"))
    }

    #[inline]
    pub fn index(&mut self, len: usize) -> Decoded<usize> {
        let index = self.integer()?;
        require(index < len as u64, "an index is out of range")?;
        Ok(index as usize)
    }

    #[inline]
    pub fn word(&mut self) -> Decoded<u32> {
        u32::try_from(self.integer()?)
            .map_err(|_| DecodeError::Malformed("an integer is too large"))
    }

    /// How many things follow, each of which takes at least a byte.
    #[inline]
    pub fn count(&mut self) -> Decoded<usize> {
        let count = self.integer()?;
        require(count <= self.0.len() as u64, "a length passes the end")?;
        Ok(count as usize)
    }

    #[inline]
    pub fn flag(&mut self) -> Decoded<bool> {
        Ok(self.index(2)? == 1)
    }

    #[inline]
    pub fn ticks(&mut self, most: Ticks) -> Decoded<Ticks> {
        let integer = self.integer()?;
        let unit = if integer & 1 == 0 { COARSE_TICKS } else { 1 };
        let ticks = ((integer >> 1) as Ticks).saturating_mul(unit);
        require(ticks <= most, "a time is out of range")?;
        Ok(ticks)
    }

    pub fn block(&mut self) -> Decoded<&'a [u8]> {
        let count = self.count()?;
        self.bytes(count)
    }

    pub fn text(&mut self) -> Decoded<&'a str> {
        str::from_utf8(self.block()?).map_err(|_| DecodeError::Malformed("a text is not UTF-8"))
    }

    #[inline]
    pub fn number(&mut self) -> Decoded<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn value_type(&mut self) -> Decoded<ValueType> {
        Ok(ValueType::ALL[self.index(ValueType::ALL.len())?])
    }

    /// What `put_value` wrote of a value of this type. Its range has not been checked.
    #[inline]
    pub fn value(&mut self, kind: ValueType) -> Decoded<Value> {
        match kind {
            ValueType::Number => self.number().map(Value::Number),
            ValueType::Flag => self.flag().map(Value::Flag),
            _ => self.typed_value(),
        }
    }

    /// A value that must lie in this domain.
    pub fn value_in(&mut self, domain: &Domain) -> Decoded<Value> {
        let accepted = domain.accept(self.value(domain.kind)?);
        accepted.ok_or(DecodeError::Malformed("a value is of the wrong type"))
    }

    pub fn typed_value(&mut self) -> Decoded<Value> {
        Ok(match self.value_type()? {
            ValueType::Number => Value::Number(self.number()?),
            ValueType::Flag => Value::Flag(self.flag()?),
            ValueType::Int => {
                let zigzag = self.integer()?;
                Value::Int((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
            }
            ValueType::Choice => Value::choice(self.text()?),
            ValueType::Text => Value::text(self.text()?),
            ValueType::Entity => Value::Entity(self.integer()?),
            ValueType::Point => Value::Point([self.number()?, self.number()?, self.number()?]),
            ValueType::Place => Value::None,
        })
    }

    /// A count of at most `most`, then that many things. Memory is taken only as they are read.
    pub fn list<T>(
        &mut self,
        most: usize,
        mut read: impl FnMut(&mut Self) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
        let count = self.count()?;
        require(count <= most, "a list is too long")?;
        (0..count).map(|_| read(self)).collect()
    }
}
