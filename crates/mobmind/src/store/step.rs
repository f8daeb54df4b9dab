//! A step, in passes over each chunk: wake, try the guards, take short cuts, run the rules.
//!
//! The first two passes only find the agents that have something to do. An agent that passes exactly
//! one guard takes that guard's short cut; any other is left to the rules.
//!
//! The passes are compiled for crowds of one block, of two, and of any number: see `Index::width`.

use super::Store;
use super::chunk::{Chunk, Need, Records, Shared};
use super::kernels::{BLOCK, Kernels};
use super::mask::{CHUNK_BLOCKS, RowList, add, has, is_empty, remove};
use super::narrow::ChunkView;
use super::program::{Guard, Program, Purpose, Shortcut};
use crate::agent::Blackboard;
use crate::chart::StateIndex;
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::rules::{Run, Trigger, Workspace};
use crate::time::Ticks;

/// One thread's output and buffers.
#[derive(Clone, Debug)]
pub(crate) struct Worker {
    pub work: Workspace,
    pub before: Vec<u8>,
    rows: RowList,
    hits: Hits,
}

/// The guards, other than watches, that some agents passed, and for each, a column of those agents.
#[derive(Clone, Debug)]
struct Hits {
    guards: Vec<usize>,
    masks: Vec<u64>,
}

impl Hits {
    /// The guards that one agent passed, in a chunk of this many blocks.
    #[inline]
    fn of(&self, row: usize, width: usize) -> impl Iterator<Item = usize> + Clone {
        let guards = self.guards.iter().enumerate();
        guards.filter_map(move |(position, &guard)| {
            has(&self.masks[position * width..], row).then_some(guard)
        })
    }
}

impl Worker {
    pub fn new(board: &Blackboard, program: &Program) -> Self {
        let mut worker = Self {
            work: Workspace::with_room(),
            before: Vec::with_capacity(board.brain.layout().hot),
            rows: RowList::default(),
            hits: Hits {
                guards: Vec::with_capacity(program.guards.len().min(16)),
                masks: Vec::new(),
            },
        };
        worker.make_room(board.rows);
        worker
    }

    pub fn make_room(&mut self, rows: usize) {
        self.rows.make_room(rows);
        let Hits { guards, masks } = &mut self.hits;
        masks.clear();
        masks.reserve_exact(guards.capacity() * (rows / BLOCK).min(CHUNK_BLOCKS));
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
struct Busy<const W: usize> {
    /// Those that some guard passed.
    seen: [u64; W],
    /// Those that need the rules.
    ruled: [u64; W],
    /// Those that have a duty, or a held condition that has changed.
    involved: [u64; W],
    any_ruled: bool,
}

impl Step<'_> {
    #[inline]
    pub fn run(&self, chunk: &mut Chunk, worker: &mut Worker) {
        match chunk.index.blocks() {
            1 => self.run_passes::<1>(chunk, worker),
            2 => self.run_passes::<2>(chunk, worker),
            _ if chunk.index.is_idle(self.program, self.now) && !self.board.has_clocks() => {}
            _ => self.run_passes::<CHUNK_BLOCKS>(chunk, worker),
        }
    }

    /// How long the step is on an agent's own clock.
    #[inline]
    fn length_for(&self, records: &Records, row: usize) -> Ticks {
        self.board.scaled(records.first_row + row, self.length)
    }

    #[inline]
    fn shared(&self) -> Shared<'_> {
        (self.board, self.program, self.now)
    }

    #[inline(never)]
    fn run_passes<const W: usize>(&self, chunk: &mut Chunk, worker: &mut Worker) {
        let mut busy = Busy {
            seen: [0; W],
            ruled: [0; W],
            involved: [0; W],
            any_ruled: false,
        };
        if chunk.index.may_be_due(self.now) || self.board.has_clocks() {
            self.wake(chunk, &mut worker.rows, &mut busy);
        }
        self.try_guards(chunk, worker, &mut busy);
        if !worker.hits.guards.is_empty() {
            self.take_shortcuts(chunk, worker, &busy);
        }
        if busy.any_ruled {
            self.run_rules(chunk, worker, &busy);
        }
    }

    #[inline(never)]
    fn wake<const W: usize>(&self, chunk: &mut Chunk, due: &mut RowList, busy: &mut Busy<W>) {
        match &self.board.tuning {
            Some(tuning) if self.board.has_clocks() => {
                let clocks = tuning.clocks.rounded(chunk.records.first_row);
                chunk
                    .index
                    .list_due_by(self.kernels, (clocks, self.now), due)
            }
            _ => chunk.index.list_due::<W>(self.kernels, self.now, due),
        }
        if self.program.fixed_alarms.is_empty() || self.keeps_runs || self.board.has_clocks() {
            return chunk.visit(due, Need::Times, |chunk, row| {
                self.refresh(chunk, row, busy)
            });
        }
        let (program, times) = (self.program, (self.now, self.length));
        chunk.visit(due, Need::Times, |chunk, row| {
            match chunk
                .index
                .refresh_fixed(program, row, chunk.records.record(row), times)
            {
                Some(()) => FastPath::FixedAlarms.count(1),
                None => self.refresh(chunk, row, busy),
            }
        });
    }

    #[inline(never)]
    fn refresh<const W: usize>(&self, chunk: &mut Chunk, row: usize, busy: &mut Busy<W>) {
        let agent = chunk.records.agent(row, self.board, self.now);
        let length = self.length_for(&chunk.records, row);
        if chunk.index.refresh(self.program, row, &agent, Some(length)) {
            busy.ruled[row / BLOCK] |= 1 << (row % BLOCK);
            busy.involved[row / BLOCK] |= 1 << (row % BLOCK);
            busy.any_ruled = true;
        }
    }

    #[inline(always)]
    fn try_guards<const W: usize>(
        &self,
        chunk: &mut Chunk,
        worker: &mut Worker,
        busy: &mut Busy<W>,
    ) {
        worker.hits.guards.clear();
        worker.hits.masks.clear();
        let passed = &mut [0; W][..chunk.index.width::<W>()];
        let mut next = 0;
        while let Some(column) = chunk.index.next_guarded(self.program, next) {
            next = column + 1;
            let words = chunk.index.words::<W>(column);
            if words[0] == 0 && is_empty(words) {
                chunk.index.note_empty(column);
                continue;
            }
            for position in self.program.guards_among(column) {
                let guard = &self.program.guards[position];
                self.try_guard::<W>(guard, chunk, passed);
                if let Purpose::Timed(..) = guard.purpose {
                    chunk.index.empty::<W>(column);
                }
                if is_empty(passed) {
                    continue;
                }
                busy.add(guard, passed);
                if let Some(options) = &guard.options {
                    FastPath::Options.count(1);
                    self.view::<W>(chunk).narrow(options, passed);
                }
                if let Shortcut::Watch = guard.shortcut {
                    remove(passed, &busy.ruled);
                    worker.rows.fill(passed);
                    self.watch(guard, chunk, &worker.rows, &mut worker.work)
                } else {
                    worker.hits.guards.push(position);
                    worker.hits.masks.extend_from_slice(passed);
                }
            }
        }
    }

    #[inline(always)]
    fn view<'a, const W: usize>(&'a self, chunk: &'a Chunk) -> ChunkView<'a, W> {
        ChunkView {
            board: self.board,
            records: &chunk.records,
            index: &chunk.index,
            kernels: self.kernels,
            now: self.now,
        }
    }

    #[inline(always)]
    fn try_guard<const W: usize>(&self, guard: &Guard, chunk: &Chunk, passed: &mut [u64]) {
        let index = &chunk.index;
        let (among, awake) = (
            index.words::<W>(guard.among),
            index.words::<W>(self.program.awake),
        );
        for ((passed, among), awake) in passed.iter_mut().zip(among).zip(awake) {
            *passed = among & awake;
        }
        if let Purpose::Enable {
            unless: Some(there),
            ..
        } = guard.purpose
        {
            remove(passed, index.words::<W>(there));
        }
        if let Some(filter) = &guard.filter {
            self.view::<W>(chunk).narrow(filter, passed);
        }
        if let Purpose::Watch { holding, .. } = guard.purpose {
            for ((passed, holding), awake) in
                passed.iter_mut().zip(index.words::<W>(holding)).zip(awake)
            {
                *passed ^= holding & awake;
            }
        }
    }

    /// Notes that a held condition has changed. If that opens its transition, whose guard is tried
    /// later, or if any other guard passes, the rules run too, and find the change noted.
    #[inline(never)]
    fn watch(&self, guard: &Guard, chunk: &mut Chunk, changed: &RowList, work: &mut Workspace) {
        let Purpose::Watch {
            transition,
            holding,
            alarm,
        } = guard.purpose
        else {
            return;
        };
        let owner = guard.among as StateIndex;
        let alarm = &self.program.alarms(owner)[alarm];
        FastPath::Watch.count(changed.iter().len());
        chunk.visit(changed, Need::Times, |chunk, row| {
            let holds = !chunk.index.get(holding, row);
            let length = self.length_for(&chunk.records, row);
            let (id, record) = chunk.records.open(row);
            let now = self.board.clock(id.row(), self.now);
            Run::new(self.board, record, id, now, work).note_held(transition, holds, length);
            let agent = chunk.records.agent(row, self.board, self.now);
            chunk.index.refresh_alarm(alarm, row, &agent, owner);
        });
    }

    #[inline(never)]
    fn take_shortcuts<const W: usize>(
        &self,
        chunk: &mut Chunk,
        worker: &mut Worker,
        busy: &Busy<W>,
    ) {
        let Worker {
            work,
            before,
            rows,
            hits,
        } = worker;
        let width = chunk.index.width::<W>();
        let unruled = &mut [0; W][..width];
        for (position, &guard) in hits.guards.iter().enumerate() {
            let shortcut = &self.program.guards[guard].shortcut;
            if let Shortcut::None = shortcut {
                continue;
            }
            let mut mask = &hits.masks[position * width..][..width];
            if busy.any_ruled {
                unruled.copy_from_slice(mask);
                remove(unruled, &busy.ruled);
                mask = unruled;
            }
            rows.fill(mask);
            match *shortcut {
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
                    // A few agents are quicker to reach one by one than through whole columns.
                    match rows.iter().len() < 3 {
                        true => rows
                            .iter()
                            .for_each(|row| plan.apply_one(chunk, row, self.shared(), None, work)),
                        false => plan.apply(chunk, (mask, rows), self.shared(), work),
                    }
                }
                Shortcut::Only(transition) => {
                    self.take_only(transition, chunk, rows, (work, before))
                }
                Shortcut::None | Shortcut::Watch => {}
            }
        }
    }

    #[inline(never)]
    fn take_only(
        &self,
        transition: usize,
        chunk: &mut Chunk,
        rows: &RowList,
        (work, before): (&mut Workspace, &mut Vec<u8>),
    ) {
        FastPath::OnlyTransition.count(rows.iter().len());
        let has_routes = !self.program.routes.of(transition).is_empty();
        chunk.visit(rows, Need::All, |chunk, row| {
            if !(has_routes && chunk.route_only(row, transition, self.shared(), work)) {
                let length = self.length_for(&chunk.records, row);
                let step = |run: &mut Run<'_>| run.step_with_only(transition, length);
                chunk.run(row, self.shared(), (work, before), step);
            }
        });
    }

    #[inline(never)]
    fn run_rules<const W: usize>(&self, chunk: &mut Chunk, worker: &mut Worker, busy: &Busy<W>) {
        let Worker {
            work,
            before,
            rows,
            hits,
        } = worker;
        let width = chunk.index.width::<W>();
        rows.fill(&busy.ruled[..width]);
        chunk.visit(rows, Need::All, |chunk, row| {
            if has(&busy.involved, row) || !self.spare_rules(chunk, row, hits.of(row, width), work)
            {
                let length = self.length_for(&chunk.records, row);
                chunk.run(row, self.shared(), (work, before), |run| run.step(length));
            }
        });
    }

    /// Does the step of an agent that has passed these guards by a plan, and says whether it could.
    #[inline(always)]
    fn spare_rules(
        &self,
        chunk: &mut Chunk,
        row: usize,
        passed: impl Iterator<Item = usize> + Clone,
        work: &mut Workspace,
    ) -> bool {
        let mut passed = passed.map(|guard| &self.program.guards[guard]);
        let Some(first) = passed.next() else {
            return true;
        };
        // It passed just this one, and others that turned out to have no option.
        if let (Shortcut::Plan(plan), None, false) =
            (&first.shortcut, passed.clone().next(), self.keeps_runs)
        {
            FastPath::Plan.count(1);
            plan.apply_one(chunk, row, self.shared(), None, work);
            return true;
        }
        let enables = |guard: &Guard| matches!(guard.purpose, Purpose::Enable { .. });
        enables(first)
            && passed.all(enables)
            && chunk.route(row, Trigger::Poll, self.shared(), work)
    }
}

impl<const W: usize> Busy<W> {
    #[inline(always)]
    fn add(&mut self, guard: &Guard, passed: &[u64]) {
        let mut newly_ruled = 0;
        for ((passed, seen), ruled) in passed.iter().zip(&mut self.seen).zip(&mut self.ruled) {
            let contested = passed & *seen;
            *ruled |= contested;
            *seen |= passed;
            newly_ruled |= contested;
        }
        self.any_ruled |= newly_ruled != 0;
        if let Shortcut::None = guard.shortcut {
            add(&mut self.ruled, passed);
            self.any_ruled = true;
        }
        if let Purpose::Watch { .. } = guard.purpose {
            add(&mut self.involved, passed);
        }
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
