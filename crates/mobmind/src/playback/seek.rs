//! Playing a recording.

use std::fmt;

use super::remake::remake;
use super::{Chapter, Recording};
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::error::DecodeError;
use crate::log::Packed;
use crate::recording::call::{Call, INPUT, read_brain};
use crate::recording::frames::Kind;
use crate::recording::inputs;
use crate::save::Snapshot;
use crate::value::Value;
use crate::wire::{Decoded, require};

/// A crowd may take this much memory, and so many times the size of its file besides.
const FREE_MEMORY: u64 = 256 << 20;
const MEMORY_PER_BYTE: u64 = 256;

/// How far before its goal a seek backwards leaves a waypoint.
const WAYPOINT_LEAD: u64 = 20;

/// A recorded crowd, at any of its steps.
#[derive(Clone)]
pub struct Playback {
    recording: Recording,
    crowd: Crowd,
    step: u64,
    /// The frame that the crowd's brain came from.
    brain: usize,
    /// The frame to play next, while the crowd stands exactly at `step`.
    next: Option<usize>,
    /// An earlier step. One seek backwards is mostly followed by another.
    waypoint: Option<Box<Self>>,
}

impl Playback {
    pub(super) fn new(recording: Recording) -> Decoded<Self> {
        let start = recording.0.chapters[0];
        let mut playback = Self {
            crowd: Crowd::new(&brain_at(&recording, start.brain)?),
            step: start.step,
            brain: start.brain,
            next: None,
            waypoint: None,
            recording,
        };
        playback.open(start)?;
        Ok(playback)
    }

    /// The crowd just after [`step`](Self::step). Its log has all that happened since the step
    /// before. A clone of it can be run on from here.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The step that it stands at.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Goes to a step, or to the nearest that the recording has.
    ///
    /// # Errors
    /// The file matches its checksums, but holds what cannot be played, such as a brain that this
    /// release refuses. The playback is then at the last step before that.
    pub fn seek(&mut self, step: u64) -> Result<(), DecodeError> {
        let step = step.clamp(self.recording.first_step(), self.recording.last_step());
        let start = self.recording.chapter_before(step);
        let mut played = Ok(());
        if self.next.is_none() || !(start.step..=step).contains(&self.step) {
            let is_backwards = step < self.step;
            let is_on_the_way = |from: &Self| (start.step..step).contains(&from.step);
            match self.waypoint.take().filter(|from| is_on_the_way(from)) {
                Some(waypoint) => *self = *waypoint,
                None => self.open(start)?,
            }
            played = self.play_to(step.saturating_sub(WAYPOINT_LEAD));
            if is_backwards && played.is_ok() {
                self.waypoint = Some(Box::new(self.clone()));
            }
        }
        let played = played.and_then(|()| self.play_to(step));
        if played.is_err() {
            let last_whole = self.step;
            self.open(start)?;
            self.play_to(last_whole)?;
        }
        played
    }

    /// Goes to the last step, and then makes the calls that came after it. The log has theirs too.
    pub fn seek_end(&mut self) -> Result<(), DecodeError> {
        let last_step = self.recording.last_step();
        self.seek(last_step)?;
        let played = self.play_frames();
        self.next = None;
        played.or_else(|error| self.seek(last_step).and(Err(error)))
    }

    /// On an error nothing has changed.
    fn open(&mut self, start: Chapter) -> Decoded<()> {
        let (_, mut reader) = self.recording.frame(start.snapshot).ok_or(MISSING)?;
        reader.integer()?;
        let snapshot = Snapshot::from_bytes(reader.block()?)?;
        reader.finish()?;
        let brain = match start.brain == self.brain {
            true => self.crowd.brain().clone(),
            false => brain_at(&self.recording, start.brain)?,
        };
        self.check_memory(&brain, snapshot.rows(), 0)?;
        let mut crowd = Crowd::new(&brain);
        crowd.restore(&snapshot).map_err(|_| MISSING)?;
        (self.crowd, self.brain) = (crowd, start.brain);
        (self.step, self.next) = (start.step, Some(start.snapshot + 1));
        Ok(())
    }

    fn play_to(&mut self, step: u64) -> Decoded<()> {
        while self.step < step {
            self.crowd.clear_log();
            self.play_frames()?;
            self.step += 1;
        }
        Ok(())
    }

    /// Plays up to the end of a step, or of the file.
    fn play_frames(&mut self) -> Decoded<()> {
        let recording = self.recording.clone();
        let mut position = self.next.take().ok_or(MISSING)?;
        while let Some((kind, mut reader)) = recording.frame(position) {
            match kind {
                Kind::Brain => {
                    self.make(Call::Reload(read_brain(reader)?))?;
                    self.brain = position;
                }
                Kind::Calls | Kind::Step => {
                    while !reader.is_empty() {
                        match reader.integer()? {
                            INPUT => inputs::play(&mut reader, &mut self.crowd.store)?,
                            tag => {
                                let call = Call::read(tag, &mut reader, &self.crowd.store)?;
                                let ends_step = kind == Kind::Step && reader.is_empty();
                                let is_step = matches!(call, Call::Step(_));
                                require(is_step == ends_step, "a step is out of place")?;
                                self.make(call)?;
                            }
                        }
                    }
                }
                Kind::Snapshot | Kind::Stopped | Kind::Full => {}
            }
            position += 1;
            if kind == Kind::Step {
                break;
            }
        }
        self.next = Some(position);
        Ok(())
    }

    fn make(&mut self, call: Call) -> Decoded<()> {
        let (brain, rows) = call.demand(&self.crowd.store);
        self.check_memory(brain, rows, self.crowd.store.raw_log().packed.len())?;
        // The host got the same error, and went on.
        _ = remake(call, &mut self.crowd);
        Ok(())
    }

    /// A few bytes can ask for a row, and a row of some brains takes a megabyte.
    fn check_memory(&self, brain: &Brain, rows: usize, logged: usize) -> Decoded<()> {
        let chart = brain.chart();
        let row = brain.layout().runs.end
            + size_of::<Value>() * (chart.vars.len() + 3 * chart.params.len())
            + chart.states.len() / 8;
        let needed = rows as u64 * row as u64 + (logged * size_of::<Packed>()) as u64;
        let allowed = FREE_MEMORY + MEMORY_PER_BYTE * self.recording.0.bytes.len() as u64;
        require(needed <= allowed, "it asks for too much memory")
    }
}

const MISSING: DecodeError = DecodeError::Malformed("a part is missing");

fn brain_at(recording: &Recording, frame: usize) -> Decoded<Brain> {
    read_brain(recording.frame(frame).ok_or(MISSING)?.1)
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback")
            .field("step", &self.step)
            .field("crowd", &self.crowd)
            .finish_non_exhaustive()
    }
}
