//! Handles: names that were looked up once.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

const INDEX_BITS: u32 = 20;

/// A hash of a name above its index. The index is the fast way in; the hash shows when the
/// handle came from another version of the brain, and then finds the same name in this one.
#[derive(Clone, Copy)]
pub(crate) struct RawHandle(u64);

impl RawHandle {
    pub fn new(hash: u64, index: usize) -> Self {
        Self(hash << INDEX_BITS | index as u64)
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }

    #[inline]
    pub fn name_hash(self) -> u64 {
        self.0 >> INDEX_BITS
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It stands for a name, so it keeps working, and stays equal, after a reload.
        #[derive(Clone, Copy)]
        pub struct $id(pub(crate) RawHandle);

        impl $id {
            /// Its position among its kind in the brain that issued it, counting from 0.
            #[inline]
            pub fn index(self) -> usize {
                self.0.index()
            }
        }

        impl PartialEq for $id {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0.name_hash() == other.0.name_hash()
            }
        }

        impl Eq for $id {}

        impl Hash for $id {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.name_hash().hash(state);
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($id), self.index())
            }
        }
    )*};
}

handles! {
    /// A state. The root has index 0, and the others follow in document order.
    StateId;
    /// A transition, named by its owner and its place in the owner's list.
    TransitionId;
    /// An event that a brain takes or raises.
    EventId;
    /// A cue that a brain emits.
    CueId;
    /// A timer.
    TimerId;
    /// A param.
    ParamId;
    /// A variable of any type.
    VarId;
/// A task that a brain starts.
TaskId;
/// A step, named by its state and its place there.
StepId;
}

/// A variable known to hold `T`, which is `f32` or `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Var<T>(pub(crate) VarId, pub(crate) PhantomData<T>);

impl<T> Var<T> {
    /// The same variable, without its type.
    pub fn id(self) -> VarId {
        self.0
    }
}

/// One run of a task. Each agent numbers its own from 1, and the count is saved with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub(crate) u32);

impl Ticket {
    /// The ticket as an integer, which is never zero.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any other integer makes a ticket that is not running.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// An agent of a crowd. Once the agent is despawned its id is stale, and never names another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(u64);

impl AgentId {
    const ROW_BITS: u32 = 24;
    pub(crate) const MAX_ROWS: usize = 1 << Self::ROW_BITS;
    /// A row that reaches this generation is not used again.
    pub(crate) const MAX_GENERATION: u32 = (1 << 20) - 1;

    /// Generations count from 1, so that zero is never an agent.
    #[inline]
    pub(crate) const fn new(row: usize, generation: u32) -> Self {
        Self((generation as u64) << Self::ROW_BITS | row as u64)
    }

    #[inline]
    pub(crate) fn generation(self) -> u64 {
        self.0 >> Self::ROW_BITS
    }

    /// The agent's index in its crowd's columns. A later agent may take it over.
    #[inline]
    pub fn row(self) -> usize {
        (self.0 & (Self::MAX_ROWS as u64 - 1)) as usize
    }

    /// The id as one integer: never zero, and below 2⁵³.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any other integer makes a stale id.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.row(), self.generation())
    }
}

impl fmt::Debug for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AgentId({self})")
    }
}
