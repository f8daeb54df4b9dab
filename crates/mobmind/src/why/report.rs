//! The answer to "why not?", as data and as text.

use std::fmt;

use crate::brain::{StateInfo, TransitionInfo};
use crate::ids::TransitionId;

/// Why an agent does not enter a state, or would not take an event.
///
/// It prints as the summary, then an indented line for each candidate.
#[derive(Clone, Debug, PartialEq)]
pub struct WhyNot {
    summary: String,
    candidates: Vec<Explanation>,
}

/// One transition, and all that stops it. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    transition: TransitionId,
    route: String,
    obstacles: Vec<Obstacle>,
}

/// Something that stops a transition. States are given by their full paths.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The agent is in a top-level final state, and ignores everything.
    Finished,
    /// The agent is paused, so nothing is polled.
    Paused,
    /// The state that owns it is not active.
    #[non_exhaustive]
    Inactive {
        /// That state.
        owner: String,
    },
    /// It needs an event.
    #[non_exhaustive]
    Event {
        /// Its `on`, as written.
        events: String,
    },
    /// Its `after` is not over.
    #[non_exhaustive]
    Waiting {
        /// The time still to wait.
        seconds: f64,
    },
    /// A clause of its `when` is false.
    #[non_exhaustive]
    Condition {
        /// As written: `distance < reach`.
        clause: String,
        /// As things stand: `213 < 150`.
        values: String,
    },
    /// Its `when` is true, but has not been for long enough.
    #[non_exhaustive]
    NotHeld {
        /// How much longer it must hold.
        seconds: f64,
    },
    /// It waits for its owner to finish.
    #[non_exhaustive]
    NotDone {
        /// That state.
        owner: String,
    },
    /// None of its targets has a weight or score above zero.
    NoWeight,
    /// Its target is active, and it has no `reenter`.
    #[non_exhaustive]
    AlreadyActive {
        /// That target.
        state: String,
    },
    /// It would leave a state that is locked.
    #[non_exhaustive]
    Locked {
        /// That state.
        state: String,
        /// What is left of the lock.
        seconds: f64,
    },
    /// It would suspend states in order to enter one that is itself suspended.
    #[non_exhaustive]
    Suspended {
        /// That state.
        state: String,
    },
    /// It is enabled, but another transition wins.
    #[non_exhaustive]
    Beaten {
        /// The winner.
        by: TransitionId,
        /// The winner, in words.
        description: String,
    },
    /// An earlier entry of its `any` holds its place, with a target that is active.
    #[non_exhaustive]
    HeldOff {
        /// That entry.
        by: TransitionId,
        /// That entry, in words.
        description: String,
    },
    /// It would be taken, but chance, scores or memory send it to another state.
    #[non_exhaustive]
    Elsewhere {
        /// Where it would end.
        state: String,
    },
    /// Its event has come, and a buffer keeps it until the transition can be taken.
    #[non_exhaustive]
    Buffered {
        /// That event.
        event: String,
        /// How much longer it is kept.
        seconds: f64,
    },
    /// All else holds, but its `chance` fails this time.
    #[non_exhaustive]
    Unlucky {
        /// That chance, from 0 to 1.
        chance: f32,
    },
    /// It would leave a state that has `lock = true`.
    #[non_exhaustive]
    LockedIn {
        /// That state.
        state: String,
    },
    /// An option's weight or score is not above zero.
    #[non_exhaustive]
    Weightless {
        /// That option.
        state: String,
        /// Its weight or score, as written.
        written: String,
        /// As things stand.
        weight: f32,
    },
    /// An option has come as often in a row as `max_run` allows.
    #[non_exhaustive]
    MaxRun {
        /// That option.
        state: String,
        /// The `max_run`.
        most: u32,
    },
    /// It is enabled, but the call ends before it is tried.
    Dropped,
}

impl WhyNot {
    pub(super) fn new(summary: String, mut candidates: Vec<Explanation>) -> Self {
        candidates.sort_by_key(|candidate| match candidate.obstacles.first() {
            None => 0,
            Some(Obstacle::Inactive { .. }) => 2,
            Some(_) => 1,
        });
        Self {
            summary,
            candidates,
        }
    }

    /// The answer in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The transitions in question: first any that nothing stops, last those of inactive states.
    pub fn candidates(&self) -> &[Explanation] {
        &self.candidates
    }
}

impl Explanation {
    pub(super) fn new(transition: TransitionId, route: String, obstacles: Vec<Obstacle>) -> Self {
        Self {
            transition,
            route,
            obstacles,
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// The transition.
    pub fn transition(&self) -> TransitionId {
        self.transition
    }

    /// What stops it. Empty if it would be taken.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.candidates
            .iter()
            .try_for_each(|candidate| write!(f, "\n  {candidate}"))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let obstacles: Vec<String> = self.obstacles.iter().map(Obstacle::to_string).collect();
        let reasons = if obstacles.is_empty() {
            "nothing stops it".to_owned()
        } else {
            obstacles.join("; ")
        };
        // A condition may be written over several lines.
        let reasons: Vec<&str> = reasons.split_whitespace().collect();
        write!(f, "{}: {}", self.route, reasons.join(" "))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(f, "the agent is in a final state, and ignores everything"),
            Self::Paused => write!(f, "the agent is paused"),
            Self::Inactive { owner } => write!(f, "`{owner}` is not active"),
            Self::Event { events } => write!(f, "it waits for the event `{events}`"),
            Self::Waiting { seconds } => write!(f, "{} still to wait", Seconds(*seconds)),
            Self::Condition { clause, values } => write!(f, "{clause}: {values}"),
            Self::NotHeld { seconds } => {
                write!(f, "its condition must hold for {} more", Seconds(*seconds))
            }
            Self::NotDone { owner } => write!(f, "it waits for `{owner}` to finish"),
            Self::NoWeight => write!(f, "no target has a weight or score above zero"),
            Self::AlreadyActive { state } => write!(f, "`{state}` is active already"),
            Self::Locked { state, seconds } => {
                write!(f, "`{state}` is locked for {} more", Seconds(*seconds))
            }
            Self::Suspended { state } => write!(f, "`{state}` is suspended"),
            Self::Beaten { description, .. } => write!(f, "{description} wins"),
            Self::HeldOff { description, .. } => {
                write!(f, "{description} comes first and holds its place")
            }
            Self::Elsewhere { state } => write!(f, "this time it leads to `{state}`"),
            Self::Buffered { event, seconds } => write!(
                f,
                "the event `{event}` has come, and is kept for {} more",
                Seconds(*seconds)
            ),
            Self::Unlucky { chance } => write!(f, "its chance of {chance} fails this time"),
            Self::LockedIn { state } => write!(f, "`{state}` is locked until it leaves by itself"),
            Self::Weightless {
                state,
                written,
                weight,
            } => write!(
                f,
                "the weight or score of `{state}`, {written}, is {weight}"
            ),
            Self::MaxRun { state, most } => {
                write!(f, "`{state}` has had its max_run of {most} in a row")
            }
            Self::Dropped => write!(f, "the call ends before it is tried"),
        }
    }
}

/// Its route, such as `chase -> windup` or `any in alive -> dead`.
impl fmt::Display for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_interrupt(), self.owner().path()) {
            (true, "") => f.write_str("any")?,
            (true, owner) => write!(f, "any in {owner}")?,
            (false, "") => f.write_str("(root)")?,
            (false, owner) => f.write_str(owner)?,
        }
        let targets: Vec<&str> = self.targets().map(StateInfo::path).collect();
        match targets[..] {
            _ if self.is_return() => f.write_str(" -> (return)"),
            [] => f.write_str(" -> (stay)"),
            _ => write!(f, " -> {}", targets.join(" | ")),
        }
    }
}

/// To the millisecond, and never zero for a wait that is not over.
pub(super) struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", (self.0 * 1000.0).round().max(1.0) / 1000.0)
    }
}
