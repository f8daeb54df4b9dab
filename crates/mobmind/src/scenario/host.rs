//! What a scenario needs of whoever runs its agent.

use std::fmt;

use crate::brain::Brain;
use crate::log::{Entry, What};
use crate::value::Value;

/// Why a host refused a call, or cut a chain off.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

/// Runs a scenario's agent. Only plain data crosses, so it may be in another process.
///
/// Names have been checked against the brain, but for those of events. States come as full paths.
pub trait Host {
    /// Spawns the agent, with this seed if the scenario opens with one.
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Result<(), HostError>;

    /// Sets a variable.
    fn set(&mut self, var: &str, value: Value) -> Result<(), HostError>;

    /// Sends an event with its payload.
    fn send(&mut self, event: &str, args: &[Value]) -> Result<(), HostError>;

    /// Moves to a state.
    fn goto(&mut self, state: &str) -> Result<(), HostError>;

    /// Steps once.
    fn step(&mut self, seconds: f64) -> Result<(), HostError>;

    /// What has happened since this was last asked, also in a call that failed.
    fn take_log(&mut self) -> Result<Vec<Happening>, HostError>;

    /// The paths of the active leaves, in document order.
    fn active_leaves(&mut self) -> Result<Vec<String>, HostError>;

    /// A variable's value.
    fn get(&mut self, _var: &str) -> Result<Value, HostError> {
        unsupported()
    }

    /// Overrides a param.
    fn set_param(&mut self, _param: &str, _value: Value) -> Result<(), HostError> {
        unsupported()
    }

    /// Overrides a param for the agent alone, or with no value, takes that back.
    fn tune(&mut self, _param: &str, _value: Option<Value>) -> Result<(), HostError> {
        unsupported()
    }

    /// Sets the rate of the agent's clock.
    fn set_time_scale(&mut self, _scale: f32) -> Result<(), HostError> {
        unsupported()
    }

    /// Starts the agent afresh.
    fn restart(&mut self) -> Result<(), HostError> {
        unsupported()
    }

    /// Exits the agent's states, and removes it.
    fn retire(&mut self) -> Result<(), HostError> {
        unsupported()
    }

    /// Moves to a state, leaving it first if it is active.
    fn reenter(&mut self, _state: &str) -> Result<(), HostError> {
        unsupported()
    }

    /// Seeds the agent's RNG anew.
    fn reseed(&mut self, _seed: u64) -> Result<(), HostError> {
        unsupported()
    }

    /// Stops or restarts the agent's clock.
    fn set_paused(&mut self, _paused: bool) -> Result<(), HostError> {
        unsupported()
    }

    /// Finishes the oldest running ticket of a task, and says whether there was one.
    fn finish(&mut self, _task: &str, _result: Option<Value>) -> Result<bool, HostError> {
        unsupported()
    }

    /// Fails the oldest running ticket of a task, and says whether there was one.
    fn fail(&mut self, _task: &str) -> Result<bool, HostError> {
        unsupported()
    }

    /// Adds an agent to the squad of the first, whose name is `me`.
    fn spawn(&mut self, _name: &str, _brain: &Brain) -> Result<(), HostError> {
        unsupported()
    }

    /// Directs the calls that follow to another agent.
    fn select(&mut self, _name: &str) -> Result<(), HostError> {
        unsupported()
    }

    /// Removes the agent.
    fn despawn(&mut self) -> Result<(), HostError> {
        unsupported()
    }

    /// A snapshot, as bytes.
    fn save(&mut self) -> Result<Vec<u8>, HostError> {
        unsupported()
    }

    /// Restores what [`save`](Self::save) gave. Says what had to be dropped or moved, if anything.
    fn restore(&mut self, _snapshot: &[u8]) -> Result<String, HostError> {
        unsupported()
    }

    /// Like [`restore`](Self::restore), for a save of several agents. Each has the brain given here.
    fn restore_all(
        &mut self,
        _snapshot: &[u8],
        _agents: &[(&str, &Brain)],
    ) -> Result<String, HostError> {
        unsupported()
    }

    /// Swaps in another brain. Says what had to be dropped or moved, if anything.
    fn reload(&mut self, _brain: &Brain) -> Result<String, HostError> {
        unsupported()
    }

    /// The text of [`Agent::why_not`](crate::Agent::why_not).
    fn why_not(&mut self, _state: &str) -> Result<String, HostError> {
        unsupported()
    }

    /// The text of [`Agent::why_not_event`](crate::Agent::why_not_event).
    fn why_not_event(&mut self, _event: &str, _args: &[Value]) -> Result<String, HostError> {
        unsupported()
    }
}

fn unsupported<T>() -> Result<T, HostError> {
    Err("this host does not support this line".into())
}

/// An entry of the log that a trace shows. It prints as the line does after its step count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// The state with this path was entered.
    Enter(String),
    /// The state with this path was left.
    Exit(String),
    /// The state with this path was put aside.
    Suspend(String),
    /// The state with this path is active again.
    Return(String),
    /// A cue was emitted, with its payload.
    Emit(String, Vec<Value>),
    /// A task was started, with its arguments.
    Start(String, Vec<Value>),
    /// A task was cancelled.
    Cancel(String),
    /// It happened to the agent of this name, which is not the first.
    Other(String, Box<Happening>),
}

impl Happening {
    /// Nothing for the entries that a trace leaves out, such as the marks of transitions.
    pub fn of(brain: &Brain, entry: Entry<'_>) -> Option<Self> {
        let path = |state| brain.path(state).to_owned();
        Some(match entry.what {
            What::Enter(state) => Self::Enter(path(state)),
            What::Exit(state) => Self::Exit(path(state)),
            What::Suspend(state) => Self::Suspend(path(state)),
            What::Return(state) => Self::Return(path(state)),
            What::Cue(cue) => Self::Emit(brain.cue_name(cue).to_owned(), entry.args.to_vec()),
            What::TaskStart(task) => {
                Self::Start(brain.task_name(task).to_owned(), entry.args.to_vec())
            }
            What::TaskCancel(task) => Self::Cancel(brain.task_name(task).to_owned()),
            What::Spawn
            | What::Despawn
            | What::Transition(_)
            | What::Goto
            | What::CatchUp
            | What::Restart => {
                return None;
            }
        })
    }
}

impl fmt::Display for Happening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enter(state) => write!(f, "enter {state}"),
            Self::Exit(state) => write!(f, "exit {state}"),
            Self::Suspend(state) => write!(f, "suspend {state}"),
            Self::Return(state) => write!(f, "return {state}"),
            Self::Cancel(task) => write!(f, "cancel {task}"),
            Self::Other(name, happening) => write!(f, "{happening} @{name}"),
            Self::Emit(name, args) | Self::Start(name, args) => {
                let word = if matches!(self, Self::Emit(..)) {
                    "emit"
                } else {
                    "start"
                };
                write!(f, "{word} {name}")?;
                args.iter().try_for_each(|arg| write!(f, " {arg}"))
            }
        }
    }
}
