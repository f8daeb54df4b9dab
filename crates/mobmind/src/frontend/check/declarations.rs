//! Declares a file's params, variables, timers and payloads, and applies overrides of params.

use super::{Checker, Slot};
use crate::chart::{MAX_FIELDS, MAX_NAMES, Signal, Variable};
use crate::frontend::definition::{Entry, Kind, Table};
use crate::frontend::syntax::characters::RESERVED;
use crate::frontend::syntax::{Type, Written};
use crate::value::Value;

pub(super) const SECTIONS: [&str; 8] = [
    "state",
    "params",
    "vars",
    "timers",
    "events",
    "cues",
    "replicate",
    "extends",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SignalKind {
    Event,
    Cue,
}

impl SignalKind {
    pub fn section(self) -> &'static str {
        match self {
            Self::Event => "events",
            Self::Cue => "cues",
        }
    }
}

/// The params that an including state sets, and the scope in which it stands.
#[derive(Default)]
pub(super) struct Overrides<'a> {
    pub tables: Vec<&'a Table>,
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
        let given: std::collections::HashMap<&str, &Entry> = overrides
            .tables
            .iter()
            .flat_map(|table| table.entries())
            .map(|entry| (entry.key.as_str(), entry))
            .collect();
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
            let slot = self.declare_var(scope, entry)?;
            self.scopes[scope].values.insert(&entry.key, slot);
        }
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
        for kind in [SignalKind::Event, SignalKind::Cue] {
            for entry in self.section(top, kind.section()) {
                self.declare_signal(kind, entry);
            }
        }
        Some(())
    }

    fn starting_value(&mut self, entry: &Entry, what: &str) -> Option<Value> {
        let name = entry.name();
        if RESERVED.contains(&name.text) {
            self.report.error(
                name.span,
                format!("`{name}` is a reserved word of expressions, so it cannot name {what}"),
            );
        } else if name.text.starts_with(|c: char| c.is_ascii_digit())
            && name.text.parse::<f32>().is_ok()
        {
            self.report.error(
                name.span,
                format!("`{name}` reads as a number, so it cannot name {what}"),
            );
        } else {
            self.report.is_name(name, what);
        }
        self.report.value(entry)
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
        let start = self.starting_value(entry, "a param");
        let (slot, own) = match (start, stand_in) {
            (None, _) => (Slot::Faulty, None),
            (Some(start), Some((outer, other))) => {
                let param = self.param_named(outer, other.trim());
                let fits = |&param: &usize| {
                    self.fits(
                        &entry.key,
                        start,
                        self.chart.params[param].start,
                        other.span,
                    )
                };
                (param.filter(fits).map_or(Slot::Faulty, Slot::Param), None)
            }
            (Some(start), None) => {
                let index = self.chart.params.len();
                self.has_room(index, MAX_NAMES, "params", span)
                    .then_some(())?;
                self.chart.params.push(Variable {
                    name: name.clone(),
                    span,
                    start,
                    replicated: false,
                });
                (Slot::Param(index), Some(index))
            }
        };
        self.params.insert(name, own);
        Some(slot)
    }

    /// Files share the variables that they name alike. The first to declare one gives its start.
    fn declare_var(&mut self, scope: usize, entry: &'a Entry) -> Option<Slot> {
        let Some(start) = self.starting_value(entry, "a variable") else {
            return Some(Slot::Faulty);
        };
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
            if Type::of(first.start) == Type::of(start) {
                return Some(Slot::Var(index));
            }
            let (here, there) = (Type::of(start), Type::of(first.start));
            let file = &self.files.sources[first.span.source as usize].name;
            self.report.error(
                span,
                format!(
                    "`{name}` is a {here} here but a {there} in {file}; files share their variables"
                ),
            );
            return Some(Slot::Faulty);
        }
        let index = self.chart.vars.len();
        self.has_room(index, MAX_NAMES, "variables", span)
            .then_some(())?;
        self.vars.insert(name, index);
        self.chart.vars.push(Variable {
            name: name.into(),
            span,
            start,
            replicated: false,
        });
        Some(Slot::Var(index))
    }

    fn declare_signal(&mut self, kind: SignalKind, entry: &Entry) -> Option<()> {
        let wanted = "a table of fields with their defaults, as in `{ damage = 0 }`";
        let table = entry
            .node
            .as_table()
            .or_else(|| self.report.misshapen(&entry.key, &entry.node, wanted))?;
        let mut fields = Vec::new();
        for field in table.entries() {
            if !self.has_room(
                fields.len(),
                MAX_FIELDS,
                "fields in a payload",
                field.key_span,
            ) {
                break;
            }
            self.report.is_name(field.name(), "a field");
            fields.push((
                field.key.clone(),
                self.report.value(field).unwrap_or(Value::Number(0.0)),
            ));
        }
        let known = self.signals(kind).len();
        let index = self.signal(kind, entry.name())?;
        let signal = &mut self.signals(kind)[index];
        if index == known {
            signal.fields = fields;
        } else if signal.fields != fields {
            let first = signal.span.source as usize;
            let file = &self.files.sources[first].name;
            self.report.error(
                entry.key_span,
                format!("`{}` is declared with another payload in {file}", entry.key),
            );
        }
        Some(())
    }

    pub(super) fn signals(&mut self, kind: SignalKind) -> &mut Vec<Signal> {
        match kind {
            SignalKind::Event => &mut self.chart.events,
            SignalKind::Cue => &mut self.chart.cues,
        }
    }

    /// The event or cue of this name, which its first mention declares.
    pub(super) fn signal(&mut self, kind: SignalKind, name: Written<'_>) -> Option<usize> {
        let (indices, signals, what) = match kind {
            SignalKind::Event => (&mut self.events, &mut self.chart.events, "an event"),
            SignalKind::Cue => (&mut self.cues, &mut self.chart.cues, "a cue"),
        };
        if let Some(&index) = indices.get(name.text) {
            return Some(index);
        }
        self.report.is_name(name, what).then_some(())?;
        let index = signals.len();
        indices.insert(name.text.into(), index);
        signals.push(Signal {
            name: name.text.into(),
            span: name.span,
            fields: Vec::new(),
        });
        self.has_room(index, MAX_NAMES, kind.section(), name.span);
        Some(index)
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

    /// Sets params of `scope`, and by dotted names those of the files that it includes.
    pub(super) fn apply_overrides(
        &mut self,
        scope: usize,
        path: &str,
        table: &Table,
        takes_names: bool,
    ) {
        for entry in table.entries() {
            let name = format!("{path}{}", entry.key);
            if let Some(inner) = entry.node.as_table() {
                self.apply_overrides(scope, &format!("{name}."), inner, false);
                continue;
            }
            let prefix = &self.scopes[scope].prefix;
            let Some(&param) = self.params.get(&format!("{prefix}{name}")) else {
                let known = self
                    .params
                    .range(prefix.clone()..)
                    .map_while(|(known, _)| known.strip_prefix(prefix.as_str()));
                let hint = self.report.suggestion(&name, known);
                if !self.scopes[scope].incomplete {
                    self.report.error(
                        entry.key_span,
                        format!("that file has no param named `{name}`{hint}"),
                    );
                }
                continue;
            };
            match (param, &entry.node.kind) {
                (None, Kind::Text(_)) if takes_names => {}
                // The including state has tied it to a param of its own, which outranks a variant.
                (None, Kind::Value(_)) if !name.contains('.') => {}
                (None, _) => {
                    let message = format!(
                        "`{name}` follows a param of the file that includes it; override that one"
                    );
                    self.report.error(entry.key_span, message);
                }
                (Some(param), _) => {
                    let declared = self.chart.params[param].start;
                    if let Some(value) = self.report.value(entry)
                        && self.fits(&name, declared, value, entry.node.span)
                    {
                        self.chart.params[param].start = value;
                        self.chart.params[param].span = entry.key_span;
                    }
                }
            }
        }
    }

    fn fits(
        &mut self,
        param: &str,
        declared: Value,
        given: Value,
        span: crate::chart::Span,
    ) -> bool {
        let (declared, given) = (Type::of(declared), Type::of(given));
        if declared != given {
            self.report.error(
                span,
                format!("the param `{param}` is a {declared}, so it cannot be set to a {given}"),
            );
        }
        declared == given
    }
}
