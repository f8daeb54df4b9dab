//! Recording a crowd.

use super::Crowd;
use crate::brain::Brain;
use crate::recording::{Call, RecordOptions};

impl Crowd {
    /// Starts a [`Recording`](crate::Recording) of all that is done to this crowd, in place of any
    /// under way. Its bytes gather in memory until they are taken. A clone is not recorded.
    pub fn start_recording(&mut self, options: RecordOptions) {
        self.recorder.start(&self.store, options);
    }

    /// Whether a recording was started, and has neither been stopped nor become full.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_recording()
    }

    /// The bytes recorded since they were last taken. Append them to the file, which can then be
    /// opened as it stands.
    pub fn take_recording(&mut self) -> Vec<u8> {
        self.recorder.take_bytes()
    }

    /// Ends the recording, and returns the bytes that have not been taken.
    pub fn stop_recording(&mut self) -> Vec<u8> {
        self.recorder.stop(&self.store);
        self.take_recording()
    }

    /// Makes a call, and records it if need be. Every call that changes a crowd comes through here.
    #[inline]
    pub(crate) fn recorded<T>(
        &mut self,
        call: impl FnOnce(&Brain) -> Call,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        match self.is_recording() {
            true => self.record(&call(self.brain()), make),
            false => make(self),
        }
    }

    #[cold]
    #[inline(never)]
    fn record<T>(&mut self, call: &Call, make: impl FnOnce(&mut Self) -> T) -> T {
        let written = self.recorder.before(call, &self.store);
        let result = make(self);
        self.recorder.after(call, written, &self.store);
        result
    }
}
