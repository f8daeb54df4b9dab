//! Running the rules for one agent of a store.

use super::Store;
use super::chunk::Header;
use super::mask::CHUNK_ROWS;
use crate::agent::Slots;
use crate::error::Error;
use crate::rules::{Event, Run, Trigger};
use crate::time::Ticks;

impl Store {
    /// Runs the rules for one agent.
    pub fn call(&mut self, row: usize, call: impl FnOnce(&mut Run<'_>)) -> Result<(), Error> {
        let buffers = (&mut self.worker.work, &mut self.worker.before);
        let chunk = &mut self.chunks[row / CHUNK_ROWS];
        chunk.prefetch(row % CHUNK_ROWS);
        chunk.run(
            row % CHUNK_ROWS,
            (&self.board, &self.program, self.now),
            buffers,
            call,
        );
        self.board.commit(&mut self.worker.work.writes);
        self.worker.work.outcome()
    }

    /// An event that the brain does not know is `None`.
    pub fn send(&mut self, row: usize, event: Option<Event<'_>>) -> Result<(), Error> {
        let (chunk, work) = (&mut self.chunks[row / CHUNK_ROWS], &mut self.worker.work);
        chunk.prefetch(row % CHUNK_ROWS);
        let shared = (&self.board, &*self.program, self.now);
        if event
            .is_some_and(|event| chunk.route(row % CHUNK_ROWS, Trigger::Event(event), shared, work))
        {
            self.board.commit(&mut work.writes);
            return Ok(());
        }
        self.call(row, |run| run.send(event))
    }

    pub fn set_paused(&mut self, row: usize, paused: bool) {
        let header = self.header(row);
        if header.is_paused() != paused {
            self.shift_time(
                row,
                if paused {
                    -self.clock(row)
                } else {
                    self.clock(row)
                },
            );
            self.set_header(row, Header::new(header.generation(), true, paused));
            self.index_row(row);
        }
    }

    pub fn step_row(&mut self, row: usize, length: Ticks) -> Result<(), Error> {
        self.board.last_step = length;
        let length = self.board.scaled(row, length);
        self.shift_time(row, -length);
        let outcome = self.call(row, |run| run.step(length));
        self.index_row(row);
        outcome
    }

    pub fn shift_time(&mut self, row: usize, ticks: Ticks) {
        let (board, record) = self.open(row);
        record.shift_time(board.brain.layout(), ticks);
    }
}
