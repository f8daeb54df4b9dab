//! The component that an entity has while its agent runs a task.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use mobmind::{AgentId, Brain, TaskId, Ticket, Value};

use crate::BrainValue;

/// One run of a task: which it is, and its arguments.
#[derive(Clone, Debug)]
pub struct Task {
    pub(crate) brain: Brain,
    pub(crate) id: TaskId,
    pub(crate) ticket: Ticket,
    pub(crate) args: Vec<Value>,
    pub(crate) age: f64,
}

impl Task {
    /// The task's name.
    pub fn name(&self) -> &str {
        self.brain.task_name(self.id)
    }

    /// What [`Crowds::finish`](crate::Crowds::finish) answers it with.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// A value for each field, in the order declared.
    pub fn args(&self) -> &[Value] {
        &self.args
    }

    /// An argument by its field's name, unless the task has none of that name and type.
    pub fn get<T: BrainValue>(&self, field: &str) -> Option<T> {
        let mut fields = self.brain.task_info(self.id).ok()?.fields();
        let position = fields.position(|(name, _)| name == field)?;
        T::from_value(*self.args.get(position)?)
    }

    /// How many seconds it had already run when this was made, as after a restore or a late join.
    pub fn age(&self) -> f64 {
        self.age
    }
}

/// Tells one run from all others. A ticket alone does not: a restore turns their count back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunId {
    pub place: (usize, AgentId),
    pub restores: u64,
    pub task: TaskId,
    pub ticket: Ticket,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer {
    Finish(Option<Value>),
    Fail,
}

/// On an entity while its agent runs a task that [`add_task`](crate::MobmindApp::add_task) tied to
/// `T`. It reads as its `T`. The plugin removes it when the task ends or is cancelled.
///
/// Only the first answer counts, and none does once the task has been cancelled.
#[derive(Component, Debug)]
#[component(storage = "SparseSet")]
pub struct Running<T: Send + Sync + 'static> {
    pub(crate) state: T,
    pub(crate) run: RunId,
    pub(crate) answer: Option<Answer>,
}

impl<T: Send + Sync + 'static> Running<T> {
    /// Says that the task has succeeded.
    pub fn finish(&mut self) {
        self.answer.get_or_insert(Answer::Finish(None));
    }

    /// Says that it has succeeded, with a result. One that the brain refuses is a
    /// [`Fault`](crate::Fault), and the task fails.
    pub fn finish_with(&mut self, result: impl BrainValue) {
        self.answer
            .get_or_insert(Answer::Finish(Some(result.to_value())));
    }

    /// Says that it has failed.
    pub fn fail(&mut self) {
        self.answer.get_or_insert(Answer::Fail);
    }
}

impl<T: Send + Sync + 'static> Deref for Running<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.state
    }
}

impl<T: Send + Sync + 'static> DerefMut for Running<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.state
    }
}
