//! Which agents a crowd has, and in which rows.

use super::Store;
use super::chunk::{Chunk, Header};
use super::kernels::BLOCK;
use super::mask::{CHUNK_BLOCKS, CHUNK_ROWS};
use crate::agent::Blackboard;
use crate::error::Error;
use crate::ids::AgentId;
use crate::log::Codebook;
use crate::rules::{Run, mix};

impl Store {
    #[inline]
    pub fn contains(&self, agent: AgentId) -> bool {
        self.agent_at(agent.row()) == Some(agent)
    }

    #[inline]
    pub fn agent_at(&self, row: usize) -> Option<AgentId> {
        let header = (row < self.rows).then(|| self.header(row))?;
        header
            .is_alive()
            .then(|| AgentId::new(row, header.generation()))
    }

    #[inline]
    pub fn header(&self, row: usize) -> Header {
        self.chunks[row / CHUNK_ROWS]
            .records
            .header(row % CHUNK_ROWS)
    }

    #[inline]
    pub fn row_of(&self, agent: AgentId) -> Result<usize, Error> {
        if self.contains(agent) {
            Ok(agent.row())
        } else {
            Err(Error::StaleAgent(agent))
        }
    }

    pub fn reserve(&mut self, agents: usize) {
        let fresh = agents.saturating_sub(self.free.len());
        self.grow(self.rows.saturating_add(fresh));
    }

    /// Makes room for this many rows.
    pub fn grow(&mut self, rows: usize) {
        let blocks = rows.min(AgentId::MAX_ROWS).div_ceil(BLOCK);
        if blocks * BLOCK <= self.board.rows {
            return;
        }
        self.board.grow(blocks * BLOCK);
        for chunk in self.chunks.len().saturating_sub(1)..blocks.div_ceil(CHUNK_BLOCKS) {
            if chunk == self.chunks.len() {
                self.chunks.push(Chunk::new(
                    &self.board,
                    &self.program,
                    chunk * CHUNK_ROWS,
                    self.record_size,
                ));
            }
            self.chunks[chunk].grow((blocks - chunk * CHUNK_BLOCKS).min(CHUNK_BLOCKS));
        }
        for worker in self.helpers.iter_mut().chain([&mut self.worker]) {
            worker.make_room(self.board.rows);
        }
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.next_seed = mix(seed);
    }

    /// `prepare` writes the new row of the board, before any state is entered.
    pub fn spawn(
        &mut self,
        seed: Option<u64>,
        prepare: impl FnOnce(&mut Blackboard, usize),
    ) -> Result<AgentId, Error> {
        let row = self.claim_row()?;
        self.board.reset(row);
        prepare(&mut self.board, row);
        let seed = seed.unwrap_or_else(|| {
            let seed = self.next_seed;
            self.next_seed = seed.wrapping_add(1);
            seed
        });
        self.start_agent(row, seed)
    }

    pub fn restart(
        &mut self,
        row: usize,
        prepare: impl FnOnce(&mut Blackboard, usize),
    ) -> Result<(), Error> {
        let exited = self.call(row, |run| run.exit_all());
        self.board.reset_vars(row);
        prepare(&mut self.board, row);
        let entered = self.call(row, |run| run.enter_afresh());
        self.index_row(row);
        exited.and(entered)
    }

    pub fn retire(&mut self, row: usize) -> Result<(), Error> {
        let exited = self.call(row, |run| run.exit_all());
        self.despawn(row);
        exited
    }

    fn start_agent(&mut self, row: usize, seed: u64) -> Result<AgentId, Error> {
        let work = &mut self.worker.work;
        let first_record = work.log.packed.len();
        let (id, record) = self.chunks[row / CHUNK_ROWS].records.open(row % CHUNK_ROWS);
        Run::new(
            &self.board,
            record,
            id,
            self.board.clock(row, self.now),
            work,
        )
        .spawn(seed);
        self.program.fold_spawn(&mut work.log.packed, first_record);
        self.board.commit(&mut work.writes);
        self.index_row(row);
        self.worker.work.outcome().map(|()| id)
    }

    /// Takes a row for a new agent. The caller fills its record and variables, then indexes it.
    pub fn claim_row(&mut self) -> Result<usize, Error> {
        let row = match self.free.pop() {
            Some(row) => row as usize,
            None if self.rows == AgentId::MAX_ROWS => return Err(Error::CrowdFull),
            None => self.add_row(),
        };
        self.set_header(
            row,
            Header::new(self.header(row).generation() + 1, true, false),
        );
        self.living += 1;
        Ok(row)
    }

    /// Puts one more row in use, and returns it.
    pub fn add_row(&mut self) -> usize {
        if self.rows == self.board.rows {
            // Doubling would leave up to half of a big crowd's memory unused.
            self.grow(self.rows + self.rows / 16 + 1);
        }
        self.rows += 1;
        self.rows - 1
    }

    pub fn set_header(&mut self, row: usize, header: Header) {
        self.chunks[row / CHUNK_ROWS]
            .records
            .set_header(row % CHUNK_ROWS, header);
    }

    /// Adds a living row to the index, once its record is written.
    pub fn index_row(&mut self, row: usize) {
        let (Chunk { records, index }, row) =
            (&mut self.chunks[row / CHUNK_ROWS], row % CHUNK_ROWS);
        index.insert(
            &self.program,
            row,
            &records.agent(row, &self.board, self.now),
        );
    }

    /// Takes a row out of the index, before its record is rewritten.
    pub fn unindex_row(&mut self, row: usize) {
        let (Chunk { records, index }, row) =
            (&mut self.chunks[row / CHUNK_ROWS], row % CHUNK_ROWS);
        index.remove(
            &self.program,
            row,
            &records.agent(row, &self.board, self.now),
        );
    }

    pub fn despawn(&mut self, row: usize) {
        let agent = self.view(row).id;
        let generation = self.header(row).generation();
        self.unindex_row(row);
        self.set_header(row, Header::new(generation, false, false));
        if generation < AgentId::MAX_GENERATION {
            self.free.push(row as u32);
        }
        self.living -= 1;

        self.worker.work.log.push(agent, Codebook::DESPAWN);
    }
}
