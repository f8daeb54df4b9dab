//! Builds a brain in code.

use std::fmt::Display;

use super::declaration::{Declaration, declared};
use super::sense_builder::SenseBuilder;
use super::state_builder::StateBuilder;
use super::{Kind, MAX_STATE_DEPTH, Table, write};

use crate::chart::{Chart, Source, Span};
use crate::diagnostic::Diagnostics;
use crate::frontend::check;
use crate::report::Report;
use crate::value::Value;

/// Builds a brain in code, with the settings, the expressions and the checks of a brain file.
///
/// A duration is anything that prints as one: `0.4`, `"400ms"`, a param's name or `"1s to 3s"`.
/// Nothing is checked before [`build`](Self::build).
///
/// ```
/// use mobmind::Brain;
///
/// let brain = Brain::builder("biter")
///     .param("reach", 150)
///     .var("distance", f32::INFINITY)
///     .timer("cooldown", "2s")
///     .state("chase", |s| s.go(|t| t.to("bite").when("distance < reach and not running(cooldown)")))
///     .state("bite", |s| s.enter("emit(snap)").exit("start(cooldown)").go(|t| t.to("chase").after(0.75)))
///     .build()?;
/// assert_eq!(brain.name(), "biter");
/// # Ok::<(), mobmind::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BrainBuilder {
    name: String,
    top: Table,
}

impl BrainBuilder {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            top: Table::default(),
        }
    }

    /// Declares a tuning value or, after [`extends`](Self::extends), overrides one.
    pub fn param(self, name: &str, value: impl Into<Value>) -> Self {
        let is_override = self.top.get("extends").is_some();
        self.declare(
            "params",
            name,
            if is_override {
                value.into().into()
            } else {
                declared(value.into())
            },
        )
    }

    /// Declares a variable with its starting value.
    pub fn var(self, name: &str, start: impl Into<Value>) -> Self {
        self.declare("vars", name, declared(start.into()))
    }

    /// Declares a param with a type or a range.
    pub fn declare_param(self, name: &str, declaration: Declaration) -> Self {
        self.declare("params", name, declaration.into())
    }

    /// Declares a variable with a type or a range.
    pub fn declare_var(self, name: &str, declaration: Declaration) -> Self {
        self.declare("vars", name, declaration.into())
    }

    /// Adds a field with a type to an event's payload.
    pub fn declare_event_field(self, event: &str, field: &str, declaration: Declaration) -> Self {
        self.field("events", event, field, declaration.into())
    }

    /// Adds a field with a type to a cue's payload.
    pub fn declare_cue_field(self, cue: &str, field: &str, declaration: Declaration) -> Self {
        self.field("cues", cue, field, declaration.into())
    }

    /// Keeps an event that nothing takes for this long, and offers it again.
    pub fn buffer(self, event: &str, duration: impl Display) -> Self {
        self.declare("buffers", event, text(duration))
    }

    /// Declares a task.
    pub fn task(mut self, task: &str) -> Self {
        self.top.child("tasks").and_then(|tasks| tasks.child(task));
        self
    }

    /// Adds a field to a task, and declares that. One named `result` is what the task gives back.
    pub fn task_field(self, task: &str, field: &str, declaration: Declaration) -> Self {
        self.field("tasks", task, field, declaration.into())
    }

    /// Declares a token, of which a squad has `count`. One that is given back rests for so long.
    pub fn token(self, token: &str, count: u32, rest: impl Display) -> Self {
        self.field(
            "tokens",
            token,
            "count",
            Kind::Value(Value::Number(count as f32)),
        )
        .field("tokens", token, "rest", text(rest))
    }

    /// Declares a sense, which looks for the members of a group.
    pub fn sense(
        self,
        name: &str,
        group: &str,
        keys: impl FnOnce(SenseBuilder) -> SenseBuilder,
    ) -> Self {
        self.declare("senses", name, SenseBuilder::table(group, keys))
    }

    /// Declares a variable of the squad.
    pub fn shared(self, name: &str, declaration: Declaration) -> Self {
        self.declare("shared", name, declaration.into())
    }

    /// Declares a timer.
    pub fn timer(self, name: &str, duration: impl Display) -> Self {
        self.declare("timers", name, text(duration))
    }

    /// Marks a variable as one that replicas receive.
    pub fn replicate(mut self, var: &str) -> Self {
        self.top.append("replicate", text(var));
        self
    }

    /// Adds a field, with its default value, to an event's payload.
    pub fn event_field(self, event: &str, field: &str, default: impl Into<Value>) -> Self {
        self.field("events", event, field, declared(default.into()))
    }

    /// Adds a field, with its default value, to a cue's payload.
    pub fn cue_field(self, cue: &str, field: &str, default: impl Into<Value>) -> Self {
        self.field("cues", cue, field, declared(default.into()))
    }

    /// Makes this brain a variant of a file, which [`build_with`](Self::build_with) supplies.
    pub fn extends(mut self, file_name: &str) -> Self {
        self.top.set("extends", text(file_name));
        self
    }

    /// Gives settings to the root, which is always active.
    pub fn root(self, settings: impl FnOnce(StateBuilder) -> StateBuilder) -> Self {
        self.configure(std::iter::empty(), settings)
    }

    /// Adds the state with this dotted path, and its ancestors if they are new. Naming a state
    /// again adds to its settings. The first child to be named is the initial one.
    pub fn state(self, path: &str, settings: impl FnOnce(StateBuilder) -> StateBuilder) -> Self {
        // One level past the limit is enough for the checks to refuse it.
        self.configure(path.split('.').take(MAX_STATE_DEPTH + 1), settings)
    }

    pub(crate) fn into_chart(
        mut self,
        read: check::files::Reader<'_>,
    ) -> Result<Chart, Diagnostics> {
        let mut report = Report::default();
        let text = write::write(&mut self.top, &mut report);
        let source = Source {
            name: format!("{}.brain.toml", self.name),
            text,
        };
        check::chart(self.name, source, Some(self.top), read, report)
    }

    fn declare(mut self, section: &str, name: &str, kind: Kind) -> Self {
        if let Some(section) = self.top.child(section) {
            section.replace(name, kind);
        }
        self
    }

    fn field(mut self, section: &str, signal: &str, field: &str, default: Kind) -> Self {
        if let Some(fields) = self
            .top
            .child(section)
            .and_then(|section| section.child(signal))
        {
            fields.replace(field, default);
        }
        self
    }

    fn configure<'a>(
        mut self,
        mut path: impl Iterator<Item = &'a str>,
        settings: impl FnOnce(StateBuilder) -> StateBuilder,
    ) -> Self {
        let root = self.top.child("state");
        if let Some(table) = root.and_then(|root| path.try_fold(root, Table::child)) {
            *table = settings(StateBuilder(std::mem::take(table))).0;
        }
        self
    }
}

pub(super) fn text(value: impl Display) -> Kind {
    Kind::Text(value.to_string())
}

// A key that is used both for a child and for a setting becomes faulty, as no file could hold it.
impl Table {
    fn kind(&mut self, key: &str, new: Kind) -> &mut Kind {
        &mut self.slot(key, Span::default(), || new.into()).kind
    }

    pub(super) fn set(&mut self, key: &str, value: Kind) {
        let slot = self.kind(key, text(""));
        *slot = if matches!(slot, Kind::Table(_) | Kind::Faulty) {
            Kind::Faulty
        } else {
            value
        };
    }

    fn replace(&mut self, key: &str, value: Kind) {
        *self.kind(key, Kind::Faulty) = value;
    }

    pub(super) fn append(&mut self, key: &str, item: Kind) {
        match self.kind(key, Kind::List(Vec::new())) {
            Kind::List(items) => items.push(item.into()),
            other => *other = Kind::Faulty,
        }
    }

    fn child(&mut self, key: &str) -> Option<&mut Table> {
        match self.kind(key, Table::default().into()) {
            Kind::Table(table) => Some(table),
            other => {
                *other = Kind::Faulty;
                None
            }
        }
    }
}
