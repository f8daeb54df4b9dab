//! Saving, restoring and reloading a machine, as a crowd of one.

use super::scratch::Scratch;
use super::single::SingleAgent;
use super::{Machine, StateKey};
use crate::agent::{Agent, Blackboard, Slots};
use crate::brain::Brain;
use crate::error::Error;
use crate::save::{Image, Migration, Snapshot};
use crate::store::Store;

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// A copy of all that shapes its future, but for the data in its state objects, which is the
    /// game's. A crowd can take it in with [`Crowd::spawn_saved`](crate::Crowd::spawn_saved).
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::new();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), over an earlier one, without allocating.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.fill_with_agent(&self.single.agent(), self.single.unstarted);
    }

    /// Becomes the machine, or the one agent, that a snapshot holds, as [`Crowd::restore`](crate::Crowd::restore) does.
    /// No hook is called.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Migration, Error> {
        if let Some(lone) = snapshot.lone(self.brain()) {
            self.single
                .jump(|single| single.take_agent(&lone.agent(), lone.unstarted));
            return Ok(Migration::default());
        }
        let (image, migration) = snapshot.image(self.brain())?;
        let row = (!image.is_unstarted)
            .then(|| image.only_row())
            .transpose()?;
        self.single
            .jump(|single| single.take_row(&image.store, row));
        Ok(migration)
    }

    /// A hash of all that a snapshot would hold, for spotting desyncs.
    pub fn checksum(&self) -> u64 {
        self.single.image().checksum()
    }

    /// Swaps in another version of its brain, as [`Crowd::reload`](crate::Crowd::reload) does, and calls the hooks of
    /// the states that this moves it into. Hooks stay with the names that they were attached to.
    pub fn reload(&mut self, context: &mut C, brain: &Brain) -> Migration {
        let (image, mut migration) = self.single.image().reloaded(brain);
        self.single.reload_link(brain);
        self.single
            .take_row(&image.store, (!image.is_unstarted).then_some(0));
        let mut scratch = Scratch::borrow();
        // A replica's entries come from its authority.
        if !self.single.is_replica() {
            scratch.work.log.append(image.store.raw_log());
        }
        migration.note_fault(self.drain(context, scratch).give_back());
        migration
    }
}

impl SingleAgent {
    fn image(&self) -> Image {
        let mut image = Image::new(&self.board.brain);
        image.hold(&self.agent(), self.unstarted);
        image
    }

    /// Becomes another agent of its brain, clock included.
    fn take_agent(&mut self, agent: &Agent<'_>, unstarted: Option<u64>) {
        self.board.params.clone_from(&agent.board.params);
        self.board.copy_row(0, agent.board, agent.id.row());
        self.take_record(agent.record);
        (self.now, self.unstarted) = (agent.now, unstarted);
    }

    /// Two records of one brain differ in length if only one keeps its timed entries' runs.
    fn take_record(&mut self, record: &[u8]) {
        match record.len() == self.record.len() {
            true => self.record.copy_from_slice(record),
            false => self.record = record.into(),
        }
    }

    /// Becomes an agent of a crowd; without one, a machine that has yet to start.
    pub(super) fn take_row(&mut self, store: &Store, row: Option<usize>) {
        let (brain, layout) = (store.brain(), store.brain().layout());
        if !self.board.brain.is_same(brain) {
            self.board = Blackboard::new(brain, 1);
            self.record = layout.blank.as_slice().into();
        }
        self.board.params.clone_from(&store.board.params);
        if store.board.rows > 0 {
            self.board.copy_row(0, &store.board, row.unwrap_or(0));
        }
        // A machine is in no squad.
        self.board.set_squad(0, None);
        self.now = store.now;
        self.forget_step();
        self.unstarted = row.is_none().then_some(store.next_seed);
        match row.map(|row| store.view(row)) {
            Some(agent) => {
                self.take_record(agent.record);
                if agent.now != self.now {
                    self.record.shift_time(layout, self.now - agent.now);
                }
            }
            None => self.record.make_blank(layout),
        }
    }
}
