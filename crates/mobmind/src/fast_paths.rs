//! A switch and a counter for each fast path, so that tests can compare it with the rules.
//!
//! They exist only with the cargo feature `test-switches`, which this crate's own tests turn on.
//! They are no part of the public API.

/// Work that is done in another way than by the rules, with the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FastPath {
    /// A crowd tries a condition on many agents at once.
    Filter,
    /// A crowd applies a transition or timed entry whose effect it worked out ahead.
    Plan,
    /// A crowd tries the one transition whose guard passed, and looks for no other.
    OnlyTransition,
    /// A crowd lets the rules choose for an agent, and has a plan for the move that they chose.
    Route,
    /// A crowd passes over the agents for which a `pick` or a `best` has no option.
    Options,
    /// A crowd notes that a held condition has changed, without running the agent's step.
    Watch,
    /// A crowd wakes an agent whose delays have fixed bounds, without asking the rules for their lengths.
    FixedAlarms,
    /// When a duration changes, a crowd only wakes the agents in the states that use it.
    Retiming,
    /// A crowd logs the usual start of a spawn as one packed entry.
    FoldedSpawn,
    /// The rules log the repeats of a chain that never ends, without running them.
    RepeatedRounds,
    /// A machine skips the rules in a step that has nothing to do.
    NothingDue,
    /// A machine restarts a timer without the rules, in a step that has nothing else to do.
    OnlyTimer,
    /// A machine calls a step's hooks straight from the log, without the hook queue.
    DirectHooks,
}

#[cfg(not(feature = "test-switches"))]
impl FastPath {
    #[inline(always)]
    pub(crate) fn all_are_on() -> bool {
        true
    }

    #[inline(always)]
    pub(crate) fn is_on(self) -> bool {
        true
    }

    #[inline(always)]
    pub(crate) fn count(self, _runs: usize) {}
}

#[cfg(feature = "test-switches")]
thread_local! {
    /// A bit for each path.
    static OFF: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
    static RUNS: [std::cell::Cell<usize>; FastPath::ALL.len()] =
        const { [const { std::cell::Cell::new(0) }; FastPath::ALL.len()] };
}

#[cfg(feature = "test-switches")]
impl FastPath {
    /// Every fast path.
    pub const ALL: [Self; 13] = [
        Self::Filter,
        Self::Plan,
        Self::OnlyTransition,
        Self::Route,
        Self::Options,
        Self::Watch,
        Self::FixedAlarms,
        Self::Retiming,
        Self::FoldedSpawn,
        Self::RepeatedRounds,
        Self::NothingDue,
        Self::OnlyTimer,
        Self::DirectHooks,
    ];

    /// Does some work with these paths off, on this thread. A crowd keeps the switches that it was
    /// made with; the rules and a machine look at them as they run.
    pub fn without<T>(paths: &[Self], work: impl FnOnce() -> T) -> T {
        let bits = paths.iter().map(|&path| 1 << path as u32);
        let before = OFF.replace(bits.fold(OFF.get(), |all, bit| all | bit));
        let result = work();
        OFF.set(before);
        result
    }

    /// How often it has run on this thread.
    pub fn runs(self) -> usize {
        RUNS.with(|runs| runs[self as usize].get())
    }

    pub(crate) fn all_are_on() -> bool {
        OFF.get() == 0
    }

    pub(crate) fn is_on(self) -> bool {
        OFF.get() & 1 << self as u32 == 0
    }

    pub(crate) fn count(self, more: usize) {
        RUNS.with(|runs| runs[self as usize].update(|runs| runs + more));
    }
}
