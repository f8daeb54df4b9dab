//! A reload: a save, and a load under the new brain.

use super::load::{Arrival, load};
use super::names::NameTable;
use super::renaming::Renaming;
use super::{Image, Migration, format};
use crate::brain::Brain;
use crate::log::Log;
use crate::store::Store;

/// A store's agents under another brain, ready to take its place.
pub(crate) struct Reload {
    migrated: Store,
    migration: Migration,
    renaming: Renaming,
    unread: Log,
}

impl Reload {
    pub fn new(store: &Store, brain: &Brain, arrival: Arrival) -> Self {
        let (image, migration) = migrated(store, false, brain, arrival);
        let renaming = Renaming::new(&NameTable::of(store.brain()), brain);
        let unread = renaming.translate(store.log(), store.brain(), brain);
        Self {
            migrated: image.store,
            migration,
            renaming,
            unread,
        }
    }

    /// A log of the old store, in the new brain's codes.
    pub fn translate(&self, log: &Log, old: &Store) -> Log {
        self.renaming
            .translate(old.read(log), old.brain(), self.migrated.brain())
    }

    /// What the old store's log still held, translated.
    pub fn unread(&self) -> &Log {
        &self.unread
    }

    pub fn finish(self, store: &mut Store) -> Migration {
        let log = store.raw_log_mut();
        log.clear();
        log.append(&self.unread);
        log.append(self.migrated.raw_log());
        store.take_state(self.migrated);
        self.migration
    }
}

pub(super) fn migrated(
    store: &Store,
    is_unstarted: bool,
    brain: &Brain,
    arrival: Arrival,
) -> (Image, Migration) {
    load(&format::write(store, is_unstarted), brain, arrival)
        .expect("a save that was just written can be read")
}
