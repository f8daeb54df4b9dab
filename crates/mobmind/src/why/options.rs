//! Why a `pick` or a `best` leaves out the option that leads to a state.

use super::Obstacle;
use super::may_enter;
use crate::agent::{Agent, Slots};
use crate::chart::StateIndex;
use crate::rules::{Event, Goal};

impl Agent<'_> {
    /// Empty if one of those options is open. Without `weighs`, their weights are not looked at.
    pub(super) fn left_out(
        &self,
        index: usize,
        aim: StateIndex,
        event: Option<Event<'_>>,
        weighs: bool,
    ) -> Vec<Obstacle> {
        let chart = self.chart();
        let transition = &chart.transitions[index];

        if !self.is_active(transition.owner) {
            return Vec::new();
        }
        let scope = self.scope_of(index, event);
        let streak = self.layout().transitions[index].streak;
        let streak = streak.and_then(|slot| self.record.streak(slot));
        let mut obstacles = Vec::new();
        for option in transition
            .options()
            .iter()
            .filter(|it| may_enter(chart, transition, it.target, aim))
        {
            let (known, state) = (obstacles.len(), chart.target_state(option.target));
            if let Some(when) = &option.when {
                obstacles.extend(self.failing_clauses(when, scope, false));
            }
            obstacles.extend(self.shut_gates(transition, option.target));
            let weight = self.eval(&option.weight.root, scope);
            if weighs && (weight <= 0.0 || weight.is_nan()) {
                obstacles.push(Obstacle::Weightless {
                    state: self.path_of(state),
                    written: option.weight.text.clone(),
                    weight,
                });
            }
            if let Some(((last, times), most)) = streak.zip(transition.max_run)
                && last == state
                && times >= most
                && self
                    .route(index, scope)
                    .is_ok_and(|made| made.goal != Goal::One(option.target))
            {
                obstacles.push(Obstacle::MaxRun {
                    state: self.path_of(state),
                    most,
                });
            }
            if obstacles.len() == known {
                return Vec::new();
            }
        }
        obstacles
    }
}
