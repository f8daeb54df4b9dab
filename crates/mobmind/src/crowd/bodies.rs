//! What `mobmind-body` needs of every agent in every step, without the cost of a view. These are no
//! part of the API.

use super::Crowd;
use crate::brain::{Find, VarSlot};
use crate::ids::{AgentId, VarId};
use crate::value::Value;

impl Crowd {
    /// Whether an agent is paused, and its time scale.
    #[doc(hidden)]
    #[inline(always)]
    pub fn pace(&self, agent: AgentId) -> Option<(bool, f32)> {
        match self.contains(agent) {
            true => Some((
                self.store.header(agent.row()).is_paused(),
                self.store.board.time_scale(agent.row()),
            )),
            false => None,
        }
    }

    /// A number that changes whenever an agent's tasks or pace do, the tasks' ages apart. It may change
    /// at other times too, means nothing after a reload, and is never zero.
    #[doc(hidden)]
    #[inline(always)]
    pub fn task_stamp(&mut self, agent: AgentId) -> Option<u64> {
        Some(self.store.stamp(self.store.row_of(agent).ok()?))
    }

    /// Visits the rows that no longer have these stamps. One for which zero is given may be visited.
    #[doc(hidden)]
    #[inline]
    pub fn find_changes(&mut self, stamps: &[u64], visit: impl FnMut(usize)) {
        self.store.find_changes(stamps, visit);
    }

    /// By row, a variable that holds places.
    #[doc(hidden)]
    pub fn held(&self, var: VarId) -> &[Value] {
        match self.slot(var) {
            Some(VarSlot::Value(column)) => self.store.board.value_column(column),
            _ => &[],
        }
    }

    /// The same, beside a reading of it that is a number.
    #[doc(hidden)]
    pub fn held_with(&mut self, var: VarId, reading: VarId) -> (&[Value], &mut [f32]) {
        match (self.slot(var), self.slot(reading)) {
            (Some(VarSlot::Value(values)), Some(VarSlot::Number(numbers))) => {
                self.store.board.values_and_numbers(values, numbers)
            }
            _ => (&[], &mut []),
        }
    }

    /// By row, a reading that is a point.
    #[doc(hidden)]
    pub fn points_mut(&mut self, reading: VarId) -> &mut [Value] {
        let var = reading.try_find(self.brain());
        var.and_then(|var| self.store.board.plain_points(var))
            .unwrap_or_default()
    }

    fn slot(&self, var: VarId) -> Option<VarSlot> {
        Some(self.brain().layout().vars[var.try_find(self.brain())?])
    }
}
