//! A crowd's variables and params.

use std::collections::BTreeMap;

use super::Crowd;
use crate::brain::{Find, Key};
use crate::error::Error;
use crate::ids::{AgentId, ParamId, Var, VarId};
use crate::recording::Call;
use crate::value::{Value, VarType};

impl Crowd {
    /// An agent's variable.
    #[inline]
    pub fn get(&self, agent: AgentId, var: impl Key<VarId>) -> Result<Value, Error> {
        Ok(self
            .store
            .board
            .get(self.store.row_of(agent)?, var.find(self.brain())?))
    }

    /// Stores an agent's variable. Nothing is evaluated, so the order of writes does not matter,
    /// except that another entity or point makes its readings unknown: write those after it.
    #[inline(always)]
    pub fn set(
        &mut self,
        agent: AgentId,
        var: impl Key<VarId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.store.board.set(
            self.store.row_of(agent)?,
            var.find(self.brain())?,
            value.into(),
        )
    }

    /// A variable of every agent, indexed by [`AgentId::row`].
    #[inline]
    pub fn column<T: VarType>(&self, var: Var<T>) -> Result<&[T], Error> {
        let column = self.brain().column_of::<T>(var.find(self.brain())?)?;
        Ok(&self.store.board.column(column)[..self.store.rows])
    }

    /// A variable of every agent, to write. What is written to a row without an agent is ignored.
    #[inline(always)]
    pub fn column_mut<T: VarType>(&mut self, var: Var<T>) -> Result<&mut [T], Error> {
        let column = self.brain().column_of::<T>(var.find(self.brain())?)?;
        Ok(&mut self.store.board.column_mut(column)[..self.store.rows])
    }

    /// Replaces entities wherever agents hold them: in variables, params and payloads that wait.
    /// `map` gives each one's new id, or `None` for one that is gone. It is called once for each, from
    /// the lowest id up.
    ///
    /// Ids are the host's, and are saved as they are. If they differ from run to run, map them after a
    /// restore.
    pub fn map_entities(&mut self, mut map: impl FnMut(u64) -> Option<u64>) {
        let mut ids = Vec::new();
        // Many agents have the same few targets, which then need no sorting.
        let mut recent = [None; 64];
        self.store.map_entities(|id| {
            let slot = id.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58;
            if recent[slot as usize].replace(id) != Some(id) {
                ids.push(id);
            }
            Some(id)
        });
        ids.sort_unstable();
        ids.dedup();
        let pairs = ids.into_iter().map(|old| (old, map(old)));
        let changes: BTreeMap<_, _> = pairs.filter(|&(old, new)| new != Some(old)).collect();
        if !changes.is_empty() {
            self.replace_entities(&changes);
        }
    }

    pub(crate) fn replace_entities(&mut self, changes: &BTreeMap<u64, Option<u64>>) {
        let map = |id| changes.get(&id).copied().unwrap_or(Some(id));
        self.recorded(
            |_| Call::MapEntities(changes.clone()),
            |crowd| crowd.store.map_entities(map),
        );
    }

    /// Overrides a param for one agent alone, at once, in the way of [`set_param`](Self::set_param).
    pub fn tune(
        &mut self,
        agent: AgentId,
        param: impl Key<ParamId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.tune_row(
            self.store.row_of(agent)?,
            param.find(self.brain())?,
            Some(value.into()),
        )
    }

    /// Gives an agent its crowd's value of a param again.
    pub fn untune(&mut self, agent: AgentId, param: impl Key<ParamId>) -> Result<(), Error> {
        self.tune_row(self.store.row_of(agent)?, param.find(self.brain())?, None)
    }

    pub(crate) fn tune_row(
        &mut self,
        row: usize,
        param: usize,
        value: Option<Value>,
    ) -> Result<(), Error> {
        self.recorded(
            |_| Call::Tune(row, param, value),
            |crowd| crowd.store.tune(row, param, value),
        )
    }

    /// Makes an agent's clock run at this rate, from 0 to 1,000, as for slow motion or a frenzy.
    pub fn set_time_scale(&mut self, agent: AgentId, scale: f32) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(
            |_| Call::TimeScale(row, scale),
            |crowd| crowd.store.set_time_scale(row, scale),
        )
    }

    /// A param's value in this crowd.
    pub fn param(&self, param: impl Key<ParamId>) -> Result<Value, Error> {
        Ok(self.store.board.params.value(param.find(self.brain())?))
    }

    /// Overrides a param for this crowd. Delays that it sets change at once, even under way; a
    /// running timer keeps the length that it started with.
    pub fn set_param(
        &mut self,
        param: impl Key<ParamId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (param, value) = (param.find(self.brain())?, value.into());
        self.recorded(
            |_| Call::SetParam(param, value),
            |crowd| crowd.store.set_param(param, value),
        )
    }
}
