//! The language service's answers, as Godot's values.
//!
//! A place is a Dictionary with `file`, `start` and `end`; those two are `Vector2i(column, line)`,
//! as in a `TextEdit`. A transition is its index in the brain, as in the chart.

use std::cell::OnceCell;
use std::io;

use godot::prelude::*;
use mobmind::{Severity, TransitionInfo};
use mobmind_language::{
    Analysis, Edit, EditError, Location, Part, Position, Token, Trigger, apply,
};

use crate::brain::{MobBrain, files};

type List = Array<VarDictionary>;

const TRIGGERS: [(&str, Trigger); 3] = [
    ("when", Trigger::When),
    ("on", Trigger::On),
    ("after", Trigger::After),
];

#[derive(GodotClass)]
#[class(no_init, tool, internal, base = RefCounted)]
pub struct MobBrainAnalysis {
    analysis: Analysis,
    path: String,
    /// What stands in for files, by path.
    texts: VarDictionary,
    tokens: OnceCell<Vec<Token>>,
}

#[godot_api]
impl MobBrainAnalysis {
    #[func]
    fn brain(&self) -> Option<Gd<MobBrain>> {
        self.analysis.brain().map(MobBrain::holding)
    }

    #[func]
    fn problems(&self) -> List {
        let problems = self.analysis.problems();
        let problems = problems.iter().map(|problem| {
            let mut found = place(problem.location());
            found.set("is_error", problem.severity() != Severity::Warning);
            found.set("message", problem.message());
            found
        });
        problems.collect()
    }

    #[func]
    fn tokens_on(&self, line: u32) -> List {
        let (line, all) = (
            line as usize,
            self.tokens.get_or_init(|| self.analysis.tokens()),
        );
        let rest = &all[all.partition_point(|token| token.start().line < line)..];
        let tokens = rest.iter().take_while(|token| token.start().line == line);
        let tokens = tokens.map(|token| {
            vdict! {
                "column" => token.start().column as i64,
                "length" => token.length() as i64,
                "kind" => token.kind().name(),
            }
        });
        tokens.collect()
    }

    #[func]
    fn completions(&self, at: Vector2i) -> List {
        let completions = self.analysis.completions(position(at));
        let completions = completions.iter().map(|completion| {
            vdict! {
                "label" => completion.label(),
                "kind" => completion.kind().name(),
                "detail" => completion.detail(),
                "help" => completion.help(),
                "start" => vector(completion.start()),
                "text" => completion.text(),
                "caret" => completion.caret() as i64,
            }
        });
        completions.collect()
    }

    #[func]
    fn hover(&self, at: Vector2i) -> VarDictionary {
        let hover = self.analysis.hover(position(at)).map(|hover| {
            let mut found = place(hover.location());
            found.set("title", hover.title());
            found.set("help", hover.help());
            found
        });
        hover.unwrap_or_default()
    }

    #[func]
    fn definition(&self, at: Vector2i) -> VarDictionary {
        let found = self.analysis.definition(position(at));
        found.as_ref().map(place).unwrap_or_default()
    }

    #[func]
    fn references(&self, at: Vector2i) -> List {
        let found = self.analysis.references(position(at));
        found.iter().map(place).collect()
    }

    // The `state` at a place, and the `transition` or -1.
    #[func]
    fn part_at(&self, at: Vector2i) -> VarDictionary {
        let (state, transition) = match self.analysis.part_at(position(at)) {
            Some(Part::State(path)) => (path, None),
            Some(Part::Transition(owner, nth)) => {
                let index = self.nth_of(&owner, nth);
                (owner, index)
            }
            _ => (String::new(), None),
        };
        vdict! { "state" => state, "transition" => transition.map_or(-1, |it| it as i64) }
    }

    #[func]
    fn locate_state(&self, path: String) -> VarDictionary {
        self.locate(Some(Part::State(path)))
    }

    #[func]
    fn locate_transition(&self, index: i64) -> VarDictionary {
        self.locate(self.transition(index).map(Part::from))
    }

    // The index of the transition that `add_transition` has just given a state, or -1.
    #[func]
    fn last_go(&self, owner: String) -> i64 {
        let all = self
            .analysis
            .brain()
            .into_iter()
            .flat_map(|it| it.transitions());
        let own = all.filter(|it| it.owner().path() == owner && !it.is_interrupt());
        own.last().map_or(-1, |it| it.id().index() as i64)
    }

    // A transition's `when`, `on` and `after`, each "" if it has none.
    #[func]
    fn triggers(&self, index: i64) -> VarDictionary {
        let (owner, nth) = self.address(index);
        let mut found = VarDictionary::new();
        for (key, trigger) in TRIGGERS {
            let text = self.analysis.trigger(&owner, nth, trigger);
            found.set(key, text.unwrap_or_default());
        }
        found
    }

    #[func]
    fn rename(&self, at: Vector2i, name: String) -> VarDictionary {
        edits(self.analysis.rename(position(at), &name))
    }

    #[func]
    fn add_state(&self, parent: String, name: String) -> VarDictionary {
        edits(self.analysis.add_state(&parent, &name))
    }

    #[func]
    fn rename_state(&self, path: String, name: String) -> VarDictionary {
        edits(self.analysis.rename_state(&path, &name))
    }

    #[func]
    fn move_state(&self, path: String, parent: String) -> VarDictionary {
        edits(self.analysis.move_state(&path, &parent))
    }

    #[func]
    fn delete_state(&self, path: String) -> VarDictionary {
        edits(self.analysis.delete_state(&path))
    }

    #[func]
    fn add_transition(&self, from: String, to: String) -> VarDictionary {
        edits(self.analysis.add_transition(&from, &to))
    }

    // Sets all three, or none.
    #[func]
    fn set_triggers(&self, index: i64, wanted: VarDictionary) -> VarDictionary {
        let (owner, nth) = self.address(index);
        let mut changes = TRIGGERS.map(|(key, it)| (it, wanted.get_or_nil(key).to_string()));
        // Removals come last, since a transition may need one trigger or another.
        changes.sort_by_key(|(_, text)| text.is_empty());
        let mut texts = self.texts.duplicate_shallow();
        let mut all = Vec::new();
        for (trigger, text) in changes {
            let analysis = analyse(&self.path, &texts);
            if analysis.trigger(&owner, nth, trigger).unwrap_or_default() == text {
                continue;
            }
            let made = match analysis.set_trigger(&owner, nth, trigger, &text) {
                Ok(made) => made,
                refused => return edits(refused),
            };
            if let Some(file) = made.first().map(|edit| edit.location().file()) {
                texts.set(file, apply(file, &text_of(file, &texts), &made));
            }
            all.extend(made);
        }
        edits(Ok(all))
    }

    #[func]
    fn delete_transition(&self, index: i64) -> VarDictionary {
        let (owner, nth) = self.address(index);
        edits(self.analysis.delete_transition(&owner, nth))
    }
}

impl MobBrainAnalysis {
    pub fn new(path: &str, texts: &VarDictionary, project: &PackedStringArray) -> Gd<Self> {
        let project = project.as_slice().iter().map(ToString::to_string);
        Gd::from_object(Self {
            analysis: analyse(path, texts).with_project(project, |path| read(path, texts)),
            path: path.into(),
            texts: texts.duplicate_shallow(),
            tokens: OnceCell::new(),
        })
    }

    fn transition(&self, index: i64) -> Option<TransitionInfo<'_>> {
        let mut transitions = self.analysis.brain()?.transitions();
        transitions.find(|it| it.id().index() as i64 == index)
    }

    fn nth_of(&self, owner: &str, nth: usize) -> Option<usize> {
        let brain = self.analysis.brain()?;
        let mut states = std::iter::once(brain.root()).chain(brain.states());
        let state = states.find(|state| state.path() == owner)?;
        Some(state.transitions().nth(nth)?.id().index())
    }

    /// How the service names a transition. It refuses what this gives for an unknown one.
    fn address(&self, index: i64) -> (String, usize) {
        match self.transition(index).map(Part::from) {
            Some(Part::Transition(owner, nth)) => (owner, nth),
            _ => (String::new(), usize::MAX),
        }
    }

    fn locate(&self, part: Option<Part>) -> VarDictionary {
        let found = part.and_then(|part| self.analysis.locate(&part));
        found.as_ref().map(place).unwrap_or_default()
    }
}

fn analyse(path: &str, texts: &VarDictionary) -> Analysis {
    Analysis::new(path, &text_of(path, texts), |path| read(path, texts))
}

fn read(path: &str, texts: &VarDictionary) -> io::Result<Vec<u8>> {
    match texts.get(path) {
        Some(text) => Ok(text.to_string().into_bytes()),
        None => files::read(path),
    }
}

fn text_of(path: &str, texts: &VarDictionary) -> String {
    match texts.get(path) {
        Some(text) => text.to_string(),
        None => files::read_text(path).map(|it| it.0).unwrap_or_default(),
    }
}

fn position(at: Vector2i) -> Position {
    Position {
        line: at.y.max(0) as usize,
        column: at.x.max(0) as usize,
    }
}

fn vector(at: Position) -> Vector2i {
    Vector2i::new(at.column as i32, at.line as i32)
}

fn place(location: &Location) -> VarDictionary {
    vdict! {
        "file" => location.file(),
        "start" => vector(location.start()),
        "end" => vector(location.end()),
    }
}

/// Gives `edits`, places with a `text` to be applied in order, or `error`.
fn edits(outcome: Result<Vec<Edit>, EditError>) -> VarDictionary {
    let edit = |edit: &Edit| {
        let mut found = place(edit.location());
        found.set("text", edit.text());
        found
    };
    match outcome {
        Ok(edits) => vdict! { "edits" => &edits.iter().map(edit).collect::<List>() },
        Err(error) => vdict! { "error" => error.to_string() },
    }
}
