//! The C strings and small numbers that stand for a crowd's states, cues, tasks and text data.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::hash::Hash;

use mobmind::{Brain, CueId, Datum, StateId, TaskId};

use crate::status::c_string;

/// Names are only ever added, so that ids and pointers outlive reloads.
#[derive(Default)]
pub struct Names {
    texts: Vec<CString>,
    states: Table<StateId>,
    cues: Table<CueId>,
    tasks: Table<TaskId>,
    data: HashMap<String, u32>,
}

struct Table<Handle> {
    /// By index in the current brain, which spares the log a hash for each entry.
    current: Vec<(Handle, u32)>,
    all: HashMap<Handle, u32>,
}

impl<Handle> Default for Table<Handle> {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            all: HashMap::new(),
        }
    }
}

impl<Handle: Copy + Eq + Hash> Table<Handle> {
    fn learn<'a>(
        &mut self,
        named: impl Iterator<Item = (Handle, &'a str)>,
        texts: &mut Vec<CString>,
    ) {
        self.current.clear();
        for (handle, name) in named {
            let id = *self.all.entry(handle).or_insert_with(|| add(texts, name));
            self.current.push((handle, id));
        }
    }

    #[inline]
    fn id(&self, handle: Handle, index: usize) -> u32 {
        match self.current.get(index) {
            Some(&(known, id)) if known == handle => id,
            _ => self.all.get(&handle).copied().unwrap_or(0),
        }
    }
}

impl Names {
    /// The root comes first, so id 0 is the empty name.
    pub fn learn(&mut self, brain: &Brain) {
        let states = std::iter::once(brain.root()).chain(brain.states());
        self.states.learn(
            states.clone().map(|state| (state.id(), state.path())),
            &mut self.texts,
        );
        self.cues.learn(
            brain.cues().map(|cue| (cue.id(), cue.name())),
            &mut self.texts,
        );
        self.tasks.learn(
            brain.tasks().map(|task| (task.id(), task.name())),
            &mut self.texts,
        );
        for (_, datum) in states.flat_map(|state| state.data()) {
            if let Datum::Text(text) = datum {
                self.data
                    .entry(text.clone())
                    .or_insert_with(|| add(&mut self.texts, text));
            }
        }
    }

    pub fn datum(&self, text: &str) -> u32 {
        self.data.get(text).copied().unwrap_or(0)
    }

    #[inline]
    pub fn state(&self, state: StateId) -> u32 {
        self.states.id(state, state.index())
    }

    #[inline]
    pub fn cue(&self, cue: CueId) -> u32 {
        self.cues.id(cue, cue.index())
    }

    #[inline]
    pub fn task(&self, task: TaskId) -> u32 {
        self.tasks.id(task, task.index())
    }

    #[inline]
    pub fn text(&self, id: u32) -> *const c_char {
        self.texts[id as usize].as_ptr()
    }
}

fn add(texts: &mut Vec<CString>, text: &str) -> u32 {
    texts.push(c_string(text));
    texts.len() as u32 - 1
}
