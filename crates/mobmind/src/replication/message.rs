//! A message's bytes.
//!
//! After the mark and the version come its kind and number, the brain's fingerprint, perhaps the
//! brain's name, one or more **parts**, and four bytes of checksum. Parts are numbered on from the
//! message's number. A delta has several only if a full sync or a restore came in the middle of it,
//! so that a replica which joined there can skip what it has.
//!
//! A part is a list of [`Op`]s. Each begins with one integer, which holds which op it is and how
//! far its row lies from that of the op before.

use crate::brain::Brain;
use crate::ids::AgentId;
use crate::wire::{Decoded, Format, Put, Reader, require, seal};

const FORMAT: Format = Format {
    name: "replication message",
    mark: b"MR",
    version: 2,
};

/// The numbers are part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Delta = 0,
    /// The first delta of a brain. It starts with no phrases.
    Opening = 1,
    FullSync = 2,
}

pub(crate) struct Message<'a> {
    pub version: u8,
    pub kind: Kind,
    pub number: u64,
    pub fingerprint: [u8; 4],
    pub brain_name: Option<&'a str>,
    pub parts: Vec<&'a [u8]>,
}

impl<'a> Message<'a> {
    /// `parts` are blocks, end to end.
    pub fn write(
        (kind, number): (Kind, u64),
        (brain, fingerprint): (&Brain, [u8; 4]),
        parts: &[u8],
    ) -> Vec<u8> {
        let mut out = FORMAT.begin();
        out.put_integer(number << 2 | kind as u64);
        out.put_bytes(&fingerprint);
        if kind != Kind::Delta {
            out.put_text(brain.name());
        }
        out.put_bytes(parts);
        seal::<4>(&mut out, 0);
        out
    }

    pub fn read(bytes: &'a [u8]) -> Decoded<Self> {
        let mut rest = Reader(FORMAT.open_sealed::<4>(bytes)?);
        let head = rest.integer()?;
        require(head & 3 < 3, "it is of an unknown kind")?;
        let kind = [Kind::Delta, Kind::Opening, Kind::FullSync][head as usize & 3];
        let fingerprint = rest.array()?;
        let brain_name = (kind != Kind::Delta).then(|| rest.text()).transpose()?;
        let mut parts = vec![rest.block()?];
        while !rest.is_empty() {
            parts.push(rest.block()?);
        }
        Ok(Self {
            version: FORMAT.version_of(bytes),
            kind,
            number: head >> 2,
            fingerprint,
            brain_name,
            parts,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// The clock has run on by some ticks.
    Clock,
    /// All overrides of params.
    Params,
    /// A row's header and facts.
    Row,
    /// A replicated variable and its value.
    Var,
    /// The clock, the phrases, the overrides, and every row with its variables.
    Whole,
    /// A new **phrase**, which is a run of one agent's log codes, then as for `Phrase`.
    Spell,
    /// A phrase that has been spelt before, then the payloads of its cues.
    Phrase(usize),
}

impl Op {
    /// The order is part of the format.
    const FIXED: [Self; 6] = [
        Self::Clock,
        Self::Params,
        Self::Row,
        Self::Var,
        Self::Whole,
        Self::Spell,
    ];
}

pub(crate) const MAX_PHRASES: usize = 1024;
pub(crate) const MAX_PHRASE_LENGTH: usize = 32;

/// The row of a part's last op.
#[derive(Default)]
pub(crate) struct Cursor(pub usize);

impl Cursor {
    pub fn write(&mut self, op: Op, row: usize, phrases: usize, out: &mut Vec<u8>) {
        let which = match op {
            Op::Phrase(phrase) => Op::FIXED.len() + phrase,
            _ => Op::FIXED.iter().take_while(|&&other| other != op).count(),
        };
        let jump = match row.checked_sub(self.0) {
            Some(ahead) => 2 * ahead,
            None => 2 * (self.0 - row) - 1,
        };
        self.0 = row;
        out.put_integer(jump as u64 * (Op::FIXED.len() + phrases) as u64 + which as u64);
    }

    pub fn read(&mut self, phrases: usize, reader: &mut Reader<'_>) -> Decoded<Op> {
        let (integer, ops) = (reader.integer()?, (Op::FIXED.len() + phrases) as u64);
        let (jump, which) = (integer / ops, (integer % ops) as usize);
        let row = match jump % 2 {
            0 => (self.0 as u64).wrapping_add(jump / 2),
            _ => (self.0 as u64).wrapping_sub(jump / 2 + 1),
        };
        require(row < AgentId::MAX_ROWS as u64, "a row is out of range")?;
        self.0 = row as usize;
        let fixed = Op::FIXED.get(which).copied();
        Ok(fixed.unwrap_or_else(|| Op::Phrase(which - Op::FIXED.len())))
    }
}
