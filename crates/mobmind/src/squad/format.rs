//! The squads as bytes: the clock, each token's pool, each shared value, and a checksum.

use super::{Name, Squads};
use crate::error::DecodeError;
use crate::time::{MAX_CLOCK, MAX_DURATION};
use crate::value::Symbol;
use crate::wire::{Decoded, Format, Put, Reader, seal};

const FORMAT: Format = Format {
    name: "squad save",
    mark: b"MOBSQUAD",
    version: 1,
};

impl Squads {
    /// A save: versioned, checksummed, and the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = FORMAT.begin();
        out.put_ticks(self.now);
        out.put_index(self.pools.len());
        for pool in &self.pools {
            put_name(pool.name, &mut out);
            out.put_flag(pool.host_count.is_some());
            out.put_integer(pool.host_count.unwrap_or(0).into());
            out.put_ticks(pool.rest);
            out.put_integer(pool.counter.into());
            out.put_index(pool.issued.len());
            pool.issued
                .iter()
                .for_each(|&serial| out.put_integer(serial.into()));
            out.put_index(pool.resting.len());
            pool.resting.iter().for_each(|&until| out.put_ticks(until));
        }
        let mut values = Vec::from_iter(&self.values);
        values.sort_by_key(|((squad, var), _)| (squad.as_str(), var.as_str()));
        out.put_index(values.len());
        for (&name, &value) in values {
            put_name(name, &mut out);
            out.put_typed_value(value);
        }
        seal::<8>(&mut out, 0);
        out
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut rest = Reader(FORMAT.open_sealed::<8>(bytes)?);
        let mut squads = Self {
            now: rest.ticks(MAX_CLOCK)?,
            ..Self::default()
        };
        for _ in 0..rest.count()? {
            let pool = squads.pool(read_name(&mut rest)?);
            let pool = &mut squads.pools[pool];
            pool.host_count = rest.flag()?.then_some(rest.word()?);
            (pool.rest, pool.counter) = (rest.ticks(MAX_DURATION)?, rest.word()?);
            pool.issued = rest.list(usize::MAX, Reader::word)?;
            pool.resting = rest.list(usize::MAX, |rest| rest.ticks(MAX_CLOCK + MAX_DURATION))?;
        }
        for _ in 0..rest.count()? {
            squads
                .values
                .insert(read_name(&mut rest)?, rest.typed_value()?);
        }
        rest.finish()?;
        Ok(squads)
    }
}

fn put_name((squad, own): Name, out: &mut Vec<u8>) {
    out.put_text(squad.as_str());
    out.put_text(own.as_str());
}

fn read_name(reader: &mut Reader<'_>) -> Decoded<Name> {
    Ok((Symbol::new(reader.text()?), Symbol::new(reader.text()?)))
}
