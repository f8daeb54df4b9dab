//! What observers hear.

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use mobmind::{AgentId, Brain, CueId, Error, Migration, StateId, TaskId, Ticket, Value};

use crate::{BrainAsset, BrainValue, Task};

macro_rules! state_event {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(EntityEvent, Clone, Debug)]
        pub struct $name {
            /// The entity whose agent it is.
            pub entity: Entity,
            pub(crate) state: StateId,
            pub(crate) catching_up: bool,
            pub(crate) brain: Brain,
        }

        impl $name {
            /// The state's handle, which is cheaper to compare than its path.
            pub fn state(&self) -> StateId {
                self.state
            }

            /// The state's full dotted path.
            pub fn path(&self) -> &str {
                self.brain.path(self.state)
            }

            /// Whether a replica is only now entering a state that its authority entered earlier.
            /// If so, skip the effects of entering.
            pub fn is_catching_up(&self) -> bool {
                self.catching_up
            }

            /// The brain that has the state, for its tags and data.
            pub fn brain(&self) -> &Brain {
                &self.brain
            }
        }
    };
}

state_event! {
    /// An agent entered a state.
    Entered
}
state_event! {
    /// An agent left a state. Despawning exits nothing.
    Exited
}
state_event! {
    /// An agent set a state aside, to return to it later.
    Suspended
}
state_event! {
    /// An agent came back to a state that it had suspended.
    Returned
}

/// An agent ran `emit`.
#[derive(EntityEvent, Clone, Debug)]
pub struct Cue {
    /// The entity whose agent it is.
    pub entity: Entity,
    pub(crate) cue: CueId,
    pub(crate) payload: Vec<Value>,
    pub(crate) brain: Brain,
}

impl Cue {
    /// The cue's handle, which is cheaper to compare than its name.
    pub fn cue(&self) -> CueId {
        self.cue
    }

    /// The cue's name.
    pub fn name(&self) -> &str {
        self.brain.cue_name(self.cue)
    }

    /// The values of the cue's fields, in the order declared.
    pub fn payload(&self) -> &[Value] {
        &self.payload
    }

    /// A field by its name, unless the cue has none of that name and type.
    pub fn get<T: BrainValue>(&self, field: &str) -> Option<T> {
        let mut fields = self.brain.cues().nth(self.cue.index())?.fields();
        let position = fields.position(|(name, _)| name == field)?;
        T::from_value(*self.payload.get(position)?)
    }
}

/// An agent started a task. A restore or a late join starts none: see [`Running`](crate::Running).
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct TaskStarted {
    /// The entity whose agent it is.
    pub entity: Entity,
    /// The run.
    pub task: Task,
}

/// An agent no longer wants a task that was running.
#[derive(EntityEvent, Clone, Debug)]
pub struct TaskCancelled {
    /// The entity whose agent it is.
    pub entity: Entity,
    pub(crate) task: TaskId,
    pub(crate) ticket: Ticket,
    pub(crate) brain: Brain,
}

impl TaskCancelled {
    /// The task's name.
    pub fn name(&self) -> &str {
        self.brain.task_name(self.task)
    }

    /// Which run it was.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }
}

/// An agent was restarted. This comes between its exits and its entries.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Restarted {
    /// The entity whose agent it is.
    pub entity: Entity,
}

/// An agent was retired, or its authority removed it. The entity is about to lose its `Mind`.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Despawned {
    /// The entity whose agent it was.
    pub entity: Entity,
}

/// A replica has a new agent that no entity waits for. An entity that an observer spawns with
/// [`Mind::adopt`](crate::Mind::adopt) hears all that the agent has done.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Arrived {
    /// The replica's brain.
    pub brain: AssetId<BrainAsset>,
    /// The agent's id, which is the same as on the authority.
    pub agent: AgentId,
}

/// Something went wrong in one of the plugin's own systems, such as a chain of transitions that
/// was cut off. It is also logged, and the crowd goes on.
#[derive(Event, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The entity at fault, if there is one.
    pub entity: Option<Entity>,
    /// The cause.
    pub error: Error,
}

/// A crowd took on a new version of its brain. The entries of agents that had to move follow.
#[derive(Event, Debug)]
#[non_exhaustive]
pub struct Reloaded {
    /// The asset that changed.
    pub brain: AssetId<BrainAsset>,
    /// What had to be dropped or moved.
    pub migration: Migration,
}
