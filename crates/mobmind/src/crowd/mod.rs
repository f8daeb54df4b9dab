//! The public face of a store: every call that a game makes on many agents.

mod bodies;
mod calls;
mod recording;
mod replication;
mod saving;
mod spawning;
mod squad;
mod tasks;
mod values;

use std::fmt;

pub use spawning::SpawnOptions;

use crate::agent::Agent;
use crate::brain::{Brain, Key};
use crate::error::Error;
use crate::ids::{AgentId, StateId};
use crate::log::Entries;
use crate::recording::RecorderSlot;
use crate::replication::Feed;
use crate::store::{Store, VectorLevel};
use crate::time::{Ticks, seconds};

/// Agents that share a [`Brain`]. The game writes their inputs, steps them, and reads the log.
///
/// Every call finishes before it returns, and none runs any of the game's code.
///
/// ```
/// use mobmind::{Brain, Crowd, What};
///
/// let brain = Brain::from_toml(r#"
///     [vars]
///     distance = inf
///     [state.idle]
///     go = [{ to = "chase", when = "distance < 150" }]
///     [state.chase]
/// "#)?;
/// let distance = brain.var::<f32>("distance")?;
///
/// let mut wolves = Crowd::new(&brain);
/// let (near, far) = (wolves.spawn()?, wolves.spawn()?);
/// wolves.clear_log();
///
/// wolves.column_mut(distance)?.copy_from_slice(&[90.0, 400.0]);
/// wolves.step(1.0 / 60.0)?;
///
/// let chase = brain.state("chase")?;
/// let began = wolves.log().filter(|entry| entry.what == What::Enter(chase));
/// assert!(began.map(|entry| entry.agent).eq([near]));
/// assert!(wolves.agent(far)?.is_in("idle"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Crowd {
    pub(crate) store: Store,
    /// Only once it has made a message for replicas.
    feed: Option<Box<Feed>>,
    recorder: RecorderSlot,
    /// The last step's length in seconds and in ticks, which the next most likely has too.
    last_step: (f64, Ticks),
}

impl Crowd {
    /// An empty crowd, whose clock stands at zero.
    pub fn new(brain: &Brain) -> Self {
        Self::from_store(Store::new(brain))
    }

    pub(crate) fn from_store(store: Store) -> Self {
        Self {
            store,
            feed: None,
            recorder: RecorderSlot::default(),
            last_step: (0.0, 0),
        }
    }

    /// The brain that its agents run.
    #[inline]
    pub fn brain(&self) -> &Brain {
        self.store.brain()
    }

    /// The seconds that it has been stepped for.
    pub fn time(&self) -> f64 {
        seconds(self.store.now)
    }

    /// A view of one agent: its states, times, timers and variables.
    #[inline(always)]
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_>, Error> {
        self.store.agent(agent)
    }

    /// All agents, in the order of their rows.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> + Clone + '_ {
        self.store.agents()
    }

    /// The agents for which a state is active, in the order of their rows.
    #[inline]
    pub fn agents_in<K: Key<StateId>>(
        &self,
        state: K,
    ) -> Result<impl Iterator<Item = AgentId> + Clone + use<'_, K>, Error> {
        Ok(self.store.members(state.find(self.brain())?))
    }

    /// What has happened since the log was last cleared. Each agent's entries are in order, and
    /// the order between agents is the same for every thread count and vector level.
    #[inline]
    pub fn log(&self) -> Entries<'_> {
        self.store.log()
    }

    /// Empties the log, keeping its memory. It grows until this is called.
    #[inline]
    pub fn clear_log(&mut self) {
        self.feed_log();
        self.store.raw_log_mut().clear();
        if let Some(feed) = &mut self.feed {
            feed.skip_to_end(self.store.raw_log());
        }
    }

    /// The vector instructions in use: the widest that the processor has, unless set otherwise.
    pub fn vector_level(&self) -> VectorLevel {
        self.store.vector_level()
    }

    /// Uses other vector instructions, if the processor has them, and says whether it does. This
    /// is for measuring: all levels give the same results.
    pub fn set_vector_level(&mut self, level: VectorLevel) -> bool {
        self.store.set_vector_level(level)
    }

    /// Splits each step into this many parts, at most 256. All but the first run on `rayon`'s
    /// current pool, which allocates a little for each. The log is the same for any number. A part
    /// is at least 4,096 agents.
    #[cfg(feature = "rayon")]
    pub fn set_threads(&mut self, threads: usize) {
        self.store.set_threads(threads);
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("brain", &self.brain().name())
            .field("agents", &self.len())
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}
