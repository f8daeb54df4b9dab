//! What an authority keeps between messages.

use super::fingerprint::fingerprint;
use super::message::{Kind, Message};
use super::mirror::Mirror;
use super::part::{PartWriter, Phrasebook};
use crate::brain::Brain;
use crate::log::Log;
use crate::store::Store;
use crate::time::Ticks;
use crate::wire::Put;

#[derive(Clone)]
pub(crate) struct Feed {
    /// The authority as it was at the end of the last part.
    mirror: Mirror,
    /// What `mirror` writes to.
    known: Store,
    phrases: Phrasebook,
    fingerprint: [u8; 4],
    /// What has happened since the last part, and when.
    journal: Vec<(Ticks, Note)>,
    /// How many of the records and arguments in the crowd's log the journal has had.
    seen: (usize, usize),
    /// The parts that wait for the next delta, and the number of the first.
    unsent: (Vec<u8>, u64),
    next_number: u64,
    /// Roughly how many bytes the journal and the unsent parts take.
    backlog: usize,
    next_kind: Kind,
    /// The next part must hold every agent, since a replica's mirror may differ from ours.
    is_whole_due: bool,
}

#[derive(Clone)]
enum Note {
    Entries(Log),
    /// A row was written with nothing in the log, and this describes what it became.
    Row(usize, Written, Vec<u8>),
}

/// Whom a row was written for.
#[derive(Clone, Copy)]
pub(crate) enum Written {
    NewAgent,
    KnownAgent,
}

/// When a part is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SendWhen {
    Always,
    IfTimePassed,
    IfChanged,
}

impl Feed {
    /// Past this, and as much again for every 65,536 agents, nobody is taking deltas.
    const MAX_BACKLOG: usize = 32 << 20;

    /// A feed whose first delta leads from an empty crowd.
    pub(crate) fn new(brain: &Brain) -> Self {
        Self {
            mirror: Mirror::new(brain),
            known: Store::new(brain),
            phrases: Phrasebook::new(),
            fingerprint: fingerprint(brain.chart()),
            journal: Vec::new(),
            seen: (0, 0),
            unsent: (Vec::new(), 0),
            next_number: 0,
            backlog: 0,
            next_kind: Kind::Opening,
            is_whole_due: false,
        }
    }

    /// Copies what is new in the log. This must be done before the clock moves.
    pub(crate) fn take_note(&mut self, store: &Store) {
        let log = store.raw_log();
        let (records, args) = (&log.packed[self.seen.0..], &log.args[self.seen.1..]);
        self.skip_to_end(log);
        if self.backlog > Self::MAX_BACKLOG.saturating_mul(1 + (store.rows >> 16)) {
            self.journal.clear();
            self.leave_gap();
        }
        if !records.is_empty() {
            self.backlog += size_of_val(records) + size_of_val(args) + size_of::<(Ticks, Note)>();
            let (packed, args) = (records.to_vec(), args.to_vec());
            self.journal
                .push((store.now, Note::Entries(Log { packed, args })));
        }
    }

    /// Notes a row as it is now. Closing a part would do too, but that goes through every row.
    pub(crate) fn note_row(&mut self, store: &Store, row: usize, written: Written) {
        self.take_note(store);
        let description =
            PartWriter::new(store, &mut self.phrases, 0).describe_row(row, &self.mirror);
        self.backlog += description.len() + size_of::<(Ticks, Note)>();
        self.journal
            .push((store.now, Note::Row(row, written, description)));
    }

    pub(crate) fn skip_to_end(&mut self, log: &Log) {
        self.seen = (log.packed.len(), log.args.len());
    }

    /// Drops the unsent parts in a way that replicas notice.
    fn leave_gap(&mut self) {
        self.next_number += 1;
        (self.unsent, self.backlog) = ((Vec::new(), self.next_number), 0);
        self.is_whole_due = true;
    }

    /// Moves to another brain. `translate` puts a log into its codes.
    pub(crate) fn reload(&mut self, old: &Store, brain: &Brain, translate: impl Fn(&Log) -> Log) {
        // A row is described in the old brain's terms, as a closed part is. A new agent can do
        // without it, and catch up at the end of the next part.
        if self
            .journal
            .iter()
            .any(|(_, note)| matches!(note, Note::Row(_, Written::KnownAgent, _)))
        {
            self.close_part(old, SendWhen::Always);
        }
        if !self.unsent.0.is_empty() {
            self.leave_gap();
        }
        self.journal.retain_mut(|(_, note)| match note {
            Note::Entries(log) => {
                *log = translate(log);
                true
            }
            Note::Row(..) => false,
        });
        self.mirror.reload(&mut self.known, brain);
        self.phrases.clear();
        self.fingerprint = fingerprint(brain.chart());
        (self.next_kind, self.is_whole_due) = (Kind::Opening, true);
    }

    /// Makes a part of all since the last, if that is enough for `when`.
    pub(crate) fn close_part(&mut self, store: &Store, when: SendWhen) {
        self.take_note(store);
        let began = self.known.now;
        let mut writer = PartWriter::new(store, &mut self.phrases, began);
        for (now, note) in &self.journal {
            writer.advance(*now);
            match note {
                Note::Entries(log) => writer.tell(log),
                Note::Row(row, _, description) => writer.rewrite(*row, description),
            }
        }
        writer.advance(store.now);
        let told = writer.bytes.len();
        // Only a first delta can fail, whose log had been cleared of some agents' spawning.
        if self.mirror.apply(&mut self.known, &writer.bytes).is_err() {
            self.phrases.clear();
            self.mirror.phrases.clear();
            self.journal.clear();
            return self.close_whole(store);
        }
        // A first delta may tell of agents that a restore has since unmade.
        match self.is_whole_due || self.known.rows > store.rows {
            true => writer.whole(&self.mirror),
            false => writer.correct(&self.mirror, &self.known),
        }
        let part = writer.bytes;
        let is_change = !self.journal.is_empty() || part.len() > told;
        self.journal.clear();
        self.remember(store);
        match when {
            SendWhen::IfChanged if !is_change => self.known.now = began,
            SendWhen::IfTimePassed if part.is_empty() => {}
            _ => self.add_part(&part),
        }
    }

    /// Makes a part that holds the whole crowd, for when that has changed with nothing in the log.
    pub(crate) fn close_whole(&mut self, store: &Store) {
        let part = self.whole(store);
        self.remember(store);
        self.add_part(&part);
    }

    fn whole(&mut self, store: &Store) -> Vec<u8> {
        let mut writer = PartWriter::new(store, &mut self.phrases, 0);
        writer.whole(&self.mirror);
        writer.bytes
    }

    fn remember(&mut self, store: &Store) {
        self.known.copy_state(store);
        self.known.raw_log_mut().clear();
        self.mirror.told.clear();
        self.is_whole_due = false;
    }

    fn add_part(&mut self, part: &[u8]) {
        self.unsent.0.put_block(part);
        self.next_number += 1;
        self.backlog = self.unsent.0.len();
    }

    /// With [`SendWhen::IfChanged`], there may be nothing to send.
    pub(crate) fn delta(&mut self, store: &Store, when: SendWhen) -> Option<Vec<u8>> {
        // A replica that has joined since the last delta must find something new in this one.
        let is_owed = !self.unsent.0.is_empty();
        self.close_part(store, if is_owed { SendWhen::Always } else { when });
        let (parts, number) = std::mem::replace(&mut self.unsent, (Vec::new(), self.next_number));
        self.backlog = 0;
        (!parts.is_empty()).then(|| {
            let kind = std::mem::replace(&mut self.next_kind, Kind::Delta);
            Message::write((kind, number), (store.brain(), self.fingerprint), &parts)
        })
    }

    pub(crate) fn full_sync(&mut self, store: &Store) -> Vec<u8> {
        self.close_part(store, SendWhen::IfTimePassed);
        let mut parts = Vec::new();
        parts.put_block(&self.whole(store));
        let head = (Kind::FullSync, self.next_number);
        Message::write(head, (store.brain(), self.fingerprint), &parts)
    }

    /// Starts from the crowd as it is, which only a full sync leads to.
    pub(crate) fn skip_the_past(&mut self, store: &Store) {
        self.skip_to_end(store.raw_log());
        self.leave_gap();
        self.remember(store);
        self.next_kind = Kind::Delta;
    }
}
