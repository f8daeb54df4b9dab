//! The things that stop a transition, a chooser or a step.

use std::fmt;

use crate::ids::TransitionId;

/// Something that stops a transition, a chooser or a step. States are given by their full paths.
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
    /// It waits for its owner to fail.
    #[non_exhaustive]
    NotFailed {
        /// That state.
        owner: String,
    },
    /// A clause of a state's `when` is false.
    #[non_exhaustive]
    Gate {
        /// That state.
        state: String,
        /// As written.
        clause: String,
        /// As things stand.
        values: String,
    },
    /// A state's `cooldown` is not over.
    #[non_exhaustive]
    Cooldown {
        /// That state.
        state: String,
        /// What is left of it.
        seconds: f64,
    },
    /// A state has `once`, and has been entered.
    #[non_exhaustive]
    Once {
        /// That state.
        state: String,
    },
    /// A state claims a token that the agent has not been given.
    #[non_exhaustive]
    NoToken {
        /// That token.
        token: String,
        /// False while the squad has yet to answer.
        is_refused: bool,
        /// Who holds one, if [`WhyNot::with_holders`](crate::WhyNot::with_holders) was told.
        holders: Vec<String>,
    },
    /// An agent without a squad has given this token back too recently.
    #[non_exhaustive]
    TokenResting {
        /// That token.
        token: String,
        /// What is left of its `rest`.
        seconds: f64,
    },
    /// A chooser's child has had its turn in this round.
    #[non_exhaustive]
    Tried {
        /// That state.
        state: String,
        /// Whether it failed, rather than succeeded or was passed over.
        has_failed: bool,
    },
    /// The chooser's current child has not ended.
    #[non_exhaustive]
    Busy {
        /// That child.
        state: String,
    },
    /// The chooser picks another child.
    #[non_exhaustive]
    Preferred {
        /// That child.
        state: String,
        /// For `best`: that child's score, and the score of the one asked about.
        scores: Option<[f32; 2]>,
    },
    /// The chooser picks nothing in the next step: it has ended, or waits for its squad's answer.
    #[non_exhaustive]
    NoPick {
        /// That chooser.
        state: String,
    },
    /// A `wait`, or a `limit` or a `for`, is under way.
    #[non_exhaustive]
    StepWait {
        /// As written.
        step: String,
        /// What is left of it.
        seconds: f64,
    },
    /// The host has not answered a task.
    #[non_exhaustive]
    StepTask {
        /// As written.
        step: String,
        /// How long ago it started.
        seconds: f64,
    },
    /// An `until` is under way.
    #[non_exhaustive]
    StepUntil {
        /// As written.
        step: String,
        /// Those that are false, each with its values.
        clauses: Vec<String>,
    },
    /// It is enabled, but the call ends before it is tried.
    Dropped,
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
            Self::NotFailed { owner } => write!(f, "it waits for `{owner}` to fail"),
            Self::Gate {
                state,
                clause,
                values,
            } => write!(f, "`{state}` needs {clause}: {values}"),
            Self::Cooldown { state, seconds } => {
                write!(f, "`{state}` cools down for {} more", Seconds(*seconds))
            }
            Self::Once { state } => write!(f, "`{state}` is entered only once, and has been"),
            Self::NoToken {
                token,
                is_refused,
                holders,
            } => {
                match is_refused {
                    true => write!(f, "no `{token}` token is free")?,
                    false => write!(f, "the squad has yet to answer about the `{token}` token")?,
                }
                match holders.is_empty() {
                    true => Ok(()),
                    false => write!(f, " (held by {})", holders.join(", ")),
                }
            }
            Self::TokenResting { token, seconds } => write!(
                f,
                "the `{token}` token rests for {} more",
                Seconds(*seconds)
            ),
            Self::Tried {
                state,
                has_failed: true,
            } => write!(f, "`{state}` has failed in this round"),
            Self::Tried { state, .. } => write!(f, "`{state}` has had its turn in this round"),
            Self::Busy { state } => write!(f, "`{state}` has to end first"),
            Self::Preferred {
                state,
                scores: Some([other, own]),
            } => write!(f, "`{state}` is picked, with a score of {other} to {own}"),
            Self::Preferred { state, .. } => write!(f, "`{state}` is picked instead"),
            Self::NoPick { state } if state.is_empty() => {
                write!(f, "the root picks no child in the next step")
            }
            Self::NoPick { state } => write!(f, "`{state}` picks no child in the next step"),
            Self::StepWait { step, seconds } => {
                write!(f, "`{step}` has {} left", Seconds(*seconds))
            }
            Self::StepTask { step, seconds: 0.0 } => write!(f, "`{step}` has just started"),
            Self::StepTask { step, seconds } => write!(
                f,
                "`{step}` has waited {} for the game's answer",
                Seconds(*seconds)
            ),
            Self::StepUntil { step, clauses } if clauses.is_empty() => {
                write!(f, "`{step}` holds, and is tested in the next step")
            }
            Self::StepUntil { step, clauses } => {
                write!(f, "`{step}` waits for {}", clauses.join(", and "))
            }
            Self::Dropped => write!(f, "the call ends before it is tried"),
        }
    }
}

/// To the millisecond, and never zero for a wait that is not over.
pub(super) struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = if self.0 > 0.0 { 1.0 } else { 0.0 };
        write!(f, "{}s", (self.0 * 1000.0).round().max(least) / 1000.0)
    }
}
