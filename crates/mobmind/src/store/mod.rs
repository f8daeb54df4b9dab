//! The agents that share a brain, stored so that a step touches few of them.

mod calls;
mod chunk;
mod copy;
mod entities;
mod filter;
mod fixed;
mod index;
mod kernels;
mod mask;
mod members;
mod narrow;
mod plan;
mod plannable;
mod planner;
mod program;
mod route;
mod rows;
mod settings;
mod squad;
mod stamps;
mod step;
#[cfg(feature = "rayon")]
mod threads;

use std::sync::Arc;

pub(crate) use chunk::Header;
pub use kernels::VectorLevel;
use program::Program;

use crate::agent::{Agent, Blackboard};
use crate::brain::Brain;
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::ids::AgentId;
use crate::log::{Entries, Log};

use crate::time::Ticks;
use chunk::Chunk;
use kernels::Kernels;
use mask::CHUNK_ROWS;
use members::Members;
use step::Worker;

/// The agents of one brain, with their clock and their log.
#[derive(Clone)]
pub(crate) struct Store {
    program: Arc<Program>,
    pub(crate) board: Blackboard,
    chunks: Vec<Chunk>,
    pub(crate) now: Ticks,
    /// The size of each record. It grows if they must [keep runs](crate::brain::Layout::runs).
    record_size: usize,
    /// The rows that have ever been used. The board and the chunks may have room for more.
    pub(crate) rows: usize,
    /// The rows to use again, the next one last.
    pub(crate) free: Vec<u32>,
    pub(crate) living: usize,
    /// What the next agent's seed is made from.
    pub(crate) next_seed: u64,
    kernels: &'static Kernels,
    /// Holds the log.
    worker: Worker,
    /// One for each thread but the first.
    helpers: Vec<Worker>,
}

impl Store {
    pub fn new(brain: &Brain) -> Self {
        let board = Blackboard::new(brain, 0);
        let program = match FastPath::all_are_on() {
            true => brain.cached(Program::new),
            false => Arc::new(Program::new(brain)),
        };
        Self {
            chunks: Vec::new(),
            now: 0,
            record_size: brain.layout().blank.len(),
            rows: 0,
            free: Vec::new(),
            living: 0,
            next_seed: 0,
            kernels: Kernels::preferred(),
            worker: Worker::new(&board, &program),
            helpers: Vec::new(),

            program,
            board,
        }
    }

    #[inline]
    pub fn brain(&self) -> &Brain {
        &self.board.brain
    }

    #[inline(always)]
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_>, Error> {
        Ok(self.view(self.row_of(agent)?))
    }

    #[inline(always)]
    pub fn view(&self, row: usize) -> Agent<'_> {
        self.chunks[row / CHUNK_ROWS]
            .records
            .agent(row % CHUNK_ROWS, &self.board, self.now)
    }

    pub fn agents(&self) -> impl Iterator<Item = AgentId> + Clone + '_ {
        self.members(0)
    }

    #[inline]
    pub fn members(&self, column: usize) -> impl Iterator<Item = AgentId> + Clone + '_ {
        Members::new(&self.chunks, column)
    }

    #[inline]
    pub fn log(&self) -> Entries<'_> {
        self.read(self.raw_log())
    }

    /// Reads any log in this store's codes.
    #[inline]
    pub fn read<'a>(&'a self, log: &'a Log) -> Entries<'a> {
        log.entries(&self.program.codebook)
    }

    pub fn vector_level(&self) -> VectorLevel {
        self.kernels.level
    }

    pub fn set_vector_level(&mut self, level: VectorLevel) -> bool {
        Kernels::of(level)
            .map(|kernels| self.kernels = kernels)
            .is_some()
    }
}
