//! A machine's tasks: closures that are polled until they end.

use std::sync::{Mutex, PoisonError};

use super::scratch::Scratch;
use super::single::SingleAgent;
use super::table::Closure;
use super::{Control, Machine, StateKey};
use crate::agent::RunningTask;
use crate::error::Error;
use crate::hooks::Request;
use crate::ids::{TaskId, Ticket};
use crate::value::Value;

/// What a task's closure says each time that it is polled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TaskStatus {
    /// Poll it again on the next step.
    Running,
    /// It has succeeded.
    Succeeded,
    /// It has succeeded, with this result.
    Gave(Value),
    /// It has failed.
    Failed,
}

pub(super) type Poll<C, S> = Box<dyn Fn(&mut C, &mut Control<'_, S>) -> TaskStatus + Send + Sync>;

pub(super) struct TaskHooks<C, S> {
    pub polls: Vec<(TaskId, Poll<C, S>)>,
    pub cancels: Vec<(TaskId, Closure<C, S>)>,
    /// The tasks that were found to have no closure, by any clone of the machine.
    reported: Mutex<Vec<TaskId>>,
}

impl<C, S> Default for TaskHooks<C, S> {
    fn default() -> Self {
        Self {
            polls: Vec::new(),
            cancels: Vec::new(),
            reported: Mutex::default(),
        }
    }
}

impl<C, S> TaskHooks<C, S> {
    fn is_news(&self, missing: TaskId) -> bool {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        let is_news = !reported.contains(&missing);
        reported.extend(is_news.then_some(missing));
        is_news
    }
}

impl<C: 'static, S: StateKey> Machine<C, S> {
    /// Polls each task that was running before a step, which has issued the tickets after `last`.
    pub(super) fn poll_tasks(
        &mut self,
        context: &mut C,
        mut scratch: Box<Scratch>,
        last: Ticket,
        seconds: f64,
    ) -> Box<Scratch> {
        let mut polled = Ticket(0);
        loop {
            let older = self
                .agent()
                .tasks()
                .map(|task| task.ticket())
                .filter(|&ticket| ticket > polled && ticket <= last);
            let Some(ticket) = older.min() else {
                return scratch;
            };
            polled = ticket;
            let mut lent = Some(scratch);
            self.poll(context, &mut lent, ticket, seconds);
            scratch = self.drain(context, lent.unwrap_or_else(Scratch::borrow));
        }
    }

    /// Polls a task if it is still running.
    pub(super) fn poll(
        &mut self,
        context: &mut C,
        scratch: &mut Option<Box<Scratch>>,
        ticket: Ticket,
        seconds: f64,
    ) {
        let Some(running) = self.agent().tasks().find(|task| task.ticket() == ticket) else {
            return;
        };
        let (table, is_replica) = (&*self.table, self.single.is_replica());
        let mind = &mut Control::new(&mut self.single, &table.keys, scratch);
        (mind.args, mind.delta, mind.task) = (running.args(), seconds as f32, Some(&running));
        let status = match table.tasks.polls.iter().find(|own| own.0 == running.task()) {
            Some((_, poll)) => poll(context, mind),
            None => {
                if !is_replica && table.tasks.is_news(running.task()) {
                    let name = mind.agent().brain().task_name(running.task()).to_owned();
                    mind.scratch().note(Err(Error::UnimplementedTask(name)));
                }
                TaskStatus::Failed
            }
        };
        let request = match status {
            TaskStatus::Running => return,
            TaskStatus::Succeeded => Request::Finish(ticket, None),
            TaskStatus::Gave(result) => Request::Finish(ticket, Some(result)),
            TaskStatus::Failed => Request::Fail(ticket),
        };
        mind.scratch().queue.request(SingleAgent::ID, request, 0);
    }
}

impl<S: StateKey> Control<'_, S> {
    /// In a task's closure, that run of the task, with its ticket and its age.
    pub fn task(&self) -> Option<&RunningTask> {
        self.task
    }
}
