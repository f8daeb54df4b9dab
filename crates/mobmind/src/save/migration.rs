//! The report of what a reload, or restoring an old save, has dropped or moved.

use std::collections::BTreeMap;
use std::fmt;

use super::names::NameTable;
use crate::brain::Brain;
use crate::error::{Error, Quoted};

/// What could not be carried over unchanged to another version of a brain. It prints as one line
/// for each note, and as nothing if there are none.
///
/// A state that was renamed, and a new variable, lose nothing and get no note.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Migration {
    pub(super) notes: Vec<MigrationNote>,
    pub(super) fault: Option<Error>,
}

impl Migration {
    /// Whether everything was carried over as it was.
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.fault.is_none()
    }

    /// What was dropped or moved, by kind and then in document order.
    pub fn notes(&self) -> &[MigrationNote] {
        &self.notes
    }

    /// The first error of an agent that a reload moved, such as a chain that was cut off.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    pub(crate) fn note_fault(&mut self, outcome: Result<(), Error>) {
        self.fault = self.fault.take().or(outcome.err());
    }

    pub(super) fn note(&mut self, kind: MigrationKind, name: &str, agents: usize) {
        let name = name.to_owned();
        self.notes.push(MigrationNote { kind, name, agents });
    }
}

/// One thing that was dropped or moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MigrationNote {
    kind: MigrationKind,
    name: String,
    agents: usize,
}

impl MigrationNote {
    /// What happened.
    pub fn kind(&self) -> MigrationKind {
        self.kind
    }

    /// The path of the state, or the name of the variable, timer, event or param.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many agents it concerns; for sends, how many of those.
    pub fn agents(&self) -> usize {
        self.agents
    }
}

/// The kinds of [`MigrationNote`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MigrationKind {
    /// Agents were in a state that is gone, or that now excludes another of theirs.
    StateDropped,
    /// Agents were put in a state: a default, a new region or a new parent.
    StateEntered,
    /// Agents had a state suspended, and can no longer return to it.
    SuspensionDropped,
    /// What `resume` would have entered below a state is gone, so defaults stand in for it.
    MemoryDropped,
    /// A running timer is gone.
    TimerDropped,
    /// SCXML no longer sends an event that was waiting to be sent.
    SendDropped,
    /// A variable is gone, or can no longer have its value and so starts afresh.
    VariableDropped,
    /// A param that the host had set is gone, or can no longer have that value.
    OverrideDropped,
    /// The same for a param that was tuned for single agents.
    TuningDropped,
    /// An event was waiting in a buffer that is gone.
    BufferDropped,
    /// The step that agents were waiting in is gone, so this state's steps begin again.
    StepsRestarted,
}

impl fmt::Display for MigrationNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, count) = (Quoted(&self.name), self.agents);
        let s = if count == 1 { "" } else { "s" };
        match self.kind {
            MigrationKind::StateDropped => write!(f, "{count} agent{s} could not stay in {name}"),
            MigrationKind::StateEntered => write!(f, "{count} agent{s} moved into {name}"),
            MigrationKind::SuspensionDropped => {
                write!(f, "{count} agent{s} can no longer return to {name}")
            }
            MigrationKind::MemoryDropped => {
                write!(f, "{count} agent{s} will resume {name} in a default state")
            }
            MigrationKind::TimerDropped => {
                write!(f, "{count} agent{s} lost the running timer {name}")
            }
            MigrationKind::SendDropped => write!(f, "dropped {count} waiting send{s} of {name}"),
            MigrationKind::StepsRestarted => {
                write!(f, "{count} agent{s} began the steps of {name} again")
            }
            MigrationKind::TuningDropped => write!(f, "{count} agent{s} lost the tuning of {name}"),
            MigrationKind::BufferDropped => {
                write!(f, "{count} agent{s} lost the buffered event {name}")
            }
            MigrationKind::VariableDropped => {
                write!(f, "{count} agent{s} lost the value of the variable {name}")
            }
            MigrationKind::OverrideDropped => write!(f, "dropped the override of the param {name}"),
        }
    }
}

impl fmt::Display for Migration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = self.notes.iter().map(|note| note as &dyn fmt::Display);
        let fault = self.fault.iter().map(|fault| fault as &dyn fmt::Display);
        for (position, line) in notes.chain(fault).enumerate() {
            write!(f, "{}{line}", if position == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

/// Notes in the making. An entered state's index is the new brain's; all others are the old one's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally(BTreeMap<(MigrationKind, usize), usize>);

impl Tally {
    pub fn add(&mut self, kind: MigrationKind, index: usize) {
        *self.0.entry((kind, index)).or_default() += 1;
    }

    pub(super) fn report(&self, old: &NameTable<'_>, brain: &Brain, migration: &mut Migration) {
        for (&(kind, index), &agents) in &self.0 {
            let name = match kind {
                MigrationKind::StateEntered => &brain.chart().states[index].path,
                MigrationKind::TimerDropped => old.timers[index],
                MigrationKind::SendDropped => old.sends[index].0,
                MigrationKind::VariableDropped => old.vars[index].0,
                MigrationKind::TuningDropped => old.params[index],
                MigrationKind::BufferDropped => old.buffers[index].0,
                _ => old.states[index].0,
            };
            migration.note(kind, name, agents);
        }
    }
}
