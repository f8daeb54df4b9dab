//! Recording a crowd.

use super::call::{Call, Reach, write_brain};
use super::frames::{Kind, Writer};
use super::{LONGEST_CHAPTER, inputs};
use crate::agent::Blackboard;
use crate::store::Store;
use crate::wire::Put;

/// The fewest steps from one snapshot to the next.
const SHORTEST_CHAPTER: u64 = 60;

/// Calls make a frame of their own at this size, so that the bound holds without any steps.
const MOST_WAITING_BYTES: usize = 1 << 16;

/// How a crowd is recorded. By default there is no bound on the size, and steps count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordOptions {
    max_bytes: Option<u64>,
    first_step: u64,
}

impl RecordOptions {
    /// Ends the recording before the step that would take all its bytes, taken or not, past this.
    #[must_use]
    pub fn max_bytes(mut self, bytes: u64) -> Self {
        self.max_bytes = Some(bytes);
        self
    }

    /// Gives the present moment this number, so that steps are numbered as the game's are. It is
    /// at most 2⁶³.
    #[must_use]
    pub fn first_step(mut self, step: u64) -> Self {
        self.first_step = step.min(1 << 63);
        self
    }
}

/// Where a crowd keeps its recording.
#[derive(Default)]
pub(crate) struct RecorderSlot {
    recorder: Option<Box<Recorder>>,
    /// The last bytes of a recording that is full.
    left_over: Vec<u8>,
}

/// Two crowds cannot write one file, so a clone is not recorded.
impl Clone for RecorderSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Recorder {
    file: Writer,
    /// The variables as a playback has them at this point.
    known: Blackboard,
    step: u64,
    chapter_start: u64,
    /// How many more bytes the steps must take before they outweigh the last snapshot.
    chapter_debt: u64,
}

impl Recorder {
    fn new(store: &Store, options: RecordOptions) -> Self {
        let mut recorder = Self {
            file: Writer::new(options.max_bytes.unwrap_or(u64::MAX)),
            known: store.board.clone(),
            step: options.first_step,
            chapter_start: 0,
            chapter_debt: 0,
        };
        write_brain(store.brain(), &mut recorder.file.content);
        recorder.file.close(Kind::Brain);
        recorder.start_chapter(store);
        recorder
    }

    fn start_chapter(&mut self, store: &Store) {
        self.file.content.put_integer(self.step);
        self.file
            .content
            .put_block(&crate::save::write(store, false));
        self.chapter_debt = self.file.close(Kind::Snapshot);
        self.chapter_start = self.step;
    }

    fn close(&mut self, kind: Kind) {
        if !self.file.content.is_empty() {
            self.chapter_debt = self.chapter_debt.saturating_sub(self.file.close(kind));
        }
    }

    /// Writes a call with the inputs that it may read. Returns the row that it may write, if that
    /// is only one.
    fn before(&mut self, call: &Call, store: &Store) -> Option<usize> {
        let (read, written) = match call.reach() {
            Reach::Nobody => (0..0, None),
            Reach::Row(row) => (row..row + 1, Some(row)),
            Reach::Newcomer => {
                let reused = store.free.last().map(|&row| row as usize);
                (0..0, Some(reused.unwrap_or(store.rows)))
            }
            Reach::Everybody => (0..store.rows, None),
        };
        inputs::write(&self.known, &store.board, read, &mut self.file.content);
        if let Call::Reload(_) = call {
            self.close(Kind::Calls);
        }
        call.write(&mut self.file.content);
        written
    }

    fn after(&mut self, call: &Call, written: Option<usize>, store: &Store) {
        let board = &store.board;
        if !self.known.brain.is_same(&board.brain) {
            self.known = Blackboard::new(&board.brain, board.rows);
        } else if self.known.rows != board.rows {
            self.known.grow(board.rows);
        }
        if let Reach::Everybody = call.reach() {
            self.known.copy_values(board);
        } else if let Some(row) = written.filter(|&row| row < store.rows) {
            self.known.copy_row(row, board, row);
        }
        match call {
            Call::Step(_) => self.end_step(store),
            Call::Reload(_) => self.close(Kind::Brain),
            _ if self.file.content.len() >= MOST_WAITING_BYTES => self.close(Kind::Calls),
            _ => {}
        }
    }

    fn end_step(&mut self, store: &Store) {
        self.close(Kind::Step);
        self.step += 1;
        let steps = self.step - self.chapter_start;
        if steps >= LONGEST_CHAPTER || steps >= SHORTEST_CHAPTER && self.chapter_debt == 0 {
            self.start_chapter(store);
        }
    }
}

impl RecorderSlot {
    pub fn start(&mut self, store: &Store, options: RecordOptions) {
        self.left_over.clear();
        self.recorder = Some(Box::new(Recorder::new(store, options)));
        self.drop_if_ended();
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Writes a call that is about to be made. The result goes to [`after`](Self::after).
    pub fn before(&mut self, call: &Call, store: &Store) -> Option<usize> {
        self.recorder.as_mut()?.before(call, store)
    }

    pub fn after(&mut self, call: &Call, written: Option<usize>, store: &Store) {
        if let Some(recorder) = &mut self.recorder {
            recorder.after(call, written, store);
        }
        self.drop_if_ended();
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(match &mut self.recorder {
            Some(recorder) => &mut recorder.file.untaken,
            None => &mut self.left_over,
        })
    }

    pub fn stop(&mut self, store: &Store) {
        if let Some(recorder) = &mut self.recorder {
            let content = &mut recorder.file.content;
            inputs::write(&recorder.known, &store.board, 0..store.rows, content);
            recorder.close(Kind::Calls);
            recorder.file.end(Kind::Stopped);
        }
        self.drop_if_ended();
    }

    fn drop_if_ended(&mut self) {
        if let Some(recorder) = self.recorder.take_if(|recorder| recorder.file.has_ended) {
            self.left_over = recorder.file.untaken;
        }
    }
}
