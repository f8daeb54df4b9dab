//! Writing recordings, and their bytes.
//!
//! A crowd is deterministic, so a recording is its brain, its state at the start, and each `call`
//! that the host made. Writes to variables are not caught as they happen: the `recorder` finds them
//! as `inputs` that differ from a copy. Snapshots along the way let playback start nearby. The
//! file is a row of `frames`, each with its own checksum.

pub(crate) mod call;
pub(crate) mod frames;
pub(crate) mod inputs;
mod recorder;

pub(crate) use call::{Call, Newcomer};
pub use recorder::RecordOptions;
pub(crate) use recorder::RecorderSlot;

/// The most steps from one snapshot to the next, and so the most that a seek plays.
pub(crate) const LONGEST_CHAPTER: u64 = 600;
