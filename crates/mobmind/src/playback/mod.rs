//! Opening a recording, and playing it.

mod remake;
mod seek;

use std::fmt;
use std::sync::Arc;

pub use seek::Playback;

use crate::error::DecodeError;
use crate::recording::LONGEST_CHAPTER;
use crate::recording::frames::{self, Frame, Kind};
use crate::wire::{Decoded, Reader, require};

/// All that happened to a crowd for a while. Cloning is cheap.
///
/// ```
/// use mobmind::{Brain, Crowd, RecordOptions, Recording};
///
/// let brain = Brain::from_toml(r#"
///     [state.windup]
///     go = [{ to = "dash", after = "0.5s" }]
///     [state.dash]
/// "#)?;
/// let mut crowd = Crowd::new(&brain);
/// let charger = crowd.spawn()?;
/// crowd.start_recording(RecordOptions::default());
/// for _ in 0..60 {
///     crowd.step(1.0 / 60.0)?;
/// }
/// let file = crowd.stop_recording();
///
/// let mut playback = Recording::from_bytes(&file)?.play()?;
/// playback.seek(30)?;
/// assert!(playback.crowd().agent(charger)?.is_in("dash"));
/// playback.seek(29)?;
/// assert!(playback.crowd().agent(charger)?.is_in("windup"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Recording(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    frames: Vec<Frame>,
    /// Never empty, and in order of time.
    chapters: Vec<Chapter>,
    last_step: u64,
    ending: Ending,
}

/// A place that playing can start from.
#[derive(Clone, Copy)]
struct Chapter {
    step: u64,
    /// The frames that hold its brain and its snapshot.
    brain: usize,
    snapshot: usize,
}

/// Why a recording ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The host stopped it.
    Stopped,
    /// It reached [`RecordOptions::max_bytes`](crate::RecordOptions::max_bytes).
    Full,
    /// The rest is missing: the game crashed, or is still recording.
    CutShort,
}

impl Recording {
    /// Checks all of a file against its checksums. One that was cut short opens up to the cut.
    ///
    /// This copies the bytes, which `Recording::try_from(Vec<u8>)` does not.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::try_from(bytes.to_vec())
    }

    /// The number that stands for the moment at which recording began.
    pub fn first_step(&self) -> u64 {
        self.0.chapters[0].step
    }

    /// The number of the last step. Each [`Crowd::step`](crate::Crowd::step) counts one.
    pub fn last_step(&self) -> u64 {
        self.0.last_step
    }

    /// Why it ends there.
    pub fn ending(&self) -> Ending {
        self.0.ending
    }

    /// A playback that stands at the first step.
    pub fn play(&self) -> Result<Playback, DecodeError> {
        Playback::new(self.clone())
    }

    fn frame(&self, frame: usize) -> Option<(Kind, Reader<'_>)> {
        let frame = self.0.frames.get(frame)?;
        Some((frame.kind, frame.reader(&self.0.bytes)))
    }

    /// The latest start from which this step is played, as it must be to have its log.
    fn chapter_before(&self, step: u64) -> Chapter {
        let earlier = self.0.chapters.partition_point(|start| start.step < step);
        self.0.chapters[earlier.saturating_sub(1)]
    }
}

impl TryFrom<Vec<u8>> for Recording {
    type Error = DecodeError;

    fn try_from(bytes: Vec<u8>) -> Decoded<Self> {
        let frames = frames::split(&bytes)?;
        let ending = match frames.last().map(|frame| frame.kind) {
            Some(Kind::Stopped) => Ending::Stopped,
            Some(Kind::Full) => Ending::Full,
            _ => Ending::CutShort,
        };
        let (chapters, last_step) = index(&bytes, &frames)?;
        match (chapters.is_empty(), ending) {
            (false, _) => Ok(Self(Arc::new(Contents {
                bytes,
                frames,
                chapters,
                last_step,
                ending,
            }))),
            (true, Ending::CutShort) => Err(DecodeError::Damaged),
            (true, _) => Err(DecodeError::Malformed(
                "its size limit left no room for the brain and the first snapshot",
            )),
        }
    }
}

/// Finds the chapters and the last step.
fn index(bytes: &[u8], frames: &[Frame]) -> Decoded<(Vec<Chapter>, u64)> {
    const DISORDER: &str = "its parts are out of order";
    let (mut chapters, mut brain, mut step) = (Vec::<Chapter>::new(), 0, 0_u64);
    for (position, frame) in frames.iter().enumerate() {
        match (position, frame.kind) {
            (_, Kind::Stopped | Kind::Full) => require(position + 1 == frames.len(), DISORDER)?,
            (0, kind) => require(kind == Kind::Brain, DISORDER)?,
            (_, Kind::Snapshot) => {
                let stated = frame.reader(bytes).integer()?;
                require(position == 1 || stated == step, DISORDER)?;
                step = stated;
                chapters.push(Chapter {
                    step,
                    brain,
                    snapshot: position,
                });
            }
            (1, _) => return Err(DecodeError::Malformed(DISORDER)),
            (_, Kind::Brain) => brain = position,
            (_, Kind::Calls) => {}
            (_, Kind::Step) => {
                let is_near = |start: &Chapter| step - start.step < LONGEST_CHAPTER;
                require(
                    chapters.last().is_some_and(is_near),
                    "a snapshot is missing",
                )?;
                require(step < u64::MAX, "it has too many steps")?;
                step += 1;
            }
        }
    }
    Ok((chapters, step))
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("steps", &(self.first_step()..=self.last_step()))
            .field("ending", &self.ending())
            .finish_non_exhaustive()
    }
}
