//! Up to 4,096 agents: their records, and the index over them. A thread steps whole chunks.

use super::index::Index;
use super::kernels::{BLOCK, prefetch};
use super::mask::RowList;
use super::program::Program;
use super::stamps::UNKNOWN;

use crate::agent::{Agent, Blackboard, Slots};

use crate::ids::AgentId;
use crate::log::{Code, Packed};
use crate::rules::{Run, Workspace};
use crate::time::Ticks;

/// What precedes each record: the row's generation, and whether an agent lives there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header(u32);

impl Header {
    pub const SIZE: usize = 4;
    pub const UNUSED: Self = Self(0);
    const ALIVE: u32 = 1 << 31;
    const PAUSED: u32 = 1 << 30;

    pub fn new(generation: u32, alive: bool, paused: bool) -> Self {
        Self(
            generation
                | if alive { Self::ALIVE } else { 0 }
                | if paused { Self::PAUSED } else { 0 },
        )
    }

    /// Of the agent that lives there or last did; zero if none has.
    #[inline]
    pub fn generation(self) -> u32 {
        self.0 & AgentId::MAX_GENERATION
    }

    #[inline]
    pub fn is_alive(self) -> bool {
        self.0 & Self::ALIVE != 0
    }

    /// A paused agent's clock stands at zero, and its record's times are relative to that.
    #[inline]
    pub fn is_paused(self) -> bool {
        self.0 & Self::PAUSED != 0
    }

    #[inline]
    pub fn clock(self, crowd: Ticks) -> Ticks {
        if self.is_paused() { 0 } else { crowd }
    }
}

/// What all agents of a store have in common: the board, the program and the crowd's clock.
pub(crate) type Shared<'a> = (&'a Blackboard, &'a Program, Ticks);

/// How much of a record will be read.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    Times,
    All,
}

/// Rows count from the start of the chunk.
#[derive(Clone, Debug)]
pub(crate) struct Records {
    pub first_row: usize,
    /// The size of a header and a record.
    pub stride: usize,
    /// The same without the part that is seldom read.
    hot: usize,
    bytes: Vec<u8>,
    /// Each row's [stamp](super::stamps), until it is written. Empty in a crowd without bodies.
    pub stamps: Vec<u64>,
}

impl Records {
    #[inline]
    pub fn header(&self, row: usize) -> Header {
        Header(self.bytes.word(row * self.stride))
    }

    #[inline(always)]
    pub fn forget_stamp(&mut self, row: usize) {
        if let Some(stamp) = self.stamps.get_mut(row) {
            *stamp = UNKNOWN;
        }
    }

    pub fn rows(&self) -> usize {
        self.bytes.len() / self.stride
    }

    /// A row's header and record.
    #[inline]
    pub fn whole(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.stride..][..self.stride]
    }

    /// From records of the same size and number.
    pub fn copy_from(&mut self, other: &Self) {
        self.bytes.copy_from_slice(&other.bytes);
        self.stamps.clear();
    }

    pub fn set_header(&mut self, row: usize, header: Header) {
        self.forget_stamp(row);
        self.bytes.write(row * self.stride, header.0.to_le_bytes());
    }

    /// It cannot panic, so a caller that wants only the row never reads the record.
    #[inline]
    pub fn id(&self, row: usize) -> AgentId {
        let rest = self.bytes.get(row * self.stride..);
        let header = rest
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |word| u32::from_le_bytes(*word));
        AgentId::new(self.first_row + row, Header(header).generation())
    }

    /// A row's record, with all that follow it.
    #[inline]
    pub fn record(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.stride + Header::SIZE..]
    }

    #[inline]
    pub fn record_mut(&mut self, row: usize) -> &mut [u8] {
        self.forget_stamp(row);
        &mut self.bytes[row * self.stride + Header::SIZE..]
    }

    #[inline]
    pub fn open(&mut self, row: usize) -> (AgentId, &mut [u8]) {
        self.forget_stamp(row);
        let whole = &mut self.bytes[row * self.stride..][..self.stride];
        let id = AgentId::new(self.first_row + row, Header(whole.word(0)).generation());
        (id, &mut whole[Header::SIZE..])
    }

    /// Logs a code for some agents, and changes the first `size` bytes of each one's record.
    #[inline]
    pub fn log_all(
        &mut self,
        rows: &RowList,
        (code, log): (Code, &mut Vec<Packed>),
        size: usize,
        change: impl Fn(usize, &mut [u8]),
    ) {
        if !self.stamps.is_empty() {
            rows.iter().for_each(|row| self.forget_stamp(row));
        }
        let (bytes, stride, first_row) = (&mut self.bytes[..], self.stride, self.first_row);
        log.extend(rows.iter().map(move |row| {
            let (header, record) =
                bytes[row * stride..][..Header::SIZE + size].split_at_mut(Header::SIZE);
            change(row, record);
            let generation = Header(header.word(0)).generation();
            Packed::new(AgentId::new(first_row + row, generation), code)
        }));
    }

    /// Gives every record another size, as when they begin or cease to keep runs.
    pub fn resize(&mut self, size: usize, board: &Blackboard, now: Ticks) {
        let stride = Header::SIZE + size;
        let mut bytes = vec![0; self.rows() * stride];
        for (row, whole) in bytes.chunks_mut(stride).enumerate() {
            whole.write(0, self.header(row).0.to_le_bytes());
            if self.header(row).is_alive() {
                self.agent(row, board, now)
                    .copy_record(&mut whole[Header::SIZE..]);
            }
        }
        (self.bytes, self.stride) = (bytes, stride);
        self.stamps.clear();
    }

    /// Starts loading a record.
    #[inline]
    pub fn prefetch(&self, row: usize, need: Need) {
        let size = match need {
            Need::Times => self.hot,
            Need::All => self.stride,
        };
        prefetch(&self.bytes[row * self.stride..][..size.min(256)]);
    }

    /// `now` is the crowd's clock.
    #[inline(always)]
    pub fn agent<'a>(&'a self, row: usize, board: &'a Blackboard, now: Ticks) -> Agent<'a> {
        let whole = self.whole(row);
        let header = Header(whole.word(0));
        Agent {
            board,
            record: &whole[Header::SIZE..],
            writes: &[],
            id: AgentId::new(self.first_row + row, header.generation()),
            now: header.clock(board.clock(self.first_row + row, now)),
            paused: header.is_paused(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub records: Records,
    pub index: Index,
}

impl Chunk {
    pub fn new(board: &Blackboard, program: &Program, first_row: usize, size: usize) -> Self {
        let stride = Header::SIZE + size;
        Self {
            records: Records {
                first_row,
                stride,
                hot: Header::SIZE + board.brain.layout().hot,
                bytes: Vec::new(),
                stamps: Vec::new(),
            },
            index: Index::new(program),
        }
    }

    pub fn grow(&mut self, blocks: usize) {
        if blocks > self.index.blocks() {
            let size = blocks * BLOCK * self.records.stride;
            self.records
                .bytes
                .reserve_exact(size - self.records.bytes.len());
            self.records.bytes.resize(size, 0);
            self.index.grow(blocks);
        }
    }

    /// Whether the whole crowd's records are likely to be in the cache.
    #[inline]
    fn is_small(&self) -> bool {
        self.records.first_row == 0 && self.records.bytes.len() < 64 << 10
    }

    /// Starts loading what a call for one agent will need.
    #[inline]
    pub fn prefetch(&self, row: usize) {
        if !self.is_small() {
            self.records.prefetch(row, Need::Times);
            self.index.prefetch(row);
        }
    }

    /// Visits some rows, loading the records of later ones meanwhile.
    #[inline]
    pub fn visit(&mut self, rows: &RowList, need: Need, mut visit: impl FnMut(&mut Self, usize)) {
        const LEAD: usize = 8;
        let (rows, mut ahead) = (rows.as_slice(), &[][..]);
        if !self.is_small() {
            let first;
            (first, ahead) = rows.split_at(LEAD.min(rows.len()));
            first
                .iter()
                .for_each(|&row| self.records.prefetch(row.into(), need));
        }
        for (position, &row) in rows.iter().enumerate() {
            if let Some(&later) = ahead.get(position) {
                self.records.prefetch(later.into(), need);
            }
            visit(self, row.into());
        }
    }

    /// Runs the rules for one agent, and keeps the index in step. `before` is scratch space.
    #[inline]
    pub fn run(
        &mut self,
        row: usize,
        (board, program, now): Shared<'_>,
        (work, before): (&mut Workspace, &mut Vec<u8>),
        call: impl FnOnce(&mut Run<'_>),
    ) {
        let layout = board.brain.layout();
        let clock = self
            .records
            .header(row)
            .clock(board.clock(self.records.first_row + row, now));
        let (id, record) = self.records.open(row);
        before.clear();
        before.extend_from_slice(&record[..layout.hot]);
        call(&mut Run::new(board, record, id, clock, work));
        if layout.sends.is_empty() && record.starts_with(before) {
            return;
        }
        for lane in 0..layout.lanes {
            let (old, new) = (before.lane(0, lane), record.lane(0, lane));
            if new != old {
                old.into_iter()
                    .for_each(|old| self.index.leave(program, row, old));
                new.into_iter().for_each(|new| self.index.enter(row, new));
            }
        }
        self.index
            .update(program, row, &self.records.agent(row, board, now));
    }
}
