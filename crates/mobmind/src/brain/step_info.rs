//! Read-only views of steps, tasks, gates and choosers.

use super::{Brain, Key, SignalInfo, StateInfo, ValueInfo};
use crate::chart::expr::Term;
use crate::chart::{Step, StepKind};
use crate::error::{Error, NameKind};
use crate::ids::{StepId, TaskId};
use crate::value::Value;

impl Brain {
    /// Looks up a task that the brain declares, or a standard one that it starts.
    pub fn task(&self, task: impl Key<TaskId>) -> Result<TaskId, Error> {
        Ok(self.task_id(task.find(self)?))
    }

    pub(crate) fn task_id(&self, task: usize) -> TaskId {
        TaskId(self.names().handle(NameKind::Task, task))
    }

    /// A task's name. Empty for a foreign task.
    pub fn task_name(&self, task: TaskId) -> &str {
        self.task_info(task).map_or("", SignalInfo::name)
    }

    /// All tasks, in the order of their handles' indices.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = SignalInfo<'_, TaskId>> + Clone {
        let tasks = self.chart().tasks.iter().enumerate();
        tasks.map(|(task, declared)| SignalInfo {
            id: self.task_id(task),
            declared,
        })
    }

    /// Describes one task.
    pub fn task_info(&self, task: impl Key<TaskId>) -> Result<SignalInfo<'_, TaskId>, Error> {
        let id = self.task(task)?;
        Ok(SignalInfo {
            id,
            declared: &self.chart().tasks[id.index()],
        })
    }

    /// Describes one step.
    pub fn step_info(&self, step: impl Key<StepId>) -> Result<StepInfo<'_>, Error> {
        Ok(StepInfo {
            brain: self,
            index: step.find(self)?,
        })
    }

    pub(crate) fn step_id(&self, step: usize) -> StepId {
        StepId(self.names().handle(NameKind::Step, step))
    }

    /// Each token's name, and how many of it a squad has unless the host says otherwise.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = (&str, u32)> + Clone {
        self.chart()
            .tokens
            .iter()
            .map(|token| (token.name.as_str(), token.count))
    }

    /// Whether it has tokens or shared variables, or tells events. If no brain of a game does,
    /// there is no need for [`Squads`](crate::Squads).
    pub fn uses_squad(&self) -> bool {
        self.chart().uses_squad()
    }
}

impl<'a> SignalInfo<'a, TaskId> {
    /// What it gives back, if anything.
    pub fn result(self) -> Option<ValueInfo<'a, ()>> {
        self.declared
            .result
            .as_ref()
            .map(|declared| ValueInfo { id: (), declared })
    }

    /// Whether it is a standard task, which the brain has not declared.
    pub fn is_standard(self) -> bool {
        self.declared.is_standard
    }
}

impl<'a> StateInfo<'a> {
    /// Its `steps`, in order.
    pub fn steps(self) -> impl Iterator<Item = StepInfo<'a>> + Clone {
        let root = self.state().steps.map(|list| StepInfo {
            brain: self.brain,
            index: list.root,
        });
        root.into_iter().flat_map(StepInfo::inner)
    }

    /// Whether its steps begin again when they end.
    pub fn is_looping(self) -> bool {
        self.state().steps.is_some_and(|list| list.looping)
    }

    /// Its `choose`: `first`, `random`, `best` or `each`.
    pub fn chooser(self) -> Option<&'static str> {
        self.state().chooser.map(|chooser| chooser.order.name())
    }

    /// Its gate, and what its chooser goes by, for people to read: `when hp < 2`, `claim melee`.
    pub fn gate(self) -> impl Iterator<Item = String> {
        let (chart, state) = (self.brain.chart(), self.state());
        let measure = match self.parent().and_then(Self::chooser) {
            Some("best") => "score",
            _ => "weight",
        };
        [
            state
                .gate
                .when
                .as_ref()
                .map(|when| format!("when {}", when.text)),
            state
                .gate
                .cooldown
                .as_ref()
                .map(|cooldown| format!("cooldown {}", cooldown.text)),
            state.gate.once.then(|| "once".to_owned()),
            state
                .gate
                .claim
                .map(|token| format!("claim {}", chart.tokens[token].name)),
            state
                .weight
                .as_ref()
                .map(|weight| format!("{measure} {}", weight.text)),
            state
                .chance
                .as_ref()
                .map(|chance| format!("chance {}", chance.text)),
        ]
        .into_iter()
        .flatten()
    }
}

/// Describes a step. Each key of a step's table is a step of its own, around the others.
#[derive(Clone, Copy, Debug)]
pub struct StepInfo<'a> {
    brain: &'a Brain,
    index: usize,
}

impl<'a> StepInfo<'a> {
    fn step(self) -> &'a Step {
        &self.brain.chart().steps[self.index]
    }

    /// Its handle.
    pub fn id(self) -> StepId {
        self.brain.step_id(self.index)
    }

    /// The state that it belongs to.
    pub fn owner(self) -> StateInfo<'a> {
        StateInfo {
            brain: self.brain,
            index: self.step().owner,
        }
    }

    /// As written; or for one around others, `limit 2s`, `repeat 3`, `together` and the like.
    pub fn text(self) -> &'a str {
        &self.step().text
    }

    /// The steps directly inside it.
    pub fn inner(self) -> impl Iterator<Item = Self> + Clone {
        self.brain
            .chart()
            .steps_in(self.index)
            .map(move |index| Self { index, ..self })
    }

    /// An argument of the task that it starts, if that is a constant.
    pub fn constant(self, field: &str) -> Option<Value> {
        let StepKind::Task { task, args, .. } = &self.step().kind else {
            return None;
        };
        let task = self.brain.task_info(self.brain.task_id(*task)).ok()?;
        match args[task.fields().position(|(name, _)| name == field)?]
            .root
            .term
        {
            Term::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The task that it starts.
    pub fn task(self) -> Option<TaskId> {
        match self.step().kind {
            StepKind::Task { task, .. } => Some(self.brain.task_id(task)),
            _ => None,
        }
    }
}
