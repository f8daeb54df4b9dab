//! Writing one part of a message.

use std::collections::HashMap;

use super::message::{Cursor, MAX_PHRASE_LENGTH, MAX_PHRASES, Op};
use super::mirror::Mirror;
use crate::agent::Agent;
use crate::log::{Code, Log};
use crate::save::{Catalog, Fact, write_header};
use crate::store::Store;
use crate::time::Ticks;
use crate::value::Bits;
use crate::wire::Put;

/// The phrases that have been spelt, each with its index.
pub(crate) type Phrasebook = HashMap<Box<[Code]>, usize>;

pub(crate) struct PartWriter<'a> {
    /// The authority.
    store: &'a Store,
    phrases: &'a mut Phrasebook,
    cursor: Cursor,
    /// Where the ops so far have brought a replica's clock.
    clock: Ticks,
    pub bytes: Vec<u8>,
}

impl<'a> PartWriter<'a> {
    pub fn new(store: &'a Store, phrases: &'a mut Phrasebook, clock: Ticks) -> Self {
        Self {
            store,
            phrases,
            cursor: Cursor::default(),
            clock,
            bytes: Vec::new(),
        }
    }

    fn begin(&mut self, op: Op, row: usize) {
        (self.cursor).write(op, row, self.phrases.len(), &mut self.bytes);
    }

    pub fn advance(&mut self, now: Ticks) {
        if now != self.clock {
            self.begin(Op::Clock, self.cursor.0);
            self.bytes.put_ticks(now - self.clock);
            self.clock = now;
        }
    }

    pub fn tell(&mut self, log: &Log) {
        let brain = self.store.brain();
        let mut entries = self.store.read(log).peekable();
        let (mut phrase, mut args) = (Vec::new(), Vec::new());
        while let Some(entry) = entries.next() {
            phrase.push(brain.codebook().code(entry.what));
            args.extend(entry.stored_args());
            let goes_on = entries.peek().is_some_and(|next| next.agent == entry.agent);
            if !goes_on || phrase.len() == MAX_PHRASE_LENGTH {
                self.say(entry.agent.row(), &phrase);
                args.drain(..).for_each(|arg| self.bytes.put_value(arg));
                phrase.clear();
            }
        }
    }

    /// The op that rewrites a row, without its head, for [`Self::rewrite`].
    pub fn describe_row(mut self, row: usize, mirror: &Mirror) -> Vec<u8> {
        self.put_row(row, &mirror.migrator.catalog, &mut Vec::new());
        self.bytes
    }

    pub fn rewrite(&mut self, row: usize, description: &[u8]) {
        self.begin(Op::Row, row);
        self.bytes.extend_from_slice(description);
    }

    fn say(&mut self, row: usize, phrase: &[Code]) {
        if let Some(&index) = self.phrases.get(phrase) {
            return self.begin(Op::Phrase(index), row);
        }
        self.begin(Op::Spell, row);
        self.put_phrase(phrase);
        if self.phrases.len() < MAX_PHRASES {
            self.phrases.insert(phrase.into(), self.phrases.len());
        }
    }

    fn put_phrase(&mut self, phrase: &[Code]) {
        self.bytes.put_index(phrase.len());
        for &code in phrase {
            self.bytes.put_integer(code.into());
        }
    }

    /// Sends all that can be read of the authority and differs in a mirror that has had the ops
    /// so far.
    pub fn correct(&mut self, mirror: &Mirror, known: &Store) {
        let store = self.store;
        let overrides = |store: &'_ Store| -> Vec<_> {
            let overrides = store.board.params.overrides();
            overrides
                .map(|(param, value)| (param, Bits::from(value)))
                .collect()
        };
        if overrides(store) != overrides(known) {
            self.begin(Op::Params, self.cursor.0);
            self.put_params();
        }
        let is_plain = store.board.tuning.is_none() && known.board.tuning.is_none();
        let catalog = &mirror.migrator.catalog;
        let (mut facts, mut known_facts) = (Vec::new(), Vec::new());
        for row in 0..store.rows {
            let header = store.header(row);
            let is_known = row < known.rows && known.header(row) == header;
            let mut looks_same = |agent: Agent<'_>| {
                is_plain && agent.record == known.view(row).record || {
                    catalog.describe_visible(&agent, &mut facts);
                    catalog.describe_visible(&known.view(row), &mut known_facts);
                    facts == known_facts
                }
            };
            if !is_known || header.is_alive() && !looks_same(store.view(row)) {
                self.begin(Op::Row, row);
                self.put_row(row, catalog, &mut facts);
            }
            for (position, &var) in mirror.replicated.iter().enumerate() {
                let value = store.board.get(row, var);
                if header.is_alive() && !(is_known && known.board.get(row, var).is_same(value)) {
                    self.begin(Op::Var, row);
                    self.bytes.put_index(position);
                    self.bytes.put_value(value);
                }
            }
        }
    }

    /// Sends all that can be read of the authority.
    pub fn whole(&mut self, mirror: &Mirror) {
        self.begin(Op::Whole, self.cursor.0);
        self.clock = self.store.now;
        self.bytes.put_ticks(self.clock);
        self.phrases.clear();
        self.bytes.put_index(mirror.phrases.len());
        for (index, phrase) in mirror.phrases.iter().enumerate() {
            self.put_phrase(phrase);
            self.phrases.insert(phrase.clone(), index);
        }
        self.put_params();
        self.bytes.put_index(self.store.rows);
        let mut facts = Vec::new();
        for row in 0..self.store.rows {
            self.put_row(row, &mirror.migrator.catalog, &mut facts);
            if self.store.header(row).is_alive() {
                for &var in &mirror.replicated {
                    self.bytes.put_value(self.store.board.get(row, var));
                }
            }
        }
    }

    fn put_params(&mut self) {
        let params = &self.store.board.params;
        self.bytes.put_index(params.overrides().count());
        for (param, value) in params.overrides() {
            self.bytes.put_index(param);
            self.bytes.put_typed_value(value);
        }
    }

    fn put_row(&mut self, row: usize, catalog: &Catalog, facts: &mut Vec<Fact>) {
        write_header(self.store.header(row), &mut self.bytes);
        if self.store.header(row).is_alive() {
            catalog.describe_visible(&self.store.view(row), facts);
            Fact::write_all(facts, &mut self.bytes);
        }
    }
}
