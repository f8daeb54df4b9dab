//! Adds and deletes transitions, and sets their triggers.

use super::{Changes, Edit, EditError, Outcome, quoted, refuse};
use crate::analysis::Analysis;
use crate::part::Written;
use crate::paths::Viewpoint;
use crate::tree::{Node, Value};

/// A key of a transition that says when it is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// A condition.
    When,
    /// Events, with commas between them.
    On,
    /// A duration.
    After,
}

impl Trigger {
    fn key(self) -> &'static str {
        match self {
            Self::When => "when",
            Self::On => "on",
            Self::After => "after",
        }
    }
}

impl Analysis {
    /// Adds `{ to = "..." }` at the end of the `go` of `from`, with the shortest name for `to`.
    ///
    /// # Errors
    ///
    /// If either state is missing, the file of `from` cannot name `to`, or the brain would have
    /// an error, as when `from` is final.
    pub fn add_transition(&self, from: &str, to: &str) -> Result<Vec<Edit>, EditError> {
        self.require_sound_syntax()?;
        let (model, owner, target) = (self.model(), self.state_at(from)?, self.state_at(to)?);
        let layers = &model.states[owner].layers;
        let own = || {
            layers
                .iter()
                .rev()
                .filter(|layer| layer.scope == layers[0].scope)
        };
        let lists = self.settings(model, owner, "go");
        let list = lists
            .first()
            .filter(|(layer, ..)| layer.scope == layers[0].scope);
        let written = |&layer| Some((layer, self.written(layer)?.0));
        let Some((layer, state)) = list
            .map(|list| &list.0)
            .into_iter()
            .chain(own())
            .find_map(written)
        else {
            return refuse("add a state first");
        };
        let root = model.scopes[layer.scope].root;
        let Some(name) = model.paths.name(Viewpoint { root, owner }, target, 1) else {
            return refuse(match target {
                0 => "the root cannot be a target".into(),
                _ => format!(
                    "`{from}` is in an included file, which can only name its own states; give that file a final state, and react to it with `done = true`"
                ),
            });
        };
        let (file, to) = (
            &self.files.all[layer.file],
            format!("to = {}", quoted(&name)),
        );
        let mut changes = Changes::default();
        let mut writer = self.writer(&mut changes, layer.file);
        match list.map(|(.., list)| (list, &list.node.value)) {
            None => writer.add_setting(state, &format!("go = [{{ {to} }}]")),
            Some((list, Value::List(items)))
                if items
                    .last()
                    .and_then(Node::table)
                    .is_some_and(|last| last.section.is_some()) =>
            {
                let path = &file.marks.states[layer.local].path;
                let header = crate::paths::join(&crate::paths::join("state", path), "go");
                writer.add_section(
                    list.mentions.last().map(|last| last.span.start),
                    &format!("[[{header}]]\n{to}"),
                );
            }
            Some((list, Value::List(items))) => {
                let spans: Vec<_> = items.iter().map(|item| item.span).collect();
                writer.append_transition(list.node.span, &spans, &format!("{{ {to} }}"));
            }
            Some(_) => return refuse(format!("the `go` of `{from}` is not a list")),
        }
        self.checked(&changes)
    }

    /// One trigger of a transition as text, if it has that one. `index` is as in
    /// [`Part::Transition`](crate::Part::Transition).
    pub fn trigger(&self, owner: &str, index: usize, trigger: Trigger) -> Option<String> {
        let found = self.transition(owner, index)?;
        let items = found.node.table()?.get(trigger.key())?.node.items().iter();
        let text = &self.files.all[found.file].text;
        let texts: Vec<_> = items
            .map(|item| item.text().unwrap_or(item.span.of(text)))
            .collect();
        Some(texts.join(", "))
    }

    /// Sets one trigger of a transition, or removes it if `text` is blank.
    ///
    /// # Errors
    ///
    /// If there is no such transition, or the brain would have an error.
    pub fn set_trigger(
        &self,
        owner: &str,
        index: usize,
        trigger: Trigger,
        text: &str,
    ) -> Result<Vec<Edit>, EditError> {
        let found = self.transition_at(owner, index)?;
        let Some(table) = found.node.table() else {
            return refuse("this transition is not a table");
        };
        let text = text.trim();
        if self.trigger(owner, index, trigger).unwrap_or_default() == text {
            return Ok(Vec::new());
        }
        let value = match trigger {
            Trigger::On if text.contains(',') => {
                let names = text.split_terminator(',').map(|name| quoted(name.trim()));
                format!("[{}]", names.collect::<Vec<_>>().join(", "))
            }
            // A number of seconds needs its unit once it is in quotes.
            Trigger::After if text.parse::<f32>().is_ok() => quoted(&format!("{text}s")),
            _ => quoted(text),
        };
        let mut changes = Changes::default();
        let mut writer = self.writer(&mut changes, found.file);
        match table.get(trigger.key()) {
            Some(entry) if text.is_empty() => writer.remove_entry(table, entry),
            Some(entry) => changes.replace(found.file, entry.node.span, value),
            None => _ = writer.add_pair(found.node, &format!("{} = {value}", trigger.key())),
        }
        self.checked(&changes)
    }

    /// Deletes a transition. `index` is as in [`Part::Transition`](crate::Part::Transition).
    ///
    /// # Errors
    ///
    /// If there is no such transition, or the brain would have an error.
    pub fn delete_transition(&self, owner: &str, index: usize) -> Result<Vec<Edit>, EditError> {
        let Written {
            file,
            state,
            list,
            node,
        } = self.transition_at(owner, index)?;
        let mut changes = Changes::default();
        self.writer(&mut changes, file)
            .remove_items(state, list, |item| item.span == node.span);
        self.keep_states(&Default::default(), &mut changes);
        self.checked(&changes)
    }

    fn transition_at(&self, owner: &str, index: usize) -> Outcome<Written<'_>> {
        self.require_sound_syntax()?;
        self.transition(owner, index).ok_or_else(|| {
            EditError(format!(
                "`{owner}` has no transition {}",
                index.saturating_add(1)
            ))
        })
    }
}
