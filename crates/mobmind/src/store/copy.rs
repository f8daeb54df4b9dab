//! Writing a crowd's rows directly, for snapshots and replicas.

use super::Store;
use super::chunk::Header;
use super::mask::CHUNK_ROWS;
use crate::agent::{Agent, Blackboard, Slots};
use crate::ids::AgentId;
use crate::log::Log;

impl Store {
    #[inline]
    pub fn raw_log(&self) -> &Log {
        &self.worker.work.log
    }

    #[inline]
    pub fn raw_log_mut(&mut self) -> &mut Log {
        &mut self.worker.work.log
    }

    /// A row's record, which must be out of the index while it is written.
    #[inline]
    pub fn open(&mut self, row: usize) -> (&Blackboard, &mut [u8]) {
        let (_, record) = self.chunks[row / CHUNK_ROWS].records.open(row % CHUNK_ROWS);
        (&self.board, record)
    }

    /// Gives a living row that is out of the index all of another agent of this brain but its id.
    pub fn fill_row(&mut self, row: usize, from: &Agent<'_>) {
        if !from.is_regular() || self.board.params_differ_in_timing(from) {
            self.set_keeps_runs(true);
        }
        let clock = if from.paused { 0 } else { self.clock(row) };
        let (board, record) = self.open(row);
        from.copy_record(record);
        if clock != from.now {
            record.shift_time(board.brain.layout(), clock - from.now);
        }
        self.board.copy_row(row, from.board, from.id.row());
        let generation = self.header(row).generation();
        self.set_header(row, Header::new(generation, true, from.paused));
        self.index_row(row);
    }

    /// Becomes a crowd with this agent's clock and params, that has it or else no agent. Either
    /// way, row 0 has its variables.
    pub fn hold_alone(&mut self, agent: &Agent<'_>, is_alive: bool) {
        self.grow(1);
        for row in 0..self.rows {
            self.clear_row(row);
        }
        self.free.clear();
        self.worker.work.mail.clear();
        self.board.params.clone_from(&agent.board.params);
        self.board
            .tuning
            .iter_mut()
            .for_each(|tuning| tuning.copy_from(&Default::default()));
        (self.now, self.next_seed) = (agent.now, 0);
        (self.rows, self.living) = (is_alive.into(), is_alive.into());
        if is_alive {
            self.set_header(0, Header::new(1, true, false));
            self.fill_row(0, agent);
        } else {
            self.board.copy_row(0, agent.board, agent.id.row());
        }
    }

    /// Makes a row as if it had never been used.
    pub fn clear_row(&mut self, row: usize) {
        if self.header(row).is_alive() {
            self.unindex_row(row);
        }
        self.set_header(row, Header::UNUSED);
    }

    /// Takes on the state of a crowd of the same brain. Room is never given up, so that going back
    /// and forth allocates nothing.
    pub fn copy_state(&mut self, from: &Self) {
        self.set_keeps_runs(from.keeps_runs());
        self.grow(from.board.rows);
        let pairs = self.chunks.iter_mut().zip(&from.chunks);
        let alike = pairs.take_while(|(ours, theirs)| ours.index.blocks() == theirs.index.blocks());
        let mut copied = 0;
        for (ours, theirs) in alike {
            ours.records.copy_from(&theirs.records);
            ours.index.copy_from(&theirs.index);
            copied += CHUNK_ROWS;
        }
        for row in copied..self.rows {
            self.clear_row(row);
        }
        self.board.copy_values(&from.board);
        self.free.clone_from(&from.free);
        self.worker.work.mail.clone_from(&from.worker.work.mail);
        (self.now, self.next_seed) = (from.now, from.next_seed);
        (self.rows, self.living) = (from.rows, from.living);
        for row in copied..from.rows {
            self.set_header(row, from.header(row));
            if from.header(row).is_alive() {
                self.open(row).1.copy_from_slice(from.view(row).record);
                self.index_row(row);
            }
        }
    }

    /// Takes on another crowd's brain and state, keeping its own log and settings.
    pub fn take_state(&mut self, mut from: Self) {
        from.grow(self.board.rows);
        (self.board, self.chunks, self.free) = (from.board, from.chunks, from.free);
        self.worker.work.mail = from.worker.work.mail;
        (self.program, self.record_size) = (from.program, from.record_size);
        (self.now, self.next_seed) = (from.now, from.next_seed);
        (self.rows, self.living) = (from.rows, from.living);
        for worker in self.helpers.iter_mut().chain([&mut self.worker]) {
            worker.make_room(self.board.rows);
        }
    }

    /// Whether a row could be given to a new agent.
    pub fn is_reusable(header: Header) -> bool {
        !header.is_alive() && header.generation() < AgentId::MAX_GENERATION
    }
}
