//! When `at` and `every` entries run.
//!
//! While their lengths stay as they were on entry, that follows from the time in the state. Before
//! a length changes, the record is made to **keep runs**: when each entry last ran.

use super::Run;
use crate::agent::{Agent, Slots};
use crate::brain::TimedSlots;
use crate::chart::{Schedule, StateIndex};
use crate::time::{NEVER, Ticks};

impl Agent<'_> {
    #[inline]
    pub(crate) fn keeps_runs(&self) -> bool {
        self.record.len() > self.layout().runs.start
    }

    /// The time in state at which an entry next runs, given that its steps have come to `time`.
    /// It is not after `time` if its length has been cut so that it is overdue.
    #[inline(always)]
    pub(crate) fn next_run(&self, timed: &TimedSlots, time: Ticks) -> Option<Ticks> {
        let (length, head_start) = self.rhythm(timed);
        match (
            self.keeps_runs().then(|| self.record.ticks(timed.last_run)),
            timed.schedule,
        ) {
            (None, Schedule::Once) => (length > time).then_some(length),
            (None, _) => Some(time + length - (time + head_start) % length),
            (Some(NEVER), _) => Some(length - head_start),
            (Some(_), Schedule::Once) => None,
            (Some(last), _) => Some(last + length),
        }
    }

    /// Its length, and how much sooner than that it first runs.
    #[inline(always)]
    fn rhythm(&self, timed: &TimedSlots) -> (Ticks, Ticks) {
        let length = self.length(timed.wait).max(1);
        (
            length,
            timed.phase.map_or(0, |draw| self.share(length, draw)),
        )
    }

    /// When an entry last ran, in a state that has come to `time`. For an `at`, any run counts as 0.
    pub(crate) fn last_run(&self, timed: &TimedSlots, time: Ticks) -> Option<Ticks> {
        match self.keeps_runs() {
            true => Some(self.record.ticks(timed.last_run)).filter(|&last| last != NEVER),
            false => self.regular_last_run(timed, time),
        }
    }

    /// The same, had its length never changed.
    pub(crate) fn regular_last_run(&self, timed: &TimedSlots, time: Ticks) -> Option<Ticks> {
        let (length, head_start) = self.rhythm(timed);
        (time + head_start >= length).then(|| match timed.schedule {
            Schedule::Once => 0,
            Schedule::Every | Schedule::Staggered => time - (time + head_start) % length,
        })
    }

    /// Whether a timed action falls in the step of `step` ticks that brought its state to `time`.
    /// Never for a state that was entered during that step.
    #[inline(always)]
    pub(crate) fn is_due(&self, timed: &TimedSlots, time: Ticks, step: Ticks) -> bool {
        time >= step
            && self
                .next_run(timed, time - step)
                .is_some_and(|next| next <= time)
    }

    /// Each entry of the states that it has, with the time in its state.
    fn timed_entries(&self) -> impl Iterator<Item = (&TimedSlots, Ticks)> {
        self.present().flat_map(move |state| {
            let entries = self.layout().state(state).timed.iter();
            entries.map(move |timed| (timed, self.ticks_present(state)))
        })
    }

    /// Whether it could do without keeping runs.
    pub(crate) fn is_regular(&self) -> bool {
        !self.keeps_runs()
            || self.timed_entries().all(|(timed, time)| {
                self.last_run(timed, time) == self.regular_last_run(timed, time)
            })
    }

    pub(crate) fn record_with_runs(&self) -> Box<[u8]> {
        let mut record = vec![0; self.layout().runs.end];
        self.copy_record(&mut record);
        record.into()
    }

    /// Copies its record into one that may or may not keep runs.
    pub(crate) fn copy_record(&self, to: &mut [u8]) {
        let size = to.len().min(self.record.len());
        to[..size].copy_from_slice(&self.record[..size]);
        if to.len() > size {
            for (timed, time) in self.timed_entries() {
                to.set_ticks(timed.last_run, self.last_run(timed, time).unwrap_or(NEVER));
            }
        }
    }
}

impl Run<'_> {
    /// Notes that a due entry runs. One that was overdue counts its next period from now.
    #[inline]
    pub fn note_run(&mut self, timed: &TimedSlots, time: Ticks, step: Ticks) {
        let agent = self.agent();
        if let Some(due) = agent
            .keeps_runs()
            .then(|| agent.next_run(timed, time))
            .flatten()
        {
            let last = match timed.schedule {
                Schedule::Once => 0,
                _ if due <= time - step => time,
                _ => time - (time - due) % agent.rhythm(timed).0,
            };
            self.record.set_ticks(timed.last_run, last);
        }
    }

    #[inline]
    pub(super) fn forget_runs(&mut self, state: StateIndex) {
        if self.agent().keeps_runs() {
            for timed in &self.layout.state(state).timed {
                self.record.set_ticks(timed.last_run, NEVER);
            }
        }
    }
}
