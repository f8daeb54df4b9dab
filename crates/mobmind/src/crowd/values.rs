//! A crowd's variables and params.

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

    /// Stores an agent's variable. Nothing is evaluated, so the order of writes never matters.
    #[inline]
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
    #[inline]
    pub fn column_mut<T: VarType>(&mut self, var: Var<T>) -> Result<&mut [T], Error> {
        let column = self.brain().column_of::<T>(var.find(self.brain())?)?;
        Ok(&mut self.store.board.column_mut(column)[..self.store.rows])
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
