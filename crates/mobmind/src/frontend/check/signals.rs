//! Declares events, cues and tasks with their payloads, and the buffers of events.

use super::types::Holder;
use super::{Checker, standard};
use crate::chart::{Buffer, MAX_FIELDS, MAX_NAMES, Signal, Variable};
use crate::frontend::definition::Entry;
use crate::frontend::syntax::Written;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SignalKind {
    Event,
    Cue,
    Task,
}

impl SignalKind {
    pub fn section(self) -> &'static str {
        match self {
            Self::Event => "events",
            Self::Cue => "cues",
            Self::Task => "tasks",
        }
    }
}

impl Checker<'_> {
    pub(super) fn declare_signal(&mut self, kind: SignalKind, entry: &Entry) -> Option<()> {
        let mut fields = self.payload(
            entry,
            if kind == SignalKind::Event {
                Holder::Input
            } else {
                Holder::Output
            },
        )?;
        let result = fields
            .iter()
            .position(|field| kind == SignalKind::Task && field.name == "result")
            .map(|result| fields.remove(result));
        let known = self.signals(kind).len();
        let index = self.signal(kind, entry.name())?;
        let signal = &mut self.signals(kind)[index];
        let agree = |(one, other): (&Variable, &Variable)| {
            (&one.name, &one.domain, one.start) == (&other.name, &other.domain, other.start)
        };
        if index == known {
            (signal.fields, signal.result) = (fields, result);
        } else if (signal.fields.len(), signal.result.is_some()) != (fields.len(), result.is_some())
            || !signal
                .fields
                .iter()
                .chain(&signal.result)
                .zip(fields.iter().chain(&result))
                .all(agree)
        {
            let first = signal.span.source as usize;
            let file = &self.files.sources[first].name;
            self.report.error(
                entry.key_span,
                format!("`{}` is declared with another payload in {file}", entry.key),
            );
        }
        Some(())
    }

    fn payload(&mut self, entry: &Entry, holder: Holder) -> Option<Vec<Variable>> {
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
            let stand_in = || Variable::new(&field.key, field.key_span, Value::Number(0.0));
            fields.push(self.declaration(field, holder).unwrap_or_else(stand_in));
        }
        Some(fields)
    }

    /// Files share their buffers by name. The first to give one says for how long.
    pub(super) fn read_buffers(&mut self) {
        let mut is_buffered = std::collections::HashSet::new();
        for (scope, entry) in std::mem::take(&mut self.buffers) {
            let event = self.signal(SignalKind::Event, entry.name());
            if let Some((event, duration)) = event.zip(self.duration(scope, entry))
                && is_buffered.insert(event)
            {
                self.chart.buffers.push(Buffer { event, duration });
            }
        }
    }

    pub(super) fn signals(&mut self, kind: SignalKind) -> &mut Vec<Signal> {
        match kind {
            SignalKind::Event => &mut self.chart.events,
            SignalKind::Cue => &mut self.chart.cues,
            SignalKind::Task => &mut self.chart.tasks,
        }
    }

    pub(super) fn is_task(&self, name: &str) -> bool {
        self.tasks.contains_key(name) || standard::names().any(|own| own == name)
    }

    /// A declared task, or else a standard one, which its first mention declares.
    pub(super) fn task(&mut self, name: Written<'_>) -> Option<usize> {
        if let Some(&task) = self.tasks.get(name.text) {
            return Some(task);
        }
        let declared = standard::declaration(name.text, name.span)?;
        let choices = declared
            .fields
            .iter()
            .flat_map(|field| field.domain.choices.iter());
        self.choices
            .extend(choices.map(|&choice| (choice.as_str(), choice)));
        let task = self.signal(SignalKind::Task, name)?;
        self.chart.tasks[task] = declared;
        Some(task)
    }

    /// None for one that has not been mentioned.
    pub(super) fn fields_of(&mut self, kind: SignalKind, name: &str) -> Vec<Variable> {
        let index = match kind {
            SignalKind::Event => self.events.get(name),
            SignalKind::Cue => self.cues.get(name),
            SignalKind::Task => self.tasks.get(name),
        };
        match index.copied() {
            Some(index) => self.signals(kind)[index].fields.clone(),
            None if kind == SignalKind::Event => self.body_fields(name, Default::default()),
            None => Vec::new(),
        }
    }

    /// The event or cue of this name, which its first mention declares.
    pub(super) fn signal(&mut self, kind: SignalKind, name: Written<'_>) -> Option<usize> {
        let (indices, signals, what) = match kind {
            SignalKind::Event => (&mut self.events, &mut self.chart.events, "an event"),
            SignalKind::Cue => (&mut self.cues, &mut self.chart.cues, "a cue"),
            SignalKind::Task => (&mut self.tasks, &mut self.chart.tasks, "a task"),
        };
        if let Some(&index) = indices.get(name.text) {
            return Some(index);
        }
        self.report.is_name(name, what).then_some(())?;
        let index = signals.len();
        indices.insert(name.text.into(), index);
        signals.push(Signal::new(name.text, name.span));
        if kind == SignalKind::Event {
            self.chart.events[index].fields = self.body_fields(name.text, name.span);
        }
        self.has_room(index, MAX_NAMES, kind.section(), name.span);
        Some(index)
    }
}
