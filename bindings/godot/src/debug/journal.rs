//! The latest things that happened to one mind, states that lasted no time included.

use std::collections::VecDeque;

use godot::prelude::*;
use mobmind::{Brain, HookKind, Request, TaskId, TransitionId, Value};

use crate::mind::Mind;

const MOST_NOTES: usize = 100;

pub enum Note {
    Asked(Request),
    Taken(TransitionId),
    Answered(&'static str, TaskId),
    Hook(HookKind),
}

#[derive(Default)]
pub struct Journal {
    /// The brain that the notes speak of.
    brain: Option<Brain>,
    /// Counts those brains, so that the editor can tell when its chart is stale.
    pub edition: u64,
    notes: VecDeque<(f64, Note)>,
    /// How many notes there have ever been.
    pub count: u64,
}

pub fn add(mind: &Mind, note: Note) {
    mind.peek(|agent| {
        let mut journal = mind.journal.borrow_mut();
        journal.follow(agent.brain());
        if journal.notes.len() == MOST_NOTES {
            journal.notes.pop_front();
        }
        journal.notes.push_back((super::now(), note));
        journal.count += 1;
    });
}

impl Journal {
    pub fn follow(&mut self, brain: &Brain) {
        if !self.brain.as_ref().is_some_and(|own| own.is_same(brain)) {
            self.brain = Some(brain.clone());
            self.edition += 1;
            self.notes.clear();
        }
    }

    /// The notes after the first `seen`: each its time, a verb, a text, and a transition or -1.
    pub fn lines(&self, mind: &Mind, seen: u64) -> VarArray {
        let unseen = self.count.saturating_sub(seen) as usize;
        let notes = self
            .notes
            .iter()
            .skip(self.notes.len().saturating_sub(unseen));
        let line = |(time, note): &(f64, Note)| {
            let (verb, text) = describe(mind, self.brain.as_ref()?, note)?;
            let transition = match note {
                Note::Taken(transition) => transition.index() as i64,
                _ => -1,
            };
            Some(varray![*time, verb, text, transition].to_variant())
        };
        notes.filter_map(line).collect()
    }
}

fn describe(mind: &Mind, brain: &Brain, note: &Note) -> Option<(&'static str, String)> {
    let path = |state: &_| brain.path(*state).to_owned();
    let with = |name: &str, values: &[Value]| {
        let values = values
            .iter()
            .map(|&value| format!(" {}", mind.to_text(value)));
        values.fold(name.to_owned(), |text, value| text + &value)
    };
    Some(match note {
        Note::Asked(Request::Send(event, payload)) => (
            "send",
            with(brain.events().nth(event.index())?.name(), payload),
        ),
        Note::Asked(Request::Goto(state) | Request::Reenter(state)) => ("switch", path(state)),
        Note::Taken(transition) => {
            let info = brain.transition_info(*transition).ok()?;
            ("take", format!("{info} {}", info.label()))
        }
        Note::Hook(HookKind::Enter { state, .. }) => ("enter", path(state)),
        Note::Hook(HookKind::Suspend(state)) => ("suspend", path(state)),
        Note::Hook(HookKind::Return(state)) => ("return", path(state)),
        Note::Hook(HookKind::Cue(cue, payload)) => ("emit", with(brain.cue_name(*cue), payload)),
        Note::Hook(HookKind::TaskStart(task, _, args)) => {
            ("start", with(brain.task_name(*task), args))
        }
        Note::Hook(HookKind::TaskCancel(task, _)) => ("cancel", brain.task_name(*task).into()),
        Note::Answered(verb, task) => (verb, brain.task_name(*task).into()),
        Note::Hook(HookKind::Restart) => ("restart", String::new()),
        Note::Hook(HookKind::Failed(error)) => ("error", error.to_string()),
        _ => return None,
    })
}
