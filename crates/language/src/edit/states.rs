//! Adds, moves and deletes states.

use std::collections::BTreeSet;

use super::layout::Writer;
use super::rename::require_name;
use super::{Changes, Edit, EditError, Outcome, covers, refuse, splice};
use crate::analysis::{Analysis, Family};
use crate::model::{Layer, Model};
use crate::paths::{Paths, join, split, within};
use crate::place::Span;
use crate::tree::{Entry, Form, Node, Value};

impl Analysis {
    /// Adds an empty state as the last child of `parent`, which is empty for the root.
    ///
    /// # Errors
    ///
    /// If there is no such parent, or the name is taken, or the brain would have an error.
    pub fn add_state(&self, parent: &str, name: &str) -> Result<Vec<Edit>, EditError> {
        self.require_sound_syntax()?;
        let name = name.trim();
        require_name(name)?;
        self.require_vacant(&join(parent, name))?;
        let (scope, local) = self.inside(self.state_at(parent)?);
        let Some(&(file, _)) = self.model().scopes[scope].files.last() else {
            return refuse(format!("the file that `{parent}` includes cannot be used"));
        };
        let path = join(local, name);
        let mut changes = Changes::default();
        let mut writer = self.writer(&mut changes, file);
        match self.files.all[file].state(local) {
            Some((entry, _)) if self.is_in_braces(file, entry) => {
                writer.add_setting(entry, &format!("{name} = {{}}"))
            }
            found => {
                let last = found.and_then(|(entry, _)| entry.mentions.last());
                writer.add_section(
                    last.map(|mention| mention.span.start),
                    &format!("[state.{path}]"),
                );
            }
        }
        for model in &self.models {
            let mut paths = Paths::default();
            let inclusions = model.scopes.iter().filter(|scope| scope.has(file));
            let added = inclusions.map(|scope| join(model.paths.of(scope.root), &path));
            for path in model.paths.all().iter().cloned().chain(added) {
                paths.push(path);
            }
            self.retarget(model, &paths, &mut changes);
        }
        self.checked(&changes)
    }

    /// Makes a state the last child of `parent`, which is empty for the root. Its lines move with
    /// their comments, and names that would then mean another state are rewritten.
    ///
    /// # Errors
    ///
    /// If either state is missing, they are in different files, either has no `[header]`, or
    /// the brain would have an error.
    pub fn move_state(&self, path: &str, parent: &str) -> Result<Vec<Edit>, EditError> {
        self.require_sound_syntax()?;
        let (state, (old_parent, name)) = (self.state_at(path)?, split(path));
        let (scope, local) = self.inside(self.state_at(parent)?);
        if within(path, parent).is_some() {
            return refuse("a state cannot move into itself");
        } else if old_parent == parent {
            return Ok(Vec::new());
        } else if self.model().states[state].layers[0].scope != scope {
            return refuse("a state cannot move to another file");
        }
        self.require_vacant(&join(parent, name))?;
        let new_path = |model: &Model, state: usize| {
            let root = model.scopes[model.states[state].layers[0].scope].root;
            join(&join(model.paths.of(root), local), name)
        };
        let family = self.family(state);
        let mut changes = Changes::default();
        self.follow_move(&family, &mut changes, new_path);
        self.forget_initial(&family, &mut changes);
        let mut moved = BTreeSet::new();
        for (model, state, layer) in self
            .layers(&family)
            .filter(|(.., layer)| moved.insert((layer.file, layer.local)))
        {
            let new = new_path(model, state);
            let new = within(model.paths.of(model.scopes[layer.scope].root), &new).unwrap_or(&new);
            self.move_sections(layer, new, &mut changes)?;
        }
        self.keep_states(&moved, &mut changes);
        self.checked(&changes)
    }

    /// Deletes a state with its children, and the transitions and options that lead to them.
    ///
    /// # Errors
    ///
    /// If there is no such state, or the brain would have an error, as when a condition names it.
    pub fn delete_state(&self, path: &str) -> Result<Vec<Edit>, EditError> {
        self.require_sound_syntax()?;
        let family = match self.state_at(path)? {
            0 => return refuse("the root cannot be deleted"),
            state => self.family(state),
        };
        let mut changes = Changes::default();
        self.forget_initial(&family, &mut changes);
        let mut removed = BTreeSet::new();
        for (.., layer) in self
            .layers(&family)
            .filter(|(.., layer)| removed.insert((layer.file, layer.local)))
        {
            self.remove_layer(layer, &mut changes);
        }
        for (index, model) in self.models.iter().enumerate() {
            let tops: Vec<_> = family
                .symbols
                .range((index, 0)..(index + 1, 0))
                .map(|&(_, state)| model.paths.of(state))
                .collect();
            let is_doomed = |state| {
                tops.iter()
                    .any(|top| within(top, model.paths.of(state)).is_some())
            };
            let dangling = model
                .targets
                .iter()
                .filter(|target| is_doomed(target.state) && !is_doomed(target.from.owner));
            let (owners, spans): (BTreeSet<_>, BTreeSet<_>) = dangling
                .map(|target| (target.from.owner, (target.file, target.span)))
                .unzip();
            for owner in owners {
                self.remove_transitions(model, owner, &spans, &mut changes);
            }
            // A name that meant a deleted state must not quietly come to mean another.
            let gone: Vec<_> = (0..self.files.all.len())
                .map(|file| changes.of(file))
                .collect();
            for &(file, span) in &spans {
                if !covers(&gone[file], span) {
                    let place = self.files.all[file].location(span);
                    return refuse(format!(
                        "line {} of {} still asks about `{}`; change that first",
                        place.start.line + 1,
                        place.file,
                        span.of(&self.files.all[file].text)
                    ));
                }
            }
        }
        self.keep_states(&removed, &mut changes);
        self.checked(&changes)
    }

    pub(super) fn writer<'a>(&'a self, changes: &'a mut Changes, file: usize) -> Writer<'a> {
        Writer {
            changes,
            index: file,
            file: &self.files.all[file],
        }
    }

    fn require_vacant(&self, path: &str) -> Outcome<()> {
        match self.model().paths.find(path) {
            Some(_) => refuse(format!("the state `{path}` already exists")),
            None => Ok(()),
        }
    }

    /// The scope that holds a state's children, and the state's path in that.
    fn inside(&self, state: usize) -> (usize, &str) {
        let model = self.model();
        let scope = model.states[state]
            .inner
            .unwrap_or_else(|| model.states[state].layers[0].scope);
        let root = model.paths.of(model.scopes[scope].root);
        (
            scope,
            within(root, model.paths.of(state)).unwrap_or_default(),
        )
    }

    /// TOML lets no header add to such a table.
    fn is_in_braces(&self, file: usize, state: &Entry) -> bool {
        let form = self.files.all[file].tree.statements[state.mentions[0].statement].form;
        form == Form::Inline
            || state
                .node
                .table()
                .is_some_and(|table| table.inline.is_some())
    }

    /// Each place that declares a state of the family.
    fn layers<'a>(&'a self, family: &'a Family) -> impl Iterator<Item = (&'a Model, usize, Layer)> {
        family.symbols.iter().flat_map(|&(model, state)| {
            let model = &self.models[model];
            let own = model.states[state]
                .layers
                .iter()
                .filter(|layer| layer.local != 0);
            own.map(move |&layer| (model, state, layer))
        })
    }

    /// Removes each `initial` that names a state of the family.
    fn forget_initial(&self, family: &Family, changes: &mut Changes) {
        for &(model, state) in &family.symbols {
            let model = &self.models[model];
            let (parent, name) = split(model.paths.of(state));
            for &layer in model
                .paths
                .find(parent)
                .iter()
                .flat_map(|&parent| &model.states[parent].layers)
            {
                if let Some((_, table)) = self.written(layer)
                    && let Some(initial) = table
                        .setting("initial")
                        .filter(|initial| initial.node.text().map(str::trim) == Some(name))
                {
                    self.writer(changes, layer.file)
                        .remove_entry(table, initial);
                }
            }
        }
    }

    fn remove_layer(&self, layer: Layer, changes: &mut Changes) -> Option<()> {
        let file = &self.files.all[layer.file];
        let (_, parent) = file.state(split(&file.marks.states[layer.local].path).0)?;
        self.writer(changes, layer.file)
            .remove_entry(parent, self.written(layer)?.0);
        Some(())
    }

    /// Declares again each state that only removed text declared, except those that are `gone`,
    /// each given by its file and its index there.
    pub(super) fn keep_states(&self, gone: &BTreeSet<(usize, usize)>, changes: &mut Changes) {
        for (index, file) in self.files.all.iter().enumerate() {
            let removed = changes.of(index);
            let gone: Vec<_> = gone
                .range((index, 0)..(index + 1, 0))
                .map(|&(_, local)| &file.marks.states[local].path)
                .collect();
            let mut restored = BTreeSet::new();
            // Children first, since a child's header declares its parents too.
            for state in file.marks.states.iter().skip(1).rev() {
                let is_gone = gone.iter().any(|gone| within(gone, &state.path).is_some());
                if let Some((entry, _)) = file.state(&state.path).filter(|_| !is_gone)
                    && !restored.contains(&entry.mentions[0].statement)
                    && self.writer(changes, index).restore(entry, &removed)
                {
                    restored.insert(entry.mentions[0].statement);
                }
            }
        }
    }

    fn move_sections(&self, layer: Layer, new_path: &str, changes: &mut Changes) -> Outcome<()> {
        let file = &self.files.all[layer.file];
        let old_path = &file.marks.states[layer.local].path;
        let Some((entry, _)) = self.written(layer) else {
            return refuse(format!("`{old_path}` is not a state's path"));
        };
        let needs_header = |path| {
            refuse(format!(
                "first give `{path}` a header of its own: [state.{path}]"
            ))
        };
        let parent = file.state(split(new_path).0).map(|(parent, _)| parent);
        if parent.is_some_and(|parent| self.is_in_braces(layer.file, parent)) {
            return needs_header(split(new_path).0);
        }
        let mut blocks = Vec::new();
        for mention in &entry.mentions {
            let statement = &file.tree.statements[mention.statement];
            let Some(name) = statement
                .keys
                .iter()
                .find(|key| key.holds(mention.span))
                .filter(|_| statement.form == Form::Section)
            else {
                return needs_header(old_path);
            };
            let above = join("state", split(new_path).0);
            changes.replace(
                layer.file,
                Span::new(statement.keys[0].start, name.start),
                above + ".",
            );
            blocks.push(file.block(mention.statement));
        }
        let inner = changes.of(layer.file);
        let text = |block: &Span| {
            let first = inner.partition_point(|(span, _)| span.start < block.start);
            let own = inner[first..]
                .iter()
                .take_while(|(span, _)| block.holds(*span));
            splice(&file.text, *block, own.map(|(span, new)| (*span, &**new)))
        };
        let text = blocks.iter().map(text).collect::<Vec<_>>().join(file.gap());
        changes.0.retain(|&(other, span), _| {
            let block = blocks.get(blocks.partition_point(|block| block.end < span.end));
            other != layer.file || !block.is_some_and(|block| block.holds(span))
        });
        self.remove_layer(layer, changes);
        let last = parent.and_then(|parent| parent.mentions.last());
        self.writer(changes, layer.file)
            .add_section(last.map(|mention| mention.span.start), &text);
        Ok(())
    }

    /// Removes what leads from `owner` to the `doomed` targets.
    fn remove_transitions(
        &self,
        model: &Model,
        owner: usize,
        doomed: &BTreeSet<(usize, Span)>,
        changes: &mut Changes,
    ) {
        for &layer in &model.states[owner].layers {
            let Some((_, state)) = self.written(layer) else {
                continue;
            };
            let leads_there = |node: &Node| match node
                .table()
                .and_then(|table| table.get("to"))
                .map(|to| &to.node.value)
            {
                Some(Value::Text(inner, _)) => {
                    let within =
                        (layer.file, Span::at(inner.start))..(layer.file, Span::at(inner.end));
                    doomed.range(within).next().is_some()
                }
                _ => false,
            };
            let options = |node: &'_ Node| {
                ["pick", "best"]
                    .into_iter()
                    .find(|key| node.table().is_some_and(|table| table.get(key).is_some()))
            };
            let text = &self.files.all[layer.file].text;
            let is_doomed = |node: &Node| {
                let entry = |key| node.table().and_then(|table| table.get(key));
                match options(node).and_then(entry) {
                    Some(options) => options.node.items().iter().all(leads_there),
                    // A return only loses its fallback.
                    None => {
                        leads_there(node)
                            && entry("return").is_none_or(|flag| flag.node.span.of(text) != "true")
                    }
                }
            };
            let mut writer = self.writer(changes, layer.file);
            for list in ["any", "go"]
                .into_iter()
                .filter_map(|key| state.setting(key))
            {
                writer.remove_items(state, list, is_doomed);
                for node in list.node.items().iter().filter(|node| !is_doomed(node)) {
                    let Some(table) = node.table() else { continue };
                    if let Some(options) = options(node).and_then(|key| table.get(key)) {
                        writer.remove_items(table, options, leads_there);
                    } else if let Some(to) = table.get("to").filter(|_| leads_there(node)) {
                        writer.remove_entry(table, to);
                    }
                }
            }
        }
    }
}
