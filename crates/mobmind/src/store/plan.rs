//! Work whose whole effect is known ahead, so that many agents can do it together.

use super::chunk::Chunk;
use super::index::Column;
use super::mask::RowList;
use super::program::Program;
use crate::agent::{Blackboard, Slots};
use crate::brain::Offset;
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
}

pub(super) enum AgentWork {
    Draw(Offset),
    Act(Effect),
}

impl Plan {
    /// Applies it to the agents of `mask`, which `rows` lists.
    #[inline]
    pub fn apply(
        &self,
        chunk: &mut Chunk,
        (mask, rows): (&[u64], &RowList),
        (board, program, now): (&Blackboard, &Program, Ticks),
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
                        .enter_all(rows, (lane, state, now), code, &mut work.log.packed);
                }
                _ => {
                    let ids = rows.iter().map(|row| chunk.records.id(row));
                    work.log.packed.extend(ids.map(|id| Packed::new(id, code)));
                }
            }
        }
        for &(lane, state) in lanes {
            let entered = if state == ROOT { 0 } else { now };
            rows.iter().for_each(|row| {
                chunk
                    .records
                    .record_mut(row)
                    .fill_lane(0, lane, state, entered)
            });
        }
        for &(slot, length) in &self.timers {
            let deadline = length.map_or(NEVER, |length| now + length);
            rows.iter()
                .for_each(|row| chunk.records.record_mut(row).set_ticks(slot, deadline));
        }
        if !self.agent_work.is_empty() {
            self.do_agent_work(chunk, rows, (board, program, now), work);
        }
        if let Some(soonest) = self
            .alarms
            .iter()
            .map(|&alarm| board.params.ticks(alarm))
            .min()
        {
            let time = (now + soonest) as f32;
            rows.iter().for_each(|row| chunk.index.wake_by(row, time));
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
            let mut run = Run::new(board, record, id, now, work);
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
                    .refresh(program, row, &chunk.records.agent(row, board, now), 0);
            }
        }
    }
}
