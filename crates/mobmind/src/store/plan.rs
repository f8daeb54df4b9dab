//! Work whose whole effect is known ahead, so that many agents can do it together.

use super::chunk::{Chunk, Records, Shared};
use super::index::Column;
use super::mask::RowList;
use crate::agent::{Blackboard, Slots};
use crate::brain::{Layout, Offset, TimedSlots};
use crate::chart::{Effect, Length, ROOT, StateIndex};
use crate::log::Code;
use crate::rules::{Event, Run, Scope, Workspace};
use crate::time::{NEVER, Ticks};

/// A transition or a timed entry, for agents that have nothing else to do in the step.
#[derive(Default)]
pub(crate) struct Plan {
    /// Stands in the log for everything that happens. None if that is nothing.
    pub(super) code: Option<Code>,
    /// The index's columns to set or clear, in order.
    pub(super) columns: Vec<(Column, bool)>,
    /// The lanes that change, each with its new state; the root if it is left empty.
    pub(super) lanes: Vec<(usize, StateIndex)>,
    /// The deadlines and other moments that change, each with how far ahead it lies; none for never.
    pub(super) moments: Vec<(Offset, Option<Ticks>)>,
    /// What differs from agent to agent, in order.
    pub(super) agent_work: Vec<AgentWork>,
    pub(super) alarms: Alarms,
    /// Some alarms differ from agent to agent.
    pub(super) needs_refresh: bool,
    /// The timed entry that it runs, with its state.
    pub(super) runs: Option<(StateIndex, TimedSlots)>,
    /// The timed entries of the states that it enters.
    pub(super) restarts: Vec<TimedSlots>,
}

/// After which times the agents need waking.
#[derive(Default)]
pub(super) struct Alarms {
    /// The shortest of the fixed ones.
    fixed: Option<Ticks>,
    params: Vec<usize>,
}

impl Alarms {
    pub fn add(&mut self, length: Length) {
        match length {
            Length::Fixed(ticks) => self.fixed = Some(ticks.min(self.fixed.unwrap_or(ticks))),
            Length::Param(param) => self.params.push(param),
            // Waking early does no harm.
            Length::Var(_) => self.fixed = Some(0),
        }
    }

    /// The first of them, for the agent in this row of the board, counted from `now`.
    #[inline(always)]
    fn first(&self, board: &Blackboard, row: usize, now: Ticks) -> Option<f32> {
        let mut first = self.fixed;
        for &param in &self.params {
            let ticks = board.param(row, param).ticks;
            first = Some(ticks.min(first.unwrap_or(ticks)));
        }
        first.map(|ticks| (now + ticks) as f32)
    }
}

pub(super) enum AgentWork {
    Draw(Offset),
    Roll,
    Act(Effect),
}

impl Plan {
    /// For records that keep runs. This comes before [`apply`](Self::apply).
    pub fn note_runs(
        &self,
        records: &mut Records,
        rows: &RowList,
        (board, now, length): (&Blackboard, Ticks, Ticks),
        work: &mut Workspace,
    ) {
        for row in rows.iter() {
            let (id, record) = records.open(row);
            self.forget_runs(record);
            if let Some((state, timed)) = &self.runs {
                let mut run = Run::new(board, record, id, board.clock(id.row(), now), work);
                run.note_run(
                    timed,
                    run.agent().ticks_in(*state),
                    board.scaled(id.row(), length),
                );
            }
        }
    }

    #[inline]
    pub fn forget_runs(&self, record: &mut [u8]) {
        for timed in &self.restarts {
            record.set_ticks(timed.last_run, NEVER);
        }
    }

    /// Applies it to one agent, which is awake.
    pub fn apply_one(
        &self,
        chunk: &mut Chunk,
        row: usize,
        (board, program, now): Shared<'_>,
        event: Option<Event<'_>>,
        work: &mut Workspace,
    ) {
        for &(column, value) in &self.columns {
            chunk.index.set(column, row, value);
        }
        let (id, record) = chunk.records.open(row);
        let clock = board.clock(id.row(), now);
        if let Some(code) = self.code {
            work.log.push(id, code);
        }
        self.lanes
            .iter()
            .for_each(|&lane| write_lane(record, lane, clock));
        self.moments
            .iter()
            .for_each(|&moment| write_moment(record, moment, clock));
        if !self.agent_work.is_empty() {
            self.do_agent_work(chunk, row, (board, program, now), event, work);
        }
        if let Some(time) = self.alarms.first(board, id.row(), clock) {
            chunk.index.wake_by(row, time);
        }
    }

    /// Applies it to the agents of `mask`, which `rows` lists.
    #[inline(never)]
    pub fn apply(
        &self,
        chunk: &mut Chunk,
        (mask, rows): (&[u64], &RowList),
        (board, program, now): Shared<'_>,
        work: &mut Workspace,
    ) {
        let (first_row, shared) = (chunk.records.first_row, (board, program, now));
        match board.has_clocks() {
            true => self.apply_at(
                chunk,
                (mask, rows),
                shared,
                |row| board.clock(first_row + row, now),
                work,
            ),
            false => self.apply_at(chunk, (mask, rows), shared, move |_| now, work),
        }
    }

    #[inline]
    fn apply_at(
        &self,
        chunk: &mut Chunk,
        (mask, rows): (&[u64], &RowList),
        (board, program, now): Shared<'_>,
        clock: impl Fn(usize) -> Ticks + Copy,
        work: &mut Workspace,
    ) {
        let Chunk { records, index } = chunk;
        for &(column, value) in &self.columns {
            index.set_all(column, mask, value);
        }
        let (mut lanes, mut moments) = (&self.lanes[..], &self.moments[..]);
        if let Some(code) = self.code {
            work.log.reserve(rows.iter().len());
            let log = (code, &mut work.log.packed);
            // Most plans change one slot, and then visit each record once.
            if let Some(&lane) = lanes.split_off_first() {
                let size = (lane.0 + 1) * Layout::LANE_SIZE;
                records.log_all(rows, log, size, move |row, record| {
                    write_lane(record, lane, clock(row))
                });
            } else if let Some(&moment) = moments.split_off_first() {
                records.log_all(rows, log, moment.0 + 8, move |row, record| {
                    write_moment(record, moment, clock(row))
                });
            } else {
                records.log_all(rows, log, 0, |_, _| {});
            }
        }
        for &lane in lanes {
            rows.iter()
                .for_each(|row| write_lane(records.record_mut(row), lane, clock(row)));
        }
        for &moment in moments {
            rows.iter()
                .for_each(|row| write_moment(records.record_mut(row), moment, clock(row)));
        }
        if !self.agent_work.is_empty() {
            rows.iter()
                .for_each(|row| self.do_agent_work(chunk, row, (board, program, now), None, work));
        }
        let wake = |row| {
            self.alarms
                .first(board, chunk.records.first_row + row, clock(row))
        };
        if board.is_tuned() {
            for (row, time) in rows.iter().filter_map(|row| Some((row, wake(row)?))) {
                chunk.index.wake_by(row, time);
            }
        } else if let Some(time) = wake(0) {
            chunk.index.wake_all_by((mask, rows), time);
        }
    }

    #[inline(never)]
    fn do_agent_work(
        &self,
        chunk: &mut Chunk,
        row: usize,
        (board, program, now): Shared<'_>,
        event: Option<Event<'_>>,
        work: &mut Workspace,
    ) {
        let (id, record) = chunk.records.open(row);
        let mut run = Run::new(board, record, id, board.clock(id.row(), now), work);
        let scope = Scope { time: 0, event };
        for item in &self.agent_work {
            match item {
                AgentWork::Draw(slot) => run.draw(*slot),
                AgentWork::Roll => _ = run.roll(),
                // The cue itself is part of the plan's code.
                AgentWork::Act(Effect::Emit { cue, args }) => run.log_args(*cue, args, scope),
                AgentWork::Act(effect) => run.apply(effect, scope),
            }
        }
        if self.needs_refresh {
            let agent = chunk.records.agent(row, board, now);
            let times = (agent.now, 0);
            if agent.keeps_runs()
                || chunk
                    .index
                    .refresh_fixed(program, row, agent.record, times)
                    .is_none()
            {
                chunk.index.refresh(program, row, &agent, None);
            }
        }
    }
}

#[inline(always)]
fn write_lane(record: &mut [u8], (lane, state): (usize, StateIndex), now: Ticks) {
    record.fill_lane(0, lane, state, if state == ROOT { 0 } else { now });
}

#[inline(always)]
fn write_moment(record: &mut [u8], (slot, ahead): (Offset, Option<Ticks>), now: Ticks) {
    record.set_ticks(slot, ahead.map_or(NEVER, |ahead| now + ahead));
}
