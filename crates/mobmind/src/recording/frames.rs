//! A recording's bytes.
//!
//! After the mark and the version come frames. A frame's head is three 32-bit words: the length of
//! its body, a checksum of the body, and a checksum of those two with the last word of the head
//! before. So an altered length is not taken for a cut, and frames cannot be dropped or swapped.
//! The last byte of a body is its kind.

use std::ops::Range;

use crate::error::DecodeError;
use crate::wire::{Decoded, Format, Reader, hash};

const FORMAT: Format = Format {
    name: "recording",
    mark: b"MOBREC",
    version: 1,
};

const HEAD: usize = 12;

/// The size of a frame that holds nothing, such as the last.
const EMPTY_FRAME: u64 = HEAD as u64 + 1;

/// None is zero: a power cut can leave zeros in place of the end of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A brain's sources. Each but the first is a reload.
    Brain = 1,
    /// The number of the step just taken, and a save.
    Snapshot,
    Calls,
    /// Calls, of which the last is a step.
    Step,
    Stopped,
    Full,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Brain,
        Self::Snapshot,
        Self::Calls,
        Self::Step,
        Self::Stopped,
        Self::Full,
    ];
}

pub(crate) struct Frame {
    pub kind: Kind,
    content: Range<usize>,
}

impl Frame {
    pub fn reader<'a>(&self, file: &'a [u8]) -> Reader<'a> {
        Reader(&file[self.content.clone()])
    }
}

fn link(previous: u32, length: u32, sum: u32) -> u32 {
    hash([previous, length, sum].map(u32::to_le_bytes).as_flattened()) as u32
}

/// All the whole frames of a file.
pub(crate) fn split(file: &[u8]) -> Decoded<Vec<Frame>> {
    FORMAT.open(file)?;
    let written = file.iter().rposition(|&byte| byte != 0);
    let file = &file[..written.map_or(0, |last| last + 1)];
    let mut rest = Reader(FORMAT.open(file)?);
    let (mut frames, mut previous) = (Vec::new(), 0);
    while rest.0.len() >= HEAD {
        let mut word = || rest.array().map(u32::from_le_bytes);
        let (length, sum, seal) = (word()?, word()?, word()?);
        if seal != link(previous, length, sum) {
            return Err(DecodeError::Damaged);
        }
        let start = file.len() - rest.0.len();
        let Ok(body) = rest.bytes(length as usize) else {
            break;
        };
        if sum != hash(body) as u32 {
            return Err(DecodeError::Damaged);
        }
        let kind = (Kind::ALL.into_iter()).find(|&kind| body.last() == Some(&(kind as u8)));
        frames.push(Frame {
            kind: kind.ok_or(DecodeError::Malformed("a part is of an unknown kind"))?,
            content: start..start + body.len() - 1,
        });
        previous = seal;
    }
    Ok(frames)
}

/// Writes frames until one does not fit.
pub(crate) struct Writer {
    /// What the host has yet to take.
    pub untaken: Vec<u8>,
    /// What the next frame will hold.
    pub content: Vec<u8>,
    /// How many more bytes the file may have.
    room: u64,
    previous: u32,
    pub has_ended: bool,
}

impl Writer {
    pub fn new(max_bytes: u64) -> Self {
        let begin = FORMAT.begin();
        let room = max_bytes.saturating_sub(begin.len() as u64);
        let has_ended = room < EMPTY_FRAME;
        Self {
            untaken: if has_ended { Vec::new() } else { begin },
            content: Vec::new(),
            room,
            previous: 0,
            has_ended,
        }
    }

    /// Makes a frame of the content, and returns its size.
    pub fn close(&mut self, kind: Kind) -> u64 {
        let size = self.content.len() as u64 + EMPTY_FRAME;
        if size + EMPTY_FRAME > self.room || size > u32::MAX.into() {
            self.end(Kind::Full);
        }
        self.write(kind);
        size
    }

    pub fn end(&mut self, kind: Kind) {
        self.content.clear();
        self.write(kind);
        self.has_ended = true;
    }

    fn write(&mut self, kind: Kind) {
        if !self.has_ended {
            self.content.push(kind as u8);
            let (length, sum) = (self.content.len() as u32, hash(&self.content) as u32);
            self.previous = link(self.previous, length, sum);
            let head = [length, sum, self.previous].map(u32::to_le_bytes);
            self.untaken.extend_from_slice(head.as_flattened());
            self.untaken.extend_from_slice(&self.content);
            self.room -= HEAD as u64 + u64::from(length);
        }
        self.content.clear();
    }
}
