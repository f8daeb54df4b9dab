//! What a hook queue hands out, and what it can be asked for.

use std::ops::Deref;

use crate::chart::MAX_FIELDS;
use crate::error::Error;
use crate::ids::{AgentId, CueId, EventId, StateId, TaskId, Ticket};
use crate::value::Value;

/// A call of the game's code that is due.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hook {
    /// Whom it is for. The agent may have been despawned since.
    pub agent: AgentId,
    /// What to call.
    pub kind: HookKind,
}

/// The kinds of hook.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum HookKind {
    /// The agent was spawned.
    Spawn,
    /// The agent was despawned.
    Despawn,
    /// A state was left.
    Exit(StateId),
    /// Comes between the exits and the entries of one change.
    #[non_exhaustive]
    Changed {
        /// The innermost state that was left. None at the start.
        last: Option<StateId>,
        /// The innermost state that is being entered.
        current: StateId,
    },
    /// A state was entered.
    #[non_exhaustive]
    Enter {
        /// The state.
        state: StateId,
        /// The token of the request that entered it, or 0.
        token: u64,
        /// It was entered earlier, and a replica is only now catching up.
        catching_up: bool,
    },
    /// A state was put aside by an interrupt.
    Suspend(StateId),
    /// A suspended state is active again.
    Return(StateId),
    /// A cue was emitted.
    Cue(CueId, Payload),
    /// A watched state is active after a step of this many seconds, on the agent's own clock.
    Update(StateId, f64),
    /// The agent's last hook after a step of this many seconds.
    Tick(f64),
    /// A request was refused, or a chain was cut off.
    Failed(Error),
    /// The agent was restarted. This comes between its exits and its entries.
    Restart,
    /// A task was started. Answer it with [`Request::Finish`] or [`Request::Fail`], now or later.
    TaskStart(TaskId, Ticket, Payload),
    /// A task that was running is no longer wanted.
    TaskCancel(TaskId, Ticket),
}

/// A change that waits until the hooks under way are done.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// As [`Crowd::goto`](crate::Crowd::goto).
    Goto(StateId),
    /// As [`Crowd::reenter`](crate::Crowd::reenter).
    Reenter(StateId),
    /// As [`Crowd::send_with`](crate::Crowd::send_with).
    Send(EventId, Payload),
    /// As sending an event that the brain does not have: the agent only settles.
    Settle,
    /// As [`Crowd::restart`](crate::Crowd::restart).
    Restart,
    /// As [`Crowd::finish`](crate::Crowd::finish), with a result if there is one.
    Finish(Ticket, Option<Value>),
    /// As [`Crowd::fail`](crate::Crowd::fail).
    Fail(Ticket),
}

/// The values that go with an event or a cue. It reads as a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payload {
    values: [Value; MAX_FIELDS],
    len: u8,
}

impl Payload {
    /// No values.
    pub const EMPTY: Self = Self {
        values: [Value::Flag(false); MAX_FIELDS],
        len: 0,
    };

    /// Copies the values, unless there are more than the 8 that a payload can have.
    pub fn new(values: &[Value]) -> Option<Self> {
        let mut payload = Self::EMPTY;
        payload
            .values
            .get_mut(..values.len())?
            .copy_from_slice(values);
        payload.len = values.len() as u8;
        Some(payload)
    }
}

impl Deref for Payload {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values[..usize::from(self.len)]
    }
}
