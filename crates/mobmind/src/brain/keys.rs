//! Looking up a name or a handle in a brain.

use super::Brain;
use crate::error::{Error, NameKind};
use crate::ids::{
    CueId, EventId, ParamId, StateId, StepId, TaskId, TimerId, TransitionId, Var, VarId,
};

/// A name, or the handle `Id` that was looked up from it. Handles are faster.
///
/// A state's name is its full dotted path, or any ending of it that is unique.
pub trait Key<Id>: Copy + sealed::Find<Id> {}

pub(crate) mod sealed {
    use super::{Brain, Error};

    pub trait Find<Id> {
        /// The index in this brain's table.
        fn find(self, brain: &Brain) -> Result<usize, Error>;

        /// The same, without the cost of explaining a miss.
        fn try_find(self, brain: &Brain) -> Option<usize>;
    }
}

macro_rules! keys {
    ($($id:ident: $kind:ident;)*) => {$(
        impl Key<$id> for $id {}
        impl sealed::Find<$id> for $id {
            #[inline(always)]
            fn find(self, brain: &Brain) -> Result<usize, Error> {
                // `ok_or` would make and drop an error on every call.
                match self.try_find(brain) {
                    Some(index) => Ok(index),
                    None => Err(Error::ForeignHandle(NameKind::$kind)),
                }
            }

            #[inline]
            fn try_find(self, brain: &Brain) -> Option<usize> {
                brain.names().by_handle(NameKind::$kind, self.0)
            }
        }

        impl<T: AsRef<str> + ?Sized> Key<$id> for &T {}
        impl<T: AsRef<str> + ?Sized> sealed::Find<$id> for &T {
            fn find(self, brain: &Brain) -> Result<usize, Error> {
                let (names, name) = (brain.names(), self.as_ref());
                let found = names.by_name(NameKind::$kind, name);
                found.ok_or_else(|| names.explain_miss(NameKind::$kind, name))
            }

            fn try_find(self, brain: &Brain) -> Option<usize> {
                brain.names().by_name(NameKind::$kind, self.as_ref())
            }
        }
    )*};
}

keys! {
    StateId: State;
    TransitionId: Transition;
    EventId: Event;
    CueId: Cue;
    TimerId: Timer;
    ParamId: Param;
    VarId: Variable;
TaskId: Task;
StepId: Step;
}

impl<T: Copy> Key<VarId> for Var<T> {}

impl<T> sealed::Find<VarId> for Var<T> {
    #[inline]
    fn find(self, brain: &Brain) -> Result<usize, Error> {
        self.0.find(brain)
    }

    #[inline]
    fn try_find(self, brain: &Brain) -> Option<usize> {
        self.0.try_find(brain)
    }
}
