//! What the steps that are under way are waiting for.

use super::Obstacle;
use super::report::Remark;
use crate::agent::{Agent, Slots};
use crate::chart::{StateIndex, StepKind};
use crate::rules::Scope;
use crate::time::seconds;

impl Agent<'_> {
    /// A remark for each state in or below an active one that is waiting in its steps.
    pub(super) fn progress_in(&self, outer: StateIndex) -> Vec<Remark> {
        let remark = |state| {
            let waits = Some(self.waits_of(state)).filter(|waits| !waits.is_empty())?;
            Some(Remark::new(self.path_of(state), waits))
        };
        let lanes = self.layout().state(outer).lanes.clone();
        self.record.states(0, lanes).filter_map(remark).collect()
    }

    pub(super) fn waits_in(&self, outer: StateIndex) -> Vec<Obstacle> {
        let lanes = self.layout().state(outer).lanes.clone();
        let active = self.record.states(0, lanes);
        active.flat_map(|state| self.waits_of(state)).collect()
    }

    fn waits_of(&self, state: StateIndex) -> Vec<Obstacle> {
        let (chart, time) = (self.chart(), self.ticks_in(state));
        let (mut waits, mut limits) = (Vec::new(), Vec::new());
        for index in self.live_steps(state) {
            let step = chart.steps[index].text.clone();
            let left = self
                .step_deadline(index)
                .map(|end| seconds((end - time).max(0)));
            match (&chart.steps[index].kind, left) {
                (StepKind::Limit { .. }, Some(seconds)) => {
                    limits.push(Obstacle::StepWait { step, seconds })
                }
                (_, Some(seconds)) => waits.push(Obstacle::StepWait { step, seconds }),
                (StepKind::Task { .. }, _) => {
                    let began = self.record.ticks(self.layout().steps[index].began);
                    let seconds = seconds(time - began);
                    waits.push(Obstacle::StepTask { step, seconds });
                }
                (StepKind::Until(condition), _) => {
                    let clauses = self.failing_clauses(condition, Scope::at(time), true);
                    let clauses: Vec<String> = clauses.iter().map(Obstacle::to_string).collect();
                    waits.push(Obstacle::StepUntil { step, clauses });
                }
                _ => {}
            }
        }
        [waits, limits].concat()
    }
}
