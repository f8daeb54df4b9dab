//! Saving, restoring and reloading a crowd.

use std::borrow::Cow;

use super::Crowd;
use crate::brain::Brain;
use crate::save::{self, Arrival, Migration, Reload, Snapshot};

use crate::error::Error;
use crate::ids::AgentId;
use crate::log::Codebook;
use crate::recording::Call;
use crate::replication::Written;

impl Crowd {
    /// A copy of all that shapes its future. The log is no part of that.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::new();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), over an earlier one. This allocates only if the crowd
    /// has grown since, or has another brain.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.fill_with_store(&self.store);
    }

    /// Becomes what a snapshot holds, ids included. It runs no actions and logs nothing; entries
    /// that have not been cleared stay in the log.
    ///
    /// A snapshot of another version of the brain is migrated as by [`reload`](Self::reload),
    /// though here too without actions or entries. On an error nothing has changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        self.recorded(
            |_| Call::Restore(snapshot.clone()),
            |crowd| {
                let (image, migration) = snapshot.image(crowd.brain())?;
                crowd.jump(|store| match image {
                    Cow::Borrowed(image) => store.copy_state(&image.store),
                    Cow::Owned(image) => store.take_state(image.store),
                });
                Ok(migration)
            },
        )
    }

    /// A hash of all that a snapshot would hold, for spotting desyncs. It is the same on every
    /// platform, for every thread count, and after saving and restoring.
    pub fn checksum(&self) -> u64 {
        save::checksum(&self.store, false)
    }

    /// A snapshot of one agent alone.
    pub fn save_agent(&self, agent: AgentId) -> Result<Snapshot, Error> {
        let mut snapshot = Snapshot::new();
        snapshot.fill_with_agent(&self.agent(agent)?, None);
        Ok(snapshot)
    }

    /// Adds the one agent that a snapshot holds, from any crowd or machine, under a new id. It runs
    /// no actions, and logs only [`What::Spawn`](crate::What::Spawn). This crowd's params apply.
    pub fn spawn_saved(&mut self, snapshot: &Snapshot) -> Result<(AgentId, Migration), Error> {
        self.recorded(
            |_| Call::SpawnSaved(snapshot.clone()),
            |crowd| {
                let store = &mut crowd.store;
                let (saved, migration) = snapshot.only_agent(store.brain())?;
                let row = store.claim_row()?;
                store.fill_row(row, &saved.agent());
                let agent = store.view(row).id;
                store.raw_log_mut().push(agent, Codebook::SPAWN);
                crowd.feed_row(row, Written::NewAgent);
                Ok((agent, migration))
            },
        )
    }

    /// Makes an agent, which keeps its id, the one that a snapshot holds. It runs no actions and
    /// logs nothing. This crowd's params apply.
    pub fn restore_agent(
        &mut self,
        agent: AgentId,
        snapshot: &Snapshot,
    ) -> Result<Migration, Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(
            |_| Call::RestoreAgent(row, snapshot.clone()),
            |crowd| {
                let (saved, migration) = snapshot.only_agent(crowd.brain())?;
                crowd.store.unindex_row(row);
                crowd.store.fill_row(row, &saved.agent());
                crowd.feed_row(row, Written::KnownAgent);
                Ok(migration)
            },
        )
    }

    /// Swaps in another version of its brain, and carries every agent over by name.
    ///
    /// Agents keep their ids, states, times, variables and timers, and the host's overrides stay.
    /// Where a state is gone or a region is new, they enter the default: those entries are logged
    /// and run their actions. A state that is gone logs no exit, and entries about it that are
    /// still in the log are dropped, so that every handle there is one of the new brain's.
    pub fn reload(&mut self, brain: &Brain) -> Migration {
        self.recorded(
            |_| Call::Reload(brain.clone()),
            |crowd| crowd.migrate(brain),
        )
    }

    fn migrate(&mut self, brain: &Brain) -> Migration {
        self.feed_log();
        let reload = Reload::new(&self.store, brain, Arrival::Entered);
        if let Some(feed) = &mut self.feed {
            feed.reload(&self.store, brain, |log| reload.translate(log, &self.store));
            feed.skip_to_end(reload.unread());
        }
        reload.finish(&mut self.store)
    }
}
