//! Lays out the states in document order, with included files in their places.

use super::declarations::Overrides;
use super::settings::SETTINGS;
use super::{Checker, Scope, Slot};
use crate::chart::{MAX_STATES, ROOT, Span, State, StateIndex};
use crate::frontend::definition::{Entry, MAX_STATE_DEPTH, Table};
use crate::frontend::syntax::characters::MAX_NAME_CHARS;

/// The settings that take a list of tables, which is easily written as one table.
const LISTS_OF_TABLES: [&str; 8] = [
    "go", "any", "every", "at", "data", "params", "vars", "steps",
];

impl<'a> Checker<'a> {
    /// `None`, here and below, when a fault leaves nothing more worth checking.
    pub(super) fn outline(&mut self) -> Option<()> {
        let top = self.files.main()?;
        self.chart.states.push(State::default());
        self.layers.push(Vec::new());
        self.open_file(top, ROOT, &Overrides::default())?;
        self.chart.states[0].end = self.chart.states.len() as StateIndex;
        Some(())
    }

    /// Makes `root` the root of a file, whose scope it returns unless the file cannot be used.
    fn open_file(
        &mut self,
        top: &'a Table,
        root: StateIndex,
        overrides: &Overrides<'a>,
    ) -> Option<Option<usize>> {
        let mut variants = Vec::new();
        let Some(top) = self.base_of(top, &mut variants) else {
            return Some(None);
        };
        let scope = self.scopes.len();
        let path = &self.chart.state(root).path;
        let prefix = if root == ROOT {
            String::new()
        } else {
            format!("{path}.")
        };
        self.scopes.push(Scope {
            root,
            prefix,
            ..Scope::default()
        });
        self.declare(scope, top, overrides)?;
        let entry = top.get("state");
        let anywhere = entry.or(top.entries().first()).map(|entry| entry.key_span);
        if let (ROOT, Some(entry)) = (root, entry) {
            self.chart.states[0].span = entry.key_span;
        }
        if let Some(table) = entry.and_then(|entry| self.report.table(entry)) {
            self.fill(root, scope, table)?;
        }
        let is_barren =
            self.chart.state(root).children.is_empty() && !self.scopes[scope].incomplete;
        if is_barren && (entry.is_some() || !self.has_unknown_section(top)) {
            let span = anywhere.unwrap_or(self.chart.state(root).span);
            self.report.error(
                span,
                "this brain has no states; add one, as in `[state.idle]`",
            );
        }
        self.mark_replicated(scope, top);
        for variant in variants.into_iter().rev() {
            self.apply_overrides(scope, "", variant, false);
        }
        for table in &overrides.tables {
            self.apply_overrides(scope, "", table, true);
        }
        Some(Some(scope))
    }

    /// A misspelt `state` has been reported as an unknown section.
    fn has_unknown_section(&self, top: &Table) -> bool {
        top.entries()
            .iter()
            .any(|entry| !super::declarations::SECTIONS.contains(&entry.key.as_str()))
    }

    /// Follows `extends` to the base, noting each variant's params. The rest has been merged.
    fn base_of(&mut self, top: &'a Table, variants: &mut Vec<&'a Table>) -> Option<&'a Table> {
        let (mut file, mut merged) = (top, None);
        while let Some(extends) = file.get("extends") {
            variants.extend(
                file.get("params")
                    .and_then(|params| self.report.table(params)),
            );
            self.report.text(extends, "a file's name")?;
            merged = merged.or(self.files.merged_at(extends.node.span));
            file = self.files.named_at(extends.node.span)?;
        }
        Some(merged.unwrap_or(file))
    }

    fn fill(&mut self, state: StateIndex, scope: usize, table: &'a Table) -> Option<()> {
        self.layers[usize::from(state)].push((scope, table));
        let setting = |key| {
            table
                .get(key)
                .filter(|entry| entry.node.as_table().is_none())
        };
        let include = setting("include");
        for entry in table.entries() {
            let Some(inner) = entry.node.as_table() else {
                continue;
            };
            let key = &entry.key;
            if is_setting_without_brackets(key, inner) {
                let message = format!(
                    "`{key}` takes a list of tables, and this reads as a child state; add the brackets: `{key} = [{{ ... }}]`"
                );
                self.report.error(entry.key_span, message);
            } else if include.is_some() {
                let message = format!(
                    "a state that includes a file gets its children from there, so it cannot have `{key}` too"
                );
                self.report.error(entry.key_span, message);
            } else {
                self.add_state(state, scope, entry, inner)?;
            }
        }
        if let Some(include) = include {
            return self.include(state, scope, include, ["params", "vars"].map(setting));
        }
        for (key, does) in [("params", "overrides"), ("vars", "maps")] {
            if let Some(entry) = setting(key) {
                let message = format!(
                    "`{key}` on a state {does} those of the file that it includes, but it has no `include`"
                );
                self.report.error(entry.key_span, message);
            }
        }
        Some(())
    }

    fn add_state(
        &mut self,
        parent: StateIndex,
        scope: usize,
        entry: &Entry,
        table: &'a Table,
    ) -> Option<()> {
        let span = entry.key_span;
        if !self.report.is_name(entry.name(), "a state")
            && entry.key.chars().count() > MAX_NAME_CHARS
        {
            return None;
        }
        self.has_room(self.chart.states.len() - 1, MAX_STATES, "states", span)
            .then_some(())?;
        self.within_depth(parent, span)?;
        let path = match parent {
            ROOT => entry.key.clone(),
            _ => format!("{}.{}", self.chart.state(parent).path, entry.key),
        };
        self.count_name(&path, span)?;
        let index = self.chart.states.len() as StateIndex;
        self.paths.insert(path.clone(), index);
        self.chart.states.push(State {
            name: entry.key.clone(),
            path,
            span,
            parent,
            ..State::default()
        });
        self.layers.push(Vec::new());
        self.chart.states[usize::from(parent)].children.push(index);
        self.fill(index, scope, table)?;
        self.chart.states[usize::from(index)].end = self.chart.states.len() as StateIndex;
        Some(())
    }

    fn within_depth(&mut self, parent: StateIndex, span: Span) -> Option<()> {
        if self.chart.lineage(parent).count() <= MAX_STATE_DEPTH {
            return Some(());
        }
        self.report.fail(
            span,
            format!("states are nested too deeply: the limit is {MAX_STATE_DEPTH} levels"),
        )
    }

    fn include(
        &mut self,
        state: StateIndex,
        scope: usize,
        include: &Entry,
        [params, vars]: [Option<&'a Entry>; 2],
    ) -> Option<()> {
        let mut tables = |entry: Option<&'a Entry>, example| {
            let tables = entry.map(|entry| self.report.tables(entry, example));
            tables
                .into_iter()
                .flatten()
                .map(|(table, _)| table)
                .collect()
        };
        let overrides = Overrides {
            tables: tables(params, "reach = 90"),
            vars: tables(vars, "distance = \"prey_distance\""),
            scope,
        };
        let top = if state == self.scopes[scope].root {
            self.report.fail(
                include.key_span,
                "the root cannot include a file; include it in a state, or use `extends`",
            )
        } else {
            self.report
                .text(include, "a file's name")
                .and(self.files.named_at(include.node.span))
        };
        let inner = match top {
            Some(top) => self.open_file(top, state, &overrides)?,
            None => None,
        };
        self.scopes[scope].incomplete |= inner.is_none_or(|inner| self.scopes[inner].incomplete);
        // The including file may use the variables of the included one.
        let values = inner
            .map(|inner| self.scopes[inner].values.clone())
            .unwrap_or_default();
        for (name, slot) in values.into_iter().filter(
            |&(name, slot)| matches!(slot, Slot::Var(var) if self.chart.vars[var].name == name),
        ) {
            self.scopes[scope].values.entry(name).or_insert(slot);
        }
        Some(())
    }
}

/// Whether a table named like a setting holds something that no state could.
fn is_setting_without_brackets(key: &str, table: &Table) -> bool {
    let is_foreign =
        |entry: &Entry| entry.node.as_table().is_none() && !SETTINGS.contains(&entry.key.as_str());
    LISTS_OF_TABLES.contains(&key) && table.entries().iter().any(is_foreign)
}
