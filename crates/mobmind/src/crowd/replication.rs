//! A crowd as an authority.

use super::Crowd;
use crate::replication::{Feed, SendWhen, Written};
use crate::store::Store;

impl Crowd {
    /// A message with all that has happened since the last delta, for every
    /// [`Replica`](crate::Replica). They must get each delta once, and in order.
    ///
    /// Clearing the log loses nothing: from the first delta or full sync on, the crowd keeps its
    /// own copy of the entries. The first delta leads from an empty crowd, and has the entries that
    /// are still in the log.
    pub fn delta(&mut self) -> Vec<u8> {
        self.with_feed(|feed, store| feed.delta(store, SendWhen::Always))
            .unwrap_or_default()
    }

    /// Like [`delta`](Self::delta), unless only time has passed.
    pub fn delta_if_changed(&mut self) -> Option<Vec<u8>> {
        self.with_feed(|feed, store| feed.delta(store, SendWhen::IfChanged))
    }

    /// A message with the whole crowd as it is now, for a replica that joins or has missed a delta.
    /// The next delta follows on from it, for that replica and all others alike.
    pub fn full_sync(&mut self) -> Vec<u8> {
        if self.feed.is_none() {
            self.with_feed(Feed::skip_the_past);
        }
        self.with_feed(Feed::full_sync)
    }

    fn with_feed<T>(&mut self, work: impl FnOnce(&mut Feed, &Store) -> T) -> T {
        let new = || Box::new(Feed::new(self.store.brain()));
        work(self.feed.get_or_insert_with(new), &self.store)
    }

    /// Stops recording and making messages.
    pub(crate) fn stop_leading(&mut self) {
        self.recorder.stop(&self.store);
        self.feed = None;
    }

    /// Called before the clock moves or the log is cleared.
    #[inline]
    pub(crate) fn feed_log(&mut self) {
        if self.feed.is_some() {
            self.with_feed(Feed::take_note);
        }
    }

    /// Called after an agent's states have changed with nothing in the log. Replicas must catch up before
    /// its next entries, which leave states that they have not seen it enter.
    pub(crate) fn feed_row(&mut self, row: usize, written: Written) {
        if self.feed.is_some() {
            self.with_feed(|feed, store| feed.note_row(store, row, written));
        }
    }

    /// Makes a change that the log says nothing of, and that may turn back the clock and the ids.
    pub(crate) fn jump(&mut self, change: impl FnOnce(&mut Store)) {
        if self.feed.is_none() {
            return change(&mut self.store);
        }
        self.with_feed(|feed, store| feed.close_part(store, SendWhen::IfTimePassed));
        change(&mut self.store);
        self.with_feed(Feed::close_whole);
    }
}
