//! Declares a file's params, variables and timers.

use std::collections::BTreeMap;

use super::signals::SignalKind;
use super::types::Holder;
use super::{Checker, Slot};
use crate::chart::{MAX_NAMES, Variable};
use crate::frontend::definition::{Entry, Table};
use crate::frontend::syntax::{Type, Written};
use crate::value::ValueType;

pub(super) const SECTIONS: [&str; 13] = [
    "state",
    "params",
    "vars",
    "timers",
    "events",
    "cues",
    "buffers",
    "tasks",
    "senses",
    "tokens",
    "shared",
    "replicate",
    "extends",
];

/// The params that an including state sets and the variables that it maps, and the scope in which it stands.
#[derive(Default)]
pub(super) struct Overrides<'a> {
    pub tables: Vec<&'a Table>,
    pub vars: Vec<&'a Table>,
    pub scope: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn section(&mut self, top: &'a Table, name: &str) -> &'a [Entry] {
        top.get(name)
            .and_then(|entry| self.report.table(entry))
            .map_or(&[], Table::entries)
    }

    pub(super) fn declare(
        &mut self,
        scope: usize,
        top: &'a Table,
        overrides: &Overrides<'a>,
    ) -> Option<()> {
        self.report.only_keys(top, &SECTIONS, "section");
        let by_key = |tables: &[&'a Table]| -> BTreeMap<&str, &Entry> {
            let entries = tables.iter().flat_map(|table| table.entries());
            entries.map(|entry| (entry.key.as_str(), entry)).collect()
        };
        let (given, mut mapped) = (by_key(&overrides.tables), by_key(&overrides.vars));
        for entry in self.section(top, "params") {
            let stand_in = given
                .get(entry.key.as_str())
                .and_then(|given| given.node.as_text());
            let slot =
                self.declare_param(scope, entry, stand_in.map(|name| (overrides.scope, name)))?;
            self.scopes[scope].values.insert(&entry.key, slot);
        }
        for entry in self.section(top, "vars") {
            if self.scopes[scope].values.contains_key(entry.key.as_str()) {
                let message = format!(
                    "`{}` is both a param and a variable; they share one namespace",
                    entry.key
                );
                self.report.error(entry.key_span, message);
            }
            let slot = match mapped.remove(entry.key.as_str()) {
                Some(mapping) => self
                    .map_var(entry, overrides.scope, mapping)
                    .map_or(Slot::Faulty, Slot::Var),
                None => self.declare_var(scope, entry)?,
            };
            self.scopes[scope].values.insert(&entry.key, slot);
        }
        for entry in self.section(top, "shared") {
            let known = self.chart.vars.len();
            let slot = self.declare_var(scope, entry)?;
            let is_taken = self.scopes[scope].values.insert(&entry.key, slot).is_some();
            if let Slot::Var(var) = slot {
                self.chart.vars[var].is_shared |= var == known;
            }
            if is_taken || matches!(slot, Slot::Var(var) if !self.chart.vars[var].is_shared) {
                self.report.error(
                    entry.key_span,
                    format!(
                        "`{}` is shared here, but is already a variable or a param",
                        entry.key
                    ),
                );
            }
        }
        self.declare_senses(scope, top)?;
        let tokens = self.section(top, "tokens");
        self.token_entries
            .extend(tokens.iter().map(|entry| (scope, entry)));
        for stray in mapped.into_values() {
            let hint = self
                .report
                .suggestion(&stray.key, self.scopes[scope].values.keys().copied());
            self.report.error(
                stray.key_span,
                format!("that file declares no variable named `{}`{hint}", stray.key),
            );
        }
        let buffers = self.section(top, "buffers");
        self.buffers
            .extend(buffers.iter().map(|entry| (scope, entry)));
        for entry in self.section(top, "timers") {
            self.has_room(self.timers.len(), MAX_NAMES, "timers", entry.key_span)
                .then_some(())?;
            self.report.is_name(entry.name(), "a timer");
            let name = format!("{}{}", self.scopes[scope].prefix, entry.key);
            self.count_name(&name, entry.key_span)?;
            self.scopes[scope]
                .timers
                .insert(&entry.key, self.timers.len());
            self.timers.push((scope, name, entry));
        }
        for kind in [SignalKind::Event, SignalKind::Cue, SignalKind::Task] {
            for entry in self.section(top, kind.section()) {
                self.declare_signal(kind, entry);
            }
        }
        Some(())
    }

    fn named_value(&mut self, entry: &Entry, what: &str) -> Option<Variable> {
        self.report.is_value_name(entry.name(), what);
        self.declaration(entry, Holder::Input)
    }

    pub(super) fn declaration(&mut self, entry: &Entry, holder: Holder) -> Option<Variable> {
        let declared = self.report.declaration(entry, holder)?;
        let choices = declared.domain.choices.iter();
        self.choices
            .extend(choices.map(|&choice| (choice.as_str(), choice)));
        Some(declared)
    }

    /// With a `stand_in`, the param is another name for one of the including file's.
    fn declare_param(
        &mut self,
        scope: usize,
        entry: &Entry,
        stand_in: Option<(usize, Written<'_>)>,
    ) -> Option<Slot> {
        let span = entry.key_span;
        let name = format!("{}{}", self.scopes[scope].prefix, entry.key);
        self.count_name(&name, span)?;
        let declared = self.named_value(entry, "a param");
        // A text that is a value of the param's own type sets it, unless it also names a param.
        let stand_in = stand_in.filter(|(outer, other)| {
            let domain = declared
                .as_ref()
                .map(|declared| &declared.domain)
                .filter(|domain| !Type::from(domain.kind).is_scalar());
            let is_value = domain.is_some_and(|domain| {
                domain
                    .parse(other.text.trim())
                    .is_ok_and(|value| domain.accept(value).is_some())
            });
            !is_value
                || matches!(
                    self.scopes[*outer].values.get(other.text.trim()),
                    Some(Slot::Param(_))
                )
        });
        let (slot, own) = match (declared, stand_in) {
            (None, _) => (Slot::Faulty, None),
            (Some(declared), Some((outer, other))) => {
                let param = self.param_named(outer, other.trim()).filter(|&param| {
                    let given = &self.chart.params[param].domain;
                    let fits = *given == declared.domain
                        || given.kind.is_numeric() && declared.kind() == ValueType::Number;
                    if !fits {
                        let message = format!(
                            "the param `{}` is {}, so it cannot be set to {given}",
                            entry.key, declared.domain
                        );
                        self.report.error(other.span, message);
                    }
                    fits
                });
                (param.map_or(Slot::Faulty, Slot::Param), None)
            }
            (Some(declared), None) => {
                let index = self.chart.params.len();
                self.has_room(index, MAX_NAMES, "params", span)
                    .then_some(())?;
                self.chart.params.push(Variable {
                    name: name.clone(),
                    ..declared
                });
                (Slot::Param(index), Some(index))
            }
        };
        self.params.insert(name, own);
        Some(slot)
    }

    fn declare_var(&mut self, scope: usize, entry: &'a Entry) -> Option<Slot> {
        let Some(declared) = self.named_value(entry, "a variable") else {
            return Some(Slot::Faulty);
        };
        self.share_var(scope, entry, declared)
    }

    /// Files share the variables that they name alike. The first to declare one gives its start.
    pub(super) fn share_var(
        &mut self,
        scope: usize,
        entry: &Entry,
        declared: Variable,
    ) -> Option<Slot> {
        let (name, span) = (entry.key.as_str(), entry.key_span);
        if scope != 0 && self.params.contains_key(name) {
            let message = format!(
                "`{name}` is a variable here but a param in {}; rename one",
                self.files.sources[0].name
            );
            self.report.error(span, message);
        }
        if let Some(&index) = self.vars.get(name) {
            let first = &self.chart.vars[index];
            if first.domain == declared.domain {
                return Some(Slot::Var(index));
            }
            let (here, there) = (&declared.domain, &first.domain);
            let file = &self.files.sources[first.span.source as usize].name;
            self.report.error(
                span,
                format!(
                    "`{name}` is {here} here but {there} in {file}; files share their variables"
                ),
            );
            return Some(Slot::Faulty);
        }
        let index = self.chart.vars.len();
        self.has_room(index, MAX_NAMES, "variables", span)
            .then_some(())?;
        self.vars.insert(name.into(), index);
        self.chart.vars.push(declared);
        Some(Slot::Var(index))
    }

    /// Makes an included file's variable stand for one of the including file's.
    fn map_var(&mut self, entry: &Entry, outer: usize, mapping: &Entry) -> Option<usize> {
        let declared = self.named_value(entry, "a variable")?;
        let other = self.report.text(mapping, "a variable's name")?;
        let var = self.var_named(outer, other, "mapped")?;
        let given = &self.chart.vars[var].domain;
        if *given != declared.domain {
            let message = format!(
                "`{}` is {} in that file, but `{other}` is {given}",
                entry.key, declared.domain
            );
            return self.report.fail(other.span, message);
        }
        Some(var)
    }

    pub(super) fn mark_replicated(&mut self, scope: usize, top: &Table) {
        let Some(entry) = top.get("replicate") else {
            return;
        };
        for name in self.report.texts(entry, "variables' names") {
            if let Some(var) = self.var_named(scope, name, "replicated") {
                self.chart.vars[var].replicated = true;
            }
        }
    }
}
