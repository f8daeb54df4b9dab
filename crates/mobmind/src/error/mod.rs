//! What can go wrong while agents run.

mod decode;
mod sync;

use std::fmt;

pub use decode::DecodeError;
pub use sync::SyncError;

use crate::ids::AgentId;
use crate::suggest::hidden_difference;

/// A call that was refused, or a chain that was cut off.
///
/// A refused call changes nothing. After [`CutOff`](Self::CutOff) and
/// [`TooManySends`](Self::TooManySends) the call has run to its end, and every agent is valid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The agent was despawned, or never existed.
    StaleAgent(AgentId),
    /// The brain has nothing of this name.
    #[non_exhaustive]
    UnknownName {
        /// What was looked for.
        kind: NameKind,
        /// The name as given.
        name: String,
        /// A known name that is close to it.
        nearest: Option<String>,
    },
    /// A handle from another brain, whose name this one lacks.
    ForeignHandle(NameKind),
    /// Several states' paths end this way.
    #[non_exhaustive]
    AmbiguousState {
        /// The name as given.
        name: String,
        /// The full paths that it could mean.
        paths: Vec<String>,
    },
    /// A value of another type was given.
    #[non_exhaustive]
    WrongType {
        /// The variable, param or payload field.
        name: String,
        /// The [name](crate::ValueType::name) of its type, such as `"number"` or `"flag"`.
        expected: &'static str,
    },
    /// More values than the event's payload has fields.
    #[non_exhaustive]
    TooManyValues {
        /// The event.
        event: String,
        /// How many fields it has.
        fields: usize,
    },
    /// A param that is used as a duration was given a value that cannot be one.
    #[non_exhaustive]
    BadDuration {
        /// The param.
        param: String,
        /// The value, in seconds.
        value: f32,
    },
    /// A step, in seconds, that is negative, not finite, or runs the clock past 100 years.
    BadStep(f64),
    /// A crowd holds at most 16,777,216 agents.
    CrowdFull,
    /// Saved bytes cannot be read.
    Decode(DecodeError),
    /// A machine that is a replica refused a message.
    Sync(SyncError),
    /// One agent was needed, and this snapshot or authority has so many.
    NotOneAgent(usize),
    /// A machine cannot be built as described. The text says why.
    BadMachine(String),
    /// A chain of instant transitions, raised events or hooks' requests passed 1,000 rounds.
    #[non_exhaustive]
    CutOff {
        /// The agent. It has lost its raised events.
        agent: AgentId,
        /// The paths of the states in the chain.
        states: Vec<String>,
    },
    /// An SCXML chart has too many delayed sends waiting, and the newest was dropped.
    #[non_exhaustive]
    TooManySends {
        /// The agent.
        agent: AgentId,
        /// How many may wait.
        limit: usize,
    },
    /// An int beyond ±2²⁴, a name that is not among the choices, or text that is not a value.
    #[non_exhaustive]
    BadValue {
        /// The variable, param or payload field.
        name: String,
        /// The value as given.
        value: String,
        /// What it takes, in words.
        expected: String,
    },
    /// A time scale that is not from 0 to 1,000.
    BadTimeScale(f32),
    /// A goto to a state that claims this token, when the agent cannot have it.
    NoToken(String),
    /// A result was given for this task, which declares none.
    NoResult(String),
    /// A machine has no code for this task, which therefore fails.
    UnimplementedTask(String),
}

/// The kinds of thing that a brain has names for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameKind {
    /// A state.
    State,
    /// A transition.
    Transition,
    /// An event.
    Event,
    /// A cue.
    Cue,
    /// A timer.
    Timer,
    /// A param.
    Param,
    /// A variable.
    Variable,
    /// A task.
    Task,
    /// A step.
    Step,
}

impl fmt::Display for NameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::State => "state",
            Self::Transition => "transition",
            Self::Event => "event",
            Self::Cue => "cue",
            Self::Timer => "timer",
            Self::Param => "param",
            Self::Variable => "variable",
            Self::Task => "task",
            Self::Step => "step",
        })
    }
}

/// A name in backticks, made safe for a terminal and kept short.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 120;
        f.write_str("`")?;
        for (position, character) in self.0.chars().enumerate() {
            match character {
                _ if position == LONGEST => return f.write_str("…`"),
                _ if character.is_control() => write!(f, "{}", character.escape_default())?,
                _ => write!(f, "{character}")?,
            }
        }
        f.write_str("`")
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, names: &[String]) -> fmt::Result {
    const SHOWN: usize = 12;
    for (position, name) in names.iter().take(SHOWN).enumerate() {
        let separator = if position == 0 { "" } else { ", " };
        write!(f, "{separator}{}", Quoted(name))?;
    }
    match names.len().saturating_sub(SHOWN) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleAgent(agent) => write!(f, "agent {agent} is not in this crowd"),
            Self::UnknownName {
                kind,
                name,
                nearest,
            } => {
                write!(f, "there is no {kind} named {}", Quoted(name))?;
                match nearest {
                    Some(nearest) => write!(
                        f,
                        "; did you mean {}?{}",
                        Quoted(nearest),
                        hidden_difference(name, nearest)
                    ),
                    None => Ok(()),
                }
            }
            Self::ForeignHandle(kind) => {
                write!(
                    f,
                    "this handle stands for a {kind} that this brain does not have"
                )
            }
            Self::AmbiguousState { name, paths } => {
                write!(f, "{} could mean several states: ", Quoted(name))?;
                write_list(f, paths)
            }
            Self::WrongType { name, expected } => {
                let example = if *expected == "flag" {
                    " (true or false)"
                } else {
                    ""
                };
                let article = if expected.starts_with(['e', 'i']) {
                    "an"
                } else {
                    "a"
                };
                write!(f, "{} holds {article} {expected}{example}", Quoted(name))
            }
            Self::BadValue {
                name,
                value,
                expected,
            } => write!(
                f,
                "{} cannot be {}: {expected}",
                Quoted(name),
                Quoted(value)
            ),
            Self::BadTimeScale(scale) => {
                write!(
                    f,
                    "a time scale is from 0 to 1,000, so it cannot be {scale}"
                )
            }
            Self::TooManyValues { event, fields } => match fields {
                0 => write!(f, "the event {} carries no values", Quoted(event)),
                1 => write!(f, "the event {} carries only 1 value", Quoted(event)),
                _ => write!(
                    f,
                    "the event {} carries only {fields} values",
                    Quoted(event)
                ),
            },
            Self::BadDuration { param, value } => write!(
                f,
                "{} is used as a duration, so it cannot be {value}: a duration is from 0 to 50 \
                 years, and a period is above 0",
                Quoted(param)
            ),
            Self::BadStep(seconds) => write!(
                f,
                "cannot step by {seconds:?} s: a step is finite and not negative, and a clock \
                 runs for at most 100 years"
            ),
            Self::NoToken(token) => write!(
                f,
                "that state claims the token {}, and none is free for this agent",
                Quoted(token)
            ),
            Self::NoResult(task) => write!(f, "the task {} gives no result", Quoted(task)),
            Self::UnimplementedTask(task) => write!(
                f,
                "nothing implements the task {}, so it fails",
                Quoted(task)
            ),
            Self::Sync(error) => error.fmt(f),
            Self::Decode(error) => error.fmt(f),
            Self::NotOneAgent(agents) => {
                write!(f, "there are {agents} agents, where one is needed")
            }
            Self::BadMachine(reason) => f.write_str(reason),
            Self::CrowdFull => write!(f, "a crowd holds at most {} agents", AgentId::MAX_ROWS),
            Self::CutOff { states, .. } => {
                f.write_str("a chain of transitions was cut off after 1,000 rounds, in ")?;
                write_list(f, states)
            }
            Self::TooManySends { limit, .. } => {
                write!(
                    f,
                    "more than {limit} delayed sends are waiting; the newest was dropped"
                )
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Decode(error)
    }
}
