//! Work whose whole effect is known ahead, so that many agents can do it together.

use super::chunk::{Chunk, Records};
use super::index::Column;
use super::mask::RowList;
use super::program::Program;
use crate::agent::{Blackboard, Slots};
use crate::brain::{Offset, TimedSlots};
use crate::chart::{Effect, Length, ROOT, StateIndex};
use crate::log::{Code, Packed};
use crate::rules::{Run, Scope, Workspace};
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
    /// The fixed timers that change, each with its length; none for one that stops.
    pub(super) timers: Vec<(Offset, Option<Ticks>)>,
    /// What differs from agent to agent, in order.
    pub(super) agent_work: Vec<AgentWork>,
    /// After which times the agents need waking.
    pub(super) alarms: Vec<Length>,
    /// Some alarms differ from agent to agent.
    pub(super) needs_refresh: bool,
    /// The timed entry that it runs, with its state.
    pub(super) runs: Option<(StateIndex, TimedSlots)>,
    /// The timed entries of the states that it enters.
    pub(super) restarts: Vec<TimedSlots>,
}

pub(super) enum AgentWork {
    Draw(Offset),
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
            for timed in &self.restarts {
                record.set_ticks(timed.last_run, NEVER);
            }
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

    /// Applies it to the agents of `mask`, which `rows` lists.
    #[inline]
    pub fn apply(
        &self,
        chunk: &mut Chunk,
        (mask, rows): (&[u64], &RowList),
        (board, program, now): (&Blackboard, &Program, Ticks),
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
            false => self.apply_at(chunk, (mask, rows), shared, |_| now, work),
        }
    }

    #[inline]
    fn apply_at(
        &self,
        chunk: &mut Chunk,
        (mask, rows): (&[u64], &RowList),
        (board, program, now): (&Blackboard, &Program, Ticks),
        clock: impl Fn(usize) -> Ticks + Copy,
        work: &mut Workspace,
    ) {
        for &(column, value) in &self.columns {
            // A few agents are quicker to reach one by one than through the whole column.
            match rows.iter().len() < 4 {
                true => rows
                    .iter()
                    .for_each(|row| chunk.index.set(column, row, value)),
                false => chunk.index.set_all(column, mask, value),
            }
        }
        let mut lanes = &self.lanes[..];
        if let Some(code) = self.code {
            work.log.reserve(rows.iter().len());
            match lanes.split_first() {
                // Most plans change one lane, and then visit each record once.
                Some((&(lane, state), rest)) if state != ROOT => {
                    lanes = rest;
                    chunk
                        .records
                        .enter_all(rows, (lane, state), clock, code, &mut work.log.packed);
                }
                _ => {
                    let ids = rows.iter().map(|row| chunk.records.id(row));
                    work.log.packed.extend(ids.map(|id| Packed::new(id, code)));
                }
            }
        }
        for &(lane, state) in lanes {
            rows.iter().for_each(|row| {
                chunk.records.record_mut(row).fill_lane(
                    0,
                    lane,
                    state,
                    if state == ROOT { 0 } else { clock(row) },
                )
            });
        }
        for &(slot, length) in &self.timers {
            let deadline = |row| length.map_or(NEVER, |length| clock(row) + length);
            rows.iter()
                .for_each(|row| chunk.records.record_mut(row).set_ticks(slot, deadline(row)));
        }
        if !self.agent_work.is_empty() {
            self.do_agent_work(chunk, rows, (board, program, now), work);
        }
        let wake = |records: &Records, row| {
            let agent = records.agent(row, board, now);
            let soonest = self
                .alarms
                .iter()
                .map(|&alarm| agent.end_ticks(alarm))
                .min();
            soonest.map(|soonest| (clock(row) + soonest) as f32)
        };
        let Chunk { records, index } = chunk;
        if board.is_tuned() {
            rows.iter().for_each(|row| {
                wake(records, row)
                    .into_iter()
                    .for_each(|time| index.wake_by(row, time))
            });
        } else if let Some(time) = rows.iter().next().and_then(|row| wake(records, row)) {
            rows.iter().for_each(|row| index.wake_by(row, time));
        }
    }

    #[inline(never)]
    fn do_agent_work(
        &self,
        chunk: &mut Chunk,
        rows: &RowList,
        (board, program, now): (&Blackboard, &Program, Ticks),
        work: &mut Workspace,
    ) {
        for row in rows.iter() {
            let (id, record) = chunk.records.open(row);
            let mut run = Run::new(board, record, id, board.clock(id.row(), now), work);
            for item in &self.agent_work {
                match item {
                    AgentWork::Draw(slot) => run.draw(*slot),
                    // The cue itself is part of the plan's code.
                    AgentWork::Act(Effect::Emit { cue, args }) => {
                        run.log_args(*cue, args, Scope::default())
                    }
                    AgentWork::Act(effect) => run.apply(effect, Scope::default()),
                }
            }
            if self.needs_refresh {
                chunk
                    .index
                    .refresh(program, row, &chunk.records.agent(row, board, now), None);
            }
        }
    }
}
