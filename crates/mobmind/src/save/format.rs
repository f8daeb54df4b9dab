//! A save's bytes.
//!
//! After the mark and the version come the name table; the clock, the next seed and the overrides;
//! the variables and tuning of a machine that has not started; each row's header, facts and variables; the
//! free list; the squads' mail; and eight bytes of checksum.

use std::hash::Hasher;

use twox_hash::XxHash64;

use super::catalog::{Catalog, describe_tuning};
use super::facts::Fact;
use super::mail;
use super::names::NameTable;
use crate::agent::Blackboard;
use crate::chart::MAX_NAMES;
use crate::ids::AgentId;
use crate::rules::Letter;
use crate::store::{Header, Store};
use crate::time::{MAX_CLOCK, Ticks};
use crate::value::Value;
use crate::wire::{Decoded, Format, Put, Reader, require, seal};

const FORMAT: Format = Format {
    name: "save",
    mark: b"MOBSAVE",
    version: 2,
};

pub(crate) fn write(store: &Store, is_unstarted: bool) -> Vec<u8> {
    let mut out = FORMAT.begin();
    NameTable::of(store.brain()).write(&mut out);
    write_state(store, is_unstarted, true, &mut out, |_| {});
    seal::<8>(&mut out, 0);
    out
}

pub(super) fn write_empty() -> Vec<u8> {
    let mut out = FORMAT.begin();
    NameTable::empty().write(&mut out);
    // The clock, the seed, the overrides, not being unstarted, the rows and the free list.
    out.put_bytes(&[0; 6]);
    seal::<8>(&mut out, 0);
    out
}

/// A hash of all that a save would hold after its name table.
pub(crate) fn checksum(store: &Store, is_unstarted: bool) -> u64 {
    const PIECE: usize = 4096;
    let (mut hasher, mut rest) = (XxHash64::with_seed(0), Vec::with_capacity(2 * PIECE));
    write_state(store, is_unstarted, false, &mut rest, |written| {
        if written.len() >= PIECE {
            hasher.write(written);
            written.clear();
        }
    });
    hasher.write(&rest);
    hasher.finish()
}

fn write_state(
    store: &Store,
    is_unstarted: bool,
    for_any_brain: bool,
    out: &mut Vec<u8>,
    mut after_row: impl FnMut(&mut Vec<u8>),
) {
    let (board, chart) = (&store.board, store.brain().chart());
    out.put_ticks(store.now);
    out.put_integer(store.next_seed);
    out.put_index(board.params.overrides().count());
    for (param, value) in board.params.overrides() {
        out.put_text(&chart.params[param].name);
        out.put_typed_value(value);
    }
    out.put_flag(is_unstarted);
    let (catalog, mut facts) = (Catalog::new(store.brain()), Vec::new());
    if is_unstarted {
        write_vars(board, 0, out);
        describe_tuning(board, 0, &mut facts);
        Fact::write_all(&facts, out);
    }
    out.put_index(store.rows);
    for row in 0..store.rows {
        write_header(store.header(row), out);
        if store.header(row).is_alive() {
            catalog.describe(&store.view(row), for_any_brain, &mut facts);
            Fact::write_all(&facts, out);
            write_vars(board, row, out);
        }
        after_row(out);
    }
    out.put_index(store.free.len());
    for &row in &store.free {
        out.put_integer(row.into());
    }
    mail::write(store.mail(), out);
}

fn write_vars(board: &Blackboard, row: usize, out: &mut Vec<u8>) {
    for var in 0..board.brain.chart().vars.len() {
        out.put_value(board.get(row, var));
    }
}

pub(crate) fn write_header(header: Header, out: &mut Vec<u8>) {
    let flags = u32::from(header.is_paused()) << 1 | u32::from(header.is_alive());
    out.put_integer((header.generation() << 2 | flags).into());
}

pub(crate) fn read_header(reader: &mut Reader<'_>) -> Decoded<Header> {
    let bits = reader.index((AgentId::MAX_GENERATION as usize + 1) << 2)? as u32;
    let (generation, is_alive, is_paused) = (bits >> 2, bits & 1 != 0, bits & 2 != 0);
    let is_sound = generation > 0 && (is_alive || !is_paused);
    require(is_sound, "a row has an impossible header")?;
    Ok(Header::new(generation, is_alive, is_paused))
}

/// A save that has been read up to its rows.
pub(super) struct Save<'a> {
    pub names: NameTable<'a>,
    pub now: Ticks,
    pub next_seed: u64,
    pub overrides: Vec<(&'a str, Value)>,
    pub unstarted: Option<Vec<Value>>,
    /// The tuning of a machine that has not started.
    pub unstarted_facts: Vec<Fact>,
    pub rows: usize,
    rest: Reader<'a>,
}

impl<'a> Save<'a> {
    pub fn open(bytes: &'a [u8]) -> Decoded<Self> {
        let mut rest = Reader(FORMAT.open_sealed::<8>(bytes)?);
        let names = NameTable::read(&mut rest, FORMAT.version_of(bytes))?;
        let (now, next_seed) = (rest.ticks(MAX_CLOCK)?, rest.integer()?);
        let overrides = rest.list(MAX_NAMES, |rest| Ok((rest.text()?, rest.typed_value()?)))?;
        let is_unstarted = rest.flag()?;
        let vars = names.vars.iter().map(|var| rest.value(var.1));
        let unstarted = is_unstarted.then(|| vars.collect()).transpose()?;
        let mut unstarted_facts = Vec::new();
        if is_unstarted && FORMAT.version_of(bytes) >= 2 {
            Fact::read_all(&mut rest, names.bounds(), |fact| unstarted_facts.push(fact))?;
        }
        let rows = rest.count()?;
        let most = if is_unstarted { 0 } else { AgentId::MAX_ROWS };
        require(rows <= most, "it has too many rows")?;
        Ok(Self {
            names,
            now,
            next_seed,
            overrides,
            unstarted,
            unstarted_facts,
            rows,
            rest,
        })
    }

    /// Reads the next row. If an agent lives there, its facts and variables are handed over.
    pub fn row(
        &mut self,
        take_fact: impl FnMut(Fact),
        mut take_var: impl FnMut(usize, Value),
    ) -> Decoded<Header> {
        let header = read_header(&mut self.rest)?;
        if header.is_alive() {
            Fact::read_all(&mut self.rest, self.names.bounds(), take_fact)?;
            for (var, &(_, kind)) in self.names.vars.iter().enumerate() {
                take_var(var, self.rest.value(kind)?);
            }
        }
        Ok(header)
    }

    /// Reads the free list and the mail, which follow the last row.
    pub fn free_rows(
        &mut self,
        mut take: impl FnMut(usize) -> Decoded<()>,
    ) -> Decoded<Vec<Letter>> {
        for _ in 0..self.rest.count()? {
            take(self.rest.index(self.rows)?)?;
        }
        mail::read(&mut self.rest)
    }

    /// Reads all the rest, and counts the agents.
    pub fn check(mut self) -> Decoded<usize> {
        let (mut is_reusable, mut agents) = (vec![false; self.rows], 0);
        for is_reusable in &mut is_reusable {
            let header = self.row(|_| {}, |_, _| {})?;
            *is_reusable = Store::is_reusable(header);
            agents += usize::from(header.is_alive());
        }
        self.free_rows(|row| {
            let is_free = std::mem::take(&mut is_reusable[row]);
            require(is_free, "the free list has a row that is not free")
        })?;
        Ok(agents)
    }
}
