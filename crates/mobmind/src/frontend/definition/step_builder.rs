//! A step that is a table, for brains built in code.

use std::fmt::Display;

use super::builder::text;
use super::{Kind, Table};

/// The keys of one step. Each method is the key of the same name in a brain file.
///
/// ```
/// let brain = mobmind::Brain::builder("grunt")
///     .task("swing")
///     .state("attack", |s| s.step("wait(0.2s)").step_with(|step| step.run("swing()").limit("2s")))
///     .build()?;
/// # Ok::<(), mobmind::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct StepBuilder(Table);

impl StepBuilder {
    pub(super) fn table(keys: impl FnOnce(Self) -> Self) -> Kind {
        keys(Self(Table::default())).0.into()
    }

    /// Adds a step. Those added this way run together.
    pub fn run(self, step: &str) -> Self {
        self.append("run", text(step))
    }

    /// Like [`run`](Self::run), for a step that is a table.
    pub fn run_with(self, keys: impl FnOnce(Self) -> Self) -> Self {
        self.append("run", Self::table(keys))
    }

    /// Adds a step to its `steps`, which run in order.
    pub fn step(self, step: &str) -> Self {
        self.append("steps", text(step))
    }

    /// Like [`step`](Self::step), for a step that is a table.
    pub fn step_with(self, keys: impl FnOnce(Self) -> Self) -> Self {
        self.append("steps", Self::table(keys))
    }

    /// Runs it this many times: a number or an expression.
    pub fn repeat(self, count: impl Display) -> Self {
        self.set("repeat", text(count))
    }

    /// After this long, it is cancelled and fails.
    pub fn limit(self, duration: impl Display) -> Self {
        self.set("limit", text(duration))
    }

    /// After this long, it is cancelled and succeeds: the key `for`.
    pub fn lasting(self, duration: impl Display) -> Self {
        self.set("for", text(duration))
    }

    /// A failure counts as success.
    pub fn optional(self) -> Self {
        self.set("optional", Kind::Value(true.into()))
    }

    /// It is skipped if this is false.
    pub fn when(self, condition: &str) -> Self {
        self.set("when", text(condition))
    }

    fn set(mut self, key: &str, value: Kind) -> Self {
        self.0.set(key, value);
        self
    }

    fn append(mut self, key: &str, item: Kind) -> Self {
        self.0.append(key, item);
        self
    }
}
