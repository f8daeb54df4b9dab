//! Adding and removing agents.

use super::Crowd;
use crate::agent::Blackboard;
use crate::brain::{Find, Key};
use crate::error::Error;
use crate::ids::{AgentId, ParamId, VarId};
use crate::recording::{Call, Newcomer};
use crate::value::{Symbol, Value};

/// How an agent differs from the others of its crowd, from its first moment.
///
/// ```
/// use mobmind::{Brain, Crowd, SpawnOptions};
///
/// let brain = Brain::from_toml("params = { windup = 0.75 }\n[state.idle]")?;
/// let elite = SpawnOptions::new().tune(brain.param("windup")?, 0.3).time_scale(1.2);
/// Crowd::new(&brain).spawn_as(&elite)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct SpawnOptions {
    seed: Option<u64>,
    vars: Vec<(VarId, Value)>,
    params: Vec<(ParamId, Value)>,
    time_scale: f32,
    squad: Option<Symbol>,
}

impl Default for SpawnOptions {
    fn default() -> Self {
        Self {
            seed: None,
            vars: Vec::new(),
            params: Vec::new(),
            time_scale: 1.0,
            squad: None,
        }
    }
}

impl SpawnOptions {
    /// An agent like any other.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it a seed of its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets a variable.
    pub fn set(mut self, var: VarId, value: impl Into<Value>) -> Self {
        self.vars.push((var, value.into()));
        self
    }

    /// As [`Crowd::tune`].
    pub fn tune(mut self, param: ParamId, value: impl Into<Value>) -> Self {
        self.params.push((param, value.into()));
        self
    }

    /// As [`Crowd::set_squad`].
    pub fn squad(mut self, squad: &str) -> Self {
        self.squad = Some(Symbol::new(squad));
        self
    }

    /// As [`Crowd::set_time_scale`].
    pub fn time_scale(mut self, scale: f32) -> Self {
        self.time_scale = scale;
        self
    }
}

/// Stores values that have been checked. Their order does not matter, even for readings.
fn store_values<K: Key<VarId>>(board: &mut Blackboard, row: usize, values: &[(K, Value)]) {
    for &(var, value) in values {
        if let Some(var) = var.try_find(&board.brain)
            && let Ok(value) = board.brain.chart().vars[var].accept(value)
        {
            board.store(row, var, value);
        }
    }
}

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
            self.brain().chart().vars[var.find(self.brain())?].accept(value)?;
        }
        self.recorded(
            |brain| Call::spawn(brain, seed, values),
            |crowd| {
                crowd
                    .store
                    .spawn(seed, |board, row| store_values(board, row, values))
            },
        )
    }

    /// Like [`spawn`](Self::spawn), with variables, tuning, a time scale and a squad that apply before it
    /// enters any state.
    pub fn spawn_as(&mut self, options: &SpawnOptions) -> Result<AgentId, Error> {
        let SpawnOptions {
            seed,
            ref vars,
            ref params,
            time_scale,
            squad,
        } = *options;
        let brain = self.brain();
        let var = |&(var, value): &(VarId, Value)| {
            let var = var.find(brain)?;
            brain.chart().vars[var]
                .accept(value)
                .map(|value| (var, value))
        };
        let param = |&(param, value): &(ParamId, Value)| {
            let param = param.find(brain)?;
            self.store
                .board
                .checked_param(param, value)
                .map(|own| (param, own.value))
        };
        Blackboard::check_time_scale(time_scale)?;
        let newcomer = Newcomer {
            seed,
            vars: vars.iter().map(var).collect::<Result<_, Error>>()?,
            params: params.iter().map(param).collect::<Result<_, Error>>()?,
            time_scale,
            squad,
        };
        self.spawn_newcomer(&newcomer)
    }

    pub(crate) fn spawn_newcomer(&mut self, newcomer: &Newcomer) -> Result<AgentId, Error> {
        self.recorded(
            |_| Call::SpawnAs(newcomer.clone()),
            |crowd| {
                crowd
                    .store
                    .spawn(newcomer.seed, |board, row| newcomer.prepare(board, row))
            },
        )
    }

    /// Starts an agent afresh, as for a pool. It exits all states, with their actions, from a final
    /// one too; forgets its variables, timers and history; and enters as at spawn. It keeps its id, its
    /// tuning and its time scale, and its RNG goes on.
    pub fn restart(&mut self, agent: AgentId) -> Result<(), Error> {
        self.restart_with::<VarId>(agent, &[])
    }

    /// Like [`restart`](Self::restart), with some variables set before it enters any state.
    pub fn restart_with<K: Key<VarId>>(
        &mut self,
        agent: AgentId,
        values: &[(K, Value)],
    ) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        for &(var, value) in values {
            self.brain().chart().vars[var.find(self.brain())?].accept(value)?;
        }
        self.recorded(
            |brain| Call::restart(brain, row, values),
            |crowd| {
                crowd
                    .store
                    .restart(row, |board, row| store_values(board, row, values))
            },
        )
    }

    /// Exits all of an agent's states, with their actions, and then removes it.
    pub fn retire(&mut self, agent: AgentId) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(|_| Call::Retire(row), |crowd| crowd.store.retire(row))
    }

    /// Removes an agent. It runs no actions and logs no exits, only that it is gone.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(|_| Call::Despawn(row), |crowd| crowd.store.despawn(row));
        Ok(())
    }
}
