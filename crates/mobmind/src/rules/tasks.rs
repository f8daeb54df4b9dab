//! Starting and cancelling tasks, and taking the host's answers.

use super::Run;
use super::steps::Nudge;
use crate::agent::{Progress, Slots};
use crate::chart::{StateIndex, StepKind};
use crate::error::Error;
use crate::ids::Ticket;
use crate::value::Value;

/// What the host says of a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Answer {
    /// Without a result, a task that declares one gives its default.
    Finish(Option<Value>),
    Fail,
}

impl Run<'_> {
    pub(super) fn start_task(&mut self, step: usize) {
        let (
            StepKind::Task {
                task,
                args,
                is_random,
                ..
            },
            Some(tickets),
        ) = (&self.chart.steps[step].kind, self.layout.tickets)
        else {
            return;
        };
        let (slots, scope) = (&self.layout.steps[step], self.scope_of(step));
        let ticket = self.record.word(tickets).checked_add(1).unwrap_or(1);
        self.record.write(tickets, ticket.to_le_bytes());
        self.record.write(slots.count, ticket.to_le_bytes());
        self.record.set_ticks(slots.began, scope.time);
        self.work.log.args.push(Ticket(ticket).stored());
        for (position, (arg, field)) in args.iter().zip(&self.chart.tasks[*task].fields).enumerate()
        {
            let value = field.kind().cast(self.agent().value(&arg.root, scope));
            self.record.set_value(slots.items, position, value);
            self.work.log.args.push(value);
        }
        self.work
            .log
            .push(self.id, self.board.brain.codebook().task_start(*task));
        if *is_random {
            self.roll();
        }
    }

    pub(super) fn cancel_task(&mut self, step: usize) {
        if let Some((task, ticket)) = self.agent().ticket_of(step) {
            self.record.write(self.layout.steps[step].count, [0; 4]);
            self.log_cancel(task, ticket);
        }
    }

    pub fn log_cancel(&mut self, task: usize, ticket: Ticket) {
        self.work.log.args.push(ticket.stored());
        self.work
            .log
            .push(self.id, self.board.brain.codebook().task_cancel(task));
    }

    /// The root of a state's steps, if they are under way.
    #[inline]
    fn running_list(&self, state: StateIndex) -> Option<usize> {
        let list = self.chart.state(state).steps?;
        (self.agent().progress(state) == Some(Progress::Running)).then_some(list.root)
    }

    /// For a state that is about to be exited or suspended.
    #[inline]
    pub(super) fn cancel_tasks(&mut self, state: StateIndex) {
        if let Some(list) = self.running_list(state) {
            self.cancel_step(list);
        }
    }

    /// For a state that has come back from suspension.
    pub(super) fn restart_tasks(&mut self, state: StateIndex) {
        if let Some(list) = self.running_list(state) {
            self.for_each_task(list, &mut Self::start_task);
        }
    }

    /// For a replica that becomes the authority: it was told its tasks and states, but not how many
    /// tickets were issued or which tokens it holds.
    pub fn take_over(&mut self) {
        let agent = self.agent();
        let last = agent
            .active_steps()
            .filter_map(|step| agent.ticket_of(step))
            .map(|own| own.1.0)
            .max();
        if let Some((slot, last)) = self.layout.tickets.zip(last) {
            self.record
                .write(slot, last.max(self.record.word(slot)).to_le_bytes());
        }
        self.square_tokens();
    }

    /// A ticket that is not running changes nothing, and nor does a result that is refused.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) {
        let agent = self.agent();
        let running = |step| {
            agent
                .ticket_of(step)
                .filter(|own| own.1 == ticket)
                .map(|own| (step, own.0))
        };
        let Some((step, task)) = agent.active_steps().find_map(running) else {
            return;
        };
        let declared = &self.chart.tasks[task];
        let result = match (answer, &declared.result) {
            (Answer::Fail, _) => Ok(None),
            (Answer::Finish(None), result) => Ok(Some(
                result.as_ref().map_or(Value::None, |result| result.start),
            )),
            (Answer::Finish(Some(value)), Some(result)) => {
                result.accept_field(&declared.name, value).map(Some)
            }
            (Answer::Finish(Some(_)), None) => Err(Error::NoResult(declared.name.clone())),
        };
        match result {
            Ok(result) => {
                self.nudge_steps(self.chart.steps[step].owner, Nudge::Answer(ticket, result));
                self.settle();
            }
            Err(error) => _ = self.work.fault.get_or_insert(error),
        }
    }
}
