//! The short cuts of a body's step. Each changes exactly what the long way would.

/// A short cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FastPath {
    /// A body keeps the one member of a group without looking for others.
    Glance,
    /// A body goes on with its only task without reading the task again.
    Course,
    /// A swarm's body that has a plain course goes on in columns.
    Cruise,
}

#[cfg(not(feature = "test-switches"))]
impl FastPath {
    #[inline(always)]
    pub(crate) fn run(self, short_cut: impl FnOnce() -> bool) -> bool {
        short_cut()
    }
}

#[cfg(feature = "test-switches")]
thread_local! {
    static OFF: std::cell::Cell<Option<FastPath>> = const { std::cell::Cell::new(None) };
    static RUNS: std::cell::RefCell<[usize; 3]> = const { std::cell::RefCell::new([0; 3]) };
}

#[cfg(feature = "test-switches")]
impl FastPath {
    /// Does some work with it off, on this thread.
    pub fn without<T>(self, work: impl FnOnce() -> T) -> T {
        let before = OFF.replace(Some(self));
        let result = work();
        OFF.set(before);
        result
    }

    /// How often it has run on this thread.
    pub fn runs(self) -> usize {
        RUNS.with_borrow(|runs| runs[self as usize])
    }

    pub(crate) fn run(self, short_cut: impl FnOnce() -> bool) -> bool {
        let has_run = OFF.get() != Some(self) && short_cut();
        RUNS.with_borrow_mut(|runs| runs[self as usize] += usize::from(has_run));
        has_run
    }
}
