//! Snapshots, saves and reloading.
//!
//! In memory, a snapshot is a copy of a store's rows. As bytes, each agent is a list of `facts`,
//! keyed by the `names` that the save lists and so independent of the memory layout. Loading hands
//! those facts to the `migrator`, which fits them to the brain at hand.

mod arrange;
mod catalog;
mod facts;
mod format;
mod load;
mod lone;
mod mail;
mod matching;
mod migration;
mod migrator;
mod names;
mod reload;
mod renaming;
#[cfg(feature = "serde")]
mod serde;
mod slots;
mod steps;

use std::borrow::Cow;
use std::fmt;

pub(crate) use catalog::Catalog;
pub(crate) use facts::Fact;
pub(crate) use format::{checksum, read_header, write, write_header};
pub(crate) use load::Arrival;
pub use migration::{Migration, MigrationKind, MigrationNote};
pub(crate) use migrator::Migrator;
pub(crate) use names::NameTable;
pub(crate) use reload::Reload;

use crate::agent::Agent;
use crate::brain::Brain;
use crate::error::{DecodeError, Error};
use crate::store::Store;
use crate::wire::Decoded;
use format::Save;
use lone::Lone;

/// All that shapes the future of a crowd, of a machine or of one agent. It shares nothing that can
/// change with what it was taken from.
///
/// ```
/// use mobmind::{Brain, Crowd, Snapshot};
///
/// let brain = Brain::from_toml(r#"
///     [state.windup]
///     go = [{ to = "dash", after = "0.75s" }]
///     [state.dash]
/// "#)?;
/// let mut crowd = Crowd::new(&brain);
/// let charger = crowd.spawn()?;
/// crowd.step(0.5)?;
/// let bytes = crowd.snapshot().to_bytes();
///
/// let mut loaded = Crowd::new(&brain);
/// loaded.restore(&Snapshot::from_bytes(&bytes)?)?;
/// loaded.step(0.25)?;
/// assert!(loaded.agent(charger)?.is_in("dash"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Snapshot(Content);

#[derive(Clone, Default)]
enum Content {
    #[default]
    Empty,
    Live(Box<Image>),
    Lone(Box<Lone>),
    /// A save that has been checked, and how many agents it has.
    Stored(Box<[u8]>, usize),
}

/// A state that is ready to be copied into a crowd of the same brain.
#[derive(Clone)]
pub(crate) struct Image {
    pub store: Store,
    /// It is of a machine that has yet to start, whose variables are in row 0.
    pub is_unstarted: bool,
}

impl Image {
    pub fn checksum(&self) -> u64 {
        format::checksum(&self.store, self.is_unstarted)
    }

    /// The same under another brain. Its log has the entries that this led to.
    pub fn reloaded(&self, brain: &Brain) -> (Self, Migration) {
        reload::migrated(&self.store, self.is_unstarted, brain, Arrival::Entered)
    }

    pub fn only_row(&self) -> Result<usize, Error> {
        let only = self
            .store
            .agents()
            .next()
            .filter(|_| self.store.living == 1);
        Ok(only.ok_or(Error::NotOneAgent(self.store.living))?.row())
    }

    /// Holds one agent; with a seed, one that has yet to spawn.
    pub fn hold(&mut self, agent: &Agent<'_>, unstarted: Option<u64>) {
        self.is_unstarted = unstarted.is_some();
        self.store.hold_alone(agent, unstarted.is_none());
        self.store.next_seed = unstarted.unwrap_or(0);
    }

    pub fn new(brain: &Brain) -> Self {
        Self {
            store: Store::new(brain),
            is_unstarted: false,
        }
    }
}

impl Snapshot {
    /// A snapshot of no agents, to be filled by [`Crowd::snapshot_into`](crate::Crowd::snapshot_into).
    pub fn new() -> Self {
        Self::default()
    }

    /// How many agents it holds.
    pub fn len(&self) -> usize {
        match &self.0 {
            Content::Empty => 0,
            Content::Live(image) => image.store.living,
            Content::Lone(lone) => lone.unstarted.is_none().into(),
            Content::Stored(_, agents) => *agents,
        }
    }

    /// How many rows it has, with or without agents.
    pub(crate) fn rows(&self) -> usize {
        match &self.0 {
            Content::Empty => 0,
            Content::Live(image) => image.store.rows,
            Content::Lone(_) => self.len(),
            Content::Stored(bytes, _) => Save::open(bytes).map_or(0, |save| save.rows),
        }
    }

    /// Whether it holds no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A save: versioned, checksummed, and the same on every platform. Later versions of the brain,
    /// and of mobmind, can restore it.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.0 {
            Content::Empty => format::write_empty(),
            Content::Live(image) => format::write(&image.store, image.is_unstarted),
            Content::Lone(lone) => format::write(&lone.image().store, lone.unstarted.is_some()),
            Content::Stored(bytes, _) => bytes.to_vec(),
        }
    }

    /// Checks all of a save. No length in it is trusted beyond the size of `bytes`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let agents = Save::open(bytes)?.check()?;
        Ok(Self(Content::Stored(bytes.into(), agents)))
    }

    pub(crate) fn fill_with_store(&mut self, store: &Store) {
        match &mut self.0 {
            Content::Live(image) if image.store.brain().is_same(store.brain()) => {
                image.store.copy_state(store)
            }
            content => {
                let mut image = Box::new(Image::new(store.brain()));
                image.store.copy_state(store);
                *content = Content::Live(image);
            }
        }
    }

    pub(crate) fn fill_with_agent(&mut self, agent: &Agent<'_>, unstarted: Option<u64>) {
        match &mut self.0 {
            Content::Lone(lone) if lone.board.brain.is_same(agent.brain()) => {
                lone.hold(agent, unstarted)
            }
            content => *content = Content::Lone(Box::new(Lone::new(agent, unstarted))),
        }
    }

    /// What it holds, if that is one agent or machine of this very brain.
    pub(crate) fn lone(&self, brain: &Brain) -> Option<&Lone> {
        match &self.0 {
            Content::Lone(lone) if lone.board.brain.is_same(brain) => Some(lone),
            _ => None,
        }
    }

    /// Its only agent under this brain, migrated if need be.
    pub(crate) fn only_agent(&self, brain: &Brain) -> Result<(Cow<'_, Lone>, Migration), Error> {
        if self.len() != 1 {
            return Err(Error::NotOneAgent(self.len()));
        }
        if let Some(lone) = self.lone(brain) {
            return Ok((Cow::Borrowed(lone), Migration::default()));
        }
        let (image, migration) = self.image(brain)?;
        let lone = Lone::new(&image.store.view(image.only_row()?), None);
        Ok((Cow::Owned(lone), migration))
    }

    /// Its state under this brain, migrated if need be.
    pub(crate) fn image(&self, brain: &Brain) -> Decoded<(Cow<'_, Image>, Migration)> {
        let bytes = match &self.0 {
            Content::Live(image) if image.store.brain().is_same(brain) => {
                return Ok((Cow::Borrowed(&**image), Migration::default()));
            }
            _ if let Some(lone) = self.lone(brain) => {
                return Ok((Cow::Owned(lone.image()), Migration::default()));
            }
            Content::Stored(bytes, _) => Cow::Borrowed(&**bytes),
            _ => Cow::Owned(self.to_bytes()),
        };
        let (image, migration) = load::load(&bytes, brain, load::Arrival::Silent)?;
        Ok((Cow::Owned(image), migration))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("agents", &self.len())
            .finish_non_exhaustive()
    }
}
