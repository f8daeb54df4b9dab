//! A state-machine engine for game enemy AI.
//!
//! An enemy is one file, which loads as a [`Brain`]. A [`Crowd`] holds all the agents that share
//! it. The game writes their inputs, steps them, and reads what happened from an ordered log.
//!
//! ```
//! use mobmind::{Brain, Crowd, What};
//!
//! let brain = Brain::from_toml(r#"
//!     [vars]
//!     distance = inf
//!     [state.chase]
//!     go = [{ to = "windup", when = "distance < 150" }]
//!     [state.windup]
//!     enter = "emit(growl)"
//!     go = [{ to = "chase", after = "0.75s" }]
//! "#)?;
//! let mut chargers = Crowd::new(&brain);
//! let charger = chargers.spawn()?;
//!
//! chargers.set(charger, "distance", 90.0)?;
//! chargers.step(1.0 / 60.0)?;
//!
//! let growl = What::Cue(brain.cue("growl")?);
//! assert!(chargers.log().any(|entry| entry.what == growl));
//! chargers.clear_log();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Run the game's own code in one agent's states | [`Machine`] |
//! | Write a brain in code | [`Brain::builder`] |
//! | Save, rewind and reload | [`Snapshot`], [`Crowd::reload`] |
//! | Follow a server | [`Replica`] |
//! | Find out what went wrong | [`Brain::design_warnings`], [`Agent::why_not`], [`Recording`] |
//! | Bind another language | [`HookQueue`] |
//!
//! The cargo features are `toml` and `scxml`, both on by default, for reading those files; `rayon`
//! for stepping on several threads; `serde` for snapshots; and `watch` for a file watcher.

mod agent;
mod brain;
mod chart;

mod crowd;

mod design;
mod diagnostic;
mod error;
mod fast_paths;
mod frontend;
mod hooks;
mod ids;

mod log;
mod machine;
#[cfg(doctest)]
mod manual;
mod playback;
mod recording;
mod replica;
mod replication;
mod report;
mod rules;
mod save;
pub mod scenario;
mod squad;
mod store;
mod suggest;

mod time;
mod value;
#[cfg(feature = "watch")]
mod watch;
mod why;
mod wire;

pub use agent::{Agent, Countdown, RunningTask};
pub use brain::{
    Brain, Key, SenseFigures, SenseInfo, SignalInfo, StateInfo, StepInfo, TimerInfo,
    TransitionInfo, ValueInfo,
};
pub use crowd::{Crowd, SpawnOptions};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use error::{DecodeError, Error, NameKind, SyncError};
#[cfg(feature = "test-switches")]
#[doc(hidden)]
pub use fast_paths::FastPath;
pub use frontend::definition::builder::BrainBuilder;
pub use frontend::definition::declaration::Declaration;
pub use frontend::definition::sense_builder::SenseBuilder;
pub use frontend::definition::state_builder::{StateBuilder, TransitionBuilder};
pub use frontend::definition::step_builder::StepBuilder;
pub use frontend::text::decode_text;
pub use hooks::{Hook, HookKind, HookQueue, HookSource, Payload, Request};
pub use ids::{
    AgentId, CueId, EventId, ParamId, StateId, StepId, TaskId, Ticket, TimerId, TransitionId, Var,
    VarId,
};
pub use log::{Entries, Entry, What};
pub use machine::{Control, Machine, MachineBuilder, State, StateKey, TaskStatus};
pub use playback::{Ending, Playback, Recording};
pub use recording::RecordOptions;
pub use replica::Replica;
pub use save::{Migration, MigrationKind, MigrationNote, Snapshot};
pub use squad::Squads;
pub use store::VectorLevel;
pub use value::{Datum, Symbol, Value, ValueType, VarType};
#[cfg(feature = "watch")]
pub use watch::{WatchError, Watcher};
pub use why::{Explanation, Obstacle, Remark, WhyNot};
