//! What a step needs to know about a chunk's agents without opening their records.
//!
//! All of it is derived from the records, and can be rebuilt from them.

use super::kernels::{BLOCK, Block, Kernels, prefetch};
use super::mask::{CHUNK_BLOCKS, RowList, add, bits, has, remove};
use super::program::{Alarm, Program};
use crate::agent::{Agent, Claim, Slots};
use crate::chart::expr::Comparison;
use crate::chart::{ROOT, StateIndex};
use crate::time::Ticks;

/// One bit for each agent. The first columns are the states'; [`Program`] allots the rest.
pub(crate) type Column = usize;

#[derive(Clone, Debug)]
pub(crate) struct Index {
    blocks: usize,
    /// The columns, end to end, each `blocks` long.
    bits: Vec<u64>,
    columns: usize,
    /// A bit for each column, clear only if it is empty or has no guard.
    occupied: Vec<u64>,
    /// For each agent, a time no later than its next deadline. Rounding to a float keeps the
    /// order of times, so an agent may be woken early, to no effect, but never late.
    wake: Vec<Block>,
    /// The least of `wake` in each block, or less.
    block_wake: Block,
    /// The least of `block_wake`, or less.
    chunk_wake: f32,
}

impl Index {
    pub fn new(program: &Program) -> Self {
        Self {
            blocks: 0,
            bits: Vec::new(),
            columns: program.columns,
            occupied: vec![0; program.columns.div_ceil(64)],
            wake: Vec::new(),
            block_wake: [f32::INFINITY; CHUNK_BLOCKS],
            chunk_wake: f32::INFINITY,
        }
    }

    pub fn grow(&mut self, blocks: usize) {
        let mut bits = vec![0; self.columns * blocks];
        for (old, new) in self
            .bits
            .chunks(self.blocks.max(1))
            .zip(bits.chunks_mut(blocks))
        {
            new[..old.len()].copy_from_slice(old);
        }
        self.wake.reserve_exact(blocks - self.blocks);
        self.wake.resize(blocks, [f32::INFINITY; BLOCK]);
        (self.bits, self.blocks) = (bits, blocks);
    }

    /// Like `clone_from`, reusing the buffers.
    pub fn copy_from(&mut self, other: &Self) {
        self.blocks = other.blocks;
        self.bits.clone_from(&other.bits);
        self.occupied.clone_from(&other.occupied);
        self.wake.clone_from(&other.wake);
        (self.block_wake, self.chunk_wake) = (other.block_wake, other.chunk_wake);
    }

    #[inline]
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    #[inline]
    pub fn column(&self, column: Column) -> &[u64] {
        &self.bits[column * self.blocks..][..self.blocks]
    }

    /// The number of blocks, which is `W` itself unless that is the most that a chunk can have.
    #[inline(always)]
    pub fn width<const W: usize>(&self) -> usize {
        if W < CHUNK_BLOCKS { W } else { self.blocks }
    }

    /// A column, whose length the compiler knows in a small crowd.
    #[inline(always)]
    pub fn words<const W: usize>(&self, column: Column) -> &[u64] {
        &self.bits[column * self.width::<W>()..][..self.width::<W>()]
    }

    #[inline]
    pub fn get(&self, column: Column, row: usize) -> bool {
        has(self.column(column), row)
    }

    /// The first column from this one on that has a guard, and may have an agent.
    #[inline]
    pub fn next_guarded(&self, program: &Program, from: Column) -> Option<Column> {
        let word_at = |group: usize| Some(self.occupied.get(group)? & program.guarded.get(group)?);
        let mut group = from / 64;
        let mut word = word_at(group)? & u64::MAX << (from % 64);
        while word == 0 {
            group += 1;
            word = word_at(group)?;
        }
        Some(group * 64 + word.trailing_zeros() as usize)
    }

    #[inline]
    pub fn empty<const W: usize>(&mut self, column: Column) {
        let width = self.width::<W>();
        self.bits[column * width..][..width].fill(0);
        self.note_empty(column);
    }

    #[inline]
    pub fn note_empty(&mut self, column: Column) {
        self.occupied[column / 64] &= !(1 << (column % 64));
    }

    #[inline]
    pub fn set(&mut self, column: Column, row: usize, value: bool) {
        self.set_unguarded(column, row, value);
        self.occupied[column / 64] |= u64::from(value) << (column % 64);
    }

    /// For a column that has no guard, or to clear a bit.
    #[inline]
    pub fn set_unguarded(&mut self, column: Column, row: usize, value: bool) {
        let word = &mut self.bits[column * self.blocks + row / BLOCK];
        *word = *word & !(1 << (row % BLOCK)) | u64::from(value) << (row % BLOCK);
    }

    #[inline]
    pub fn set_all(&mut self, column: Column, rows: &[u64], value: bool) {
        let words = &mut self.bits[column * self.blocks..][..self.blocks];
        match value {
            true => add(words, rows),
            false => remove(words, rows),
        }
        self.occupied[column / 64] |= u64::from(value) << (column % 64);
    }

    #[inline]
    pub fn prefetch(&self, row: usize) {
        prefetch(&self.wake.as_flattened()[row..=row]);
    }

    /// Makes sure that an agent is woken by this time.
    #[inline]
    pub fn wake_by(&mut self, row: usize, time: f32) {
        let earlier = |other: f32| if time < other { time } else { other };
        let wake = &mut self.wake[row / BLOCK][row % BLOCK];
        *wake = earlier(*wake);
        self.block_wake[row / BLOCK % CHUNK_BLOCKS] =
            earlier(self.block_wake[row / BLOCK % CHUNK_BLOCKS]);
        self.chunk_wake = earlier(self.chunk_wake);
    }

    /// The same, in place of the time that it had.
    #[inline]
    pub fn set_wake(&mut self, row: usize, time: f32) {
        self.wake[row / BLOCK][row % BLOCK] = f32::INFINITY;
        self.wake_by(row, time);
    }

    /// Like [`wake_by`](Self::wake_by), for the agents of `mask`, which `rows` lists.
    #[inline]
    pub fn wake_all_by(&mut self, (mask, rows): (&[u64], &RowList), time: f32) {
        let earlier = |other: f32| if time < other { time } else { other };
        let wake = self.wake.as_flattened_mut();
        rows.iter().for_each(|row| wake[row] = earlier(wake[row]));
        for (wake, &word) in self.block_wake.iter_mut().zip(mask) {
            *wake = if word == 0 { *wake } else { earlier(*wake) };
        }
        self.chunk_wake = earlier(self.chunk_wake);
    }

    /// Has the next step refresh the agents in a state.
    pub fn wake_state(&mut self, program: &Program, state: StateIndex) {
        for block in 0..self.blocks {
            let word = self.column(state.into())[block] & self.column(program.awake)[block];
            if word != 0 {
                bits(word).for_each(|bit| self.wake[block][bit] = f32::NEG_INFINITY);
                (self.block_wake[block], self.chunk_wake) = (f32::NEG_INFINITY, f32::NEG_INFINITY);
            }
        }
    }

    /// Whether an agent that keeps the crowd's time may have reached a deadline.
    #[inline]
    pub fn may_be_due(&self, now: Ticks) -> bool {
        self.chunk_wake <= now as f32
    }

    /// Whether a step has nothing to do: nobody is due, and no guard has anybody to try.
    #[inline]
    pub fn is_idle(&self, program: &Program, now: Ticks) -> bool {
        !self.may_be_due(now) && self.next_guarded(program, 0).is_none()
    }

    /// Like [`list_due`](Self::list_due), where the first agents have these clocks of their own.
    pub fn list_due_by(
        &self,
        kernels: &Kernels,
        (clocks, now): (&[f32], Ticks),
        due: &mut RowList,
    ) {
        let (clocks, shared) = (clocks.as_chunks().0, [now as f32; BLOCK]);
        due.clear();
        for (block, wake) in self.wake.iter().enumerate() {
            let clocks = clocks.get(block).unwrap_or(&shared);
            due.add(
                block,
                (kernels.compare_pairs)(Comparison::LessOrEqual, wake, clocks),
            );
        }
    }

    /// Lists the agents that may have reached a deadline. Each must then be refreshed.
    #[inline]
    pub fn list_due<const W: usize>(&mut self, kernels: &Kernels, now: Ticks, due: &mut RowList) {
        let now = now as f32;
        due.clear();
        let blocks;
        if W < CHUNK_BLOCKS {
            (blocks, self.chunk_wake) = (u64::MAX >> (CHUNK_BLOCKS - W), f32::INFINITY);
        } else {
            (blocks, self.chunk_wake) = (kernels.due)(&self.block_wake, now);
            bits(blocks).for_each(|block| prefetch(&self.wake[block]));
        }
        for block in bits(blocks) {
            let (rows, next) = (kernels.due)(&self.wake[block], now);
            self.block_wake[block] = next;
            self.chunk_wake = if next < self.chunk_wake {
                next
            } else {
                self.chunk_wake
            };
            due.add(block, rows);
        }
    }

    #[inline]
    pub fn enter(&mut self, row: usize, state: StateIndex) {
        self.set(state.into(), row, true);
    }

    #[inline]
    pub fn leave(&mut self, program: &Program, row: usize, state: StateIndex) {
        for &column in program.columns_of(state) {
            self.set(column, row, false);
        }
    }

    /// Adds an agent that has no bits set.
    pub fn insert(&mut self, program: &Program, row: usize, agent: &Agent<'_>) {
        agent
            .active_from_root()
            .for_each(|state| self.enter(row, state));
        self.update(program, row, agent);
    }

    /// Clears all of an agent's bits. Its record must still be as it was indexed.
    pub fn remove(&mut self, program: &Program, row: usize, agent: &Agent<'_>) {
        agent
            .active_from_root()
            .for_each(|state| self.leave(program, row, state));
        program
            .timers
            .iter()
            .for_each(|&(_, column)| self.set(column, row, false));
        if let Some(claiming) = program.claiming {
            self.set(claiming, row, false);
        }
        self.put_to_sleep(program, row);
    }

    fn put_to_sleep(&mut self, program: &Program, row: usize) {
        self.set(program.awake, row, false);
        self.wake[row / BLOCK][row % BLOCK] = f32::INFINITY;
    }

    /// Brings all but an agent's states up to date with its record.
    #[inline]
    pub fn update(&mut self, program: &Program, row: usize, agent: &Agent<'_>) {
        if let Some(claiming) = program.claiming {
            self.set(claiming, row, agent.claims().any(Claim::is_open));
        }
        if agent.paused || agent.is_finished() {
            return self.put_to_sleep(program, row);
        }
        self.set_unguarded(program.awake, row, true);
        self.refresh(program, row, agent, None);
    }

    /// Brings the bits that depend on time up to date, and sets the agent's next waking. In a
    /// `step`, timed entries that fall in it are marked as due. Says whether it has a duty now.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        program: &Program,
        row: usize,
        agent: &Agent<'_>,
        step: Option<Ticks>,
    ) -> bool {
        let duty = agent.next_duty().unwrap_or(Ticks::MAX);
        let mut wake = duty;
        for &(deadline, column) in &program.timers {
            let deadline = agent.record.ticks(deadline);
            self.set_unguarded(column, row, deadline > agent.now);
            wake = wake.min(if deadline > agent.now {
                deadline
            } else {
                Ticks::MAX
            });
        }
        for alarm in program.alarms(ROOT) {
            wake = wake.min(self.check_root(alarm, row, agent, step));
        }
        for &lane in &program.alarm_lanes {
            let Some(state) = agent.record.lane(0, lane) else {
                continue;
            };
            let entered = agent.record.lane_time(0, lane);
            for alarm in program.alarms(state) {
                wake = wake.min(self.check(alarm, row, agent, (entered, step)));
            }
        }
        self.set_wake(row, wake as f32);
        duty <= agent.now
    }

    /// Brings the bits of one of an agent's alarms up to date.
    pub fn refresh_alarm(
        &mut self,
        alarm: &Alarm,
        row: usize,
        agent: &Agent<'_>,
        owner: StateIndex,
    ) {
        let wake = self.check(alarm, row, agent, (agent.entered(owner), None));
        self.wake_by(row, wake as f32);
    }

    #[inline(never)]
    fn check_root(
        &mut self,
        alarm: &Alarm,
        row: usize,
        agent: &Agent<'_>,
        step: Option<Ticks>,
    ) -> Ticks {
        self.check(alarm, row, agent, (agent.entered(ROOT), step))
    }

    /// Sets an alarm's bit, and returns when it next changes.
    #[inline(always)]
    fn check(
        &mut self,
        alarm: &Alarm,
        row: usize,
        agent: &Agent<'_>,
        (entered, step): (Ticks, Option<Ticks>),
    ) -> Ticks {
        let (open, opens) = match *alarm {
            Alarm::After { wait, open } => (open, entered + agent.length(wait)),
            Alarm::Gate {
                transition,
                open,
                holding,
            } => {
                let is_holding = agent.held_ends(transition) != Some(Ticks::MAX);
                if let Some(holding) = holding {
                    self.set_unguarded(holding, row, is_holding);
                }
                (
                    open,
                    if is_holding {
                        agent.ready_at(transition)
                    } else {
                        Ticks::MAX
                    },
                )
            }
            Alarm::Until { step, waiting } => {
                let owner = agent.chart().steps[step].owner;
                self.set(
                    waiting,
                    row,
                    agent.live_steps(owner).any(|live| live == step),
                );
                return Ticks::MAX;
            }
            Alarm::Timed { ref slots, due } => {
                let time = agent.now - entered;
                let mut next = agent.next_run(slots, (time - step.unwrap_or(0)).max(0));
                if step.is_some() && next.is_some_and(|next| next <= time) {
                    self.set(due, row, true);
                    next = agent.next_run(slots, time);
                }
                return next.map_or(Ticks::MAX, |next| entered + next);
            }
        };
        self.set(open, row, opens <= agent.now);
        if opens > agent.now { opens } else { Ticks::MAX }
    }
}
