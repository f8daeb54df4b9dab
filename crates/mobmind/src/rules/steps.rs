//! Running a state's steps. The tree is walked from its root each time, along the steps under way.

use super::{MAX_ROUNDS, Run, Scope};
use crate::agent::{Agent, Progress, Slots};
use crate::chart::{StateIndex, StepKind};
use crate::ids::Ticket;
use crate::time::Ticks;
use crate::value::Value;

/// Whether a step has succeeded, once it has ended.
type Ending = Option<bool>;

/// Why steps that are under way are looked at again.
#[derive(Clone, Copy)]
pub(super) enum Nudge {
    Clock,
    /// The host has finished a task, with its result, or failed it.
    Answer(Ticket, Option<Value>),
}

impl Agent<'_> {
    /// The time in state at which a wait or a limit that is under way is over.
    #[inline]
    pub(crate) fn step_deadline(&self, step: usize) -> Option<Ticks> {
        let slots = &self.layout().steps[step];
        slots
            .wait
            .map(|wait| self.record.ticks(slots.began) + self.length(wait))
    }

    /// When the steps of an active state next need the clock. An `until` does not count.
    #[inline]
    pub(super) fn steps_due(&self, state: StateIndex) -> Option<Ticks> {
        if self.chart().state(state).steps.is_some()
            && self.progress(state) == Some(Progress::Waiting)
        {
            return Some(self.now);
        }
        let soonest = self
            .live_steps(state)
            .filter_map(|step| self.step_deadline(step))
            .min();
        soonest.map(|time| self.entered(state) + time)
    }
}

impl Run<'_> {
    pub fn begin_steps(&mut self, state: StateIndex) {
        if let Some(list) = self.chart.state(state).steps {
            if let Some(round) = self.layout.state(state).round {
                self.record.set_ticks(round, self.agent().ticks_in(state));
            }
            self.set_progress(state, Progress::Running);
            let ending = self.begin(list.root);
            self.conclude(state, ending);
        }
    }

    pub(super) fn nudge_steps(&mut self, state: StateIndex, nudge: Nudge) {
        let Some(list) = self.chart.state(state).steps else {
            return;
        };
        match self.agent().progress(state) {
            Some(Progress::Waiting) => self.begin_steps(state),
            Some(Progress::Running) => {
                let ending = self.resume(list.root, nudge);
                self.conclude(state, ending);
            }
            _ => {}
        }
    }

    fn conclude(&mut self, state: StateIndex, ending: Ending) {
        match (ending, self.layout.state(state).round) {
            (None, _) => {}
            (Some(has_succeeded), None) => self.end(state, Progress::ending(has_succeeded)),
            // A loop begins at most once for each step of the clock.
            (_, Some(round)) if self.record.ticks(round) >= self.agent().ticks_in(state) => {
                self.set_progress(state, Progress::Waiting)
            }
            _ => self.begin_steps(state),
        }
    }

    pub(super) fn scope_of(&self, step: usize) -> Scope<'static> {
        Scope::at(self.agent().ticks_in(self.chart.steps[step].owner))
    }

    fn begin(&mut self, step: usize) -> Ending {
        if let Some(has_begun) = self.work.begun.get_mut(step) {
            *has_begun = true;
        }
        let (slots, scope) = (&self.layout.steps[step], self.scope_of(step));
        if let Some(wait) = slots.wait {
            self.record.set_ticks(slots.began, scope.time);
            self.begin_wait(wait);
        }
        match &self.chart.steps[step].kind {
            StepKind::Action(action) => {
                self.run(std::slice::from_ref(action), scope);
                Some(true)
            }
            StepKind::Wait(_) | StepKind::Until(_) => self.resume(step, Nudge::Clock),
            StepKind::Require(condition) => Some(self.agent().holds(&condition.root, scope)),
            StepKind::Task { .. } => {
                self.start_task(step);
                None
            }
            StepKind::Sequence => self.go_on(step, step + 1),
            StepKind::Together => {
                let branches = self.chart.steps_in(step).count();
                self.record[slots.items..][..branches].fill(0);
                self.run_together(step, None)
            }
            StepKind::Repeat(count) => {
                let count = self.agent().eval(&count.root, scope) as u32;
                self.repeat(step, count)
            }
            StepKind::Limit { succeeds, .. } => self
                .begin(step + 1)
                .or_else(|| self.expire(step, *succeeds)),
            StepKind::Optional => self.begin(step + 1).map(|_| true),
            StepKind::When(condition) if self.agent().holds(&condition.root, scope) => {
                self.begin(step + 1)
            }
            StepKind::When(_) => Some(true),
        }
    }

    fn resume(&mut self, step: usize, nudge: Nudge) -> Ending {
        let (slots, scope) = (&self.layout.steps[step], self.scope_of(step));
        match (&self.chart.steps[step].kind, nudge) {
            (StepKind::Wait(_), Nudge::Clock) => {
                (self.agent().step_deadline(step)? <= scope.time).then_some(true)
            }
            (StepKind::Until(condition), Nudge::Clock) => {
                self.agent().holds(&condition.root, scope).then_some(true)
            }
            (StepKind::Task { result: var, .. }, Nudge::Answer(ticket, result))
                if self.record.word(slots.count) == ticket.0 =>
            {
                if let Some((var, result)) = var.zip(result) {
                    self.write(var, result);
                }
                Some(result.is_some())
            }
            (StepKind::Wait(_) | StepKind::Until(_) | StepKind::Task { .. }, _) => None,
            // These are never under way.
            (StepKind::Action(_) | StepKind::Require(_), _) => Some(true),
            (StepKind::Sequence, _) => {
                let current = self.record.word(slots.count) as usize;
                match self.resume(current, nudge)? {
                    true => self.go_on(step, self.chart.steps[current].end),
                    false => Some(false),
                }
            }
            (StepKind::Together, _) => self.run_together(step, Some(nudge)),
            (StepKind::Repeat(_), _) => match self.resume(step + 1, nudge)? {
                true => self.repeat(step, self.record.word(slots.count)),
                false => Some(false),
            },
            // The step inside comes first, so one that ends just as its limit does succeeds.
            (StepKind::Limit { succeeds, .. }, Nudge::Clock) => self
                .resume(step + 1, nudge)
                .or_else(|| self.expire(step, *succeeds)),
            (StepKind::Optional, _) => self.resume(step + 1, nudge).map(|_| true),
            (StepKind::Limit { .. } | StepKind::When(_), _) => self.resume(step + 1, nudge),
        }
    }

    /// Runs a sequence from `next` until a step has to wait.
    fn go_on(&mut self, sequence: usize, next: usize) -> Ending {
        for step in self.chart.steps_from(next, sequence) {
            self.record.write(
                self.layout.steps[sequence].count,
                (step as u32).to_le_bytes(),
            );
            if !self.begin(step)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Begins every branch, or with a nudge, passes that to those that still run.
    fn run_together(&mut self, step: usize, nudge: Option<Nudge>) -> Ending {
        let mut ending = Some(true);
        for (branch, is_running) in self
            .chart
            .steps_in(step)
            .zip(self.layout.steps[step].items..)
        {
            let own = match nudge {
                None => self.begin(branch),
                Some(nudge) if self.record[is_running] != 0 => self.resume(branch, nudge),
                Some(_) => continue,
            };
            self.record[is_running] = own.is_none().into();
            if own == Some(false) {
                self.cancel_step(step);
                return own;
            }
            ending = ending.and(own);
        }
        ending
    }

    fn repeat(&mut self, step: usize, rounds: u32) -> Ending {
        for left in (0..rounds).rev() {
            if self.work.instant_rounds >= MAX_ROUNDS {
                self.cut_off(vec![self.chart.steps[step].owner]);
                return Some(false);
            }
            self.record
                .write(self.layout.steps[step].count, left.to_le_bytes());
            let has_succeeded = self.begin(step + 1)?;
            self.work.instant_rounds += 1;
            if !has_succeeded {
                return Some(false);
            }
        }
        Some(true)
    }

    fn expire(&mut self, limit: usize, succeeds: bool) -> Ending {
        (self.agent().step_deadline(limit)? <= self.scope_of(limit).time).then(|| {
            self.cancel_step(limit);
            succeeds
        })
    }

    /// Cancels the tasks that run in a step that is under way.
    pub(super) fn cancel_step(&mut self, step: usize) {
        self.for_each_task(step, &mut Self::cancel_task);
    }

    pub(super) fn for_each_task(&mut self, step: usize, visit: &mut impl FnMut(&mut Self, usize)) {
        let slots = &self.layout.steps[step];
        match self.chart.steps[step].kind {
            StepKind::Action(_) | StepKind::Wait(_) | StepKind::Until(_) | StepKind::Require(_) => {
            }
            StepKind::Task { .. } => visit(self, step),
            StepKind::Sequence => self.for_each_task(self.record.word(slots.count) as usize, visit),
            StepKind::Together => {
                for (branch, is_running) in self.chart.steps_in(step).zip(slots.items..) {
                    if self.record[is_running] != 0 {
                        self.for_each_task(branch, visit);
                    }
                }
            }
            StepKind::Repeat(_)
            | StepKind::Limit { .. }
            | StepKind::Optional
            | StepKind::When(_) => self.for_each_task(step + 1, visit),
        }
    }

    #[inline]
    pub(super) fn set_progress(&mut self, state: StateIndex, progress: Progress) {
        if let Some(slot) = self.layout.state(state).progress {
            self.record[slot] = progress as u8;
        }
    }

    /// The state stays active, and its `done` and `failed` transitions are tried.
    pub(super) fn end(&mut self, state: StateIndex, ending: Progress) {
        self.set_progress(state, ending);
        self.finish(state);
    }
}
