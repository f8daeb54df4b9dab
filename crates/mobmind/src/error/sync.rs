//! Why a replica refuses a message.

use std::fmt;

use super::{DecodeError, Quoted};

/// Why a [`Replica`](crate::Replica) refused a message. It is as it was before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SyncError {
    /// A delta came, but the replica has yet to have a full sync.
    NotSynced,
    /// An earlier delta is missing. A full sync mends this.
    #[non_exhaustive]
    Gap {
        /// The number that was due.
        expected: u64,
        /// The number that came.
        found: u64,
    },
    /// The replica is already past this message. If its authority has started afresh, a full sync
    /// mends this.
    #[non_exhaustive]
    Duplicate {
        /// The number that was due.
        expected: u64,
        /// The number that came.
        found: u64,
    },
    /// The authority runs another brain, or another version of this one.
    #[non_exhaustive]
    DifferentBrain {
        /// The name of the replica's brain.
        ours: String,
        /// The name of the authority's. Only a full sync, or the first delta of a brain, tells it.
        theirs: Option<String>,
    },
    /// The bytes are not a sound message.
    Malformed(DecodeError),
}

impl From<DecodeError> for SyncError {
    fn from(error: DecodeError) -> Self {
        Self::Malformed(error)
    }
}

impl fmt::Display for SyncError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSynced => f.write_str("the replica needs a full sync before it takes a delta"),
            Self::Gap { expected, found } => write!(
                f,
                "gap: delta {expected} was due but {found} came; the replica needs a full sync"
            ),
            Self::Duplicate { expected, found } => write!(
                f,
                "duplicate: delta {expected} was due but {found} came, which is in the past"
            ),
            Self::DifferentBrain { ours, theirs } => match theirs {
                Some(theirs) if theirs != ours => write!(
                    f,
                    "the authority runs the brain {}, and the replica has {}",
                    Quoted(theirs),
                    Quoted(ours)
                ),
                _ => write!(
                    f,
                    "the authority's brain differs from the replica's {}",
                    Quoted(ours)
                ),
            },
            Self::Malformed(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SyncError {}
