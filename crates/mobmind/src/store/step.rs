//! A step, in passes over each chunk: wake, try the guards, take short cuts, run the rules.
//!
//! The first two passes only find the agents that have something to do. An agent that passes exactly
//! one guard takes that guard's short cut; any other has its whole step run by the rules.

use super::Store;
use super::chunk::{Chunk, Need, Records};
use super::index::Column;
use super::kernels::{BLOCK, Kernels};
use super::mask::{CHUNK_BLOCKS, Mask, RowList, is_empty};
use super::narrow::ChunkView;
use super::program::{Guard, Program, Purpose, Shortcut};
use crate::agent::Blackboard;

use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::rules::{Run, Workspace};
use crate::time::Ticks;

/// One thread's output and buffers.
#[derive(Clone, Debug)]
pub(crate) struct Worker {
    pub work: Workspace,
    pub before: Vec<u8>,
    rows: RowList,
    /// The guards with a short cut that some agents passed, and those agents.
    hits: Vec<(usize, Mask)>,
}

impl Worker {
    pub fn new(board: &Blackboard, program: &Program) -> Self {
        let mut worker = Self {
            work: Workspace::with_room(),
            before: Vec::with_capacity(board.brain.layout().hot),
            rows: RowList::default(),
            hits: Vec::with_capacity(program.guards.len().min(16)),
        };
        worker.make_room(board.rows);
        worker
    }

    pub fn make_room(&mut self, rows: usize) {
        self.rows.make_room(rows);
    }
}

/// What is the same for every chunk in a step.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub board: &'a Blackboard,
    pub program: &'a Program,
    pub kernels: &'a Kernels,
    pub now: Ticks,
    pub length: Ticks,
    pub keeps_runs: bool,
}

/// The agents of a chunk that have something to do.
struct Busy {
    /// Those that some guard passed.
    seen: Mask,
    /// Those that need the rules.
    ruled: Mask,
    any_ruled: bool,
}

impl Step<'_> {
    #[inline]
    pub fn run(&self, chunk: &mut Chunk, worker: &mut Worker) {
        if !chunk.index.is_idle(self.program, self.now) || self.board.has_clocks() {
            self.run_passes(chunk, worker);
        }
    }

    /// How long the step is on an agent's own clock.
    #[inline]
    fn length_for(&self, records: &Records, row: usize) -> Ticks {
        self.board.scaled(records.first_row + row, self.length)
    }

    fn run_passes(&self, chunk: &mut Chunk, worker: &mut Worker) {
        let mut busy = Busy {
            seen: [0; CHUNK_BLOCKS],
            ruled: [0; CHUNK_BLOCKS],
            any_ruled: false,
        };
        self.wake(chunk, &mut worker.rows, &mut busy);
        self.try_guards(chunk, &mut worker.hits, &mut busy);
        self.take_shortcuts(chunk, worker, &busy);
        if busy.any_ruled {
            self.run_rules(chunk, worker, &busy.ruled);
        }
    }

    #[inline(never)]
    fn wake(&self, chunk: &mut Chunk, due: &mut RowList, busy: &mut Busy) {
        let first_row = chunk.records.first_row;
        let clocks = self
            .board
            .tuning
            .as_ref()
            .map_or(&[][..], |tuning| tuning.clocks.rounded(first_row));
        match self.board.has_clocks() {
            true => chunk
                .index
                .list_due_by(self.kernels, (clocks, self.now), due),
            false => chunk.index.list_due(self.kernels, self.now, due),
        }
        chunk.visit(due, Need::Times, |chunk, row| {
            let agent = chunk.records.agent(row, self.board, self.now);
            let length = self.length_for(&chunk.records, row);
            chunk.index.refresh(self.program, row, &agent, Some(length));
            if agent.next_duty().is_some_and(|time| time <= agent.now) {
                busy.ruled[row / BLOCK] |= 1 << (row % BLOCK);
                busy.any_ruled = true;
            }
        });
    }

    #[inline(never)]
    fn try_guards(&self, chunk: &mut Chunk, hits: &mut Vec<(usize, Mask)>, busy: &mut Busy) {
        hits.clear();
        let mut next = 0;
        while let Some(column) = chunk.index.next_guarded(self.program, next) {
            next = column + 1;
            if chunk.index.column(column)[0] == 0 && is_empty(chunk.index.column(column)) {
                chunk.index.note_empty(column);
            } else {
                self.try_column(column, chunk, hits, busy);
            }
        }
    }

    #[inline]
    fn try_column(
        &self,
        column: Column,
        chunk: &mut Chunk,
        hits: &mut Vec<(usize, Mask)>,
        busy: &mut Busy,
    ) {
        let blocks = chunk.index.blocks();
        let mut mask = [0; CHUNK_BLOCKS];
        for position in self.program.guards_among(column) {
            let guard = &self.program.guards[position];
            let passed = &mut mask[..blocks];
            self.try_guard(guard, chunk, passed);
            if let Purpose::Timed(..) = guard.purpose {
                chunk.index.empty(guard.among);
            }
            if is_empty(passed) {
                continue;
            }
            let has_shortcut = !matches!(guard.shortcut, Shortcut::None);
            let always = if has_shortcut { 0 } else { u64::MAX };
            let mut newly_ruled = 0;
            for ((passed, seen), ruled) in passed.iter().zip(&mut busy.seen).zip(&mut busy.ruled) {
                let contested = passed & (*seen | always);
                *ruled |= contested;
                *seen |= passed;
                newly_ruled |= contested;
            }
            busy.any_ruled |= newly_ruled != 0;
            if has_shortcut {
                hits.push((position, mask));
            }
        }
    }

    #[inline]
    fn try_guard(&self, guard: &Guard, chunk: &Chunk, passed: &mut [u64]) {
        let Chunk { records, index } = chunk;
        let (among, awake) = (index.column(guard.among), index.column(self.program.awake));
        for ((passed, among), awake) in passed.iter_mut().zip(among).zip(awake) {
            *passed = among & awake;
        }
        if let Purpose::Enable {
            unless: Some(there),
            ..
        } = guard.purpose
        {
            passed
                .iter_mut()
                .zip(index.column(there))
                .for_each(|(passed, there)| *passed &= !there);
        }
        if let Some(filter) = &guard.filter {
            let Self {
                board,
                kernels,
                now,
                ..
            } = *self;
            ChunkView {
                board,
                records,
                index,
                kernels,
                now,
            }
            .narrow(filter, passed);
        }
        if let Purpose::Watch(holding) = guard.purpose {
            for ((passed, holding), awake) in
                passed.iter_mut().zip(index.column(holding)).zip(awake)
            {
                *passed ^= holding & awake;
            }
        }
    }

    #[inline(never)]
    fn take_shortcuts(&self, chunk: &mut Chunk, worker: &mut Worker, busy: &Busy) {
        let Worker {
            work,
            before,
            rows,
            hits,
        } = worker;
        for (guard, mask) in hits {
            let mask = &mut mask[..chunk.index.blocks()];
            if busy.any_ruled {
                mask.iter_mut()
                    .zip(&busy.ruled)
                    .for_each(|(mask, ruled)| *mask &= !ruled);
            }
            rows.fill(mask);

            match self.program.guards[*guard].shortcut {
                Shortcut::Plan(ref plan) => {
                    FastPath::Plan.count(rows.iter().len());
                    if self.keeps_runs {
                        plan.note_runs(
                            &mut chunk.records,
                            rows,
                            (self.board, self.now, self.length),
                            work,
                        );
                    }
                    plan.apply(
                        chunk,
                        (mask, rows),
                        (self.board, self.program, self.now),
                        work,
                    );
                }
                Shortcut::Only(transition) => {
                    FastPath::OnlyTransition.count(rows.iter().len());
                    chunk.visit(rows, Need::All, |chunk, row| {
                        let length = self.length_for(&chunk.records, row);
                        let step = |run: &mut Run<'_>| run.step_with_only(transition, length);
                        chunk.run(
                            row,
                            (self.board, self.program, self.now),
                            (work, before),
                            step,
                        );
                    });
                }
                Shortcut::None => {}
            }
        }
    }

    #[inline(never)]
    fn run_rules(&self, chunk: &mut Chunk, worker: &mut Worker, ruled: &Mask) {
        worker.rows.fill(&ruled[..chunk.index.blocks()]);
        chunk.visit(&worker.rows, Need::All, |chunk, row| {
            let buffers = (&mut worker.work, &mut worker.before);
            let length = self.length_for(&chunk.records, row);
            chunk.run(row, (self.board, self.program, self.now), buffers, |run| {
                run.step(length)
            });
        });
    }
}

impl Store {
    pub fn step(&mut self, length: Ticks) -> Result<(), Error> {
        self.move_clock(length);
        let keeps_runs = self.keeps_runs();
        #[cfg(feature = "rayon")]
        if !self.helpers.is_empty() && self.chunks.len() > 1 {
            return self.step_in_threads(length);
        }
        for chunk in &mut self.chunks {
            let (board, kernels, now) = (&self.board, self.kernels, self.now);
            let program = &*self.program;
            Step {
                board,
                program,
                kernels,
                now,
                length,
                keeps_runs,
            }
            .run(chunk, &mut self.worker);
            self.board.commit(&mut self.worker.work.writes);
        }
        self.worker.work.outcome()
    }
}
