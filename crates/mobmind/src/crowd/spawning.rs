//! Adding and removing agents.

use super::Crowd;
use crate::brain::Key;
use crate::error::Error;
use crate::ids::{AgentId, VarId};
use crate::recording::Call;
use crate::value::Value;

impl Crowd {
    /// How many agents it has.
    pub fn len(&self) -> usize {
        self.store.living
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The length of its columns. Rows whose agents were despawned stay, and are used again.
    #[inline]
    pub fn rows(&self) -> usize {
        self.store.rows
    }

    /// Whether this agent is in the crowd.
    #[inline]
    pub fn contains(&self, agent: AgentId) -> bool {
        self.store.contains(agent)
    }

    /// The agent that has this row of the columns, if any does.
    #[inline]
    pub fn agent_at(&self, row: usize) -> Option<AgentId> {
        self.store.agent_at(row)
    }

    /// Makes room for this many more agents at once, rather than as they spawn.
    pub fn reserve(&mut self, agents: usize) {
        self.store.reserve(agents);
    }

    /// Sets where the seeds of later [`spawn`](Self::spawn)s come from. It starts as 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.recorded(|_| Call::SetSeed(seed), |crowd| crowd.store.set_seed(seed));
    }

    /// Adds an agent, which enters its default states and settles. Its chance is seeded from the
    /// crowd's seed and the number of agents spawned before it.
    ///
    /// # Errors
    /// [`Error::CrowdFull`]; or [`Error::CutOff`], in which case the agent exists all the same,
    /// and the error holds its id.
    pub fn spawn(&mut self) -> Result<AgentId, Error> {
        self.spawn_with::<VarId>(None, &[])
    }

    /// Like [`spawn`](Self::spawn), with a seed of its own. The same seed and inputs give the same
    /// trace in any crowd.
    pub fn spawn_seeded(&mut self, seed: u64) -> Result<AgentId, Error> {
        self.spawn_with::<VarId>(Some(seed), &[])
    }

    /// Like [`spawn`](Self::spawn), with some variables set before it enters any state, and
    /// perhaps a seed of its own.
    pub fn spawn_with<K: Key<VarId>>(
        &mut self,
        seed: Option<u64>,
        values: &[(K, Value)],
    ) -> Result<AgentId, Error> {
        for &(var, value) in values {
            self.store
                .board
                .check_type(var.find(self.brain())?, value)?;
        }
        self.recorded(
            |brain| Call::spawn(brain, seed, values),
            |crowd| crowd.store.spawn_with(seed, values),
        )
    }

    /// Removes an agent. It runs no actions and logs no exits, only that it is gone.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(|_| Call::Despawn(row), |crowd| crowd.store.despawn(row));
        Ok(())
    }
}
