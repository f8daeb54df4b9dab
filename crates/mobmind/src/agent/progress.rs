//! How far an agent has come with its steps, choosers and tasks.

use super::{Agent, Slots};
use crate::brain::Key;
use crate::chart::{MAX_FIELDS, StateIndex, StepKind};
use crate::ids::{StateId, StepId, TaskId, Ticket};
use crate::time::seconds;
use crate::value::Value;

/// Of a state that has steps, a chooser or a claim. The numbers are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Its steps begin on the next step of the clock.
    Waiting = 0,
    Running = 1,
    Succeeded = 2,
    Failed = 3,
    /// It has lost its token, or is inside a state that has. It has failed, and does nothing more.
    Forfeited = 4,
}

impl Progress {
    pub const ALL: [Self; 5] = [
        Self::Waiting,
        Self::Running,
        Self::Succeeded,
        Self::Failed,
        Self::Forfeited,
    ];

    pub fn ending(has_succeeded: bool) -> Self {
        if has_succeeded {
            Self::Succeeded
        } else {
            Self::Failed
        }
    }
}

/// How a chooser's child has fared in this round. The numbers are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Untried = 0,
    Tried = 1,
    Failed = 2,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Untried, Self::Tried, Self::Failed];
}

/// A task that waits for the host's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunningTask {
    task: TaskId,
    ticket: Ticket,
    age: f64,
    args: [Value; MAX_FIELDS],
    fields: usize,
}

impl RunningTask {
    /// Which task it is.
    pub fn task(&self) -> TaskId {
        self.task
    }

    /// What to answer it with.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// The seconds since it started, on the agent's clock.
    pub fn age(&self) -> f64 {
        self.age
    }

    /// A value for each field, as they were at the start.
    pub fn args(&self) -> &[Value] {
        &self.args[..self.fields]
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) fn progress(&self, state: StateIndex) -> Option<Progress> {
        let byte = self.record[self.layout().state(state).progress?];
        Progress::ALL.get(usize::from(byte)).copied()
    }

    pub(crate) fn mark(&self, child: StateIndex) -> Mark {
        let slot = self.layout().state(child).mark;
        slot.map_or(Mark::Untried, |slot| {
            Mark::ALL[usize::from(self.record[slot])]
        })
    }

    /// Whether an active state has succeeded, once it has ended: by its steps, as a chooser, by a
    /// final child, or as all its regions have.
    pub(crate) fn outcome(&self, state: StateIndex) -> Option<bool> {
        let own = self.chart().state(state);
        match self.progress(state) {
            Some(Progress::Succeeded) => Some(true),
            Some(Progress::Failed | Progress::Forfeited) => Some(false),
            _ if own.parallel && !own.children.is_empty() => {
                own.children.iter().try_fold(true, |all, &region| {
                    Some(all & self.is_active(region).then(|| self.outcome(region))??)
                })
            }
            _ => self
                .active_child(state)
                .is_some_and(|child| self.chart().state(child).is_final)
                .then_some(true),
        }
    }

    /// The steps of a state that are under way, each before those inside it.
    #[inline]
    pub(crate) fn live_steps(&self, state: StateIndex) -> impl Iterator<Item = usize> + use<'a> {
        let (agent, steps) = (*self, self.chart().state(state).steps);
        let root = steps
            .filter(|_| self.progress(state) == Some(Progress::Running))
            .map(|list| list.root);
        std::iter::successors(root, move |&last| agent.live_after(root?, last))
    }

    /// The first step under way that is `step` or inside it, and comes after `last`.
    fn live_after(&self, step: usize, last: usize) -> Option<usize> {
        let (chart, slots) = (self.chart(), &self.layout().steps[step]);
        if step > last || chart.steps[step].end <= last + 1 {
            return (step > last).then_some(step);
        }
        match chart.steps[step].kind {
            StepKind::Sequence => self.live_after(self.record.word(slots.count) as usize, last),
            StepKind::Together => {
                let branches = chart.steps_in(step).zip(&self.record[slots.items..]);
                branches
                    .filter(|branch| *branch.1 != 0)
                    .find_map(|(branch, _)| self.live_after(branch, last))
            }
            _ => self.live_after(step + 1, last),
        }
    }

    /// The task of a step that is under way, with its ticket, unless its state is suspended.
    #[inline]
    pub(crate) fn ticket_of(&self, step: usize) -> Option<(usize, Ticket)> {
        let StepKind::Task { task, .. } = self.chart().steps[step].kind else {
            return None;
        };
        let ticket = self.record.word(self.layout().steps[step].count);
        (ticket != 0).then_some((task, Ticket(ticket)))
    }

    pub(crate) fn active_steps(&self) -> impl Iterator<Item = usize> + use<'a> {
        let agent = *self;
        self.active().flat_map(move |state| agent.live_steps(state))
    }

    /// The tasks that wait for an answer, in document order. After a restore, a reload or a late
    /// join, these are the ones that the host should be running.
    pub fn tasks(&self) -> impl Iterator<Item = RunningTask> + use<'a> {
        let agent = *self;
        self.active_steps().filter_map(move |step| {
            let ((task, ticket), slots) = (agent.ticket_of(step)?, &agent.layout().steps[step]);
            let fields = agent.chart().tasks[task].fields.len();
            let arg = |field| {
                if field < fields {
                    agent.record.value(slots.items, field)
                } else {
                    Value::None
                }
            };
            Some(RunningTask {
                task: agent.brain().task_id(task),
                ticket,
                age: seconds(
                    agent.ticks_in(agent.chart().steps[step].owner)
                        - agent.record.ticks(slots.began),
                ),
                args: std::array::from_fn(arg),
                fields,
            })
        })
    }

    /// The steps that its active states are waiting in, with the steps around them, outermost first.
    pub fn current_steps(&self) -> impl Iterator<Item = StepId> + use<'a> {
        let (brain, chart) = (self.brain(), self.chart());
        let is_list = |step: usize| {
            chart
                .state(chart.steps[step].owner)
                .steps
                .is_some_and(|list| list.root == step)
        };
        self.active_steps()
            .filter(move |&step| !is_list(step))
            .map(|step| brain.step_id(step))
    }

    /// Once an active state has ended: whether it has succeeded.
    pub fn has_succeeded(&self, state: impl Key<StateId>) -> Option<bool> {
        self.outcome(self.active_index(state)?)
    }
}
