//! From a box or an arrow of the chart to its text, and back.

use mobmind::TransitionInfo;

use crate::analysis::Analysis;
use crate::marks::Role;
use crate::model::{Layer, Model};
use crate::place::{Location, Position, Span, line_end, line_start};
use crate::tree::{Entry, Form, Node, Table, Value};

/// A state or a transition, named so that it stays valid when the brain is loaded again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// By its full path, which is empty for the root.
    State(String),
    /// By its owner's path, and its place in [`StateInfo::transitions`](mobmind::StateInfo::transitions).
    Transition(String, usize),
}

impl From<TransitionInfo<'_>> for Part {
    fn from(transition: TransitionInfo<'_>) -> Self {
        let owner = transition.owner();
        let before = owner
            .transitions()
            .take_while(|other| other.id() != transition.id());
        Self::Transition(owner.path().into(), before.count())
    }
}

/// A transition in the text.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    pub file: usize,
    /// The table of its state, and the `any` or `go` in that.
    pub state: &'a Table,
    pub list: &'a Entry,
    pub node: &'a Node,
}

impl Analysis {
    /// A state's name where it is declared, or all of a transition. It may be in another file.
    pub fn locate(&self, part: &Part) -> Option<Location> {
        let (file, span) = match part {
            Part::State(path) if path.is_empty() => (0, self.file().state("")?.0.main().span),
            Part::State(path) => {
                let mut layers = self.model().states[self.model().paths.find(path)?]
                    .layers
                    .iter();
                let layer = *layers
                    .clone()
                    .find(|layer| layer.file == 0)
                    .or(layers.next())?;
                (layer.file, self.written(layer)?.0.main().span)
            }
            Part::Transition(owner, index) => {
                let found = self.transition(owner, *index)?;
                (
                    found.file,
                    self.files.all[found.file].tree.extent(found.node),
                )
            }
        };
        Some(self.files.all[file].location(span))
    }

    /// The transition at `position`, or else the state in whose lines that is.
    pub fn part_at(&self, position: Position) -> Option<Part> {
        let file = self.file();
        let offset = file.offset(position);
        if let Some(mark) = file.marks.at(offset).map(|mark| &file.marks.all[mark])
            && let Role::StateKey { .. } = mark.role
        {
            return Some(Part::State(file.marks.states[mark.owner].path.clone()));
        }
        let (mut entry, mut table) = file.state("")?;
        let covers = |entry: &Entry| {
            entry.mentions.iter().any(|mention| {
                let statement = &file.tree.statements[mention.statement];
                let Span { start, end } = statement.span;
                match statement.form {
                    Form::Inline => statement.span.touches(offset),
                    _ => Span::new(line_start(&file.text, start), line_end(&file.text, end))
                        .touches(offset),
                }
            })
        };
        let mut path = String::new();
        while let Some((child, inner)) = table
            .entries
            .iter()
            .find_map(|child| Some((child, child.node.table()?)).filter(|_| covers(child)))
        {
            (entry, table) = (child, inner);
            path = crate::paths::join(&path, &entry.key);
        }
        if path.is_empty() && !covers(entry) {
            return None;
        }
        let transitions = self.transitions(self.model(), self.model().paths.find(&path)?);
        let index = transitions
            .iter()
            .position(|found| found.file == 0 && file.tree.extent(found.node).touches(offset));
        Some(match index {
            Some(index) => Part::Transition(path, index),
            None => Part::State(path),
        })
    }

    pub(crate) fn written(&self, layer: Layer) -> Option<(&Entry, &Table)> {
        let file = &self.files.all[layer.file];
        file.state(&file.marks.states[layer.local].path)
    }

    pub(crate) fn transition(&self, owner: &str, index: usize) -> Option<Written<'_>> {
        self.transitions(self.model(), self.model().paths.find(owner)?)
            .get(index)
            .copied()
    }

    /// The layers whose `key` counts: of each scope the last variant's, the outermost scope first.
    pub(crate) fn settings<'a>(
        &'a self,
        model: &Model,
        state: usize,
        key: &str,
    ) -> Vec<(Layer, &'a Table, &'a Entry)> {
        let setting = |&layer: &Layer| {
            let table = self.written(layer)?.1;
            Some((layer, table, table.setting(key)?))
        };
        let scopes = model.states[state]
            .layers
            .chunk_by(|a, b| a.scope == b.scope);
        scopes
            .filter_map(|layers| layers.iter().rev().find_map(setting))
            .collect()
    }

    pub(crate) fn transitions(&self, model: &Model, state: usize) -> Vec<Written<'_>> {
        let mut found = Vec::new();
        for (layer, state, list) in ["any", "go"]
            .into_iter()
            .flat_map(|key| self.settings(model, state, key))
        {
            if let Value::List(items) = &list.node.value {
                found.extend(items.iter().map(|node| Written {
                    file: layer.file,
                    state,
                    list,
                    node,
                }));
            }
        }
        found
    }
}
