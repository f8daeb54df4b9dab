//! What `mobmind-body` needs of every agent in every step, without the cost of a view. These are no
//! part of the API.

use std::hash::Hasher;

use rustc_hash::FxHasher;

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

    /// A number that changes whenever an agent's tasks do, their ages apart. It may change at other
    /// times too, and means nothing after a reload.
    #[doc(hidden)]
    #[inline(always)]
    pub fn task_stamp(&self, agent: AgentId) -> Option<u64> {
        let mut hasher = FxHasher::default();
        hasher.write(self.store.view(self.store.row_of(agent).ok()?).record);
        Some(hasher.finish())
    }

    /// By row, a variable that holds entities.
    #[doc(hidden)]
    pub fn held(&self, var: VarId) -> &[Value] {
        match var
            .try_find(self.brain())
            .map(|var| self.brain().layout().vars[var])
        {
            Some(VarSlot::Value(column)) => self.store.board.value_column(column),
            _ => &[],
        }
    }

    /// Gives these living agents one value of a reading that is a point.
    #[doc(hidden)]
    #[inline]
    pub fn share_point(
        &mut self,
        reading: VarId,
        agents: impl Iterator<Item = AgentId>,
        point: [f32; 3],
    ) {
        let reading = reading.try_find(self.brain());
        if let Some(column) = reading.and_then(|var| self.store.board.plain_points(var)) {
            agents.for_each(|agent| column[agent.row()] = Value::Point(point));
        }
    }
}
